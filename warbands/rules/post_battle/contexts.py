"""Small tools for the post-battle rules that a table's effects can't express."""

from collections.abc import Sequence
from dataclasses import replace

from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import Dice
from scenarios.rules.effects import Effect
from scenarios.rules.entries import instruction, note
from scenarios.rules.procedure import Line, Procedure, ask
from scenarios.rules.questions import Option, Pick, Roll
from scenarios.rules.resolve import Changes
from scenarios.rules.roster import Member, Roster
from scenarios.rules.situation import EffectContext, Situation
from warbands.rules.ledger_math import applied


def context_of(member: Member, what: str, rule: str, text: str = "") -> EffectContext:
    key = f"warrior-{member.number}/{what}"
    return EffectContext(key=key, rule=rule, text=text, heading=member.name, warrior=member)


def argument(effect: Effect) -> str:
    """What follows the colon in a hook's name: "Zombie" in "recruit:Zombie"."""
    return effect.name.partition(":")[2]


def standing(situation: Situation) -> Roster:
    """The warband after all that has befallen it in this stage."""
    return applied(situation.roster, situation.made)


def current(situation: Situation, context: EffectContext) -> Member | None:
    """The context's warrior as he now is. None once he is dead, and on a paper warband."""
    return standing(situation).member(context.warrior.number) if context.warrior else None


def entry(
    situation: Situation, context: EffectContext, kind: Kind, amount: int, name: str = ""
) -> Change:
    """A change to the context's warrior or else his warband, which later effects will see."""
    change = replace(note(situation, context), kind=kind, amount=amount, name=name)
    situation.made.append(change)
    return change


def booked(situation: Situation, context: EffectContext, amount: int, mark: str) -> Change:
    """A mark that is mere bookkeeping. It has no text, so receipts leave it out."""
    return entry(situation, replace(context, text=""), Kind.MARK, amount, mark)


def enlisted(situation: Situation, context: EffectContext, member: Member) -> list[Change]:
    """He gets a negative number, which stands for him until the ledger gives one."""
    number = min([0, *(change.warrior or 0 for change in situation.made)]) - 1
    changes = replace(member, number=number).enlist(
        situation.roster.number, context.rule, context.text
    )
    situation.made += changes
    return changes


def noted(situation: Situation, context: EffectContext, words: str) -> Changes:
    """Tells the player something, and keeps it in the ledger."""
    yield Line(words, echo=True)
    return [note(situation, context, words)]


def instructed(situation: Situation, context: EffectContext, words: str) -> Changes:
    """The same, for something that the player must do by hand."""
    yield Line(words, echo=True)
    return [instruction(situation, context, words)]


def chosen(
    context: EffectContext, prompt: str, options: Sequence[Option], help: str = ""
) -> Procedure[str]:
    """The first option is preselected, and taken without asking if it is the only one."""
    first = options[0].value
    if len(options) == 1:
        return first
    question = Pick(
        key=context.key,
        prompt=prompt,
        help=help,
        heading=context.heading,
        options=options,
        default=first,
    )
    return str((yield from ask(question)))


def member_options(members: Sequence[Member]) -> list[Option]:
    return [Option(str(member.number), member.name, member.type) for member in members]


def drawn(context: EffectContext, prompt: str, names: Sequence[str]) -> Procedure[int]:
    """The place of one of the names, at random."""
    if len(names) == 1:
        return 0
    faces = yield from ask(
        Roll(
            key=context.key,
            prompt=prompt,
            help=", ".join(f"{face}: {name}" for face, name in enumerate(names, 1)),
            heading=context.heading,
            dice=Dice(1, len(names)),
        )
    )
    return int(faces[0]) - 1
