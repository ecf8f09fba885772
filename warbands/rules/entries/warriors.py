"""A type of warrior."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from scenarios.rules.roster import WarriorKind
from warbands.rules.entries.basics import (
    Bonus,
    Count,
    Frozen,
    Gold,
    Name,
    Named,
    Profile,
    Stat,
    Summary,
)
from warbands.rules.entries.borne import Armour
from warbands.rules.entries.special_rules import SpecialRules
from warbands.rules.entries.tags import WarriorTag
from warbands.rules.entries.traits import Traits, no_traits

LARGEST_GROUP = 5


class Ratio(Frozen):
    most: Count
    of: tuple[Name, ...]


class Upgrade(Frozen):
    """Bought as he is hired, and kept among his conditions."""

    name: Name
    price: Gold
    summary: Summary
    # In one warband.
    most: Count | None = None
    tags: tuple[WarriorTag, ...] = ()
    stats: Mapping[Stat, Bonus] = {}
    magic: str = ""
    skills: tuple[Name, ...] = ()
    traits: Traits = Field(default_factory=no_traits)


class WarriorType(Named):
    kind: WarriorKind
    cost: Gold
    most: Count | None = None
    least: Count = 0
    per: Ratio | None = None
    largest_group: Annotated[int, Field(ge=1, le=30)] = LARGEST_GROUP
    # The warband must have one of these warriors, Marks, skills or items.
    needs: tuple[Name, ...] = ()
    # He stays in camp unless one of these takes the field.
    fights_with: tuple[Name, ...] = ()
    # In place of an upkeep that can't be paid.
    eats: Ratio | None = None
    xp: Annotated[int, Field(ge=0, le=999)] = 0
    rating: Annotated[int, Field(ge=0, le=999)] | None = None
    profile: Profile
    tags: tuple[WarriorTag, ...] = ()
    race: str = ""
    # His own hide, which any armour improves.
    armour: Armour | None = None
    # On a henchman, the lists that he picks from if promoted.
    skills: tuple[Name, ...] = ()
    barred_skills: tuple[Name, ...] = ()
    starting_skills: tuple[Name, ...] = ()
    # The warband's equipment lists that he uses, and items open to him alone.
    lists: tuple[Name, ...] = ()
    items: tuple[Name, ...] = ()
    # His cost includes it.
    gear: Mapping[Name, Count] = {}
    starting_prices: Mapping[Name, Gold] = {}
    # Items or kinds of item, of which he buys one at half price as he is hired.
    half_price: tuple[Name, ...] = ()
    magic: str = ""
    spells: Annotated[int, Field(ge=0, le=6)] = 1
    knows: tuple[Name, ...] = ()
    # He takes one of these when hired.
    marks: tuple[Name, ...] = ()
    mutations: Literal["", "one", "may", "must"] = ""
    mutates_from: tuple[Name, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()
    # Other leaders can't be replaced.
    rehired: Literal["", "may", "must"] = ""
    # Whoever succeeds him as leader counts as this type too.
    inherited: bool = False
    traits: Traits = Field(default_factory=no_traits)
    rules: SpecialRules = ()
