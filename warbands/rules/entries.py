"""The shape of the Mordheim catalogue's entries."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator

from scenarios.rules.roster import STATS, WarriorKind
from warbands.rules.ruleset import COMMON, Category, Frozen, Price, Rarity


def _characteristics(written: str) -> dict[str, int | str]:
    figures = zip(STATS, written.split(), strict=True)
    return {stat: int(figure) if figure.isdigit() else figure for stat, figure in figures}


Profile = Annotated[Mapping[str, int | str], BeforeValidator(_characteristics)]
Maxima = Annotated[Mapping[str, int], BeforeValidator(_characteristics)]


class Traits(Frozen):
    """Special rules that touch the books. The others are tags, which the ledger keeps."""

    size: int = 0
    upkeep: int = 0
    any_melee: bool = False
    any_missile: bool = False
    # How many he may buy after he was hired.
    mutations: int = 0

    injury_rerolls: int = 0
    exploration_dice: int = 0
    exploration_rerolls: int = 0
    exploration_shifts: int = 0
    # The re-roll or shift needs its bearer to pass one.
    leadership_test: bool = False

    rarity: int = 0
    # On items that are not this warband's own.
    rarity_elsewhere: int = 0
    # +1 for every so many different rare items in the stash.
    rarity_per_stored: int = 0
    # Extra dice on a rarity roll, of which the best two count.
    rarity_dice: int = 0
    no_rarity_roll: bool = False
    haggle: bool = False
    # May give up his rarity roll to sell a rare item at a rolled price.
    sells_rare_items: bool = False


class Restricted(Frozen):
    only: tuple[str, ...] = ()
    never: tuple[str, ...] = ()

    def open_to(self, tags: set[str]) -> bool:
        return tags.isdisjoint(self.never) and not (self.only and tags.isdisjoint(self.only))


class Item(Restricted):
    name: str
    category: Category
    price: Price | None = None
    rarity: Rarity = COMMON
    easier: Mapping[str, Rarity] = {}
    sells_for: int | None = None
    # No merchant will take it.
    kept: bool = False
    btb: bool = False
    also: tuple[str, ...] = ()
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
    traits: Traits = Traits()
    note: str = ""


class Material(Restricted):
    times: int
    rarity: Rarity
    btb: bool = False


class Ratio(Frozen):
    most: int
    of: tuple[str, ...]


class WarriorType(Frozen):
    name: str
    kind: WarriorKind
    cost: int
    most: int | None = None
    per: Ratio | None = None
    xp: int = 0
    profile: Profile
    tags: tuple[str, ...] = ()
    race: str = ""
    # On a henchman, the lists that he must take if promoted.
    skills: tuple[str, ...] = ()
    # The warband's equipment lists that he uses, and items open to him alone.
    lists: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    magic: str = ""
    spells: int = 1
    knows: tuple[str, ...] = ()
    # He takes one of these when hired.
    marks: tuple[str, ...] = ()
    mutations: Literal["", "may", "must"] = ""
    # Other leaders can't be replaced.
    rehired: Literal["", "may", "must"] = ""
    traits: Traits = Traits()


class HiredSword(WarriorType, Restricted):
    kind: WarriorKind = "hired"
    most: int = 1
    rating: int
    gear: Mapping[str, int] = {}
    upkeep_beside: Mapping[str, int] = {}


class Tribe(Frozen):
    name: str
    note: str
    traits: Traits = Traits()
    unlimited: tuple[str, ...] = ()
    # Added to every list, with their starting prices.
    items: Mapping[str, int] = {}

    @property
    def tag(self) -> str:
        return self.name.lower()


class WarbandType(Frozen):
    name: str
    source: str
    tags: tuple[str, ...]
    gold: int = 500
    size: int
    names: str
    # The only hired swords that it may take, where it is limited.
    hires: tuple[str, ...] | None = None
    needs_item: str = ""
    traits: Traits = Traits()
    notes: tuple[str, ...] = ()
    lists: Mapping[str, tuple[str, ...]]
    # Where its lists differ from the price chart, until its first battle.
    starting_prices: Mapping[str, int] = {}
    tribes: tuple[Tribe, ...] = ()
    warriors: tuple[WarriorType, ...]

    @property
    def leader(self) -> WarriorType:
        return next(warrior for warrior in self.warriors if "leader" in warrior.tags)

    def equipment(self, warrior: WarriorType) -> list[str]:
        listed = [item for name in warrior.lists for item in self.lists[name]]
        return list(dict.fromkeys([*listed, *warrior.items]))


class Mark(Frozen):
    magic: str = ""
    spells: int = 1
    skills: tuple[str, ...] = ()


class Mutation(Frozen):
    price: int
    note: str
    stats: Mapping[str, int] = {}


class Lore(Frozen):
    maxima: Mapping[str, Maxima]
    skills: Mapping[str, tuple[str, ...]]
    skill_traits: Mapping[str, Traits]
    spells: Mapping[str, Mapping[str, int]]
    other_spells: Mapping[str, int]
    marks: Mapping[str, Mark]
    mutations: Mapping[str, Mutation]


class Names(Frozen):
    heroes: tuple[str, ...]
    groups: tuple[str, ...]
