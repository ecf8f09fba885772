"""A named special rule of a warband or a warrior, in our own words."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Literal

from pydantic import BeforeValidator

from warbands.rules.entries.basics import DATA, Frozen, Name, Summary, read_data
from warbands.rules.entries.tags import one_of

Step = Literal[
    "hiring",
    "before-battle",
    "injuries",
    "after-battle",
    "advances",
    "exploration",
    "selling",
    "trading",
    "captive",
]


class SpecialRule(Frozen):
    name: Name
    summary: Summary
    # Where the player is reminded of it, because the ledger can't apply it for him.
    step: Step | None = None


@cache
def shared_rules() -> Mapping[str, SpecialRule]:
    rows = read_data(DATA / "special-rules.toml").items()
    return {name: SpecialRule(name=name, **row) for name, row in rows}


def _looked_up(given: object) -> object:
    if isinstance(given, str):
        return shared_rules()[one_of(given, shared_rules(), "special rule")]
    return given


SpecialRules = tuple[Annotated[SpecialRule, BeforeValidator(_looked_up)], ...]
