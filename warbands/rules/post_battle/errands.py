"""What hirelings get up to after a battle: they steal, dig, wander off or waive their pay."""

from dataclasses import replace

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change, Kind
from scenarios.rules.describe import counted
from scenarios.rules.effects import Effect
from scenarios.rules.procedure import Line, ask
from scenarios.rules.questions import YesNo
from scenarios.rules.report import situation_of
from scenarios.rules.resolve import Changes, all_of, roll_on
from scenarios.rules.roster import Member
from scenarios.rules.situation import EffectContext, Situation, keyed
from warbands.rules import counters
from warbands.rules.employment import sword_of
from warbands.rules.post_battle.contexts import booked, context_of, current, entry, noted, standing

RULE = "mordheim/hireling"


def errands(after: Aftermath, found: list[Change]) -> Changes:
    """`found` is what exploring has just brought, which a thief can dip into."""
    situation = situation_of(after, {}, {"pilfer": _pilfer, "rob": _rob, "waive": _waive})
    situation.made += found
    return (yield from all_of(_of_one(after, situation, member) for member in after.fought))


def _of_one(after: Aftermath, situation: Situation, member: Member) -> Changes:
    sword, changes = sword_of(after.roster, member), list[Change]()
    for errand in sword.errands if sword else ():
        context = context_of(member, keyed(errand.name), RULE, errand.name)
        fallen = errand.standing and after.facts.out_of_action.get(member.number)
        if fallen or not current(situation, context):
            continue
        if not (yield from situation.holds(errand.when, context)):
            continue
        key, prompt = f"{context.key}/tried", f"{errand.name}: try it?"
        question = YesNo(key=key, prompt=prompt, heading=member.name, default=True)
        if not errand.optional or (yield from ask(question)):
            changes += yield from roll_on(situation, errand, context)
    return changes


def _taken(situation: Situation, context: EffectContext, shards: int) -> Changes:
    shards = max(min(shards, standing(situation).shards), 0)
    yield Line(f"The warband loses {counted(shards, 'shard')}.", echo=bool(shards))
    stash = replace(context, warrior=None)
    return [entry(situation, stash, Kind.SHARDS, -shards)] if shards else []


def _pilfer(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    return _taken(situation, context, amount)


def _rob(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    """All that the warband had before it explored."""
    return _taken(situation, context, situation.roster.shards)


def _waive(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
    said = yield from noted(situation, context, f"{context.who} is owed nothing this time.")
    return [*said, booked(situation, context, 1, counters.UPKEEP_WAIVED)]
