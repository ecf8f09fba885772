"""The post-battle stages. Each module of this package lists some in its `STAGES`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from campaign.stages.stage import Stage as Stage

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


@cache
def stages() -> dict[str, Stage]:
    modules = (import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__))
    return {stage.slug: stage for module in modules for stage in getattr(module, "STAGES", ())}


def sequence(after: str = "") -> list[Stage]:
    start = SEQUENCE.index(after) + 1 if after else 0
    return [stages()[slug] for slug in SEQUENCE[start:] if slug in stages()]
