"""Winning the campaign. Three objectives win by a state of things, the others by a deed."""

from collections.abc import Sequence

from campaign.objectives.rules import holdings
from campaign.objectives.rules.book import is_heretical, may_win, objective_of
from campaign.objectives.rules.holdings import VICTORY, mark, marked
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Roster

RULE = "btb/victory"


def win(roster: Roster, how: str) -> list[Change]:
    return [] if marked(roster, VICTORY) else [mark(roster, VICTORY, RULE, how)]


def victory(roster: Roster, playing: Sequence[Roster]) -> list[Change]:
    if marked(roster, VICTORY) or not roster.held(Kind.ACHIEVEMENT):
        return []
    if may_win(roster, "ascension") and holdings.is_daemon_led(roster):
        return win(roster, f"Ascension! A Daemon Prince leads {roster.name}.")
    if may_win(roster, "cabal") and _has_robbed(roster) and not still_to_rob(roster, playing):
        return win(roster, f"Triumphant Cabal: {roster.name} has robbed every faction.")
    if may_win(roster, "eradication") and not heretics(roster, playing):
        return win(roster, f"Eradication: {roster.name} has left no heretic standing.")
    return []


def _has_robbed(roster: Roster) -> bool:
    return bool(holdings.marked_under(roster, holdings.ROBBED))


def still_to_rob(roster: Roster, playing: Sequence[Roster]) -> list[str]:
    present = {objective_of(other) for other in playing if other.number != roster.number}
    return sorted(slug for slug in present if slug and not marked(roster, holdings.ROBBED + slug))


def heretics(roster: Roster, playing: Sequence[Roster]) -> list[Roster]:
    return [
        other
        for other in playing
        if other.number != roster.number
        and is_heretical(other)
        and not marked(other, holdings.CLEANSED)
    ]
