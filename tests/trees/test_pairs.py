from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.battles.actions.corrections import correct_result, void_battle
from campaign.battles.actions.results import report_result
from campaign.demo.staff import play_staff
from campaign.formats.staff import trees
from campaign.models import ArmyList, Battle
from campaign.trees.actions.armies import replace_army
from campaign.trees.actions.pairs import concede, make_pair, pair_everyone, replace_player
from campaign.trees.actions.wagons import seal_wagon
from campaign.trees.rules import tree as tree_files
from scenarios.rules.refusal import Refusal
from tests.battles.mending import last_correction
from tests.trees.rules.test_course import PATHS
from tests.trees.war import E, L, at_war, current, draft, field, fight, pair, typed, won_by
from tests.warbands.rules.warmaster.armies import EAGLE_SHIP, TEMPLE_HOST, army
from warbands.rules.warmaster.muster import problems


def states(club):
    return [(battle.scenario, battle.state) for battle in club.campaign.battles.all()]


def correct(club, battle, **answers):
    club.do(correct_result, battle, club.result(battle, **answers))


@pytest.mark.parametrize(("winners", "battles", "ending"), PATHS)
def test_each_result_opens_the_next_battle(war, winners, battles, ending):
    fight(war, *winners)
    assert states(war) == [(node, "confirmed") for node in battles]
    (json,) = trees(war.campaign)
    assert [battle["winner"] for battle in json["battles"]] == list(winners)
    assert (json["outcome"], json["next"]) == (ending, None)


def test_the_json_gives_fought_battles_with_their_limits(war):
    fight(war, L, L)
    (json,) = war.player.get(f"/api/v1/campaigns/{war.campaign.slug}").json()["trees"]
    assert [(b["node"], b["points"]) for b in json["battles"]] == [
        ("A", {E: 1000, L: 1000}),
        ("C", {E: 1500, L: 1500}),
    ]
    assert json["outcome"] is None


def test_a_report_opens_nothing_until_it_is_confirmed(war):
    war.player.send(war.url("report", 1), {"version": 0, "end": f"{L}-withdrew", "wagon": L})
    assert states(war) == [("A", "reported")]
    war.rival.send(war.url("confirm", 1), {"version": 1})
    assert states(war) == [("A", "confirmed"), ("B", "pending")]


def test_a_correction_that_changes_the_branch_first_shows_what_it_voids(war):
    fight(war, E, E)
    answers = typed(war.result(1, **won_by(L))) | {"version": 1}
    shown = war.organiser.send(war.url("correct", 1), answers).text
    assert "Battle 2: Turning the Tables is void" in shown
    assert "Teeth is called off" in shown
    assert pair(war).course.path == ("A", "B", "D")
    war.organiser.send(war.url("correct", 1), answers | {"scope": "all"})
    assert states(war) == [("A", "confirmed"), ("B", "void"), ("D", "void"), ("C", "pending")]
    assert pair(war).course.holder == L


@pytest.mark.parametrize("mistake", ["correct", "void"])
@pytest.mark.parametrize("fought_on", [(), (L,)])
def test_undo_brings_back_the_battles_that_a_mistake_voided(war, mistake, fought_on):
    fight(war, E, E)
    before = trees(war.campaign)
    correct(war, 1, **won_by(L)) if mistake == "correct" else war.do(void_battle, 1)
    undo = war.url("undo", last_correction(war))
    fight(war, *fought_on)
    assert "This voids" in war.organiser.get(undo).text
    war.organiser.send(undo)
    assert trees(war.campaign) == before
    assert states(war)[:3] == [("A", "confirmed"), ("B", "confirmed"), ("D", "pending")]
    assert {state for _, state in states(war)[3:]} == {"void"}
    fight(war, E)
    assert pair(war).finished


