from collections.abc import Mapping

from django.urls import reverse

from campaign.core.stage import Stage
from campaign.formats.btb import BorderTownBurning
from campaign.models import Run
from campaign.objectives.rules import deeds
from warbands.rules.post_battle.exploration import LATE_ADVANCES

_FORMAT = BorderTownBurning()
SEQUENCE = _FORMAT.order


def stages() -> Mapping[str, Stage]:
    return _FORMAT.stages


def sequence(after: str = "") -> list[Stage]:
    return list(_FORMAT.stages_after(after))


def run_url(slug: str, battle: int, run: Run) -> str:
    if own_page := stages()[run.stage].page:
        return reverse(own_page, args=[slug, run.warband])
    if run.stage in SEQUENCE:
        return reverse("campaign:part", args=[slug, battle, run.warband])
    name = f"{run.stage}/{run.subject}".rstrip("/")
    return reverse("campaign:aside", args=[slug, battle, run.warband, name])


def _named(slugs: str) -> list[Stage]:
    return [stages()[slug] for slug in slugs.split()]


AFTERMATH = _named(
    f"muster injuries underdog advances exploration selling {LATE_ADVANCES} captive ransom"
)
OBJECTIVES = _named(f"objective {deeds.STAGE} happenings")
ROSTER = _named("market trading rating")
SCENARIOS = _named("tally rewards")
