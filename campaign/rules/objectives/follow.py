"""Everything that follows by itself from an act's changes."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from campaign.rules.objectives.artefacts import copies, follow_artefacts
from campaign.rules.objectives.holdings import CONCLAVE, mark, marked
from campaign.rules.objectives.track import follow_track, strays
from campaign.rules.objectives.trading_post import embargo_rights
from campaign.rules.objectives.victory import victory
from campaign.rules.objectives.wake import Wake
from scenarios.rules.changes import Change
from scenarios.rules.roster import Roster
from warbands.rules import marks


def follow(
    rosters: Mapping[int, Roster], playing: Collection[int], changes: Sequence[Change]
) -> list[Change]:
    """`rosters` are all the campaign's, with the changes applied; `playing` have not left."""
    wake = Wake(rosters, playing)
    follow_artefacts(wake, changes)
    wake.add(embargo_rights(changes, wake.playing))
    wake.add(_spent_conclaves(wake, changes))
    for warband in sorted({change.warband for change in (*changes, *wake.changes)}):
        if warband in playing:
            follow_track(wake, warband)
    _victories(wake)
    return wake.changes


def overdue(
    rosters: Mapping[int, Roster], playing: Collection[int], restored: Collection[int]
) -> list[Change]:
    """What has come true with no change to follow: somebody left, or an undo `restored` some."""
    wake = Wake(rosters, playing)
    if restored:
        wake.add(copies(wake.playing, restored))
    for warband in playing:
        wake.add(strays(wake[warband]))
        follow_track(wake, warband)
    _victories(wake)
    return wake.changes


def _spent_conclaves(wake: Wake, changes: Sequence[Change]) -> Iterator[Change]:
    for warband in {change.warband for change in changes if change.name == marks.SMALLER_SALE}:
        if marked(wake[warband], CONCLAVE) and not marked(wake[warband], marks.SMALLER_SALE):
            yield mark(wake[warband], CONCLAVE, "btb/conclave", amount=-1)


def _victories(wake: Wake) -> None:
    playing = wake.playing
    for roster in playing:
        wake.add(victory(roster, playing))
