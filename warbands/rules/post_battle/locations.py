"""Hooks for the exploration results that a table's effects can't express."""

from dataclasses import replace
from functools import partial
from itertools import count

from scenarios.rules.changes import Change, Kind
from scenarios.rules.describe import right_words, sentence
from scenarios.rules.dice import D6, MOST_SIDES
from scenarios.rules.effects import Effect
from scenarios.rules.entries import note
from scenarios.rules.procedure import Line, roll
from scenarios.rules.questions import Option
from scenarios.rules.resolve import Changes, all_of
from scenarios.rules.rights import Right
from scenarios.rules.roster import Member
from scenarios.rules.situation import EffectContext, Hook, Situation
from warbands.rules import marks
from warbands.rules.post_battle.absence import REMINDERS
from warbands.rules.post_battle.chaos_gifts import mutate
from warbands.rules.post_battle.contexts import (
    argument,
    booked,
    chosen,
    drawn,
    entry,
    instructed,
    member_options,
    noted,
    standing,
)
from warbands.rules.post_battle.followers import NOBODY, favour, recruit, volunteer
from warbands.rules.post_battle.healing import curses, heal
from warbands.rules.post_battle.learning import study
from warbands.rules.post_battle.wounds import Wounds
from warbands.rules.ruleset import Ruleset


def hooks(rules: Ruleset) -> dict[str, Hook]:
    return {
        **Wounds(rules, in_battle=False).hooks,
        "recruit": recruit,
        "volunteer": partial(volunteer, rules),
        "favour": partial(favour, rules),
        "study": study,
        "mutate": mutate,
        "artefact": _artefact,
        "remind": _remind,
        "unlock": _unlock,
        "lift": _lift,
        "offering": _offering,
        "scatter": _scatter,
        "tree": _tree,
    }


def _artefact(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    """Once found it is never found again, even if its bearer dies or its finder leaves."""
    table = situation.tables["artefacts"]
    warbands = (standing(situation), *situation.others, *situation.departed)
    found = {
        row.name
        for row in table.rows
        for warband in warbands
        if warband.count(Kind.MARK, marks.FOUND + row.name) or warband.owned(Kind.ITEM, row.name)
    }
    if len(found) == len(table.rows):
        return (yield from noted(situation, context, "Every artefact has been found already."))
    tries = count(1)
    while True:
        rolled = yield from roll(f"{context.key}/{next(tries)}", table.name, D6)
        if (row := table.row(rolled.total)).name not in found:
            break
        yield Line(f"{row.name} has been found already, so roll again.", rolled.faces)
    yield Line(f"An artefact: {row.name}. {row.text}".strip(), rolled.faces)
    context = replace(context, dice=(*context.dice, *rolled.faces))
    return [
        entry(situation, context, Kind.ITEM, 1, row.name),
        booked(situation, context, 1, marks.FOUND + row.name),
    ]


def _remind(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    name = argument(effect)
    yield Line(f"For a coming battle: {REMINDERS[name]}", echo=True)
    context = replace(context, text=f"{context.text}: {REMINDERS[name]}")
    return [entry(situation, context, Kind.MARK, 1, marks.REMINDER + name)]


def _unlock(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    right = Right("unlock", argument(effect))
    if situation.roster.count(Kind.RIGHT, right.name):
        return (yield from noted(situation, context, "The warband knew the way already."))
    yield Line(sentence(f"The warband {right_words(right)}"))
    return [entry(situation, context, Kind.RIGHT, 1, right.name)]


def _lift(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    roster, every = standing(situation), argument(effect) == "all"
    if roster.paper:
        return (
            yield from instructed(situation, context, f"Lift {'every' if every else 'one'} curse.")
        )
    cursed = {f"{m.number}/{name}": (m, name) for m in roster.members for name in curses(m)}
    if cursed and not every:
        options = [Option(value, member.name, name) for value, (member, name) in cursed.items()]
        picked = yield from chosen(context, "Whose curse is lifted?", options)
        cursed = {picked: cursed[picked]}
    changes: list[Change] = []
    for member, name in cursed.values():
        yield Line(f"{member.name} is free of “{name}”.")
        times = member.count(Kind.CONDITION, name) if every else 1
        for _ in range(times):
            changes += heal(roster, member, name, context.rule, context.text)
    return changes


def _offering(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    if situation.roster.paper:
        return (yield from instructed(situation, context, f"Take {amount} gc off your sheet."))
    yield Line(f"The offering costs {amount} gc.")
    return [entry(situation, context, Kind.GOLD, -amount)]


def _scatter(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    """Deals experience at random, point by point."""
    if situation.roster.paper:
        return (
            yield from instructed(
                situation, context, f"Deal {amount} XP at random among the warband."
            )
        )
    earners = [m for m in situation.present() if m.kind != "hired" and not m.tagged("no-xp")]
    names = [member.name for member in earners[:MOST_SIDES]]

    def point(each: EffectContext) -> Changes:
        member = earners[(yield from drawn(each, "Who gains 1 XP?", names))]
        yield Line(f"{member.name}: +1 XP.")
        return [entry(situation, replace(each, warrior=member), Kind.XP, 1)]

    points = amount if earners else 0
    return (yield from all_of(point(context.under(str(n + 1))) for n in range(points)))


def _tree(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    """Each who goes near is caught on a 1. One who is not caught frees all who were."""
    caught: list[Member] = []
    while True:
        able = [m for m in situation.present() if not m.tagged("animal")]
        free = {str(m.number): m for m in able if caught.count(m) < situation.models(m)}
        # The player will rather risk a henchman than a hero.
        options = member_options(sorted(free.values(), key=lambda m: (m.kind != "henchman", m.xp)))
        if caught or not options:
            options.insert(0, Option(NOBODY, "Nobody", "Whoever is caught is lost, gear and all"))
        turn = context.under(str(len(caught) + 1))
        prompt = "Who goes to the rescue?" if caught else "Who searches the tree?"
        picked = yield from chosen(turn.under("who"), prompt, options, "A D6 of 1 means capture.")
        if picked == NOBODY:
            break
        member = free[picked]
        rolled = yield from roll(turn.key, "The Tree of Woe", D6, heading=member.name)
        context = replace(context, dice=(*context.dice, *rolled.faces))
        if rolled.total > 1:
            back = "brings everyone back" if caught else "comes back safely"
            yield Line(f"{member.name} {back}.", rolled.faces)
            return [note(situation, replace(context, warrior=member), back)]
        yield Line(f"The tree catches {member.name}.", rolled.faces)
        caught.append(member)
    for member in caught:
        yield Line(f"{member.name} is lost, gear and all.")
    return [
        entry(situation, replace(context, warrior=member), Kind.MODELS, -1) for member in caught
    ]
