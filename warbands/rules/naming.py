"""Names for newcomers that nobody in the warband has, or has had."""

from collections.abc import Iterator, Sequence
from itertools import chain, count

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Roster
from warbands.rules.counters import OLD_NAME

_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


def old_names(roster: Roster) -> set[str]:
    held = roster.held(Kind.MARK)
    return {mark.removeprefix(OLD_NAME) for mark in held if mark.startswith(OLD_NAME)}


def used_names(roster: Roster) -> set[str]:
    return {*roster.former_names, *old_names(roster), *(member.name for member in roster.members)}


def unused_names(roster: Roster, pool: Sequence[str]) -> Iterator[str]:
    """Endless. Warbands of one type start at different names."""
    start, used = roster.number * 5 % len(pool), used_names(roster)
    for suffix in chain([""], _NUMERALS, count(len(_NUMERALS) + 2)):
        names = (f"{name} {suffix}".rstrip() for name in (*pool[start:], *pool[:start]))
        yield from (name for name in names if name not in used)
