"""What lets people in, and keeps them out. None of it belongs in an archive."""

from datetime import timedelta
from secrets import token_hex

from django.db import models
from django.utils import timezone

from campaign.models.campaigns import Campaign


def new_token() -> str:
    return token_hex(16)


class Invitation(models.Model):
    """A campaign's join code, or a link that makes one more organiser."""

    class To(models.TextChoices):
        PLAY = "play"
        ORGANISE = "organise"

    LASTS = timedelta(days=7)  # To organise. A join code lasts until it is replaced.

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    to = models.CharField(max_length=10, choices=To)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(to="play"), name="one_join_code"
            )
        ]

    def __str__(self) -> str:
        return f"Invitation to {self.to}"


class Install(models.Model):
    """One row: the key that every server of this database signs with."""

    secret_key = models.TextField()

    def __str__(self) -> str:
        return "This install"


class Attempts(models.Model):
    """A rate limit's count for one subject."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} attempts"