def test_an_army_changed_after_a_correction_is_the_one_that_marches_on(war):
    for _ in "AB":
        war.do(replace_army, current(war), E, EAGLE_SHIP)
        fight(war, E)
    war.do(replace_army, current(war), E, EAGLE_SHIP)
    correct(war, 1, **won_by(L))
    renamed = (replace(EAGLE_SHIP[0], name="The Heroes of C"), *EAGLE_SHIP[1:])
    war.do(replace_army, current(war), E, renamed)
    fight(war, E)
    assert "The Heroes of C" in [unit.name for unit in draft(war, E).army]


def test_a_correction_that_keeps_the_branch_voids_nothing(war):
    fight(war, E, E)
    correct(war, 1, end="time", wagon=E)
    assert states(war) == [("A", "confirmed"), ("B", "confirmed"), ("D", "pending")]


def test_correcting_the_last_battle_changes_the_ending(war):
    fight(war, E, E, E)
    correct(war, 3, end="time", aim=False)
    assert pair(war).course.place == "high-elves-minor"


def test_army_lists_survive_a_changed_branch(war):
    field(war, E)
    fight(war, E)
    field(war, E, EAGLE_SHIP + army("Dragon Rider", first=20))
    reinforced = draft(war, E).army
    correct(war, 1, **won_by(L))
    assert (pair(war).course.place, set(draft(war, E).army)) == ("C", set(reinforced))
    assert "Dragon Rider" in war.player.get(war.url("army", 2, E)).text


def test_correcting_who_holds_the_staff_reopens_the_list_that_now_lacks_it(war):
    fight(war, L, E)
    host = TEMPLE_HOST + army(("Stegadon", {"reserve": True}), first=20) * 2
    field(war, L, host + army(("Saurus", {"reserve": True}), first=30) * 7)
    correct(war, 2, **won_by(E), **{"prize-taken": False})
    assert states(war)[-1] == ("E", "pending")
    lizardmen = draft(war, L)
    assert not lizardmen.row.ready
    assert "must field the Staff" in problems(lizardmen.army, lizardmen.muster)[0].text


def test_a_voided_battle_is_fought_again_from_the_same_lists(war):
    field(war, E)
    fight(war, E, L)
    war.do(void_battle, 1)
    assert states(war) == [("A", "void"), ("B", "void"), ("E", "void"), ("A", "pending")]
    assert draft(war, E).army == EAGLE_SHIP


def test_striking_only_the_result_returns_the_pair_to_that_battle_with_no_seal(war):
    war.do(seal_wagon, 1, 2)
    fight(war, E)
    war.do(void_battle, 1, replay=True)
    assert states(war) == [("A", "pending"), ("B", "void")]
    assert not pair(war).latest.sealed


def test_the_organiser_can_have_a_draw_replayed(war):
    fight(war, E, L, None)
    sent = {"version": pair(war).latest.battle.version}
    assert war.player.send(war.url("replay-draw", 1), sent).status_code == 404
    war.organiser.send(war.url("replay-draw", 1), sent)
    fight(war, L)
    assert pair(war).course.path == ("A", "B", "E", "lizardmen-minor")


def test_a_concession_gives_up_one_battle_or_the_war(war):
    war.organiser.send(war.url("concede", 1, 1), {"concede-side": L})
    assert war.organiser.send(war.url("concede", 1, 1), {"concede-side": L}).status_code == 409
    war.do(concede, 1, E, 2, war=True)
    assert pair(war).course.path == ("A", "B", "E", "lizardmen-minor")


def test_a_substitute_inherits_the_army_and_old_battles_keep_their_players(new_club):
    war = at_war(new_club, warbands=3)
    field(war, E)
    fight(war, E)
    war.organiser.send(war.url("replace-player", 1), {"replace-side": E, "replace-warband": 3})
    assert [war.state.battle(n).warbands for n in (1, 2)] == [[1, 2], [3, 2]]
    assert "995 / 1,500" in war.player_of(3).get(war.url("army", 2, E)).text
    assert war.player.get(war.url("army", 2, E)).status_code == 404
    fight(war, E)
    assert war.state.battle(2).verdict.winners == (3,)


