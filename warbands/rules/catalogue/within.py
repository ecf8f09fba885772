"""Where a look-up finds a campaign's own entries."""

from collections.abc import Iterable

from scenarios.rules.roster import Roster
from warbands.rules.entries.basics import N
from warbands.rules.entries.club import NO_CLUB, Club
from warbands.rules.ruleset import Ruleset

Within = Roster | Ruleset | None


def club_of(within: Within) -> Club:
    return (within.club if within else None) or NO_CLUB


def with_own(shipped: tuple[N, ...], own: Iterable[N]) -> tuple[N, ...]:
    """One of the campaign's own takes the place of a shipped one with its name."""
    if not (added := {row.name.casefold(): row for row in own}):
        return shipped
    return tuple(({row.name.casefold(): row for row in shipped} | added).values())
