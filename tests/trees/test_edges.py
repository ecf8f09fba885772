"""Two wars at once, lists on paper, a change of edition, and the last stand."""

from campaign.battles.actions.results import report_result
from campaign.core.todos import todos
from campaign.trees.actions.armies import keep_elsewhere, replace_army
from campaign.trees.actions.pairs import make_pair
from campaign.trees.rules.course import Fought, follow, muster_for
from campaign.trees.rules.tree import trees
from tests.trees.war import E, L, field, fight, won_by
from tests.warbands.rules.warmaster.armies import EAGLE_SHIP, army
from warbands.rules.warmaster.muster import problems

WAR = trees()["war-of-the-staff"]


def labels(war):
    return sorted(todo.label for todo in todos(war.state) if todo.warband == 1)


def test_in_two_wars_every_to_do_and_form_names_the_opponent(war):
    assert labels(war) == ["Muster your army", "Report the result"]
    third = war.seat()
    name = war.state.warbands[third].name
    war.do(make_pair, {E: 1, L: third})
    war.do(replace_army, 2, E, EAGLE_SHIP)
    war.do(report_result, 2, third, won_by(L) | {"wagon": L})
    assert labels(war) == [
        f"Confirm the result against {name}",
        "Muster your army against Gutter Kings",
        "Report the result against Gutter Kings",
    ]
    pages = [("report", 2), ("dispute", 2), ("story", 2), ("army", 2, E), ("import-army", 2, E)]
    for page in (*pages, ("army-unit", 2, E, 1)):
        shown = war.player.get(war.url(*page)).text
        assert (name in shown, "Gutter Kings" in shown) == (True, False), page


def test_two_wars_with_one_opponent_are_told_apart_by_side(war):
    war.do(make_pair, {E: 2, L: 1})
    assert labels(war)[:2] == [
        "Muster your army against Gutter Kings, as the High Elves",
        "Muster your army against Gutter Kings, as the Lizardmen",
    ]


def test_paper_is_offered_first_and_remembered(war):
    def builder(battle, query=""):
        return war.player.get(war.url("army", battle, E) + query).text

    assert builder(1).index("on paper") < builder(1).index("One more General")
    war.do(keep_elsewhere, 1, E, 1)
    field(war, L)
    assert "1 unit, break point 1" in war.rival.get(war.url("battle", 1)).text
    fight(war, E)
    assert ("That is my army" in builder(2), "One more General" in builder(2)) == (True, False)
    assert "One more General" in builder(2, "?build")
    assert "One more Saurus" in war.rival.get(war.url("army", 2, L)).text
    field(war, E)
    fight(war, E)
    assert "One more General" in builder(3)


def test_showing_the_lists_is_no_change_to_an_army(war):
    field(war, E)
    field(war, L)
    assert [seat.unseen for seat in war.state.seats.values()] == [[], []]


def test_the_siege_does_not_move_the_staff():
    course = follow(WAR, map(Fought, (L, L, E)))
    assert (course.place, course.holder) == ("lizardmen-minor", L)


def in_revolution(veterans, host):
    muster = muster_for(WAR, follow(WAR, [Fought(E)]), E, "revolution", {"A": veterans})
    return [problem.text for problem in problems(host, muster)]


def test_veterans_over_a_new_maximum_stay_but_none_may_join():
    four = EAGLE_SHIP + army("Silver Helms", first=20)
    assert in_revolution(four, four) == []
    assert in_revolution(four, four + army("Silver Helms", first=21)) == [
        "At 1,500 points the maximum of Silver Helms is 3; this army has 5. "
        "The 4 from the last battle may stay, but add no more."
    ]
    assert len(in_revolution(EAGLE_SHIP, four)) == 1


def test_a_veteran_keeps_an_item_that_the_new_edition_would_not_sell_it():
    host = EAGLE_SHIP + army(("Elven Bolt Thrower", {"item": "Banner of Steadfastness"}), first=20)
    assert in_revolution(host, host) == []
    assert in_revolution(EAGLE_SHIP, host) == [
        "Elven Bolt Thrower can't carry the Banner of Steadfastness."
    ]
