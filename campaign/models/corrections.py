from django.db import models

from campaign.models.battles import Battle
from warbands.models import Act


class Correction(models.Model):
    """A corrected result or a void, with what it takes to undo it."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="corrections")
    act = models.OneToOneField(Act, models.CASCADE, related_name="correction")
    is_void = models.BooleanField(default=False)
    winner_only = models.BooleanField(default=False)
    # The numbers of all the acts that it has brought about, its own included.
    acts = models.JSONField(default=list)
    # A `snapshot` of its battle as it stood, then of any that a campaign tree voided with it.
    before = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Correction of battle {self.battle.number}"
