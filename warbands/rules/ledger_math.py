"""The arithmetic of the ledger: what changes do to a roster. Posting and the audit share it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from scenarios.rules.changes import COUNTED, Change, Kind
from scenarios.rules.roster import Holder, Member, Roster

H = TypeVar("H", bound=Holder)

UNDO = "undo"
MADE_GOOD = "made-good"

_WARBAND_FIGURES = {
    Kind.GOLD: "gold",
    Kind.SHARDS: "shards",
    Kind.CP: "cp",
    Kind.RATING: "typed_rating",
}
_WARRIOR_FIGURES = {Kind.XP: "xp", Kind.MODELS: "models", Kind.WARRIOR: "models"}
# Gold and shards may run into debt, and a characteristic may be lowered; nothing else is negative.
_NEVER_NEGATIVE = (COUNTED - {Kind.STAT}) | {Kind.CP, Kind.RATING, Kind.XP, Kind.MODELS}


def applied(roster: Roster, changes: Iterable[Change]) -> Roster:
    """The roster as it would stand, for previews and for rules that build on their own results."""
    own = [change for change in changes if change.warband == roster.number]
    for change in own:
        roster = written(roster, change)
    return living(roster)


def living(roster: Roster) -> Roster:
    members = tuple(m for m in roster.members if m.models > 0)
    if len(members) == len(roster.members):
        return roster
    gone = {*roster.former_names, *(m.name for m in roster.members if m.models <= 0)}
    return replace(roster, members=members, former_names=tuple(sorted(gone)))


def written(roster: Roster, change: Change) -> Roster:
    """Applies one change. Members who are gone stay listed, so that an undo can restore them."""
    if change.kind in _WARBAND_FIGURES:
        return _added(roster, _WARBAND_FIGURES[change.kind], change.amount)
    if change.warrior is None:
        return _held(roster, change)
    member = roster.member(change.warrior)
    if member is None:
        if change.kind != Kind.WARRIOR:
            raise LookupError(f"Warband {roster.number} has no warrior {change.warrior}.")
        new = Member(number=change.warrior, name=change.name, models=change.amount, **change.data)
        return replace(roster, members=(*roster.members, new))
    if change.kind in _WARRIOR_FIGURES:
        changed = _added(member, _WARRIOR_FIGURES[change.kind], change.amount)
    else:
        changed = _held(member, change)
    return replace(roster, members=tuple(changed if m is member else m for m in roster.members))


def _added(holder: H, figure: str, amount: int) -> H:
    total: dict[str, Any] = {figure: getattr(holder, figure) + amount}
    return replace(holder, **total)


def _held(holder: H, change: Change) -> H:
    if change.kind == Kind.SET:
        return replace(holder, **{change.name: change.data["to"]})
    if change.kind not in COUNTED:
        return holder
    counts = {**holder.held(change.kind)}
    counts[change.name] = counts.get(change.name, 0) + change.amount
    holdings = {**holder.holdings, change.kind.value: {k: n for k, n in counts.items() if n}}
    return replace(holder, holdings={kind: held for kind, held in holdings.items() if held})


def available(roster: Roster, change: Change) -> int | None:
    """How much there is for the change to take, or None where there is no floor."""
    if change.kind not in _NEVER_NEGATIVE:
        return None
    if change.kind in _WARBAND_FIGURES:
        return int(getattr(roster, _WARBAND_FIGURES[change.kind]))
    holder = roster if change.warrior is None else roster.member(change.warrior)
    if holder is None:
        return 0
    if change.kind in COUNTED:
        return holder.count(change.kind, change.name)
    return getattr(holder, _WARRIOR_FIGURES[change.kind], None)


def within_means(roster: Roster, change: Change) -> Change:
    """The change itself, or one that takes only what there is and says so."""
    held = available(roster, change) if change.amount < 0 else None
    if held is None or held + change.amount >= 0:
        return change
    held = max(held, 0)
    text = f"{change.text} ({-change.amount} due, but only {held} to lose)".strip()
    return replace(change, amount=-held, text=text)


def opposite(change: Change) -> Change:
    data = change.data
    if change.kind == Kind.SET:
        data = {"from": data["to"], "to": data["from"]}
    return replace(change, amount=-change.amount, data=data, rule=UNDO, dice=())


def shortfalls(roster: Roster) -> Iterator[Change]:
    """What brings back to 0 whatever an undo took that was already spent or lost."""
    for holder in (roster, *roster.members):
        figures = _WARBAND_FIGURES if holder is roster else _WARRIOR_FIGURES
        totals = [(kind, "", getattr(holder, figure)) for kind, figure in figures.items()]
        totals += [(kind, *held) for kind in sorted(COUNTED) for held in holder.held(kind).items()]
        for kind, name, total in totals:
            if total < 0 and kind in _NEVER_NEGATIVE:
                yield Change(
                    warband=roster.number,
                    warrior=None if holder is roster else holder.number,
                    kind=kind,
                    name=name,
                    amount=-total,
                    rule=MADE_GOOD,
                    text="Already spent or lost, so restored to 0",
                )


def numbered(changes: Sequence[Change], last: int) -> tuple[list[Change], int]:
    """Gives new warriors their numbers, and returns the last one given."""
    new = dict.fromkeys((c.warband, c.warrior) for c in changes if (c.warrior or 0) < 0)
    numbers = dict(zip(new, count(last + 1)))
    renumbered = [
        replace(c, warrior=numbers[c.warband, c.warrior]) if (c.warband, c.warrior) in new else c
        for c in changes
    ]
    return renumbered, last + len(numbers)


def setting(
    holder: Holder, warband: int, particular: str, value: object, rule: str, text: str = ""
) -> Change:
    """Changes a name, a type or another particular of a warband or one of its members."""
    return Change(
        warband=warband,
        warrior=holder.number if isinstance(holder, Member) else None,
        kind=Kind.SET,
        name=particular,
        data={"from": getattr(holder, particular), "to": value},
        rule=rule,
        text=text,
    )
