from copy import copy

from django.db import models

from campaign.models.battles import Battle
from campaign.models.campaigns import Campaign
from campaign.models.rounds import Round
from warbands.models import Act


class RunQuerySet(models.QuerySet["Run"]):
    def shelve(self) -> None:
        self.update(state=Run.State.SHELVED, act=None, facts={}, version=models.F("version") + 1)


class Run(models.Model):
    """A procedure's stored answers: a round's draw, or one stage of one warband's battle."""

    class State(models.TextChoices):
        OPEN = "open"
        DONE = "done"
        # Undone or overtaken. Its answers wait for the stage to come round again.
        SHELVED = "shelved"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="runs", db_index=False)
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="runs")
    round = models.ForeignKey(Round, models.CASCADE, null=True, related_name="runs")
    stage = models.CharField(max_length=40)
    subject = models.CharField(max_length=80, default="")
    # Whom it waits for and what for, so that to-do lists replay nothing.
    warband = models.PositiveIntegerField(null=True)
    label = models.TextField(default="")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    version = models.PositiveIntegerField(default=0)

    inputs = models.JSONField(default=dict)
    answers = models.JSONField(default=dict)
    # Choices that were taken back; they preselect the form when it is asked again.
    drafts = models.JSONField(default=dict)
    facts = models.JSONField(default=dict)
    act = models.OneToOneField(Act, models.SET_NULL, null=True, related_name="run")
    # Once a correction has replayed it: how it now reads, in place of its act's lines.
    lines = models.JSONField(null=True)
    # For a stage that only a correction gave something to say: the last act before its turn came.
    as_of = models.PositiveIntegerField(null=True)
    # For a follow-up, the act that gave rise to it.
    cause = models.ForeignKey(Act, models.SET_NULL, null=True, related_name="follow_ups")

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["battle", "warband", "stage", "subject"],
                condition=models.Q(battle__isnull=False),
                name="one_run_a_stage",
            )
        ]
        indexes = [models.Index(fields=["campaign", "state"], name="runs_by_state")]

    def __str__(self) -> str:
        return self.label

    @property
    def as_mended(self) -> Act:
        """For a receipt: its act, told as the latest correction has it."""
        assert self.act is not None
        act = copy(self.act)
        act.lines = act.lines if self.lines is None else self.lines
        return act
