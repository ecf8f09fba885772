from dataclasses import replace
from random import Random

import pytest

from scenarios.rules.battle import Facts
from scenarios.rules.changes import Kind
from scenarios.rules.library import shipped
from scenarios.rules.procedure import random_answers, replay
from scenarios.rules.results import awards, result_step
from scenarios.rules.rewards import rewards
from scenarios.rules.tally import tally
from tests.scenarios.rules.table import (
    ASH,
    BONE,
    CAPTAIN,
    CROW,
    GROUP,
    HIRED,
    HOUNDS,
    MUTANT,
    PAPER,
    PRIEST,
    WIZARD,
    battle,
    experience,
    extras,
    holding,
    paid,
    play,
    seated,
    tallied,
)
from warbands.rules.ledger_math import applied, shortfalls

BOOK = {"books/warband-1": 1}


def test_the_three_standard_awards():
    own = {"warrior-1/kills": 2, "warrior-2/state": "out", "warrior-3/state": "absent"}
    changes = paid(battle("windy-city"), own=own)
    gained = [experience(changes, n) for n in (CAPTAIN, WIZARD, MUTANT, GROUP, HOUNDS, HIRED)]
    assert gained == [4, 1, 0, 1, 0, 1]


def test_a_losing_or_drawing_leader_gains_only_for_surviving():
    assert experience(paid(battle("skirmish", winner=2)), CAPTAIN) == 1
    assert experience(paid(battle("skirmish", {"winner": "nobody"})), CAPTAIN) == 1


def test_the_dead_gain_nothing_and_pass_nothing_on():
    after = tallied(battle("hidden-treasure", {"finder": "1"}, winner=2), {"warrior-1/kills": 3})
    after = replace(after, side=replace(after.side, roster=replace(ASH, members=ASH.members[1:])))
    assert {change.rule for change in play(rewards(after)).changes} == {"mordheim/survived"}


def test_a_captains_two_books():
    after = battle("windy-city", {"books/warband-1": 2}, winner=2)
    changes = paid(after, [5, 6], {"books/1": "1", "books/2": "1"})
    assert extras(changes) == {"xp 1": 1, "shards": 1}


@pytest.mark.parametrize(
    ("holder", "dice", "kind", "gains"),
    [
        (CAPTAIN, [1], Kind.NOTE, {}),
        (CAPTAIN, [2, 4], Kind.GOLD, {"gold": 4}),
        (CAPTAIN, [4], Kind.ITEM, {"Halfling Cookbook": 1}),
        (GROUP, [5], Kind.XP, {"xp 5": 1}),
        (MUTANT, [5], Kind.NOTE, {}),
        (HOUNDS, [5], Kind.NOTE, {}),
        (WIZARD, [6], Kind.XP, {"xp 2": 2}),
        (PRIEST, [6], Kind.SHARDS, {"shards": 1}),
    ],
)
def test_each_book_makes_one_entry(holder, dice, kind, gains):
    changes = paid(battle("windy-city", BOOK), dice, {"books/1": str(holder)})
    (entry,) = [change for change in changes if change.rule == "windy-city/books"]
    assert (entry.kind, list(entry.dice), extras(changes)) == (kind, dice, gains)


@pytest.mark.parametrize(
    ("face", "name", "amount"),
    [
        (1, "yield", 1),
        (2, "exploration-rerolls-once", 1),
        (3, "exploration-rerolls-once", 1),
        (4, "next", 1),
        (5, "exploration-rerolls-once", 3),
        (6, "exploration-rerolls", 1),
    ],
)
def test_a_map_goes_to_the_stash_and_rolls_under_its_own_rule(face, name, amount):
    *_, found, read = paid(battle("windy-city", BOOK), [3, face])
    assert (found.rule, found.name, found.dice) == ("windy-city/books", "Mordheim Map", (3,))
    assert (read.rule, read.name, read.amount, read.dice) == ("mordheim/map", name, amount, (face,))
    assert found.warrior is read.warrior is None


@pytest.mark.parametrize(
    ("face", "said", "gains"),
    [
        (6, {"books/1/if-warrior-wizard": True}, {"xp None": 2}),
        (6, {"books/1/if-warrior-wizard": False}, {"shards": 1}),
        (5, {"books/1/if-stat-bs": True}, {"xp None": 1}),
        (5, {"books/1/if-stat-bs": False}, {}),
    ],
)
def test_a_paper_warband_is_asked_about_the_holder(face, said, gains):
    after = battle("windy-city", BOOK, rosters=(PAPER, BONE))
    assert extras(paid(after, [face], choices=said)) == gains


def test_a_paper_warband_is_told_what_to_copy():
    changes = paid(battle("man-hunt", rosters=(PAPER, BONE)))
    assert [(change.kind, change.amount, change.text) for change in changes] == [
        (Kind.XP, 1, "Survived: for every hero and group"),
        (Kind.XP, 1, "Winning leader: for the leader"),
        (Kind.NOTE, 0, "Enemies put out of action: +1 XP each time, to the hero that did it"),
        (
            Kind.NOTE,
            0,
            "Turned a monster passive: +1 XP each time, to the hero or group that did it",
        ),
    ]


