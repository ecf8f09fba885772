"""Everything that follows by itself from an act's changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from campaign.objectives.rules.artefacts import copies, follow_artefacts
from campaign.objectives.rules.book import pursued_by
from campaign.objectives.rules.holdings import CONCLAVE, mark, marked
from campaign.objectives.rules.pending_changes import PendingChanges
from campaign.objectives.rules.track import follow_track, passed_unpaid, strays
from campaign.objectives.rules.trading_post import embargo_rights
from campaign.objectives.rules.victory import victory
from scenarios.rules.changes import Change
from scenarios.rules.roster import Roster
from warbands.rules import marks
from warbands.rules.importers.replacing import RULE as IMPORTED


def follow(
    rosters: Mapping[int, Roster], playing: Collection[int], changes: Sequence[Change]
) -> list[Change]:
    """`rosters` are all the campaign's, with the changes applied; `playing` have not left."""
    pending = PendingChanges(rosters, playing)
    # What an imported roster shows was done before, and is in the CP that it came with.
    for warband in sorted({change.warband for change in changes if change.rule == IMPORTED}):
        if objective := pursued_by(pending[warband]):
            pending.add(list(passed_unpaid(pending[warband], objective, IMPORTED)))
    follow_artefacts(pending, changes)
    pending.add(embargo_rights(changes, pending.playing))
    pending.add(_spent_conclaves(pending, changes))
    for warband in sorted({change.warband for change in (*changes, *pending.changes)}):
        if warband in playing:
            follow_track(pending, warband)
    _victories(pending)
    return pending.changes


def overdue(
    rosters: Mapping[int, Roster], playing: Collection[int], restored: Collection[int]
) -> list[Change]:
    """What has come true with no change to follow: somebody left, or an undo `restored` some."""
    pending = PendingChanges(rosters, playing)
    if restored:
        pending.add(copies(pending.playing, restored))
    for warband in playing:
        pending.add(strays(pending[warband]))
        follow_track(pending, warband)
    _victories(pending)
    return pending.changes


def _spent_conclaves(pending: PendingChanges, changes: Sequence[Change]) -> Iterator[Change]:
    for warband in {change.warband for change in changes if change.name == marks.SMALLER_SALE}:
        if marked(pending[warband], CONCLAVE) and not marked(pending[warband], marks.SMALLER_SALE):
            yield mark(pending[warband], CONCLAVE, "btb/conclave", amount=-1)


def _victories(pending: PendingChanges) -> None:
    playing = pending.playing
    for roster in playing:
        pending.add(victory(roster, playing))
