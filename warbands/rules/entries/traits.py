"""The special rules that the ledger applies. docs/warband-format.md says what each does."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from warbands.rules.entries.basics import Bonus, Count, Frozen, Gold, Name, Price


class Traits(Frozen):
    """Unlike a tag, which the ledger keeps, a trait is looked up afresh each time."""

    size: Bonus = 0
    upkeep: Gold = 0
    free_animals: Count = 0
    hires_as: tuple[Name, ...] = ()

    any_melee: bool = False
    any_missile: bool = False
    # Items, categories, or kinds of item.
    never_uses: tuple[Name, ...] = ()
    most_missiles: Count = 0
    first_free: bool = False

    # How many he may buy after he was hired.
    mutations: Count = 0
    repeatable: bool = False
    studies: bool = False
    teaches: str = ""
    picks_spells: bool = False

    dies_on: Annotated[int, Field(ge=0, le=6)] = 0
    injury_rerolls: Count = 0
    ruined_with_leader: bool = False
    heir_takes_magic: bool = False
    eye_of_the_gods: Bonus = 0

    sacrifices: bool = False
    captives_become: str = ""
    never_sells_captives: bool = False
    never_frees_captives: bool = False

    exploration_dice: Count = 0
    # Rolled with the rest, and then as many dropped.
    spare_exploration_dice: Count = 0
    exploration_rerolls: Count = 0
    exploration_shifts: Count = 0
    # The re-roll or shift needs its bearer to pass one.
    leadership_test: bool = False
    read_before_battle: bool = False
    unless_used: bool = False
    leader_reads: bool = False

    smaller_sale: Bonus = 0
    spent_on_sale: bool = False

    prices: Mapping[Name, Gold] = {}
    common: tuple[Name, ...] = ()
    rarity: Bonus = 0
    rarity_for: Mapping[Name, Bonus] = {}
    # On items that are not this warband's own.
    rarity_elsewhere: Bonus = 0
    warband_rarity: Bonus = 0
    # +1 for every so many different rare items in the stash.
    rarity_per_stored: Count = 0
    # Extra dice on a rarity roll, of which the best two count.
    rarity_dice: Annotated[int, Field(ge=0, le=2)] = 0
    no_rarity_roll: bool = False
    haggle: bool = False
    # May give up his rarity roll to sell a rare item at a rolled price.
    sells_rare_items: bool = False
    sale_bonus: Count = 0
    more_searches: Price | None = None
    veteran_percent: Annotated[int, Field(ge=0, le=500)] = 0


NO_TRAITS = Traits()


def no_traits() -> Traits:
    """Of a plain default, pydantic would give each of a thousand entries a deep copy."""
    return NO_TRAITS


def added_up(given: Iterable[Traits]) -> Traits:
    """Numbers and lists add up. Otherwise the later one holds."""
    several = list(given)
    if len(several) < 2:
        return several[0] if several else NO_TRAITS
    total: dict[str, Any] = {}
    for each in several:
        for name in each.model_fields_set:
            if value := getattr(each, name):
                total[name] = _sum(total[name], value) if name in total else value
    return NO_TRAITS.model_copy(update=total)


def _sum(earlier: Any, later: Any) -> Any:
    if isinstance(later, Mapping):
        return {**earlier, **later}
    return later if isinstance(later, bool | str) else earlier + later