def test_three_chests_of_a_side_that_routed():
    after = battle("wizards-tower", {"chests/warband-1": 3}, winner=2)
    changes = paid(after, [1, 4, 6, 2, 3, 6, 1, 2, 3, 4, 5, 6])
    assert [(c.kind, c.amount, c.dice) for c in changes if c.rule == "wizards-tower/treasure"] == [
        (Kind.NOTE, 0, (1,)),
        (Kind.GOLD, 11, (4, 2, 3, 6)),
        (Kind.GOLD, 21, (6, 1, 2, 3, 4, 5, 6)),
    ]


def test_a_game_of_wyrd_ball():
    report = {"ending": "rolled-off", "crushed/warband-1": 2, "shards/warband-1": 1}
    own = {"warrior-2/pushers": 1, "warrior-5/pushers": 3, "warrior-3/state": "out"}
    changes = paid(battle("wyrd-ball", report), [2], {**own, "shards/1": "2"})
    gained = [experience(changes, n) for n in (CAPTAIN, WIZARD, GROUP, MUTANT, HOUNDS)]
    assert gained == [4, 5, 6, 3, 0]
    assert extras(changes)["shards"] == 3
    assert [(c.amount, c.dice) for c in changes if c.rule == "wyrd-ball/meteor"] == [(2, (2,))]


def test_plain_cp_are_paid_at_confirmation_and_never_again():
    after = battle("blockade", {"supplied": True})
    assert [(change.kind, change.amount) for change in awards(after)] == [(Kind.CP, 1)]
    assert extras(play(rewards(after)).changes) == {}


def test_an_unpaid_game_neither_pays_nor_rolls_cp():
    assert extras(paid(battle("blockade", earns_cp=False))) == {}
    escaped = battle("horde-approaches", {"ending": "messenger-escaped"}, role="defender")
    assert extras(paid(replace(escaped, earns_cp=False))) == {}


@pytest.mark.parametrize(("cp", "lost"), [(5, -3), (2, -2)])
def test_a_protectorate_that_loses_its_tower_loses_d3_cp_down_to_0(cp, lost):
    guards = holding(replace(ASH, cp=cp), "tag", "objective:celestial-protectorate")
    assert extras(paid(battle("blockade", winner=2, rosters=(guards, BONE)), [3])) == {"cp": lost}


def theft(victim, dice=(), choices=None):
    changes = paid(battle("heist", rosters=(ASH, victim)), dice, choices=choices)
    return [(c.warband, c.warrior, c.name, c.amount) for c in changes if c.rule == "heist/loot"]


def test_the_thief_takes_the_only_artefact():
    assert theft(holding(BONE, "item", "Axe", "Liber Chaotica")) == [
        (2, None, "Liber Chaotica", -1),
        (1, CAPTAIN, "Liber Chaotica", 1),
    ]


def test_among_artefacts_the_leader_picks_only_on_a_passed_test():
    victim = holding(BONE, "item", "Lesser Artefact", "Liber Chaotica")
    assert theft(victim, [4, 4], {"loot/steal/item": "0:Liber Chaotica"})[1][2] == "Liber Chaotica"
    assert theft(victim, [4, 5, 1])[1][2] == "Lesser Artefact"


def test_without_artefacts_the_thief_takes_anything_but_animals_and_vehicles():
    assert theft(holding(BONE, "item", "Horse", "Trade Wagon")) == [
        (2, 11, "Bow", -1),
        (1, None, "Bow", 1),
    ]


def test_a_paper_victim_is_told_what_to_cross_off():
    assert theft(CROW, choices={"loot/steal/named": "Elf Bow"}) == [
        (3, None, "to-copy", 0),
        (1, None, "Elf Bow", 1),
    ]


def reported(scenario, rosters, rng):
    step = result_step(scenario, seated(scenario, rosters), 1)
    return battle(scenario, random_answers(rng)(step, {}), rosters=rosters)


@pytest.mark.parametrize("scenario", shipped().values(), ids=lambda s: s.slug)
def test_any_answers_play_through_and_replay_alike(scenario):
    rng = Random(scenario.slug)
    for roster in (ASH, PAPER, replace(ASH, members=ASH.members[4:]), replace(ASH, members=())) * 4:
        count = rng.choice([n for n in (2, 3) if scenario.seats(n)])
        after = reported(scenario, (roster, BONE, CROW)[:count], rng)
        role = rng.choice(scenario.roles or [""])
        after = replace(after, side=replace(after.side, role=role))
        facts = replay(tally(after), {}, random_answers(rng)).outcome.facts
        after = replace(after, facts=Facts(**facts))
        played = replay(rewards(after), {}, random_answers(rng))
        assert played.finished
        assert replay(rewards(after), played.answers).outcome == played.outcome
        changes = [*awards(after), *played.outcome.changes]
        assert not {change.warrior for change in changes} & set(after.facts.absent)
        for each in (roster, BONE, CROW):
            assert list(shortfalls(applied(each, changes))) == []
