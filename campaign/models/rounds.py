from django.db import models

from campaign.models.campaigns import Campaign


class Round(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="round_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"
