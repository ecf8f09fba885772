"""The campaign's warbands while the consequences of one act are worked out."""

from collections.abc import Collection, Iterable, Mapping

from scenarios.rules.changes import Change
from scenarios.rules.roster import Roster
from warbands.rules.ledger_math import applied


class PendingChanges:
    """Each change that is added is applied at once, so that the next rule builds on it."""

    def __init__(self, rosters: Mapping[int, Roster], playing: Collection[int]) -> None:
        self.rosters = dict(rosters)
        self._playing = frozenset(playing)
        self.changes: list[Change] = []

    def __getitem__(self, warband: int) -> Roster:
        return self.rosters[warband]

    @property
    def everyone(self) -> list[Roster]:
        """Those who have left too: what they found stays found."""
        return list(self.rosters.values())

    @property
    def playing(self) -> list[Roster]:
        return [roster for number, roster in self.rosters.items() if number in self._playing]

    def add(self, changes: Iterable[Change]) -> None:
        changes = list(changes)
        self.changes += changes
        for warband in {change.warband for change in changes}:
            self.rosters[warband] = applied(self.rosters[warband], changes)
