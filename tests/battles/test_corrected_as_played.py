"""A corrected battle leaves the warbands as the right result would have, given the same answers."""

import os
from dataclasses import replace
from random import Random

import pytest
from django.db import transaction

from campaign.battles.actions.corrections import correct_result
from campaign.battles.actions.results import report_result
from campaign.core.runs import answer_run
from campaign.demo.answers import as_a_player
from campaign.demo.warbands import muster_at_random
from campaign.models import Run
from scenarios.rules.library import shipped
from scenarios.rules.procedure import random_answers

SEEDS = range(int(os.environ.get("MENDING_CAMPAIGNS", "1")))


def figures(club):
    """New warriors get other numbers, and so may be in another order."""
    return {
        number: (
            replace(roster, members=()),
            sorted((replace(m, number=0) for m in roster.members), key=lambda m: (m.name, m.xp)),
        )
        for number, roster in club.state.rosters.items()
    }


def finish(club, battle, rng, given=()):
    """Both sequences and then the follow-ups, as a captive's fate would change later stages."""
    answers = {(run["warband"], run["stage"], run["subject"]): run["answers"] for run in given}
    while waiting := list(club.campaign.runs.filter(state="open")):
        order = club.state.format.order
        run = min(waiting, key=lambda r: (r.stage not in order, r.warband, r.stage, r.subject))
        known = answers.get((run.warband, run.stage, run.subject), {})
        Run.objects.filter(pk=run.pk).update(answers=known | run.answers)
        more = {"subject": run.subject, "auto_answerer": random_answers(rng)}
        club.do(answer_run, battle, run.warband, run.stage, {}, **more)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_correction_comes_to_the_same_as_playing_it_right(new_club, seed):
    rng, club = Random(seed), new_club()
    club.seeds = iter(range(seed * 1000, (seed + 1) * 1000))
    for warband in (1, 2):
        club.do(muster_at_random, warband)
    slugs = [slug for slug, each in shipped().items() if each.seats(2) and not each.everyone]
    battle, state = club.battle(rng.choice(slugs)), club.state
    step = state.format.result_step(state, state.battle(battle), None)
    wrong, right = (as_a_player(rng)(step, {}) for _ in range(2))

    with transaction.atomic():
        club.do(report_result, battle, None, wrong)
        finish(club, battle, rng)
        club.do(correct_result, battle, right)
        finish(club, battle, rng)
        corrected = figures(club)
        given = list(Run.objects.values("warband", "stage", "subject", "label", "answers"))
        transaction.set_rollback(True)

    Run.objects.all().delete()
    stored = {"campaign": club.campaign, "battle": state.battle(battle), "state": "shelved"}
    Run.objects.bulk_create(Run(**stored, **r) for r in given if r["stage"] in state.format.order)
    club.do(report_result, battle, None, right)
    finish(club, battle, rng, given)
    assert figures(club) == corrected
