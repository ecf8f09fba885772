import pytest

from campaign.rounds.rules.values import Selection
from scenarios.rules.rights import Right
from tests.rounds.rules.cast import (
    A,
    B,
    C,
    D,
    E,
    asked,
    battles,
    btb,
    drawn,
    finished,
    holding,
    offered,
)


@pytest.mark.parametrize(
    ("right", "step", "seats"),
    [
        ("force:siege", 1, 5),
        ("play:siege", 1, 5),
        ("play:heist:3", 2, 2),
        ("play:dragon-hunt", 2, 2),
        ("play:horde-approaches", 2, 2),
        ("play:hostile-embargo:1", 2, 2),
        ("always:journey-home", 2, 3),
    ],
)
def test_a_special_scenario_is_drawn_at_its_step(right, step, seats):
    first, *_ = battles(finished(btb([A, B, C, D, holding(E, right)])))
    held = Right.named(right)
    assert (first.scenario, len(first.roles)) == (held.scenario, seats)
    selection = first.selection
    assert (selection.step, selection.picker, selection.chooser) == (step, 5, 5)
    assert (selection.progress_roll, selection.table_rolls) == (None, ())
    assert (selection.opponent is None) == (step == 1)
    assert held.against in (None, selection.opponent)
    assert list(first.spent) == ([] if held.kind == "always" else [(5, held)])


@pytest.mark.parametrize("slug", ["heist", "lost-caravans", "dragon-hunt", "ghartoks-tomb"])
def test_an_unlock_joins_only_its_holders_list_and_gives_no_earlier_pick(slug):
    draw = btb([A, B, holding(C, f"unlock:{slug}"), D])
    assert asked(drawn(draw)) == ["warband-2/opponent"]
    assert slug not in offered(drawn(draw, B_opponent="3", B_progress=[6]))
    first, _ = battles(finished(draw, B_opponent="3", B_progress=[1], C_scenario=slug))
    assert (first.scenario, first.selection.step, first.spent) == (slug, 4, ())


def test_steps_come_before_priority_and_priority_orders_a_step():
    entrants = [holding(A, "choose"), B, holding(C, "play:dragon-hunt"), holding(D, "play:heist")]
    assert asked(drawn(btb(entrants))) == ["warband-3/step-2"]
    assert asked(drawn(btb(entrants), C_step_2="keep")) == ["warband-4/step-2"]
    assert asked(drawn(btb(entrants), C_step_2="keep", D_step_2="keep")) == ["warband-1/step-3"]


def test_a_right_to_choose_picks_first_and_rolls_no_progress():
    draw = btb([A, B, C, holding(D, "choose")])
    first, _ = battles(finished(draw, D_step_3="choose", D_opponent="2", D_scenario="avalanche"))
    assert first.selection == Selection(step=3, picker=4, opponent=2, chooser=4)
    assert first.spent == ((4, Right("choose")),)


def test_a_kept_right_is_not_spent():
    progress = finished(btb([A, B, C, holding(D, "choose")]), D_step_3="keep")
    assert [(each.selection.step, each.spent) for each in battles(progress)] == [(4, ()), (4, ())]


def test_a_holder_picked_first_keeps_its_right():
    draw = btb([holding(A, "choose"), B, C, holding(D, "next")])
    first, second = battles(finished(draw, A_opponent="4"))
    assert (first.spent, second.spent) == (((1, Right("choose")),), ())


def test_a_right_for_the_next_game_is_used_without_asking_and_adds_its_scenario():
    progress = drawn(btb([A, holding(D, "next:lost-caravans")]))
    assert asked(progress) == ["warband-4/scenario"]
    assert {"lost-caravans", "avalanche"} <= set(offered(progress))


def test_a_two_player_right_waits_when_three_remain():
    (battle,) = battles(finished(btb([A, B, holding(C, "force:heist")])))
    assert (battle.selection.step, battle.spent) == (6, ())


def test_a_bye_lets_a_waiting_right_be_played():
    (battle,) = battles(finished(btb([A, B, holding(C, "force:heist")], bye=True)))
    assert (battle.scenario, battle.selection.step) == ("heist", 2)


@pytest.mark.parametrize(
    ("right", "settings"),
    [
        ("force:siege", {"full_attendance": False}),
        ("play:heist:9", {}),
        ("always:journey-home", {}),
    ],
)
def test_a_right_that_cannot_be_seated_waits(right, settings):
    assert asked(drawn(btb([A, B, C, holding(D, right)], **settings))) == ["warband-2/opponent"]


def test_a_closed_scenario_is_neither_called_nor_offered():
    open_ones = {slug: s for slug, s in btb([]).scenarios.items() if slug != "dragon-hunt"}
    draw = btb([holding(A, "play:dragon-hunt", "unlock:dragon-hunt"), C], scenarios=open_ones)
    assert "dragon-hunt" not in offered(drawn(draw, A_progress=[6]))


def test_a_right_goes_against_those_it_is_meant_for_while_they_are_free():
    horde = holding(D, "force:horde-approaches", prefers={"horde-approaches": [1, 3]})
    assert offered(drawn(btb([A, B, C, horde]))) == ["1", "3"]
    assert offered(drawn(btb([B, horde, E, holding(A, number=9)]))) == ["2", "9", "5"]


@pytest.mark.parametrize(
    ("first", "second", "roll", "chooser", "override", "spent"),
    [
        ((), ("most-cp",), 4, 3, "map-of-cathay", 1),
        ((), ("most-cp",), 2, 3, None, 0),
        (("most-cp",), (), 6, 2, None, 1),
        (("most-cp",), ("most-cp",), 5, 2, None, 2),
        (("yield",), (), 6, 3, "mordheim-map", 1),
        ((), ("yield",), 3, 2, "mordheim-map", 1),
        (("yield",), ("yield",), 1, 3, None, 2),
    ],
)
def test_maps_change_who_chooses(first, second, roll, chooser, override, spent):
    draw = btb([holding(B, *first), holding(C, *second)])
    (battle,) = battles(finished(draw, B_progress=[roll]))
    assert (battle.selection.chooser, battle.selection.override) == (chooser, override)
    assert len(battle.spent) == spent


@pytest.mark.parametrize(
    ("answer", "scenario", "chooser", "override"),
    [(True, "horde-approaches", 3, "portents-of-doom"), (False, "tainted-copse", None, None)],
)
def test_portents_of_doom_may_replace_a_rolled_scenario(answer, scenario, chooser, override):
    draw = btb([B, holding(C, "replace:horde-approaches")])
    given = {"B_progress": [3], "B_table_1": [3, 4], "C_replace_with_horde_approaches": answer}
    (battle,) = battles(finished(draw, **given))
    assert (battle.scenario, battle.spent) == (scenario, ())
    assert (battle.selection.chooser, battle.selection.override) == (chooser, override)


def test_the_finale_seats_everyone_present():
    (battle,) = battles(finished(btb([A, B, C, D], finale="siege", full_attendance=False)))
    assert (battle.scenario, set(battle.roles), battle.selection) == ("siege", {1, 2, 3, 4}, None)
