"""Everything that follows by itself from an act's changes."""

from collections.abc import Collection, Mapping, Sequence

from campaign.rules.objectives.artefacts import follow_artefacts
from campaign.rules.objectives.track import follow_track
from campaign.rules.objectives.trading_post import embargo_rights
from campaign.rules.objectives.victory import victory
from campaign.rules.objectives.wake import Wake
from scenarios.rules.changes import Change
from scenarios.rules.roster import Roster


def follow(
    rosters: Mapping[int, Roster], playing: Collection[int], changes: Sequence[Change]
) -> list[Change]:
    """`rosters` are all the campaign's, with the changes applied; `playing` have not left."""
    wake = Wake(rosters, playing)
    follow_artefacts(wake, changes)
    wake.add(embargo_rights(changes, wake.playing))
    for warband in sorted({change.warband for change in (*changes, *wake.changes)}):
        if warband in playing:
            follow_track(wake, warband)
    _victories(wake)
    return wake.changes


def overdue(rosters: Mapping[int, Roster], playing: Collection[int]) -> list[Change]:
    """What has come true with no change to follow: by an undo, or by somebody leaving."""
    wake = Wake(rosters, playing)
    for warband in playing:
        follow_track(wake, warband)
    _victories(wake)
    return wake.changes


def _victories(wake: Wake) -> None:
    playing = wake.playing
    for roster in playing:
        wake.add(victory(roster, playing))
