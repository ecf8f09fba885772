from django.db import models
from django.utils import timezone

from campaign.models.battles import Battle


class TableEvent(models.Model):
    """Something recorded in a battle's companion. It is never changed: an undo is another event."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="events", db_index=False)
    # Within the battle.
    number = models.PositiveIntegerField()
    author = models.TextField()
    at = models.DateTimeField(default=timezone.now)
    # The sentences that explain it, each with its dice, and its `Shift`.
    lines = models.JSONField(default=list)
    shift = models.JSONField(default=dict)
    undoes = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "number"], name="event_number"),
            models.UniqueConstraint(fields=["battle", "undoes"], name="event_undone_once"),
        ]

    def __str__(self) -> str:
        return str(self.lines[0]["text"]) if self.lines else f"Event {self.number}"
