"""Voiding and correcting."""

from random import Random

import pytest

from campaign.battles.actions.corrections import correct_result, void_battle
from campaign.battles.actions.results import report_result
from campaign.core.preview import preview
from campaign.models import Run
from scenarios.rules.library import shipped
from scenarios.rules.procedure import random_answers
from warbands.models import Entry


def chests(first, second):
    return {"ending": "chests-off", "chests/warband-1": first, "chests/warband-2": second}


def tower(club):
    """Every die shows 3, so each chest holds 9 gc."""
    battle = club.battle("wizards-tower")
    club.settle(battle, **chests(2, 1))
    for warband in (1, 2):
        club.play(battle, warband)
    return battle


def figures(club):
    return [(roster.cp, roster.gold) for roster in club.state.rosters.values()]


@pytest.mark.parametrize(("spent", "left"), [(0, 20), (50, -30)])
def test_a_voided_result_gives_back_its_money_or_leaves_a_debt(club, spent, left):
    club.give("gold", 20)
    battle = club.battle()
    club.settle(battle)
    with club.acting() as writer:
        loot = Entry(warband=1, kind="gold", amount=65, rule="test").change
        writer.post("Loot", [loot], battle=battle)
    club.give("gold", -spent)
    page = club.organiser.get(club.url("void", battle))
    assert ("will owe 30 gc" in page.text, club.roster().gold) == (bool(spent), 85 - spent)
    club.organiser.send(club.url("void", battle), {"version": 1})
    assert club.roster().gold == left


@pytest.mark.parametrize("scenario", sorted(shipped()))
def test_any_battle_voided_leaves_every_warband_as_it_was(new_club, scenario):
    rng = Random(scenario)
    warbands = list(range(1, shipped()[scenario].fewest + 1))
    club = new_club(warbands=len(warbands))
    for warband in warbands[: rng.randint(1, len(warbands))]:
        club.muster(warband)
    before = club.state.rosters
    battle = club.battle(scenario, warbands)
    state = club.state
    step = state.format.result_step(state, state.battle(battle), 1)
    club.do(report_result, battle, None, random_answers(rng)(step, {}))
    club.finish(battle, random_answers(rng))
    assert club.state.rosters != before
    club.do(void_battle, battle)
    assert club.state.rosters == before


def test_voiding_an_old_battle_leaves_later_ones_standing(club):
    old = tower(club)
    tower(club)
    club.do(void_battle, old)
    assert figures(club) == [(2, 18), (1, 9)]


def test_a_void_and_replayed_battle_can_be_reported_afresh(club):
    battle = tower(club)
    club.do(void_battle, battle, replay=True)
    assert figures(club) == [(0, 0), (0, 0)]
    club.settle(battle, **chests(0, 1))
    assert figures(club) == [(1, 0), (2, 0)]


def test_a_correction_keeps_old_dice_and_asks_only_for_new_ones(club):
    battle = tower(club)
    answers = club.result(battle, **chests(1, 2))
    seen = preview(club.state, lambda writer: correct_result(writer, battle, answers))
    assert figures(club) == [(2, 18), (1, 9)]
    assert {gain.what for gain in seen.net[1]} >= {"−1 CP", "−9 gc"}
    assert [line.split(":")[0] for line in seen.waiting] == ["Gutter Kings"]

    club.do(correct_result, battle, answers)
    assert (club.stage(battle, 1), club.stage(battle, 2)) == (None, "rewards")
    club.play(battle, 2)
    assert figures(club) == [(1, 9), (2, 18)]


def test_the_winner_and_cp_can_be_fixed_alone(club):
    battle = tower(club)
    form = club.result(battle, **chests(1, 2)) | {"version": 1}
    assert "Correct everything" in club.organiser.send(club.url("correct", battle), form).text
    assert figures(club) == [(2, 18), (1, 9)]
    club.organiser.send(club.url("correct", battle), form | {"scope": "winner"})
    assert figures(club) == [(1, 18), (2, 9)]


def test_correcting_to_the_same_result_changes_nothing_even_after_later_losses(club):
    _, champion, lads = club.muster()
    battle = tower(club)
    club.give("models", -1, warrior=champion)
    club.give("models", -1, warrior=lads)
    club.give("mark", 1, warrior=lads, name="games-to-miss")
    club.give("cp", -2)
    before = club.state.rosters
    club.do(correct_result, battle, club.result(battle, **chests(2, 1)))
    assert club.state.rosters == before
    assert not Run.objects.filter(state="open").exists()


def test_a_battle_with_a_result_is_not_cancelled_without_its_preview(club):
    battle = tower(club)
    club.organiser.send(club.url("cancel", battle), {"version": 1})
    assert figures(club) == [(2, 18), (1, 9)]
