from django.db import models

from campaign.models.campaigns import Campaign


class Veteran(models.Model):
    """A warband as it finished the last season, which its player may bring into this one."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="veterans", db_index=False)
    # The warband of this campaign that it would become.
    warband = models.PositiveIntegerField()
    roster = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "warband"], name="one_veteran")]

    def __str__(self) -> str:
        return f"Veterans for warband {self.warband}"
