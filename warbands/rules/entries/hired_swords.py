"""A hired sword or a Dramatis Persona. docs/warband-format.md says what each key does."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from scenarios.rules.conditions import When
from scenarios.rules.roster import WarriorKind
from scenarios.rules.tables import Table
from warbands.rules.entries.basics import Count, Frozen, Gold, Name, Price
from warbands.rules.entries.tags import Restricted, TagOrType
from warbands.rules.entries.warriors import WarriorType

HiredGrade = Literal["1a", "1b", "1c", "2a"]
# As `in_place_of`.
ANY_HERO = "hero"


class HirelingErrand(Table):
    """What he gets up to after each battle that he fights."""

    when: When = ()
    # Only if he did not go out of action.
    standing: bool = False
    # The player may spare him it.
    optional: bool = False


class Retinue(Frozen):
    least: Count
    most: Count


class HiredSword(WarriorType, Restricted):
    # A "hero" is hired like the rest, and then serves as one of the warband's own.
    kind: WarriorKind = "hired"
    most: int = 1
    rating: int
    source: str = ""
    grade: HiredGrade | None = None
    persona: bool = False

    # What `hires`, `never_hires` and `not_beside` may call him, besides his name and race.
    kinds: tuple[Literal["evil", "greenskin"], ...] = ()
    # Warbands that his entry names, so that their closed lists admit him.
    always: tuple[TagOrType, ...] = ()
    # Warbands that his `never` and `joins_on` spare.
    exempt: tuple[TagOrType, ...] = ()
    not_beside: tuple[Name, ...] = ()
    in_place_of: str = ""
    brings: Mapping[Name, Retinue] = {}

    cost_for: Mapping[TagOrType, Gold] = {}
    fee_dice: Price | None = None
    shards: Count = 0
    cp: Count = 0
    # An item that he takes in place of his fee.
    barter: str = ""
    # Both his fee and his upkeep, to a warband that has earned the right to him.
    granted_for: Gold | None = None

    upkeep_shards: Count = 0
    upkeep_cp: Count = 0
    upkeep_beside: Mapping[str, int] = {}
    upkeep_for: Mapping[TagOrType, Gold] = {}
    upkeep_against: Mapping[TagOrType, Gold] = {}
    # One who wanders won't come back until the warband has fought without him.
    leaves: Literal["", "after-battle", "wanders"] = ""

    easily_found: bool = False
    joins_on: Annotated[int, Field(ge=0, le=6)] = 0
    aids_underdog: bool = False
    summoned: bool = False
    # A failed summoning costs the fee too.
    fee_at_stake: bool = False
    # Rolls that fail it, and endanger the summoner.
    botched_on: tuple[int, ...] = ()
    # The type of warrior who makes him, and the Wounds that it costs that warrior.
    built_by: str = ""
    builder_loses: Price | None = None

    # What he may carry in place of his `gear`.
    kits: tuple[Mapping[Name, Count], ...] = ()
    errands: tuple[HirelingErrand, ...] = ()

    @property
    def labels(self) -> set[str]:
        return {self.name, self.race, *self.kinds}


class HiredSwordFile(Frozen):
    hired_swords: tuple[HiredSword, ...]
