"""Rosters as they were, found by going back from today, so that a recent day costs little."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Roster
from warbands.ledger.rosters import members_by_warband
from warbands.models import Entry, Warrior
from warbands.rules.ledger_math import opposite, written


def with_fallen(
    ledger: int, rosters: Mapping[int, Roster], warriors: Iterable[int]
) -> dict[int, Roster]:
    """The living rosters, and the records of those of these warriors who are gone."""
    living = {member.number for roster in rosters.values() for member in roster.members}
    gone = Warrior.objects.filter(ledger_id=ledger, number__in=set(warriors) - living)
    whole = dict(rosters)
    for number, fallen in members_by_warband(gone).items():
        everyone = sorted((*whole[number].members, *fallen), key=lambda member: member.number)
        whole[number] = replace(whole[number], members=tuple(everyone))
    return whole


def without(rosters: Mapping[int, Roster], entries: Iterable[Entry]) -> dict[int, Roster]:
    """As if these entries had not been made."""
    newest_first = sorted(entries, key=lambda entry: -entry.number)
    return with_changes(rosters, (opposite(entry.change) for entry in newest_first))


def with_changes(rosters: Mapping[int, Roster], changes: Iterable[Change]) -> dict[int, Roster]:
    """Passes over a change to a warrior who, in these rosters, never joined."""
    rosters = dict(rosters)
    for change in changes:
        roster = rosters[change.warband]
        if not change.warrior or change.kind == Kind.WARRIOR or roster.member(change.warrior):
            rosters[change.warband] = written(roster, change)
    return rosters
