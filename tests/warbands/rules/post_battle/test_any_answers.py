"""Whole sequences with random answers, for every type of warband."""

import json
from dataclasses import replace
from random import Random

import pytest

from scenarios.rules.procedure import random_answers, replay
from scenarios.rules.roster import STATS
from tests.warbands.rules.post_battle.table import (
    BTB,
    ENEMY,
    MORDHEIM,
    after,
    band,
    custom,
    having,
    pirates,
)
from warbands.rules import catalogue
from warbands.rules.experience import advances_owed
from warbands.rules.ledger_math import living, numbered, opposite, shortfalls, written
from warbands.rules.post_battle.absence import roll_call
from warbands.rules.post_battle.advances import advances
from warbands.rules.post_battle.charts import SETS
from warbands.rules.post_battle.exploration import exploration
from warbands.rules.post_battle.finds import Find
from warbands.rules.post_battle.income import selling
from warbands.rules.post_battle.injuries import injuries

BATTLES = 5
SCENARIOS = ("skirmish", "last-orders", "avalanche")


def every_warrior(kind):
    """One of each, up to five heroes, so that there is a place for a promotion."""
    heroes = [warrior.name for warrior in kind.warriors if warrior.kind == "hero"][:5]
    groups = [(w.name, {"models": min(w.most or 3, 3)}) for w in kind.warriors if w.kind != "hero"]
    return band(kind.name, *heroes, *groups, "Warlock", gold=60)


WARBANDS = [
    *map(every_warrior, catalogue.warband_types()),
    pirates(
        custom(1, tag={"leader": 1}),
        custom(2, tag={"wizard": 1}, item={"Tarot Cards": 1, "Wardog": 1, "Cutlass": 2}),
        replace(custom(3), profile={}),
        custom(4, "henchman", models=4),
        custom(5, "hired"),
        tag={"undead": 1, "eye-of-the-gods": 1, "sisters": 1},
    ),
    pirates(),
    band(paper=True),
    band("Cult of the Possessed", paper=True),
]


def played(stage, aftermath, rules, rng):
    """Checks what must hold of any stage, and returns the roster after it with its facts."""
    progress = replay(stage(aftermath, rules), {}, random_answers(rng))
    assert progress.finished
    stored = json.loads(json.dumps(progress.answers))
    assert replay(stage(aftermath, rules), stored).outcome == progress.outcome
    json.dumps(progress.outcome.facts)
    before = roster = aftermath.roster
    changes, _ = numbered(progress.outcome.changes, last=rng.randrange(10, 10**9))
    for change in changes:
        newcomers_kit = change.warrior and not before.member(change.warrior)
        assert change.text or change.kind == "mark" or newcomers_kit
        roster = written(roster, change)
        assert not list(shortfalls(roster)), change
    assert roster.gold >= 0
    assert roster.shards >= 0
    assert len(living(roster).heroes) <= 6
    assert sum(member.tagged("leader") for member in living(roster).members) <= 1
    undone = roster
    for change in reversed(changes):
        undone = written(undone, opposite(change))
    assert tidy(living(undone)) == tidy(before)
    return living(roster), progress.outcome.facts


def tidy(roster):
    def held(holder):
        return replace(holder, holdings={kind: own for kind, own in holder.holdings.items() if own})

    return replace(held(roster), members=tuple(map(held, roster.members)))


def within_maxima(roster):
    for member in roster.members:
        limits = catalogue.maxima(roster, member) or {}
        raised = [stat for stat in STATS[1:] if member.count("stat", stat) > 0 and limits]
        assert all(member.stat(stat) <= limits[stat] for stat in raised), member


@pytest.mark.parametrize("roster", WARBANDS, ids=lambda roster: roster.type)
def test_a_career(roster):
    rng = Random(roster.type)
    rules = rng.choice((MORDHEIM, BTB))
    for _ in range(BATTLES):
        setting = {"scenario": rng.choice(SCENARIOS), "winners": rng.choice([(1,), (2,), ()])}
        roster, facts = played(roll_call, after(roster, **setting), rules, rng)
        fought = after(roster, **facts).fought
        facts = {**setting, **facts}
        facts["out_of_action"] = {m.number: 1 for m in fought if rng.random() < 0.4}
        roster, _ = played(injuries, after(roster, **facts), rules, rng)
        seasoned = (having(m, xp=m.xp + rng.randint(1, 5)) for m in roster.members)
        roster = replace(roster, members=tuple(seasoned))
        roster, _ = played(advances, after(roster, **facts), rules, rng)
        assert not any(map(advances_owed, roster.members))
        within_maxima(roster)
        for stage in (exploration, selling):
            roster, _ = played(stage, after(roster, **facts), rules, rng)


@pytest.mark.parametrize("rules", [MORDHEIM, BTB], ids=lambda rules: rules.setting)
def test_every_location_suits_every_warband(rules, monkeypatch):
    rng = Random(rules.setting)
    for location in sorted(SETS):

        def search(after, rules, location=location):
            yield from ()
            return Find(tuple(map(int, location)))

        monkeypatch.setattr("warbands.rules.post_battle.exploration.search", search)
        for roster in WARBANDS:
            played(exploration, after(roster, enemies=(ENEMY,)), rules, rng)
