"""Rebuilds every warband from its entries, and compares."""

from collections.abc import Iterator
from itertools import groupby

from scenarios.rules.roster import Holder, Roster
from warbands.ledger.invariants import RuleCheck
from warbands.ledger.rosters import MEMBER_FIELDS, ROSTER_FIELDS, rosters_of
from warbands.models import Ledger
from warbands.rules.ledger_math import written


def faults(ledger: Ledger) -> list[str]:
    """All that the audit finds. The rules are only asked of rosters that add up."""
    return list(differences(ledger)) or list(breaches(ledger))


def breaches(ledger: Ledger) -> Iterator[str]:
    """Unearned advances, two leaders, and gear that came or went with no reason given."""
    entries = ledger.entries.select_related("act").defer("act__lines", "act__summary")
    for number in ledger.warbands.values_list("number", flat=True):
        roster, history = Roster(number=number, name=""), RuleCheck()
        own = entries.filter(warband=number).order_by("number").iterator()
        for _, grouped in groupby(own, key=lambda entry: entry.act_id):
            act, before = list(grouped), roster
            for entry in act:
                roster = written(roster, entry.change)
            history.add(act, before, roster)
        yield from (f"warband {number} ({roster.name}): {b}" for b in history.breaches(roster))


def differences(ledger: Ledger) -> Iterator[str]:
    stored = rosters_of(ledger.warbands.all(), fallen=True)
    rebuilt = {number: Roster(number=number, name="") for number in stored}
    for entry in ledger.entries.order_by("number").iterator():
        try:
            rebuilt[entry.warband] = written(rebuilt[entry.warband], entry.change)
        except (LookupError, TypeError, ValueError) as fault:
            yield f"entry {entry.number} can't be applied: {fault}"
    for number, roster in stored.items():
        yield from _compare(f"warband {number}", roster, rebuilt[number], ROSTER_FIELDS)
        for warrior in sorted({m.number for m in (*roster.members, *rebuilt[number].members)}):
            pair = roster.member(warrior), rebuilt[number].member(warrior)
            yield from _compare(f"warband {number}, warrior {warrior}", *pair, MEMBER_FIELDS)


def _compare(
    who: str, stored: Holder | None, rebuilt: Holder | None, fields: list[str]
) -> Iterator[str]:
    if stored is None or rebuilt is None:
        yield f"{who} is only {'on the roster' if stored else 'in the ledger'}"
        return
    for field in fields:
        if (has := getattr(stored, field)) != (owed := getattr(rebuilt, field)):
            yield f"{who} ({stored.name}): {field} is {has!r}, but its entries give {owed!r}"
