from functools import cached_property

from django.db import models

from campaign.models.campaigns import Campaign
from scenarios.rules.editor.boxes import Draft
from scenarios.rules.editor.drafts import draft_of, tidy
from scenarios.rules.editor.edits import give_slugs
from scenarios.rules.scenario import Scenario

_PUBLISHED = "published_scenarios"


class HouseScenario(models.Model):
    """A scenario that a campaign's organisers wrote. Only what is published can be played."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, related_name="house_scenarios", db_index=False
    )
    number = models.PositiveIntegerField()
    # Never changes, because battles, rights and the draw's table hold it.
    slug = models.SlugField(db_index=False)
    body = models.JSONField(null=True)
    # What the editor holds, while that differs from what is published.
    draft = models.JSONField(null=True)
    # An upload that can't be read yet, kept for its author to put right.
    faulty_file = models.TextField(default="", blank=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="house_scenario_number"),
            models.UniqueConstraint(fields=["campaign", "slug"], name="house_scenario_slug"),
        ]

    def __str__(self) -> str:
        return self.scenario.name if self.scenario else self.latest["name"][:80] or "Untitled"

    @cached_property
    def scenario(self) -> Scenario | None:
        if self.body is None:
            return None
        return Scenario.model_validate(self.body | {"slug": self.slug, "set": "house"})

    @property
    def latest(self) -> Draft:
        draft = draft_of(self.scenario) if self.scenario and not self.draft else tidy(self.draft)
        give_slugs(draft)
        return draft


def published(campaign: Campaign) -> dict[str, Scenario]:
    """By slug. Read once for each copy of the campaign, since a page may draw on it often."""
    if _PUBLISHED not in vars(campaign):
        rows = campaign.house_scenarios.filter(body__isnull=False).defer("draft", "faulty_file")
        vars(campaign)[_PUBLISHED] = {row.slug: row.scenario for row in rows}
    found: dict[str, Scenario] = vars(campaign)[_PUBLISHED]
    return found


def forget_published(campaign: Campaign) -> None:
    vars(campaign).pop(_PUBLISHED, None)
