"""What items, skills, spells and conditions share: a warrior has one, and it does something."""

from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from warbands.rules.entries.basics import Bonus, Frozen, Name, Named, Summary
from warbands.rules.entries.special_rules import Step
from warbands.rules.entries.tags import Restricted
from warbands.rules.entries.traits import Traits, no_traits

Roll = Annotated[int, Field(ge=1, le=6)]
Better = Annotated[int, Field(ge=0, le=6)]


class Armour(Frozen):
    # Of several that give one, only the best counts.
    save: Roll | None = None
    bonus: Better = 0
    # In place of `bonus`, while he has a mount.
    mounted: Better = 0
    against_missiles: Better = 0
    shield: bool = False
    # No other gear improves its save.
    alone: bool = False
    # Never modified, and taken after armour.
    ward: Roll | None = None
    slows: Literal["", "with a shield", "always"] = ""
    # No armour slows him.
    tireless: bool = False


class WeaponBonus(Frozen):
    # In close combat.
    strength: Bonus = 0
    # Of missiles, in inches.
    range: Bonus = 0
    # Weapon rules that no longer bind him.
    lifts: tuple[Name, ...] = ()


class Borne(Named, Restricted):
    summary: Summary = Field(default="", validation_alias=AliasChoices("summary", "note"))
    # Where the player is reminded of it, because the ledger can't apply it for him.
    step: Step | None = None
    traits: Traits = Field(default_factory=no_traits)
    armour: Armour | None = None
    weapons: WeaponBonus = WeaponBonus()
    # Skill lists that its bearer may learn from.
    opens: tuple[Name, ...] = ()

    @property
    def note(self) -> str:
        return self.summary
