"""Matches what a replay gives against the entries that stand."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from campaign.models import Run
from scenarios.rules.changes import Change, FollowUp, Kind
from warbands.models import Entry

# An act's changes as the ledger would enter them, and those that would follow by themselves.
Trial = tuple[list[Change], list[Change]]


@dataclass
class Difference:
    """Between what one act has posted and what it should have."""

    stale: list[Entry] = field(default_factory=list)
    fresh: list[Change] = field(default_factory=list)


def same_warriors(
    changes: Sequence[Change], ever: Iterable[Entry], new_number: Callable[[str], int]
) -> list[Change]:
    """A warrior whom a stage has `ever` given, and gives again, keeps his number and career."""
    joined: dict[int, Entry] = {}
    for entry in ever:
        if entry.kind == Kind.WARRIOR and entry.amount > 0:
            joined.setdefault(entry.warrior or 0, entry)
    new = [c for c in changes if c.kind == Kind.WARRIOR and (c.warrior or 0) < 0]
    new.sort(key=lambda change: all(change.name != old.name for old in joined.values()))
    numbers, renames = {}, []
    for change in new:
        alike = [old for old in joined.values() if _origin(old.change) == _origin(change)]
        if old := min(alike, key=lambda old: old.name != change.name, default=None):
            number = joined.pop(old.warrior or 0).warrior
            if old.name != change.name:
                names = {"from": old.name, "to": change.name}
                renames.append(replace(change, kind=Kind.SET, name="name", amount=0, data=names))
        else:
            number = new_number(f"{change.warband}/{change.warrior}")
        numbers[change.warband, change.warrior] = number
    return [
        replace(change, warrior=numbers.get((change.warband, change.warrior), change.warrior))
        for change in (*changes, *renames)
    ]


def compared(posted: Sequence[Entry], trial: Trial) -> Difference:
    """What newly follows is left out: whether it does depends on the warbands of today."""
    unmatched = defaultdict(list)
    for entry in posted:
        unmatched[_identity(entry.change)].append(entry)

    def stands(change: Change) -> bool:
        same = unmatched[_identity(change)]
        return bool(same and same.pop(0))

    changes, following = trial
    fresh = [change for change in changes if not stands(change)]
    for change in following:
        stands(change)
    return Difference([entry for left in unmatched.values() for entry in left], fresh)


def _identity(c: Change) -> str:
    # A warrior or his name is not taken away and given again for the sake of a reason's wording.
    reason = () if c.kind in (Kind.WARRIOR, Kind.SET) else (c.text, c.dice)
    return _as_stored(c.warband, c.warrior, c.kind, c.name, c.amount, c.data, c.rule, reason)


def _origin(change: Change) -> tuple[object, ...]:
    return change.warband, change.rule, change.data["type"], change.data["kind"]


def call(follow_up: FollowUp | Run) -> str:
    """The same for a follow-up and the run that it opened."""
    return _as_stored(follow_up.stage, follow_up.warband, follow_up.subject, follow_up.inputs)


def _as_stored(*values: object) -> str:
    return json.dumps(values, sort_keys=True)
