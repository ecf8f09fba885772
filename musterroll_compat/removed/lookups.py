from campaign.models import Attendance
from campaign.models.lookups import owed, resting


def unseated(campaign: int, round: int) -> list[Attendance]:
    """Those absent from a round or given its bye, and every catch-up still owed."""
    rows = {*resting(round), *owed(campaign)}
    return sorted(rows, key=lambda row: (row.round.number, row.warband))
