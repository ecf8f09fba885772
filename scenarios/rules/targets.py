"""Whom an effect falls on."""

from collections.abc import Sequence
from dataclasses import replace

from scenarios.rules.conditions import Condition
from scenarios.rules.describe import TARGETS, describe, sentence
from scenarios.rules.dice import MOST_SIDES, Dice
from scenarios.rules.effects import FOR_A_WARRIOR, Effect
from scenarios.rules.procedure import Procedure, ask
from scenarios.rules.questions import Answers, Number, Option, Pick, Roll, Step
from scenarios.rules.roster import Member, Roster
from scenarios.rules.situation import EffectContext, Situation

_HEROES = ("hero", "other-hero", "random-hero", "each-hero", "shared")
_HENCHMEN = ("random-henchman", "each-group", "each-henchman")
# What a paper warband is asked to count, where each one rolls his own dice.
_COUNTED = {
    "each-hero": ("heroes", "hero", 5),
    "each-group": ("henchman groups", "group", 2),
    "each-henchman": ("henchmen", "henchman", 5),
    "each-model": ("warriors", "warrior", 10),
    "everyone": ("heroes and groups", "hero or group", 7),
}


def aim(effect: Effect, context: EffectContext) -> str:
    """With no warrior at hand, what must go to one goes to a hero of the player's choice."""
    personal = effect.to == "warrior" or (not effect.to and effect.do in FOR_A_WARRIOR)
    return "hero" if personal and not context.who else effect.to


def candidates(situation: Situation, effect: Effect, context: EffectContext) -> list[Member]:
    to = aim(effect, context)
    conditions = [Condition.parse(written) for written in effect.when]
    return [
        member
        for member in situation.present()
        if _fits(member, to)
        and not (effect.do == "xp" and member.tagged("no-xp"))
        and all(situation.met(c, replace(context, warrior=member)) for c in conditions)
    ]


def _fits(member: Member, to: str) -> bool:
    if to in _HEROES:
        return member.kind == "hero" and not (to == "other-hero" and member.tagged("leader"))
    if to in _HENCHMEN:
        return member.kind == "henchman"
    return to != "leader" or member.tagged("leader")


def contexts_for(
    situation: Situation, effect: Effect, context: EffectContext
) -> Procedure[list[EffectContext]]:
    """One context for each warrior that the effect falls on."""
    to = aim(effect, context)
    if situation.roster.paper:
        return (yield from _on_paper(effect, context, to))
    members = candidates(situation, effect, context)
    if to in ("each-henchman", "each-model"):
        return [
            _on(context.under(f"warrior-{m.number}/model-{n + 1}"), m, n + 1 if m.models > 1 else 0)
            for m in members
            for n in range(situation.models(m))
        ]
    if to in _COUNTED:
        return [_on(context.under(f"warrior-{m.number}"), m) for m in members]
    if to.startswith("random"):
        models = [m for m in members for _ in range(situation.models(m))]
        members = yield from _at_random(models[:MOST_SIDES], context)
    elif len(members) > 1:
        what = describe(
            effect.model_copy(update={"to": "", "when": (), "need": 0}), situation.tables
        )
        members = [(yield from _picked(members, context, f"Who is it for? {sentence(what)}"))]
    return [_on(context, member) for member in members]


def _on(context: EffectContext, member: Member, model: int = 0) -> EffectContext:
    name = f"{member.name}, model {model}" if model else member.name
    return replace(context, warrior=member, heading=name)


def _on_paper(effect: Effect, context: EffectContext, to: str) -> Procedure[list[EffectContext]]:
    rolls = effect.do in ("table", "hook") or effect.need or "d" in effect.amount.lower()
    if to not in _COUNTED or not rolls:
        return [replace(context, someone=TARGETS[to])]
    several, one, likely = _COUNTED[to]
    prompt = f"How many {several} does the warband have?"
    count = yield from ask(
        Number(
            key=f"{context.key}/count", prompt=prompt, heading=context.text, most=20, default=likely
        )
    )
    return [
        context.under(f"paper-{n}", someone=f"{one} {n}", heading=f"{one} {n}".capitalize())
        for n in range(1, count + 1)
    ]


def _at_random(models: Sequence[Member], context: EffectContext) -> Procedure[list[Member]]:
    if len({member.number for member in models}) < 2:
        return list(models[:1])
    faces = yield from ask(
        Roll(
            key=f"{context.key}/at-random",
            prompt="Who is it?",
            help=", ".join(f"{n}: {member.name}" for n, member in enumerate(models, 1)),
            heading=context.text,
            dice=Dice(1, len(models)),
        )
    )
    return [models[faces[0] - 1]]


def _picked(members: Sequence[Member], context: EffectContext, prompt: str) -> Procedure[Member]:
    by_value = {str(member.number): member for member in members}
    options = [Option(value, member.name, member.type) for value, member in by_value.items()]
    picked = yield from ask(
        Pick(
            key=f"{context.key}/who",
            prompt=prompt,
            heading=context.text,
            options=options,
            default=options[0].value,
        )
    )
    return by_value[picked]


def shares(
    members: Sequence[Member], total: int, context: EffectContext
) -> Procedure[list[tuple[EffectContext, int]]]:
    """Splits experience as the player likes; evenly, if they don't mind."""
    if len(members) < 2 or total < 1:
        return [(_on(context, member), total) for member in members[:1]]
    each, spare = divmod(total, len(members))
    questions = [
        Number(
            key=f"{context.key}/warrior-{member.number}",
            prompt=member.name,
            heading=f"{context.text}: share {total} XP",
            most=total,
            default=each + (place < spare),
        )
        for place, member in enumerate(members)
    ]

    def check(answers: Answers) -> str | None:
        given = sum(answers[question.key] for question in questions)
        return None if given == total else f"Share out exactly {total} XP, not {given}."

    answers = yield Step(questions, check)
    pairs = zip(members, questions, strict=True)
    return [(_on(context, member), answers[q.key]) for member, q in pairs if answers[q.key]]


def rival(situation: Situation, effect: Effect, context: EffectContext) -> Procedure[Roster | None]:
    rivals = {str(r.number): r for r in situation.others if situation.admits(effect.when, r)}
    if len(rivals) < 2:
        return next(iter(rivals.values()), None)
    options = [Option(value, other.name, f"{other.cp} CP") for value, other in rivals.items()]
    picked = yield from ask(
        Pick(
            key=f"{context.key}/rival",
            prompt="Which warband?",
            heading=context.text,
            options=options,
        )
    )
    return rivals[picked]
