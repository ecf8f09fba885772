from campaign.models.battles import Battle, Definition, Report, Side
from campaign.models.campaigns import Campaign, Submission
from campaign.models.rounds import Round
from campaign.models.runs import Run
from campaign.models.seats import Seat

__all__ = [
    "Battle",
    "Campaign",
    "Definition",
    "Report",
    "Round",
    "Run",
    "Seat",
    "Side",
    "Submission",
]
