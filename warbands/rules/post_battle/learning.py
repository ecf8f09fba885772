"""New skills and spells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count

from scenarios.rules.changes import Kind
from scenarios.rules.describe import listed
from scenarios.rules.dice import D6
from scenarios.rules.effects import Effect
from scenarios.rules.procedure import Line, Procedure, ask, roll
from scenarios.rules.questions import Option, Words
from scenarios.rules.resolve import Changes
from scenarios.rules.roster import Member, Roster
from scenarios.rules.situation import EffectContext, Situation
from warbands.rules import catalogue, marks
from warbands.rules.post_battle.contexts import (
    argument,
    booked,
    chosen,
    current,
    entry,
    instructed,
    noted,
)
from warbands.rules.traits import traits

SPELL, OTHER = "a-spell", "another"


def learn(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    """A hook: a skill from his lists or, for a caster, a random spell."""
    if (member := current(situation, context)) is None:
        return []
    lists = catalogue.skill_lists(situation.roster, member)
    every = catalogue.lore(situation.roster).every_skill
    extras = [skill.name for skill in every if skill.extra_on in lists]
    options = _open(situation.roster, member, {**lists, "From supplements": extras})
    if _casts(situation.roster, member):
        noun = "prayer" if member.tagged("priest") else "spell"
        how = "A" if traits(situation.roster, member).picks_spells else "A random"
        options.insert(0, Option(SPELL, f"{how} {noun}", group="Magic"))
    options.append(Option(OTHER, "Another skill", seldom=True, group="House rules"))
    prompt = f"Pick a skill: {listed(lists, 'or')}" if lists else "Pick a skill"
    picked = yield from chosen(context, prompt, options)
    if picked == SPELL:
        return (yield from _own_spell(situation, context, member))
    if picked == OTHER:
        typed = yield from _named(context, "Which skill?", "A house skill")
        picked = catalogue.spelt(Kind.SKILL, typed, situation.roster)
    return (yield from _gains_skill(situation, context, member, picked))


def study(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    """A hook: one skill from the named list, whether or not it is among his own."""
    name = argument(effect)
    if context.warrior is None:
        return (yield from instructed(situation, context, f"One {name} skill for {context.who}."))
    if (member := current(situation, context)) is None:
        return []
    return (yield from _pick_from(situation, context, member, [name]))


def _pick_from(
    situation: Situation, context: EffectContext, member: Member, lists: Sequence[str]
) -> Changes:
    known, names = catalogue.lore(situation.roster).skills, listed(lists, "or")
    if not (options := _open(situation.roster, member, {name: known[name] for name in lists})):
        text = f"{member.name} has every {names} skill on offer."
        return (yield from noted(situation, context, text))
    picked = yield from chosen(context, f"Pick a skill: {names}", options)
    return (yield from _gains_skill(situation, context, member, picked))


def _open(roster: Roster, member: Member, lists: Mapping[str, Iterable[str]]) -> list[Option]:
    options: dict[str, Option] = {}
    for title, names in lists.items():
        for skill in filter(None, (catalogue.skill(name, roster) for name in names)):
            if catalogue.may_learn(roster, member, skill):
                option = Option(skill.name, skill.name, skill.summary, bool(skill.extra_on), title)
                options.setdefault(skill.name, option)
    return list(options.values())


def _gains_skill(
    situation: Situation, context: EffectContext, member: Member, name: str
) -> Changes:
    changes = yield from _gains(situation, context, member, Kind.SKILL, name)
    skill = catalogue.skill(name, situation.roster)
    if skill and skill.one_from and (learnt := current(situation, context)):
        changes += yield from _pick_from(situation, context.under("also"), learnt, skill.one_from)
    return changes


def _casts(roster: Roster, member: Member) -> bool:
    studied = traits(roster, member).studies and catalogue.magic(roster, member)
    return member.tagged("wizard") or member.tagged("priest") or bool(studied)


def _named(context: EffectContext, prompt: str, default: str) -> Procedure[str]:
    question = Words(
        key=f"{context.key}/name", prompt=prompt, heading=context.heading, default=default
    )
    return str((yield from ask(question)))


def _gains(
    situation: Situation, context: EffectContext, member: Member, kind: Kind, name: str
) -> Changes:
    yield Line(f"{member.name} learns {name}.", echo=True)
    return [entry(situation, context, kind, 1, name)]


def _own_spell(situation: Situation, context: EffectContext, member: Member) -> Changes:
    """A custom caster says once which list is his."""
    if magic := catalogue.magic(situation.roster, member):
        if traits(situation.roster, member).picks_spells:
            return (yield from _picked_spell(situation, context.under("picked"), member, magic))
        return (yield from learn_spell(situation, context.under("spell"), magic))
    options = [Option(name, name) for name in catalogue.lore(situation.roster).spells]
    options.append(Option(OTHER, "Another list", "roll on it yourself", seldom=True))
    magic = yield from chosen(context.under("list"), "Which list is it learnt from?", options)
    if magic == OTHER:
        name = yield from _named(context.under("spell"), "Which spell was rolled?", "A house spell")
        return (yield from _gains(situation, context, member, Kind.SPELL, name))
    kept = booked(situation, context, 1, marks.SPELL_LIST + magic)
    return [kept, *(yield from learn_spell(situation, context.under("spell"), magic))]


def _picked_spell(
    situation: Situation, context: EffectContext, member: Member, magic: str
) -> Changes:
    names, known = catalogue.lore(situation.roster).spells[magic], member.held(Kind.SPELL)
    options = [
        Option(name, name, "its difficulty falls by 1" if name in known else spell.summary)
        for name in names
        if (spell := catalogue.spell(name, situation.roster))
    ]
    picked = yield from chosen(context, f"Pick from {magic}", options)
    if not member.count(Kind.SPELL, picked):
        return (yield from _gains(situation, context, member, Kind.SPELL, picked))
    yield Line(f"{member.name} masters {picked}: its difficulty falls by 1.", echo=True)
    return [entry(situation, context, Kind.SPELL, 1, picked)]


def learn_spell(situation: Situation, context: EffectContext, magic: str) -> Changes:
    """A spell that he knows is rolled again, or becomes easier by 1: he then holds it twice."""
    if (member := current(situation, context)) is None:
        return []
    spells, tries = list(catalogue.lore(situation.roster).spells[magic]), count(1)
    while True:
        turn = context.under(str(next(tries)))
        rolled = yield from roll(turn.key, magic, D6, heading=context.heading)
        name, found = (
            spells[rolled.total - 1],
            replace(context, dice=(*context.dice, *rolled.faces)),
        )
        if not member.count(Kind.SPELL, name):
            yield Line(f"{member.name} learns {name}.", rolled.faces)
            return [entry(situation, found, Kind.SPELL, 1, name)]
        options = [Option("easier", "Master it", "its difficulty falls by 1")]
        if not all(member.count(Kind.SPELL, spell) for spell in spells):
            options.insert(0, Option("again", "Roll again"))
        if (
            yield from chosen(turn.under("known"), f"{name} is already known.", options)
        ) == "easier":
            yield Line(f"{member.name} masters {name}: its difficulty falls by 1.", rolled.faces)
            return [entry(situation, found, Kind.SPELL, 1, name)]
        yield Line(f"{member.name} knows {name}, and rolls again.", rolled.faces)
