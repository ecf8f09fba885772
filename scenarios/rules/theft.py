"""One warband takes an item from its enemy."""

from dataclasses import dataclass, replace

from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import TWO_D6, Dice
from scenarios.rules.entries import instruction, note
from scenarios.rules.procedure import Line, Procedure, ask, roll
from scenarios.rules.questions import Number, Option, Pick, Roll, Words
from scenarios.rules.roster import Member, Roster
from scenarios.rules.situation import EffectContext, Situation
from scenarios.rules.tables import common


@dataclass(frozen=True, slots=True)
class Prize:
    item: str
    bearer: Member | None = None

    @property
    def option(self) -> Option:
        number, where = (self.bearer.number, self.bearer.name) if self.bearer else (0, "the stash")
        return Option(f"{number}:{self.item}", self.item, f"from {where}")


def steal(situation: Situation, context: EffectContext) -> Procedure[list[Change]]:
    """An artefact if there is one; otherwise anything that a thief can carry."""
    if not situation.enemies:
        return []
    victim = situation.enemies[0]
    prizes = [prize for prize in _prizes(victim) if _left(situation, victim, prize)]
    magical = (*common().chaos_artefacts, *common().other_artefacts)
    if artefacts := [prize for prize in prizes if prize.item.startswith(magical)]:
        prize = yield from _one_artefact(situation, artefacts, context)
    elif victim.paper:
        return (yield from _from_paper(situation, victim, context))
    elif prizes:
        prize = yield from _picked(prizes, context)
    else:
        return [note(situation, context, f"{victim.name} has nothing worth taking")]
    # Several thefts can share a screen.
    if not _left(situation, victim, prize):
        return [note(situation, context, f"{prize.item} is already taken")]
    yield Line(f"{prize.item} is taken from {victim.name}.")
    loss = replace(
        note(situation, context, f"taken by {situation.roster.name}"),
        warband=victim.number,
        warrior=prize.bearer.number if prize.bearer else None,
        kind=Kind.ITEM,
        name=prize.item,
        amount=-1,
    )
    changes = [loss, _gain(situation, victim, prize.item, context)]
    situation.made += changes
    return changes


def _prizes(victim: Roster) -> list[Prize]:
    # A group is armed alike, so one of its models can't lose a piece alone.
    carried = [
        Prize(item, member)
        for member in victim.members
        if member.models == 1 and member.kind != "hired"
        for item in member.held(Kind.ITEM)
    ]
    stashed = map(Prize, victim.held(Kind.ITEM))
    return [prize for prize in (*stashed, *carried) if prize.item not in common().unwieldy]


def _left(situation: Situation, victim: Roster, prize: Prize) -> bool:
    bearer = prize.bearer.number if prize.bearer else 0
    lost = situation.gained(Kind.ITEM, victim.number, prize.item, bearer)
    return (prize.bearer or victim).count(Kind.ITEM, prize.item) + lost > 0


def _gain(situation: Situation, victim: Roster, item: str, context: EffectContext) -> Change:
    leader = situation.roster.leader
    bearer = leader.number if leader and item in common().chaos_artefacts else None
    taken = note(situation, context, f"taken from {victim.name}")
    return replace(taken, kind=Kind.ITEM, name=item, amount=1, warrior=bearer)


def _one_artefact(
    situation: Situation, artefacts: list[Prize], context: EffectContext
) -> Procedure[Prize]:
    if len(artefacts) == 1:
        return artefacts[0]
    if leader := situation.roster.leader:
        leadership = leader.stat("Ld")
    else:
        question = Number(key=f"{context.key}/ld", prompt="Your leader's Ld", most=10, default=8)
        leadership = yield from ask(question)
    test = yield from roll(f"{context.key}/test", f"Leadership test ({leadership})", TWO_D6)
    if test.total <= leadership:
        yield Line("The leader knows which artefact to ask for.", test.faces)
        return (yield from _picked(artefacts, context))
    yield Line("The thief grabs an artefact at random.", test.faces)
    artefacts = artefacts[:20]
    faces: list[int] = yield from ask(
        Roll(
            key=f"{context.key}/at-random",
            prompt="Which artefact?",
            help=", ".join(f"{n}: {prize.item}" for n, prize in enumerate(artefacts, 1)),
            dice=Dice(1, len(artefacts)),
        )
    )
    return artefacts[faces[0] - 1]


def _picked(prizes: list[Prize], context: EffectContext) -> Procedure[Prize]:
    by_value = {prize.option.value: prize for prize in prizes}
    options = [prize.option for prize in prizes]
    question = Pick(key=f"{context.key}/item", prompt="What did the thief take?", options=options)
    return by_value[(yield from ask(question))]


def _from_paper(
    situation: Situation, victim: Roster, context: EffectContext
) -> Procedure[list[Change]]:
    item = yield from ask(
        Words(
            key=f"{context.key}/named",
            prompt=f"What did the thief take from {victim.name}?",
            help="Anything on their sheet but an animal or a vehicle.",
            default="Sword",
        )
    )
    yield Line(f"{item} is taken from {victim.name}.")
    told = instruction(situation, context, f"cross off {item}, taken by {situation.roster.name}")
    loss = replace(told, warband=victim.number, warrior=None)
    if victim.count(Kind.ITEM, item) > 0:
        loss = replace(loss, kind=Kind.ITEM, name=item, amount=-1)
    return [loss, _gain(situation, victim, item, context)]
