"""A captured hero's fate. The captor decides, but a ransom needs the owner's consent."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change, FollowUp, Kind, Outcome
from scenarios.rules.describe import listed
from scenarios.rules.effects import Effect
from scenarios.rules.procedure import Line, Procedure
from scenarios.rules.questions import Answers, Number, Option, Pick, Step, YesNo
from scenarios.rules.resolve import apply_effects
from scenarios.rules.roster import Member, Roster
from scenarios.rules.situation import EffectContext, Situation
from warbands.rules import marks
from warbands.rules.post_battle.followers import recruit
from warbands.rules.post_battle.succession import succession
from warbands.rules.post_battle.wounds import takeable
from warbands.rules.reminders import reminding
from warbands.rules.ruleset import Ruleset
from warbands.rules.traits import traits

RULE = "mordheim/captive"
MOST_RANSOM = 2000
RANSOM, RELEASE = "ransom", "release"


class _End(NamedTuple):
    """A way to be rid of him."""

    label: str
    gain: str
    done: str
    effect: Effect


def _ends(captor: Roster) -> dict[str, _End]:
    own, ends = traits(captor), {}
    if not own.never_sells_captives:
        ends["sell"] = _End("Sell the captive", "D6x5 gc", "sold", Effect(do="gold", amount="D6x5"))
    if kind := own.captives_become:
        effect = Effect(do="hook", name=f"recruit:{kind}")
        label, done = (
            ("Raise the captive", "raised")
            if captor.tagged("undead")
            else ("Keep the captive", "kept")
        )
        ends["raise"] = _End(label, f"A {kind}", f"{done} as a {kind}", effect)
    if own.sacrifices:
        effect = Effect(do="xp", to="leader")
        ends["sacrifice"] = _End("Sacrifice the captive", "+1 leader's XP", "sacrificed", effect)
    return ends


def captures(changes: Iterable[Change]) -> list[FollowUp]:
    """A run for the captor of each hero whom these changes took."""
    return [
        FollowUp(
            "captive",
            change.data["captor"],
            f"warrior-{change.warrior}",
            {"owner": change.warband, "warrior": change.warrior, "refusals": 0},
        )
        for change in changes
        if change.kind == Kind.MARK and change.name == marks.CAPTIVE and change.amount > 0
    ]


def _find(after: Aftermath) -> tuple[Roster, Member] | None:
    """None if he was dismissed or freed by hand meanwhile."""
    for roster in (after.roster, *(enemy.roster for enemy in after.enemies)):
        member = roster.member(after.inputs["warrior"])
        if roster.number == after.inputs["owner"] and member:
            return (roster, member) if member.count(Kind.MARK, marks.CAPTIVE) else None
    return None


def _subject(member: Member, refusals: int) -> str:
    return f"warrior-{member.number}" + (f"-{refusals}" if refusals else "")


def _released(owner: Roster, member: Member, text: str) -> Change:
    return Change(
        warband=owner.number,
        warrior=member.number,
        kind=Kind.MARK,
        name=marks.CAPTIVE,
        amount=-1,
        rule=RULE,
        text=text,
    )


@reminding("captive")
def captive(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    if (found := _find(after)) is None:
        return Outcome()
    owner, member = found
    answers = yield Step(_questions(after, owner, member))
    fate = answers["captive/fate"]
    if fate == RANSOM:
        price = answers["captive/ransom"]
        yield Line(f"{after.roster.name} asks {price} gc for {member.name}.")
        inputs = {**after.inputs, "captor": after.roster.number, "price": price}
        subject = _subject(member, after.inputs["refusals"])
        return Outcome(follow_ups=[FollowUp(RANSOM, owner.number, subject, inputs)])
    if fate == RELEASE:
        yield Line(f"{member.name} returns to {owner.name} with all gear.")
        freed = [_released(owner, member, f"Released by {after.roster.name}")]
        return Outcome([*freed, *(yield from succession(owner, freed))])
    return Outcome((yield from _ended(after.roster, owner, member, fate)))


def _spoils(owner: Roster, member: Member) -> dict[str, int]:
    """A Dramatis Persona's gear is his alone."""
    return {} if member.kind == "hired" else takeable(member, owner)


def _questions(after: Aftermath, owner: Roster, member: Member) -> list[Pick | Number]:
    ends = _ends(after.roster)
    options = [Option(way, end.label, f"{end.gain}, and the gear") for way, end in ends.items()]
    if not (ends and traits(after.roster).never_frees_captives):
        options[:0] = [
            Option(RELEASE, "Exchange or free the captive", "Returns with all gear"),
            Option(RANSOM, "Ask a ransom", "The other warband then pays or refuses"),
        ]
    gear = listed(_spoils(owner, member) or ["nothing that another could use"])
    refused = " Your last ransom was refused." if after.inputs["refusals"] else ""
    return [
        Pick(
            key="captive/fate",
            prompt=f"You hold {member.name} of {owner.name}. What becomes of the captive?",
            help=f"{member.name} has {member.xp} XP and carries {gear}.{refused}",
            options=options,
            default=options[0].value,
        ),
        Number(
            key="captive/ransom",
            prompt="Ransom, in gc",
            least=1,
            most=MOST_RANSOM,
            default=30,
            when=("captive/fate", (RANSOM,)),
        ),
    ]


def _ended(captor: Roster, owner: Roster, member: Member, fate: str) -> Procedure[list[Change]]:
    gear = _spoils(owner, member)
    end = _ends(captor)[fate]
    text = f"{member.name}, {end.done} by {captor.name}"
    kept = f" {captor.name} keeps {listed(gear)}." if gear else ""
    yield Line(f"{member.name} is {end.done}.{kept}")
    freed = _released(owner, member, text)
    changes = [freed]
    for name, held in gear.items():
        changes.append(replace(freed, kind=Kind.ITEM, name=name, amount=-held))
        changes.append(replace(changes[-1], warband=captor.number, warrior=None, amount=held))
    changes.append(replace(freed, kind=Kind.MODELS, name=""))
    situation = Situation(roster=captor, hooks={"recruit": recruit})
    context = EffectContext(key="captive", rule=RULE, text=text)
    changes += yield from apply_effects(situation, [end.effect], context)
    return changes + (yield from succession(owner, changes))


def ransom(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    if (found := _find(after)) is None:
        return Outcome()
    owner, member = found
    price, captor = after.inputs["price"], after.inputs["captor"]
    question = YesNo(
        key="ransom/pay",
        prompt=f"Pay {price} gc to get {member.name} back, gear and all?",
        help=f"You have {owner.gold} gc. If you refuse, the captor decides again.",
        default=owner.gold >= price,
    )

    def check(answers: Answers) -> str | None:
        short = owner.gold < price and answers[question.key]
        return f"You have only {owner.gold} gc. Sell something first, or refuse." if short else None

    if not (yield Step([question], check))[question.key]:
        yield Line(f"{owner.name} refuses to pay {price} gc for {member.name}.")
        refusals = after.inputs["refusals"] + 1
        inputs = {"owner": owner.number, "warrior": member.number, "refusals": refusals}
        return Outcome(follow_ups=[FollowUp("captive", captor, _subject(member, refusals), inputs)])
    yield Line(f"{member.name} is ransomed for {price} gc, and returns with all gear.")
    freed = _released(owner, member, f"Ransom for {member.name}")
    paid = replace(freed, warrior=None, kind=Kind.GOLD, name="", amount=-price)
    leads = yield from succession(owner, [freed])
    return Outcome([freed, paid, replace(paid, warband=captor, amount=price), *leads])
