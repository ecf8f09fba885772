"""Hooks for those who join a warband without being paid for."""

from dataclasses import replace

from scenarios.rules.changes import Kind
from scenarios.rules.describe import counted
from scenarios.rules.dice import Dice
from scenarios.rules.effects import Effect
from scenarios.rules.procedure import Line
from scenarios.rules.questions import Option
from scenarios.rules.resolve import Changes
from scenarios.rules.roster import Member, Roster
from scenarios.rules.situation import EffectContext, Situation
from warbands.rules import catalogue, limits, marks
from warbands.rules.dealing import wages
from warbands.rules.dealing.shop import Shop
from warbands.rules.employment import shunned
from warbands.rules.entries import HiredSword
from warbands.rules.founding import new_member
from warbands.rules.post_battle.contexts import (
    argument,
    chosen,
    enlisted,
    entry,
    instructed,
    noted,
    standing,
)
from warbands.rules.ruleset import Ruleset

NOBODY = "nobody"


def recruit(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    """They join a group of their own kind where that costs nothing, or else form a new one."""
    roster, kind = standing(situation), argument(effect)
    who, context = counted(amount, kind), replace(context, warrior=None)
    if roster.paper or not catalogue.warrior_type(roster.type, kind, roster):
        where = "on your sheet" if roster.paper else "by hand, at no cost"
        return (yield from instructed(situation, context, f"Add {who} {where}."))
    fresh = new_member(roster.type, kind, models=amount, within=roster)
    for group in roster.members:
        alike = (group.type, group.kind, group.xp) == (fresh.type, "henchman", 0)
        same_gear = group.held(Kind.ITEM) == fresh.held(Kind.ITEM)
        if alike and same_gear and group.models + amount <= limits.largest_group(roster, group):
            yield Line(f"{group.name} gains {who}.")
            return [entry(situation, replace(context, warrior=group), Kind.MODELS, amount)]
    yield Line(f"The warband gains {who}.")
    return enlisted(situation, context, fresh)


def volunteer(
    rules: Ruleset, situation: Situation, effect: Effect, context: EffectContext, amount: int
) -> Changes:
    """One man joins a human henchman group, for the price of matching gear."""
    roster = standing(situation)
    if roster.paper:
        words = "One recruit may join a human henchman group, for the price of his gear."
        return (yield from instructed(situation, context, words))
    groups = {str(m.number): m for m in roster.members if _takes_a_man(roster, m)}
    costs = {value: _kit_price(group, rules) for value, group in groups.items()}
    options = [
        Option(value, group.name, f"{costs[value]} gc for his gear")
        for value, group in groups.items()
        if costs[value] <= max(roster.gold, 0)
    ]
    if not options or limits.size(roster, rules) >= limits.max_size(roster):
        words = "A man offers to join, but no human group has both the room and the gold for him."
        return (yield from noted(situation, context, words))
    prompt = "A man offers to join. Which group takes him?"
    picked = yield from chosen(context, prompt, [*options, Option(NOBODY, "None")])
    if picked == NOBODY:
        return (yield from noted(situation, context, "He is sent on his way."))
    group, cost = groups[picked], costs[picked]
    yield Line(f"He joins {group.name}, and his gear costs {cost} gc.")
    joins = entry(situation, replace(context, warrior=group), Kind.MODELS, 1)
    paying = replace(context, warrior=None, text=f"{context.text}: a recruit's gear")
    return [joins, entry(situation, paying, Kind.GOLD, -cost)] if cost else [joins]


def _takes_a_man(roster: Roster, member: Member) -> bool:
    if member.kind != "henchman" or member.models >= limits.largest_group(roster, member):
        return False
    if (known := catalogue.type_of(roster, member)) is None:
        return not member.tagged("animal") and not member.tagged("large")
    fellows = sum(other.models for other in roster.members if other.type == member.type)
    return known.race in ("human", "marauder") and (known.most is None or fellows < known.most)


def _kit_price(group: Member, rules: Ruleset) -> int:
    """The first dagger is free, and a price with dice counts its fixed part."""
    price = 0
    for name, held in group.held(Kind.ITEM).items():
        if (item := catalogue.item(name, rules)) and item.price:
            price += Dice.parse(item.price).plus * (held - item.traits.first_free)
    return price


def _owes_favours(roster: Roster, sword: HiredSword) -> bool:
    made = sword.summoned or sword.built_by
    return sword.kind == "hired" and not made and not any(shunned(roster, sword))


def favour(
    rules: Ruleset, situation: Situation, effect: Effect, context: EffectContext, amount: int
) -> Changes:
    """A hired sword joins with no fee."""
    roster = standing(situation)
    if roster.paper:
        return (
            yield from instructed(situation, context, "Add one hired sword to your sheet, free.")
        )
    swords = [row for row in limits.hireable(roster, rules) if _owes_favours(roster, row)]
    swords.sort(key=lambda sword: sword.grade or "")
    if not swords:
        return (yield from noted(situation, context, "No hired sword will work for this warband."))
    options = [Option(s.name, s.name, wages.stay(Shop(roster, rules), s)) for s in swords]
    picked = yield from chosen(
        context, "Who owes you a favour?", [*options, Option(NOBODY, "Nobody")]
    )
    if picked == NOBODY:
        return (yield from noted(situation, context, "The favour is not called in."))
    sword = new_member("", picked, within=rules)
    free = {**sword.held(Kind.MARK), marks.FREE_HIRE: 1}
    yield Line(f"The {picked} joins for the next battle with no fee.")
    return enlisted(
        situation, context, replace(sword, holdings={**sword.holdings, Kind.MARK: free})
    )
