"""The stages of a warband's part in a battle."""

from collections.abc import Mapping

from campaign.battles.stages import aftermath, scenarios
from campaign.core.stage import Stage as Stage
from campaign.objectives import stages as objectives
from campaign.rosters import stages as roster

SEQUENCE = (
    "muster",
    "tally",
    "injuries",
    "rewards",
    "underdog",
    "advances",
    "exploration",
    "objective",
    "selling",
    "market",
    "trading",
    "rating",
)

_STAGES = {
    stage.slug: stage
    for stage in (*aftermath.STAGES, *objectives.STAGES, *roster.STAGES, *scenarios.STAGES)
}


def stages() -> Mapping[str, Stage]:
    return _STAGES


def sequence(after: str = "") -> list[Stage]:
    start = SEQUENCE.index(after) + 1 if after else 0
    return [_STAGES[slug] for slug in SEQUENCE[start:]]
