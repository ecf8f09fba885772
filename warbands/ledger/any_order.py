"""What makes undos give the same rosters in whichever order they come."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Roster
from warbands.models import Entry
from warbands.rules import ledger_math
from warbands.rules.ledger_math import MADE_GOOD

Figure = tuple[int, int | None, str, str]


def opposite(entry: Entry, going: Sequence[Entry]) -> Change:
    """A name or other particular goes back to what the entries that still stand make it.

    `going` are the entries that are undone just before it, in the same act.
    """
    change = ledger_math.opposite(entry.change)
    if entry.kind != Kind.SET:
        return change
    same = Entry.objects.filter(
        ledger=entry.ledger_id,
        warband=entry.warband,
        warrior=entry.warrior,
        kind=Kind.SET,
        name=entry.name,
    )
    history = list(same.order_by("number"))
    now, then = _value(history, going), _value(history, [*going, entry])
    return replace(change, data={"from": now, "to": then})


def _value(history: Sequence[Entry], going: Sequence[Entry]) -> Any:
    # Newest first, because an undo can itself be undone.
    gone = {entry.pk for entry in going}
    for entry in reversed(history):
        if entry.undoes_id and entry.pk not in gone:
            gone.add(entry.undoes_id)
    value = history[0].data["from"]
    for entry in history:
        if entry.pk in gone or entry.undoes_id:
            continue
        old, new = entry.data["from"], entry.data["to"]
        if isinstance(new, dict):  # A profile, whose characteristics are set one by one.
            new = value | {stat: to for stat, to in new.items() if to != old.get(stat)}
        value = new
    return value


def no_longer_short(entries: Sequence[Entry], rosters: Mapping[int, Roster]) -> Iterator[Change]:
    """Takes back what was restored to 0, where these entries undo the loss that made it short."""
    net: Counter[Figure] = Counter()
    for entry in entries:
        net[_figure(entry)] += entry.amount
    losses = [e.undoes for e in entries if e.undoes and e.amount > 0 and net[_figure(e)] > 0]
    if not losses:
        return
    restored = _restored_since(losses)
    taken: Counter[Figure] = Counter()
    for loss in sorted(losses, key=lambda entry: -entry.number):
        figure, left = _figure(loss), -loss.amount
        for entry in restored:
            if _figure(entry) != figure or entry.number < loss.number:
                continue
            held = ledger_math.available(rosters[entry.warband], entry.change) or 0
            amount = min(left, restored[entry], min(net[figure], held) - taken[figure])
            if amount > 0:
                left, restored[entry] = left - amount, restored[entry] - amount
                taken[figure] += amount
                text = "Restored to 0 earlier, for a loss that is now undone"
                yield replace(entry.change, amount=-amount, text=text, data={"of": entry.number})


def _restored_since(losses: Sequence[Entry]) -> dict[Entry, int]:
    """Each entry that restored something to 0, and how much of it has not been taken back."""
    found = Entry.objects.filter(
        ledger=losses[0].ledger_id,
        warband__in={loss.warband for loss in losses},
        number__gt=min(loss.number for loss in losses),
        rule=MADE_GOOD,
    ).order_by("number")
    left: Counter[int] = Counter()
    for entry in found:
        left[entry.data.get("of", entry.number)] += entry.amount
    return {entry: left[entry.number] for entry in found if entry.amount > 0}


def _figure(entry: Entry) -> Figure:
    if entry.kind in (Kind.WARRIOR, Kind.MODELS):
        return entry.warband, entry.warrior, Kind.MODELS, ""
    return entry.warband, entry.warrior, entry.kind, entry.name
