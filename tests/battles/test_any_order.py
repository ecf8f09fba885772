"""Campaigns in which steps are left unfinished, and old battles are corrected, voided and restored.

MENDING_CAMPAIGNS=200 MENDING_MOVES=40 looks further afield; MENDING_FROM is the first seed.
"""

import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from django.db import transaction

from campaign.battles.actions.corrections import correct_result, preview_correction, void_battle
from campaign.battles.actions.results import report_result
from campaign.core.aftermath import Result
from campaign.core.corrections.plan import CorrectionPlan
from campaign.core.runs import answer_run, carry_on_mending, finish_post_battle
from campaign.core.undo import undo_act
from campaign.demo.answers import as_a_player
from campaign.demo.warbands import muster_at_random, trade_at_random
from campaign.models import Campaign, Correction
from campaign.objectives.rules.book import open_to
from campaign.rosters.actions.between_battles import choose_objective
from campaign.rosters.actions.house_rules import rule_on_item
from scenarios.rules.changes import Kind
from scenarios.rules.library import shipped
from scenarios.rules.procedure import random_answers
from scenarios.rules.refusal import Refusal
from tests.battles.mending import last_correction, posts_nothing_for_the_same_result

FIRST = int(os.environ.get("MENDING_FROM", "0"))
SEEDS = range(FIRST, FIRST + int(os.environ.get("MENDING_CAMPAIGNS", "1")))
MOVES = int(os.environ.get("MENDING_MOVES", "5"))
WARBANDS = (1, 2, 3)


class Season:
    def __init__(self, club, rng):
        self.club, self.rng = club, rng

    def some(self, rows):
        rows = list(rows.order_by("pk"))
        return self.rng.choice(rows) if rows else None

    def old_battle(self):
        battle = self.some(self.club.campaign.battles.filter(state="confirmed"))
        return battle and battle.number

    def any_result(self, battle):
        state = self.club.state
        return as_a_player(self.rng)(
            state.format.result_step(state, state.battle(battle), None), {}
        )

    def fight(self):
        club, rng = self.club, self.rng
        slugs = [slug for slug, each in shipped().items() if each.seats(2) and not each.everyone]
        sides = rng.sample(WARBANDS, 2)
        battle = club.battle(rng.choice(slugs), sides)
        club.do(report_result, battle, None, self.any_result(battle))
        for warband in sides:
            if (stage := club.stage(battle, warband)) and rng.random() < 0.85:
                club.do(answer_run, battle, warband, stage, {}, auto_answerer=as_a_player(rng))
                club.do(trade_at_random, warband)
                if rng.random() < 0.7:
                    club.do(finish_post_battle, battle, warband, random_answers(rng))

    def take_a_step(self):
        if run := self.some(self.club.campaign.runs.filter(state="open").exclude(battle=None)):
            auto_answerer = random_answers(self.rng)
            if self.rng.random() < 0.5:
                auto_answerer = only_once(auto_answerer)
            where = run.battle.number, run.warband, run.stage
            self.club.do(answer_run, *where, {}, subject=run.subject, auto_answerer=auto_answerer)

    def trade(self):
        self.club.do(trade_at_random, self.rng.choice(WARBANDS))

    def correct(self):
        if battle := self.old_battle():
            answers, alone = self.any_result(battle), self.rng.random() < 0.2
            seen = preview_correction(self.club.state, battle, answers, winner_only=alone)
            before = self.club.state.rosters
            self.club.do(correct_result, battle, answers, winner_only=alone)
            for number, roster in self.club.state.rosters.items():
                told = [gain.change for gain in seen.net.get(number, ())]
                gold = sum(change.amount for change in told if change.kind == Kind.GOLD)
                assert seen.waiting or roster.gold == before[number].gold + gold

    def mend_a_step(self):
        if run := self.some(self.club.campaign.runs.filter(state="done").exclude(act=None)):
            self.club.do(undo_act, run.act.number)

    def void(self):
        if battle := self.old_battle():
            before = self.club.state.rosters
            self.club.do(void_battle, battle)
            with transaction.atomic():
                self.club.do(undo_act, last_correction(self.club))
                assert self.club.state.rosters == before
                transaction.set_rollback(True)

    def restore(self):
        standing = Correction.objects.filter(act__undone_by=None)
        if correction := self.some(standing):
            self.club.do(undo_act, correction.act.number)

    def change_the_rules(self):
        rng = self.rng
        Campaign.objects.update(cp_for_playing=rng.randint(0, 3), cp_for_winning=rng.randint(0, 3))
        with suppress(Refusal):
            self.club.do(
                rule_on_item, rng.choice(["Sword", "Helmet"]), price=str(rng.randint(1, 30))
            )

    def answer_the_correction(self, battle):
        """Sometimes, and only for a side that has nothing else to do."""
        for side in self.club.state.battle(battle).sides.all():
            if side.mending and not side.mending["paused"] and self.rng.random() < 0.5:
                was = Correction.objects.latest("pk").before[0]["sides"][str(side.warband)]
                if not was["mending"]:
                    self.club.do(carry_on_mending, battle, side.warband, random_answers(self.rng))

    def check(self):
        club = self.club
        # The audit also holds advances to experience, one leader, and a reason for every item.
        assert club.audit() == []
        for roster in club.state.rosters.values():
            assert set(roster.held(Kind.ACHIEVEMENT).values()) <= {1}
        if not (battle := self.old_battle()):
            return
        replays_as_it_was_played(club, battle)
        with transaction.atomic():
            before, corrections = club.state.rosters, Correction.objects.count()
            club.do(correct_result, battle, self.any_result(battle))
            if Correction.objects.count() > corrections:
                self.answer_the_correction(battle)
                club.do(undo_act, last_correction(club))
            assert club.state.rosters == before
            posts_nothing_for_the_same_result(club, battle)
            transaction.set_rollback(True)


