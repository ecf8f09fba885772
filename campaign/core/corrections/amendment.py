"""What a replay's differences do to the warbands of today. Preview and posting both read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.core.corrections.differences import Difference
from campaign.core.corrections.past import Past
from campaign.core.corrections.replaying import Replayed, SideReplay
from scenarios.rules.changes import Change, Kind
from warbands.ledger.history import with_changes, with_fallen, without
from warbands.ledger.needs import with_dependants
from warbands.models import Act, Entry
from warbands.rules import ledger_math


@dataclass(frozen=True, slots=True)
class Addition:
    # None for the result's own.
    stage: Replayed | None
    changes: list[Change]


class Amendment:
    def __init__(self, past: Past, paid: Difference, sides: Sequence[SideReplay]) -> None:
        """`sides` are those with no open question."""
        self.past, self.sides = past, sides
        stages = [stage for side in sides for stage in side.stages]
        parts = [(None, paid), *((s, s.difference) for s in stages if s.difference)]
        self.stale = [entry for _, difference in parts for entry in difference.stale]
        dropped = [run.act for stage in stages for run in stage.dropped if run.act]
        self.rosters = past.today
        # Follow-ups that are no longer called for, and dealings in what was never found.
        self.undone: list[Act] = []
        self.undone_entries: list[Entry] = []
        self._undo(dropped)
        self.rosters = without(self.rosters, self.stale)
        fresh = [change for _, difference in parts for change in difference.fresh]
        while dealing := next(self._baseless(fresh), None):
            self._undo([dealing])
        self.additions = [Addition(stage, self._add(difference)) for stage, difference in parts]
        self._drop_unearned()

    @property
    def changes(self) -> list[Change]:
        going = (entry.change for entry in (*self.undone_entries, *self.stale))
        coming = (change for addition in self.additions for change in addition.changes)
        return [*map(ledger_math.opposite, going), *coming]

    def _drop_unearned(self) -> None:
        """What an act that stands was given for CP that the battle no longer pays."""
        past, going = self.past, {*self.stale, *self.undone_entries}
        own = [e for e in past.standing if e.act.battle == past.battle.number and e not in going]
        unearned = past.state.format.unearned(past.today, self.rosters, own)
        self.stale += unearned
        self.rosters = without(self.rosters, unearned)

    def _undo(self, acts: Sequence[Act]) -> None:
        more = [act for act in with_dependants(acts) if act not in self.undone]
        entries = list(Entry.objects.outcome_of([act.pk for act in more]))
        named = (entry.warrior for entry in entries if entry.warrior)
        self.rosters = without(with_fallen(self.past.act.ledger_id, self.rosters, named), entries)
        self.undone += more
        self.undone_entries += entries

    def _baseless(self, fresh: Sequence[Change]) -> Iterator[Act]:
        """Dealings, newest first, with a warrior who never joined or an item never found."""
        rosters = with_changes(self.rosters, fresh)
        lost = [e for e in (*self.stale, *self.undone_entries) if e.amount > 0]
        unjoined = {e.warrior for e in lost if e.kind == Kind.WARRIOR}
        unjoined -= {change.warrior for change in fresh if change.kind == Kind.WARRIOR}
        unfound = {
            (e.warband, e.warrior, e.name)
            for e in lost
            if e.kind == Kind.ITEM
            and (ledger_math.available(rosters[e.warband], e.change) or 0) < 0
        }
        for entry in reversed(self.past.standing) if unjoined or unfound else ():
            taken = entry.kind == Kind.ITEM and entry.amount < 0
            uses = taken and (entry.warband, entry.warrior, entry.name) in unfound
            dealing = entry.act.battle is None and entry.act.undoable
            if dealing and (uses or entry.warrior in unjoined) and entry.act not in self.undone:
                yield entry.act

    def _add(self, difference: Difference) -> list[Change]:
        """With what follows today. What is still earned is not taken away and given again."""
        self.rosters = with_changes(self.rosters, difference.fresh)
        losers = sorted({entry.warband for entry in difference.stale})
        touched = [*difference.fresh, *(Change(warband=n, kind=Kind.NOTE, rule="") for n in losers)]
        state = self.past.state.with_rosters(self.rosters)
        following = state.format.follow(state, touched) if touched else []
        self.rosters = with_changes(self.rosters, following)
        new = []
        for change in following:
            if earned := next((entry for entry in self.stale if entry.change == change), None):
                self.stale.remove(earned)
            else:
                new.append(change)
        return [*difference.fresh, *new]
