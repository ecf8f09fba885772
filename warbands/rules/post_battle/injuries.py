"""The injuries stage: all who went out of action roll on one screen."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Kind, Outcome
from scenarios.rules.dice import D6
from scenarios.rules.effects import Effect
from scenarios.rules.procedure import Line, Procedure, ask, roll
from scenarios.rules.questions import Number
from scenarios.rules.report import situation_of
from scenarios.rules.resolve import Changes, all_of, apply_row, roll_on
from scenarios.rules.roster import Member
from scenarios.rules.situation import EffectContext, Situation, keyed
from scenarios.rules.tables import Row
from scenarios.rules.tally import FATE
from warbands.rules.post_battle.captives import captures
from warbands.rules.post_battle.chaos_gifts import eye_of_the_gods
from warbands.rules.post_battle.charts import injury_chart
from warbands.rules.post_battle.contexts import context_of, entry, instructed, noted
from warbands.rules.post_battle.succession import succession
from warbands.rules.post_battle.wounds import Wounds
from warbands.rules.reminders import reminding
from warbands.rules.ruleset import Ruleset
from warbands.rules.traits import items_of

RULE = "mordheim/injury"


@reminding("injuries")
def injuries(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    if after.roster.paper:
        return Outcome((yield from _on_paper(after)))
    wounds = Wounds(rules)
    situation = situation_of(after, injury_chart().tables, wounds.hooks)
    changes = yield from all_of(
        procedure
        for member in after.fought
        for procedure in _rolls_for(after, situation, wounds, member)
    )
    dead = {m.number: lost for m in after.fought if (lost := m.models - situation.models(m))}
    changes += yield from eye_of_the_gods(situation, after)
    changes += yield from succession(after.roster, changes)
    fallen = [_particulars(m, dead[m.number]) for m in after.fought if m.number in dead]
    return Outcome(changes, {"dead": dead, "fallen": fallen}, captures(changes))


def _rolls_for(
    after: Aftermath, situation: Situation, wounds: Wounds, member: Member
) -> Iterator[Changes]:
    facts, post_battle = after.facts, after.scenario.post_battle
    # The roster may have shrunk since the tally.
    out = min(facts.out_of_action.get(member.number, 0), member.models)
    spared = min(facts.spared.get(member.number, 0), out)
    fated = facts.counts.get(FATE, {}).get(member.number, 0) if post_battle.dies_on else 0
    context = context_of(member, "injury", RULE)
    if spared:
        words = f"{member.name}: {post_battle.fate or 'spared'}, so no injury roll."
        yield noted(situation, context, words)
    for n in range(1, out - spared + 1):
        each = context
        if member.kind == "henchman":
            each = context.under(
                str(n), heading=member.name + (f", casualty {n}" if out > 1 else "")
            )
        if n <= fated:
            yield _fate(after, situation, each)
        else:
            yield wounds.injure(situation, each, twice=post_battle.better_of_two_injuries)
    for name, item in items_of(member, after.roster).items():
        if out and member.tagged("leader") and item.traits.ruined_with_leader:
            yield _at_stake(situation, "ruined-silk", context_of(member, "silks", RULE), name)
        if item.category == "animal":
            yield _animals(situation, member, name)


def _at_stake(situation: Situation, table: str, context: EffectContext, item: str) -> Changes:
    def lose(situation: Situation, effect: Effect, context: EffectContext, amount: int) -> Changes:
        yield Line(f"{context.who} loses {item}.", echo=True)
        return [entry(situation, context, Kind.ITEM, -1, item)]

    return roll_on(replace(situation, hooks={"lose-it": lose}), situation.tables[table], context)


def _fate(after: Aftermath, situation: Situation, context: EffectContext) -> Changes:
    """The scenario's own roll, in place of the usual one."""
    fate, dies_on = after.scenario.post_battle.fate, after.scenario.post_battle.dies_on
    context = replace(context, rule=f"{after.scenario.slug}/injury", text=fate)
    prompt = f"{fate}: dead on {dies_on} or less" if dies_on > 1 else f"{fate}: dead on a 1"
    rolled = yield from roll(f"{context.key}/fate", prompt, D6, heading=context.heading)
    row = Row(name="Dead", effects=(Effect(do="death"),))
    if rolled.total > dies_on:
        row = Row(name="Full Recovery")
    return (yield from apply_row(situation, row, context, rolled))


def _animals(situation: Situation, owner: Member, name: str) -> Changes:
    """They are items on the roster, so the tally knows nothing of them."""
    context = context_of(owner, f"{keyed(name)}s", RULE)
    prompt, most = f"{name}s out of action", owner.count(Kind.ITEM, name)
    out = yield from ask(Number(key=context.key, prompt=prompt, heading=owner.name, most=most))
    rolls = (
        _at_stake(situation, "hurt-animal", context.under(str(n + 1)), name) for n in range(out)
    )
    return (yield from all_of(rolls))


def _on_paper(after: Aftermath) -> Changes:
    """The sheet keeps the injuries; say only where this scenario departs from the usual roll."""
    post_battle, situation = after.scenario.post_battle, Situation(roster=after.roster)
    reminders = []
    if post_battle.better_of_two_injuries:
        reminders.append("Roll each injury twice, and keep the better.")
    if post_battle.fate:
        dies = f"dies only on a D6 of {post_battle.dies_on} or less"
        result = dies if post_battle.dies_on else "makes no injury roll"
        reminders.append(f"{post_battle.fate}: such a warrior {result}.")
    context = EffectContext(key="injuries", rule=RULE)
    return (yield from all_of(instructed(situation, context, words) for words in reminders))


def _particulars(member: Member, models: int) -> dict[str, Any]:
    """Later stages no longer find the dead on the roster."""
    return {
        "warrior": member.number,
        "name": member.name,
        "kind": member.kind,
        "type": member.type,
        "models": models,
        "leader": member.tagged("leader"),
        "profile": dict(member.profile),
        "tags": dict(member.held(Kind.TAG)),
        "items": dict(member.held(Kind.ITEM)),
    }
