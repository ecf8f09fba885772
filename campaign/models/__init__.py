from campaign.models.battles import Battle, Definition, Report, Side
from campaign.models.campaigns import Campaign, Submission
from campaign.models.doors import Attempts, Install, Invitation
from campaign.models.errands import ErrandRun
from campaign.models.rounds import Attendance, DrawSheet, Round
from campaign.models.runs import Run
from campaign.models.seats import Seat

__all__ = [
    "Attempts",
    "Attendance",
    "Battle",
    "Campaign",
    "Definition",
    "DrawSheet",
    "ErrandRun",
    "Install",
    "Invitation",
    "Report",
    "Round",
    "Run",
    "Seat",
    "Side",
    "Submission",
]
