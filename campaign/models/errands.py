from django.db import models

from campaign.models.campaigns import Campaign


class ErrandRun(models.Model):
    """The answers so far to something that a warband does between battles."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="errands", db_index=False)
    warband = models.PositiveIntegerField()
    errand = models.CharField(max_length=40)
    answers = models.JSONField(default=dict)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "warband", "errand"], name="one_errand_run")
        ]

    def __str__(self) -> str:
        return self.errand
