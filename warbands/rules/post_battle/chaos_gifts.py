"""What the Dark Gods hand out: mutations, Marks, and the fate of a Spawn."""

from dataclasses import replace

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Kind
from scenarios.rules.dice import TWO_D6
from scenarios.rules.effects import Effect
from scenarios.rules.procedure import Line, roll
from scenarios.rules.questions import Option
from scenarios.rules.resolve import Changes
from scenarios.rules.roster import Member
from scenarios.rules.situation import EffectContext, Situation
from warbands.rules import catalogue
from warbands.rules.founding import new_member
from warbands.rules.leadership import has_one
from warbands.rules.post_battle.contexts import (
    chosen,
    context_of,
    drawn,
    enlisted,
    entry,
    instructed,
    noted,
    standing,
)
from warbands.rules.post_battle.learning import learn_spell
from warbands.rules.traits import with_his_warband

_EYE_OPENS_ON = 12


def mutate(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    """A hook. The rulebook has no dice table for mutations, so each is as likely as the next."""
    mutations = catalogue.lore(situation.roster).mutations
    names = [name for name, mutation in mutations.items() if not mutation.only]
    place = yield from drawn(context, "Which mutation?", names)
    name, context = names[place], replace(context, dice=(*context.dice, place + 1))
    told = f"{context.who} mutates: {name}. {mutations[name].summary}"
    if context.warrior is None:
        return (yield from instructed(situation, context, told))
    yield Line(told, (place + 1,))
    stats = mutations[name].stats.items()
    return [
        entry(situation, context, Kind.CONDITION, 1, name),
        *(entry(situation, context, Kind.STAT, gain, stat) for stat, gain in stats),
    ]


def eye_of_the_gods(situation: Situation, after: Aftermath) -> Changes:
    """The gods judge a Marauder leader who fought and lives, unless the battle was drawn."""
    roster = standing(situation)
    leader = roster.leader
    if not ("eye-of-the-gods" in catalogue.tags_of(roster) and after.verdict.winners and leader):
        return []
    marked = any(
        leader.count(Kind.CONDITION, mark) for mark in catalogue.lore(situation.roster).marks
    )
    away = leader.number in after.facts.absent
    if away or (after.won and marked):
        return []
    felled = sum(hero.number in after.facts.out_of_action for hero in after.roster.heroes)
    bonus = after.facts.kills.get(leader.number, 0) if after.won else felled
    needed = _EYE_OPENS_ON + with_his_warband(roster, leader).eye_of_the_gods
    context = context_of(leader, "eye-of-the-gods", "btb/eye-of-the-gods", "Eye of the Gods")
    stake = "a Mark" if after.won else "Spawndom"
    prompt = f"Eye of the Gods: {stake} on {needed - bonus}+"
    rolled = yield from roll(context.key, prompt, TWO_D6, heading=leader.name)
    context = replace(context, dice=rolled.faces)
    total = f"{rolled.total} + {bonus}" if bonus else str(rolled.total)
    yield Line(f"Eye of the Gods: {leader.name} rolls {total}, against {needed}.", rolled.faces)
    if rolled.total + bonus < needed:
        return (yield from noted(situation, context, "The gods look away."))
    return (yield from (_marked if after.won else _spawned)(situation, context, leader))


def _marked(situation: Situation, context: EffectContext, leader: Member) -> Changes:
    marks = catalogue.lore(situation.roster).marks
    options = [Option(name, name, mark.summary) for name, mark in marks.items()]
    mark = yield from chosen(context.under("mark"), "Which Mark is given?", options)
    yield Line(f"{leader.name} receives the {mark}.")
    changes = [entry(situation, context, Kind.CONDITION, 1, mark)]
    for stat, gain in marks[mark].leader_stats.items():
        changes.append(entry(situation, context, Kind.STAT, gain, stat))
    if not marks[mark].makes_wizard:
        return changes
    if not leader.tagged("wizard"):
        yield Line("The leader becomes a wizard, but casts at -1.")
        changes.append(entry(situation, context, Kind.TAG, 1, "wizard"))
    magic = marks[mark].magic
    return changes + (yield from learn_spell(situation, context.under("spell"), magic))


def _spawned(situation: Situation, context: EffectContext, leader: Member) -> Changes:
    roster = standing(situation)
    band = catalogue.warband_of(roster)
    spawn = next((row for row in (band.warriors if band else ()) if "spawn" in row.tags), None)
    what = spawn.name if spawn else "spawn"
    context = replace(context, text=f"{context.text}: turned into a {what}")
    changes = [entry(situation, context, Kind.MODELS, -1)]
    if spawn is None or has_one(roster, spawn):
        yield Line(f"{leader.name} becomes a {what}, and shambles off into the wastes.")
        return changes
    yield Line(f"{leader.name} becomes a {what}, keeping no gear or experience.")
    spawned = new_member(roster.type, what, name=leader.name, within=roster)
    return changes + enlisted(situation, context, spawned)
