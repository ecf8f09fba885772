"""What a special scenario needs before it is played, and what it leaves behind."""

from collections.abc import Mapping
from functools import cache
from typing import Literal

from campaign.objectives.rules.book import Foes, read_data
from warbands.rules.ruleset import Frozen


class Closes(Frozen):
    scenario: str
    # A yes or no of the result form; whatever the result, when empty.
    if_reported: str = ""


class Sequel(Frozen):
    """The right that a warband in this role, with this objective, comes away with."""

    role: str
    objective: str
    won: str
    lost: str


class Side(Foes):
    role: str


class Special(Frozen):
    needs: Literal["seer", "post", "skull", "cargo"] | None = None
    prefers: Foes | None = None
    sides: tuple[Side, ...] = ()
    closes: Closes | None = None
    sequel: Sequel | None = None
    finale: bool = False
    # An artefact for the winning side.
    prize: str = ""
    prize_goes_to: Foes = Foes()
    # The role that steals an item by winning.
    thief: str = ""
    # The yes or no of the result form that says the Trading Post was destroyed.
    razes_post: str = ""
    burial: bool = False
    # The role in which a full Lure of Fortune wins the campaign.
    homecoming: str = ""


class Specials(Frozen):
    hazardous: frozenset[str]
    scenarios: Mapping[str, Special]


ORDINARY = Special()


@cache
def specials() -> Specials:
    return Specials.model_validate(read_data("special-scenarios.toml"))


def special(slug: str) -> Special:
    return specials().scenarios.get(slug, ORDINARY)


def finale() -> str:
    return next(slug for slug, each in specials().scenarios.items() if each.finale)
