"""The warbands as a battle's stages found them, rebuilt from the entries made since."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from campaign.core.aftermath import Result, aftermath, as_fielded
from campaign.core.state import CampaignState
from campaign.models import Battle, Run
from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Roster
from warbands.ledger.history import with_changes, with_fallen, without
from warbands.models import Entry
from warbands.rules import ledger_math

# In a first stage's inputs, where an earlier version corrected the battle by posting it all again:
# the last act of the sequence as it was first played.
AS_OF = "as_of"


class Past:
    """One battle's entries, and its sides' other entries since. Nothing older is read."""

    def __init__(self, state: CampaignState, battle: Battle) -> None:
        assert battle.act is not None
        self.state, self.battle, self.act = state, battle, battle.act
        self.runs: list[Run] = list(battle.runs.select_related("act"))
        self.first_played = {r.warband: r.inputs[AS_OF] for r in self.runs if AS_OF in r.inputs}
        self.start: int = min([self.act.number - 1, *self.first_played.values()])
        self.last_warrior = state.campaign.ledger.last_warrior

    @cached_property
    def entries(self) -> list[Entry]:
        own = Entry.objects.filter(act__ledger_id=self.state.campaign.ledger_id)
        own = own.select_related("act").defer("act__lines", "act__summary")
        since = own.filter(act__number__gt=self.start, warband__in=self.battle.warbands)
        found = {*own.filter(act__battle=self.battle.number), *since}
        return sorted(found, key=lambda entry: (entry.act.number, entry.number))

    @cached_property
    def standing(self) -> list[Entry]:
        undone = {entry.undoes_id for entry in self.entries}
        return [e for e in self.entries if not e.undoes_id and e.pk not in undone]

    def outcome_of(self, act: int | None) -> list[Entry]:
        return [entry for entry in self.standing if entry.source_id == act]

    @cached_property
    def today(self) -> dict[int, Roster]:
        """With the fallen whom the battle may bring back."""
        fielded = (int(n) for side in self.battle.sides.all() for n in side.fielded or ())
        named = {*fielded, *(entry.warrior for entry in self.entries if entry.warrior)}
        return with_fallen(self.state.campaign.ledger_id, self.state.rosters, named)

    @cached_property
    def _before(self) -> dict[int, Roster]:
        return without(self.today, self.entries)

    def timeline(self, but: Iterable[int | None]) -> "MovingRosters":
        """From just before the battle. The caller plays the acts in `but` (by id) himself."""
        replayed, standing = {self.act.pk, *but}, set(self.standing)
        fixed = [
            entry
            for entry in self.entries
            if entry.act.battle != self.battle.number
            or (entry in standing and entry.source_id not in replayed)
        ]
        return MovingRosters(self, self._before, fixed)


class MovingRosters:
    """The warbands moving forward through a battle's stages, and all that happened in between."""

    def __init__(self, past: Past, rosters: dict[int, Roster], ahead: Sequence[Entry]) -> None:
        self.past, self.rosters, self.ahead = past, rosters, ahead
        self.facts: Mapping[str, Any] = {}
        self.moved: Mapping[int, int] = {}

    @property
    def state(self) -> CampaignState:
        return self.past.state.with_rosters(self.rosters)

    def reach(self, act: int) -> None:
        due = [entry for entry in self.ahead if entry.act.number <= act]
        self.ahead = self.ahead[len(due) :]
        self._count(e.change for e in due if e.act.battle == self.past.battle.number)
        self.rosters = with_changes(self.rosters, (entry.change for entry in due))

    def skip(self, entries: Sequence[Entry]) -> None:
        self.ahead = [entry for entry in self.ahead if entry not in entries]

    def post(self, changes: Sequence[Change]) -> None:
        self._count(changes)
        self.rosters = with_changes(self.rosters, changes)

    def trial(self, *batches: Sequence[Change]) -> tuple[list[Change], list[Change]]:
        """The changes as the ledger would have entered them here, and what would have followed."""
        line, entered, following = copy(self), [], []
        for changes in filter(None, batches):
            entered += line.enter(changes)
            following += line.enter(line.state.format.follow(line.state, changes))
        return entered, following

    def enter(self, changes: Sequence[Change]) -> list[Change]:
        entered = []
        for change in changes:
            entered.append(ledger_math.within_means(self.rosters[change.warband], change))
            self.post(entered[-1:])
        return entered

    def aftermath(self, warband: int, result: Result) -> Aftermath:
        battle = self.past.battle
        fielded = as_fielded(self.rosters[warband], battle.side(warband), self.moved)
        return aftermath(self.state, battle, fielded, result, self.facts)

    def _count(self, changes: Iterable[Change]) -> None:
        moved = Counter(self.moved)
        for change in changes:
            if change.warrior and change.kind in (Kind.MODELS, Kind.WARRIOR):
                moved[change.warrior] += change.amount
        self.moved = moved
