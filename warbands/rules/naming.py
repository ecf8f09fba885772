"""Names for newcomers that nobody in the warband has, or has had."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from scenarios.rules.roster import Roster

_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


def used_names(roster: Roster) -> set[str]:
    return {*roster.former_names, *(member.name for member in roster.members)}


def unused_names(roster: Roster, pool: Sequence[str]) -> Iterator[str]:
    """Endless. Warbands of one type start at different names."""
    start, used = roster.number * 5 % len(pool), used_names(roster)
    for suffix in chain([""], _NUMERALS, count(len(_NUMERALS) + 2)):
        names = (f"{name} {suffix}".rstrip() for name in (*pool[start:], *pool[:start]))
        yield from (name for name in names if name not in used)