def test_a_substitute_seals_afresh_and_waits_for_an_open_report(new_club):
    war = at_war(new_club, warbands=3)
    war.do(seal_wagon, 1, 2)
    war.do(replace_player, 1, L, 3)
    assert not pair(war).latest.sealed
    war.do(report_result, 1, 1, war.result(1, **won_by(E)))
    with pytest.raises(Refusal, match="Settle the report"):
        war.do(replace_player, 1, L, 2)


def test_pairs_need_two_players_and_can_be_disbanded_before_a_result(war):
    refused = war.organiser.send(war.url("make-pair"), {E: 1, L: 1})
    assert (refused.status_code, "two different players" in refused.text) == (422, True)
    war.organiser.send(war.url("disband-pair", 1))
    assert (trees(war.campaign), states(war)) == ([], [("A", "void")])
    assert war.player.get(war.url("battle", 1)).status_code == 200
    war.organiser.send(war.url("make-pair"), {E: 2, L: 1})
    fight(war, E, number=2)
    war.organiser.send(war.url("disband-pair", 2))
    assert pair(war, 2).course.place == "B"


def test_many_pairs_are_drawn_by_lot_and_tallied(new_club):
    club = new_club(format="staff", warbands=7)
    assert club.do(pair_everyone) == 3
    assert len({n for json in trees(club.campaign) for n in json["warbands"].values()}) == 6
    fight(club, L, L, L, number=1)
    fight(club, E, L, E, number=2)
    page = club.player.get(club.url("pairs"))
    assert page.context["war"].scores == [("High Elves", 1), ("Lizardmen", 2)]
    assert "The Lizardmen are winning the war." in page.text


def test_pages_ask_no_more_of_the_database_as_the_war_grows(new_club):
    def queries(club):
        counts = []
        for person, url in (
            (club.organiser, club.url("dashboard")),
            (club.player, club.url("player", 1)),
            (club.organiser, club.url("pairs")),
            (club.organiser, club.url("pair", 1)),
        ):
            with CaptureQueriesContext(connection) as captured:
                assert person.get(url).status_code == 200
            counts.append(len(captured))
        return counts

    small, large = at_war(new_club), at_war(new_club, warbands=8)
    large.do(pair_everyone)
    for number in range(1, 5):
        fight(large, E, L, number=number)
    assert queries(small) == queries(large)
    assert max(queries(large)[:2]) <= 12


def test_another_tree_is_played_through_the_same_pages(new_club, monkeypatch):
    raid = Path(__file__).parent / "rules" / "border_raid.toml"
    monkeypatch.setitem(tree_files.trees(), "raid", tree_files.read_tree(raid.read_text()))
    club = new_club(format="staff")
    club.do(make_pair, {"raiders": 1, "wardens": 2}, "raid")
    for answers in ({"aim": 3}, {"hall": "raiders"}):
        battle = current(club)
        assert "Raiders win" in club.player.get(club.url("battle", battle)).text
        club.organiser.send(club.url("report", battle), {"version": 0, "end": "time", **answers})
    assert "<h1>The keep burns</h1>" in club.player.get(club.url("pair", 1)).text


def test_the_demo_fights_whole_wars_with_legal_armies(new_club):
    club = new_club(format="staff", warbands=4, edition="revolution")
    play_staff(club.campaign, 5, Random(1))
    assert [bool(json["outcome"]) for json in trees(club.campaign)] == [True, True]
    assert Battle.objects.count() == 6
    assert ArmyList.objects.filter(state="in", excuse="", revealed=True).count() == 12


def test_a_mordheim_campaign_has_no_pairs(club):
    assert club.organiser.get(club.url("pairs")).status_code == 404
    assert club.organiser.get(club.url("army", club.battle(), E)).status_code == 404


def test_a_battle_that_was_called_off_comes_back_in_place_of_the_new_one(war):
    fight(war, E)
    before = trees(war.campaign)
    war.do(void_battle, 2, by_hand=True)
    war.organiser.send(war.url("undo", last_correction(war)))
    assert states(war) == [("A", "confirmed"), ("B", "pending"), ("B", "void")]
    assert trees(war.campaign) == before
    fight(war, E, E)
    assert pair(war).finished
