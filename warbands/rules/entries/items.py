"""An item of the price chart."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated

from pydantic import AfterValidator

from warbands.rules.entries.basics import (
    COMMON,
    DATA,
    Bonus,
    Category,
    Count,
    Name,
    Price,
    Profile,
    Rarity,
    Stat,
    Summary,
    read_data,
    read_rows,
)
from warbands.rules.entries.borne import Borne
from warbands.rules.entries.special_rules import SpecialRule
from warbands.rules.entries.tags import Restricted, TagOrType, one_of


@cache
def weapon_rules() -> Mapping[str, SpecialRule]:
    return {row.name: row for row in read_rows(SpecialRule, read_data(DATA / "weapon-rules.toml"))}


def _a_strength(written: str) -> str:
    if written.startswith(("+", "-")) and not written[1:].isdecimal():
        raise ValueError(f"“{written}” is not a Strength such as 4, +1 or -1.")
    return written


WeaponRule = Annotated[Name, AfterValidator(lambda w: one_of(w, weapon_rules(), "weapon rule"))]
Strength = Annotated[Name, AfterValidator(_a_strength)]


class Item(Borne):
    category: Category
    # Such as blackpowder or poison, which some warriors never use.
    kinds: tuple[str, ...] = ()
    price: Price | None = None
    rarity: Rarity = COMMON
    easier: Mapping[TagOrType, Rarity] = {}
    sells_for: int | None = None
    # No merchant will take it.
    kept: bool = False
    # It stands in for one from a table that we don't ship, and its owner gives it its name.
    to_be_named: bool = False
    btb: bool = False
    # Whoever may use that item may use this one.
    like: str = ""
    # Needed to use it.
    skill: str = ""
    # In one warband.
    most: int | None = None
    forged: bool = False
    # Set on the versions that are made of a `forged` weapon.
    material: str = ""
    # One find buys a pair.
    brace: bool = False
    # Body armour, of which a warrior wears one.
    suit: bool = False
    # Open to henchmen, though on none of their lists.
    henchmen: bool = False
    # The seeker's kills help to find it, his experience lowers its price, and it never comes off.
    earned: bool = False
    # Found by rolling the seeker's Strength or less on a D6.
    hunted: bool = False
    # Added to its bearer's characteristics, even past his maximum; `stats_for` names the one type.
    stats: Mapping[Stat, Bonus] = {}
    stats_for: str = ""
    # Only for a warrior whose own equipment list has it.
    listed: bool = False
    # A weapon or armour that anyone with an equipment list may use.
    on_every_list: bool = False
    # On sale only before the first battle.
    founding: bool = False
    # The seeker adds this characteristic to his rarity roll.
    rarity_stat: Stat | None = None
    # Its price is lost if the search fails.
    paid_to_seek: bool = False
    # Told to whoever finds it.
    on_finding: Summary = ""

    # In inches, or in words.
    range: Count | Name | None = None
    # Its own, such as "4", or added to its user's, such as "+1". His own if left out.
    strength: Strength | None = None
    rules: tuple[WeaponRule, ...] = ()
    # An animal's or a mount's.
    profile: Profile | None = None

    @property
    def is_weapon(self) -> bool:
        return self.category in ("melee", "missile") or self.strength is not None

    @property
    def shoots(self) -> bool:
        return self.category == "missile" or (self.category != "melee" and self.range is not None)

    @property
    def labels(self) -> set[str]:
        """The words by which a trait can mean it."""
        return {self.name, self.like, self.category, *self.kinds}


class Material(Restricted):
    times: int
    rarity: Rarity
    btb: bool = False
    kinds: tuple[str, ...] = ()
    # Each is added to the plain weapon's.
    strength: Bonus = 0
    rules: tuple[WeaponRule, ...] = ()
    summary: Summary = ""
