from secrets import token_urlsafe

from django.contrib.auth.models import User
from django.db import models

from campaign.models.campaigns import Campaign
from warbands.models import Warband


def new_nonce() -> str:
    return token_urlsafe(16)


class Seat(models.Model):
    """A player's place in a campaign. A warband without one has been retired."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    warband = models.OneToOneField(Warband, models.CASCADE, related_name="seat")
    player = models.CharField(max_length=60)
    # Set when an organiser plays, so that signing in brings the seat along.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    # Sessions hold the seat by this; a new one ends them all.
    nonce = models.CharField(max_length=40, default=new_nonce)
    claimed = models.BooleanField(default=False)
    left = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.player
