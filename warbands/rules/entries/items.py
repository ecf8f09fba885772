"""An item of the price chart."""

from collections.abc import Mapping

from warbands.rules.entries.basics import COMMON, Category, Named, Price, Rarity
from warbands.rules.entries.tags import Restricted, TagOrType
from warbands.rules.entries.traits import NO_TRAITS, Traits


class Item(Named, Restricted):
    category: Category
    # Such as blackpowder or poison, which some warriors never use.
    kinds: tuple[str, ...] = ()
    price: Price | None = None
    rarity: Rarity = COMMON
    easier: Mapping[TagOrType, Rarity] = {}
    sells_for: int | None = None
    # No merchant will take it.
    kept: bool = False
    btb: bool = False
    # Whoever may use that item may use this one.
    like: str = ""
    # Needed to use it.
    skill: str = ""
    # In one warband.
    most: int | None = None
    forged: bool = False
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
    stats: Mapping[str, int] = {}
    stats_for: str = ""
    traits: Traits = NO_TRAITS
    note: str = ""

    @property
    def labels(self) -> set[str]:
        """The words by which a trait can mean it."""
        return {self.name, self.like, self.category, *self.kinds}


class Material(Restricted):
    times: int
    rarity: Rarity
    btb: bool = False
