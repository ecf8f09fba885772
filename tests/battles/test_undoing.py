"""Undoing a void, a call-off or a correction, and what its preview says."""

from functools import partial

import pytest
from django.db import connection

from campaign.battles.actions.corrections import preview_correction, void_battle
from campaign.battles.actions.results import report_result
from campaign.core.preview import preview
from campaign.core.undo import preview_undo, undo_act
from campaign.core.unseen import mark_seen
from campaign.files.actions import Placing, take_over
from campaign.files.past_games import import_past_games
from campaign.files.rules.past_games.reading import PastGame
from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal
from tests.battles.mending import (
    accepted,
    chests,
    correct,
    fought,
    last_correction,
    run_of,
    take_back,
)
from warbands.models import Act


def test_the_api_never_changes_an_entry_that_it_has_given(club):
    def ledger():
        page = club.organiser.get(f"/api/v1/campaigns/{club.campaign.slug}/ledger").json()
        return page["items"]

    battle, seen = fought(club, **chests(1, 0)), []
    for _ in range(2):
        club.do(void_battle, battle)
        seen = ledger()
        club.do(undo_act, last_correction(club))
        assert ledger()[: len(seen)] == seen
    assert all(entry["undoes"] for entry in ledger() if entry["rule"] == "undo")


def net(seen):
    return {number: [gain.what for gain in gains] for number, gains in seen.net.items()}


def undo_preview(club, act):
    return club.organiser.get(club.url("undo", act)).context["preview"]


def call_off(club, battle, page="cancel"):
    club.organiser.send(club.url(page, battle), {"version": club.state.battle(battle).version})
    assert club.state.battle(battle).state == "void"
    return club.state.battle(battle).voided_in


@pytest.mark.parametrize("page", ["cancel", "void"])
@pytest.mark.parametrize("reported", [False, True])
def test_a_battle_that_was_called_off_is_brought_back(club, page, reported):
    battle = club.battle()
    if reported:
        with club.acting(organiser=False) as writer:
            report_result(writer, battle, 1, club.result(battle))
    act = call_off(club, battle, page)
    assert club.url("undo", act) in club.organiser.get(club.url("battle", battle)).text
    assert undo_preview(club, act).notes == [
        "Battle 1: Wyrdstone Hunt is on again, as it was left."
    ]
    club.do(undo_act, act)
    assert club.state.battle(battle).state == ("reported" if reported else "pending")
    club.settle(battle)
    assert [club.roster(n).cp for n in (1, 2)] == [2, 1]


def test_a_battle_is_not_brought_back_for_one_who_has_left(club):
    act = call_off(club, club.battle())
    club.campaign.seats.filter(warband__number=2).update(left=True)
    with pytest.raises(Refusal, match="Gutter Kings has left"):
        club.do(undo_act, act)


@pytest.mark.parametrize("rolled", [False, True])
def test_undoing_a_correction_names_the_later_ones_and_the_result(club, rolled):
    club.muster(1), club.muster(2)
    battle = fought(club, **chests(3, 1))
    correct(club, battle, 2, **chests(1, 3))
    first = last_correction(club)
    correct(club, battle, 2, **chests(1, 2))
    if rolled:
        club.finish(battle)
        take_back(club, battle, "rewards", 2)
    seen = undo_preview(club, first)
    assert seen.notes[:2] == [
        "The result goes back to: The Ashen Hand wins on chests, 3 to 1.",
        "This also undoes 1 later correction of this battle.",
    ]
    assert (sum("is corrected" in line for line in seen.undone), seen.posted) == (2, [])


def test_a_preview_adds_up_gold_and_names_a_death(club):
    captain, _, lads = club.muster(1)
    change = partial(Change, warband=1, rule="test")
    act = club.post(
        change(kind=Kind.GOLD, amount=5),
        change(kind=Kind.GOLD, amount=7, name="Gem"),
        change(kind=Kind.MODELS, amount=-1, warrior=captain),
        change(kind=Kind.MODELS, amount=-1, warrior=lads),
    )
    assert net(undo_preview(club, act.number)) == {1: ["−12 gc", "Is back", "+1 model"]}


@pytest.mark.parametrize(("table", "right"), [(False, {1: ["−1 CP"], 2: ["+1 CP"]}), (True, {})])
def test_a_past_game_that_a_table_has_counted_moves_no_cp_in_its_preview(club, table, right):
    players = ("Player 1", "Player 2")
    club.do(import_past_games, [PastGame(players=players, winners=players[:1], round=1)])
    if table:
        club.do(take_over, [Placing(player=player, cp=9) for player in players])
    swapped = accepted(club, 1) | {"winners": ["2"]}
    assert net(preview_correction(club.state, 1, swapped)) == right


def test_only_a_step_that_asked_something_offers_to_be_taken_back(club):
    club.muster(1), club.muster(2)
    battle = fought(club, **chests(1, 0))
    asked, unasked = (run_of(club, battle, s).act.number for s in ("rewards", "exploration"))
    for url in club.url("part", battle, 1), club.url("log"):
        page = club.player.get(url).text
        assert (club.url("undo", asked) in page, club.url("undo", unasked) in page) == (True, False)
    club.do(undo_act, asked, 1)
    page = club.player.get(club.url("part", battle, 1)).text
    assert ("Use my dice" in page, "Roll for me" in page) == (True, False)


def test_a_step_that_is_being_mended_keeps_its_dice_through_a_correction(club):
    club.muster(1), club.muster(2)
    battle = fought(club, "windy-city")
    for warband in (1, 2):
        take_back(club, battle, "exploration", warband)
    correct(club, battle, 2)
    forms = [club.organiser.get(club.url("part", battle, n)).context["form"] for n in (1, 2)]
    # Two heroes a side, and one more die for the winner.
    assert [(form.fields[0].value, form.dice_are_in) for form in forms] == [
        ("3 3", True),
        ("3 3", False),
    ]


def database_steps(work):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    try:
        work()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's instructions.")
def test_previewing_a_void_or_its_undo_reads_no_more_in_a_long_campaign(new_club):
    costs = []
    for earlier in (0, 2000):
        club = new_club()
        ledger = club.state.campaign.ledger
        lines = (Act(ledger=ledger, number=ledger.last_act + 1 + n) for n in range(earlier))
        Act.objects.bulk_create(lines)
        ledger.last_act += earlier
        ledger.save()
        club.post(*[Change(warband=1, kind=Kind.NOTE, rule="test")] * earlier)
        battle = club.battle()
        club.settle(battle)
        void = partial(void_battle, number=battle)
        costs.append(database_steps(partial(preview, club.state, void)))
        club.do(void)
        act = ledger.acts.get(number=last_correction(club))
        costs.append(database_steps(partial(preview_undo, club.state, act)))
    assert costs[2] < 1.5 * costs[0]
    assert costs[3] < 1.5 * costs[1]


def test_a_player_is_told_of_a_void_once_and_why(club):
    club.muster(1), club.muster(2)
    battle = fought(club, **chests(1, 0))
    club.do(mark_seen, 1, club.state.campaign.ledger.last_act)
    club.do(void_battle, battle, "wrong table")
    home = club.player.get(club.url("home")).text
    assert "Tower is void: wrong table" in home
    assert all(loss in home for loss in ("−9 gc", "−1 CP", "−1 XP"))
    assert ("Undone:" in home, "Show the next" in home) == (False, False)