def replays_as_it_was_played(club, number):
    """The rosters of the time are rebuilt well enough for every stage to give what it gave."""
    state = club.state
    battle = state.battle(number)
    old = Result.of(battle)
    plan = CorrectionPlan(state, battle, replace(old, answers={**old.answers, "reworded": -1}))
    for replay in (each for each in plan.replays if not each.side.played_as):
        assert not replay.asking
        for stage in replay.stages:
            posted = {(e.kind, e.name) for e in plan.past.outcome_of(stage.run.act_id)}
            assert {(c.kind, c.name) for c in stage.progress.outcome.changes} <= posted


def only_once(auto_answerer):
    turns = [auto_answerer]
    return lambda step, given: turns.pop()(step, given) if turns else {}


WEIGHTS = {
    Season.fight: 5,
    Season.take_a_step: 6,
    Season.trade: 1,
    Season.correct: 5,
    Season.mend_a_step: 3,
    Season.void: 1,
    Season.restore: 3,
    Season.change_the_rules: 1,
}


@pytest.mark.parametrize("seed", SEEDS)
def test_mending_a_mistake_never_does_harm(new_club, seed):
    rng, btb = Random(seed), seed % 3 != 1
    club = new_club(format="btb" if btb else "mordheim", warbands=3, objectives=seed % 3 == 0)
    club.seeds = iter(range(seed * 10_000, (seed + 1) * 10_000))
    for warband in WARBANDS[: rng.randint(2, 3)]:
        club.do(muster_at_random, warband)
    for warband in WARBANDS if seed % 3 == 0 else ():
        club.do(choose_objective, warband, rng.choice(open_to(club.roster(warband))).slug)
    season = Season(club, rng)
    for move in (Season.fight, *rng.choices(list(WEIGHTS), WEIGHTS.values(), k=MOVES)):
        print(move.__name__)
        move(season)
        season.check()
    while run := club.campaign.runs.filter(state="open").first():
        club.do(finish_post_battle, run.battle.number, run.warband, random_answers(rng))
    assert not club.campaign.battles.filter(sides__mending__isnull=False).exists()
    assert club.audit() == []
