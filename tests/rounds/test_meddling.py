"""Whatever the organiser does to a draw, it can be finished, and no right is lost or doubled."""

from contextlib import suppress
from random import Random

import pytest

from campaign.battles.actions.corrections import void_battle
from campaign.rounds.actions.by_hand import set_round_battle
from campaign.rounds.actions.drawing import answer_draw, finish_draw, grant_right, redraw, undo_step
from campaign.rounds.actions.nights import settle_absence, start_round
from campaign.rounds.actions.seating import give_bye, release_warband, seat_warband
from campaign.rounds.actions.sheet import open_drawing
from scenarios.rules.procedure import random_answers
from scenarios.rules.refusal import Refusal
from scenarios.rules.rights import Right
from tests.rounds.night import rights, tables

RIGHTS = {1: "choose", 2: "force:heist", 3: "most-cp", 4: "play:siege"}


def meddle(writer, rng, battles):
    one, other = rng.sample(writer.playing, 2)
    battle = rng.choice([*battles, 99])
    answers = {q.key: q.at_random(rng) for q in open_drawing(writer).questions()}
    rng.choice(
        [
            *[lambda: answer_draw(writer, answers)] * 5,
            *[lambda: undo_step(writer)] * 2,
            lambda: finish_draw(writer, random_answers(rng)),
            lambda: redraw(writer, waive_attendance=rng.random() < 0.3),
            lambda: seat_warband(writer, one),
            lambda: seat_warband(writer, one, battle=battle),
            lambda: release_warband(writer, one),
            lambda: give_bye(writer, one),
            lambda: settle_absence(writer, 1, one, catch_up=True),
            lambda: set_round_battle(writer, "blockade", [one, other]),
            lambda: void_battle(writer, battle),
        ]
    )()


@pytest.mark.parametrize("seed", range(2))
def test_any_meddling_leaves_a_round_that_can_be_finished(new_club, seed):
    club, rng = new_club(warbands=6, rotating_bye=bool(seed % 2)), Random(seed)
    for warband, name in RIGHTS.items():
        club.do(grant_right, warband, Right.named(name))
    club.do(start_round, range(1, 6))
    for _ in range(30):
        with suppress(Refusal):
            club.do(meddle, rng, tables(club))
    club.do(finish_draw)
    drawing = open_drawing(club.state)
    rows = drawing.round.attendance
    placed = [number for table in tables(club).values() for number in table]
    placed += [*drawing.unseated(), *(row.warband for row in rows.filter(bye=True))]
    assert sorted(placed) == [row.warband for row in rows.filter(present=True)]
    assert len(drawing.pool) < 2
    for battle in drawing.round.battles.standing().with_sides():
        assert battle.rules.seats(len(battle.warbands))
        club.do(void_battle, battle.number)
    assert {n: rights(club, n) for n in RIGHTS} == {n: {name: 1} for n, name in RIGHTS.items()}
