from collections import Counter
from cProfile import Profile
from dataclasses import replace
from itertools import combinations, permutations
from random import Random

import pytest

from campaign.rounds.rules.btb import draw_round
from campaign.rounds.rules.values import Bye, Entrant, Pairing
from scenarios.rules.procedure import likely_answers, random_answers, replay
from scenarios.rules.rights import Right
from tests.rounds.rules.cast import btb

RIGHTS = [
    *("play:siege", "force:heist", "play:heist:2", "play:dragon-hunt", "always:journey-home"),
    *("choose", "next:lost-caravans", "unlock:ghartoks-tomb", "replace:horde-approaches"),
    *("most-cp", "yield"),
]


def random_draw(count, rng):
    entrants = [
        Entrant(
            number=number,
            name=f"W{number}",
            cp=rng.randint(0, 3),
            rating=rng.choice([100, 110, 120]),
            rights=[Right.named(name) for name in rng.sample(RIGHTS, rng.choice([0, 0, 0, 1, 2]))],
        )
        for number in range(1, count + 1)
    ]
    return btb(entrants, bye=rng.random() < 0.3, full_attendance=rng.random() < 0.3)


def seated(settled):
    return [settled.warband] if isinstance(settled, Bye) else list(settled.roles)


@pytest.mark.parametrize("count", range(2, 41))
def test_everyone_present_plays_exactly_once_in_a_scenario_that_seats_them(count):
    rng = Random(count)
    for auto_answerer in (random_answers, likely_answers) * 2:
        draw = random_draw(count, rng)
        outcome = replay(draw_round(draw), {}, auto_answerer(rng)).outcome
        assert sorted(n for each in outcome for n in seated(each)) == list(range(1, count + 1))
        pairings = [each for each in outcome if isinstance(each, Pairing)]
        assert len(outcome) - len(pairings) <= draw.bye
        for pairing in pairings:
            assert draw.scenarios[pairing.scenario].seats(len(pairing.roles))
            assert all(right in draw.entrants[n - 1].rights for n, right in pairing.spent)


@pytest.mark.parametrize("count", [4, 7, 12, 19])
def test_the_same_answers_give_the_same_battles_once_the_first_are_seated(count):
    rng = Random(count)
    for _ in range(10):
        draw = replace(random_draw(count, rng), bye=False)
        whole = replay(draw_round(draw), {}, random_answers(rng))
        first, *rest = whole.outcome
        left = [each for each in draw.entrants if each.number not in seated(first)]
        later = replay(
            draw_round(replace(draw, entrants=left, full_attendance=False)), whole.answers
        )
        assert later.outcome == rest


def season(count, rounds, rng):
    """Rounds finished automatically, on a table that never asks for a third warband."""
    met, crowds = Counter(), Counter()
    table = {**btb([]).table, 11: "man-hunt"}
    for _ in range(rounds):
        entrants = [
            Entrant(
                number=n,
                name=f"W{n}",
                cp=rng.randint(0, 9),
                rating=100 + n,
                met={other: times for (one, other), times in met.items() if one == n},
                crowds=crowds[n],
            )
            for n in range(1, count + 1)
        ]
        for pairing in replay(
            draw_round(btb(entrants, table=table)), {}, likely_answers(rng)
        ).outcome:
            met.update(permutations(pairing.roles, 2))
            crowds.update(list(pairing.roles) * (len(pairing.roles) > 2))
    return met, crowds


@pytest.mark.parametrize(("count", "rounds"), [(4, 3), (6, 3), (8, 4), (12, 6), (30, 5)])
def test_finishing_automatically_avoids_rematches(count, rounds):
    # While each has met fewer than half of the others, a round with no rematch exists (Dirac).
    met, crowds = season(count, rounds, Random(count))
    assert (max(met.values()), crowds) == (1, {})


@pytest.mark.parametrize(("count", "rounds"), [(9, 2), (15, 4), (31, 5)])
def test_finishing_automatically_spreads_three_way_battles(count, rounds):
    # Only while many have had none: a warband high in the standings picks, so is never left over.
    _, crowds = season(count, rounds, Random(count))
    assert (len(crowds), max(crowds.values())) == (3 * rounds, 1)


def test_a_fresh_opponent_is_passed_over_when_that_would_force_a_rematch_on_others():
    entrants = [
        Entrant(number=n, name=f"W{n}", cp=9 - n, met={3: {4: 1}, 4: {3: 1}}.get(n, {}))
        for n in range(1, 5)
    ]
    outcome = replay(draw_round(btb(entrants)), {}, likely_answers(Random(0))).outcome
    assert (3, 4) not in [pair for each in outcome for pair in combinations(sorted(each.roles), 2)]


def test_ten_times_the_warbands_take_at_most_fifteen_times_the_calls():
    def calls(count):
        entrants = [
            Entrant(number=n, name=f"W{n}", cp=n % 7, rating=n) for n in range(1, count + 1)
        ]
        draw = btb(entrants)
        with Profile() as profile:
            for seed in range(5):
                replay(draw_round(draw), {}, likely_answers(Random(seed)))
        return sum(entry.callcount for entry in profile.getstats())

    assert calls(120) <= 15 * calls(12)
