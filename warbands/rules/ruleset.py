"""What a campaign passes down to the rules: its setting and its house rules."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from scenarios.rules.dice import Dice

MOST_GOLD = 100_000
COMMON = 0
RAREST = 20
# The most entries in any one list of house rules.
MOST_HOUSE_RULES = 200

Setting = Literal["mordheim", "btb"]
Category = Literal["melee", "missile", "armour", "misc", "animal", "mount", "vehicle"]


def payable(written: str) -> str:
    dice = Dice.parse(written)
    if dice.tens_and_units or not 0 <= dice.totals()[0] <= dice.totals()[-1] <= MOST_GOLD:
        raise ValueError(f"“{written}” is not a price from 0 to {MOST_GOLD:,} gc.")
    return written


Name = Annotated[str, Field(min_length=1, max_length=60)]
# "15" or "30+3D6".
Price = Annotated[str, BeforeValidator(str), AfterValidator(payable)]
Rarity = Annotated[int, Field(ge=COMMON, le=RAREST)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class HouseItem(Frozen):
    name: Name
    price: Price
    rarity: Rarity = COMMON
    category: Category = "misc"


class Ruleset(Frozen):
    # Decides the charts, the price list, and whether mounts count in the rating.
    setting: Setting = "mordheim"
    objectives: bool = False

    # In place of the usual 500. A type that starts richer keeps its difference.
    starting_gold: int | None = Field(default=None, ge=0, le=MOST_GOLD)
    prices: Mapping[Name, Price] = Field(default={}, max_length=MOST_HOUSE_RULES)
    rarity: Mapping[Name, Rarity] = Field(default={}, max_length=MOST_HOUSE_RULES)
    banned_items: tuple[Name, ...] = Field(default=(), max_length=MOST_HOUSE_RULES)
    # Warband types and hired swords.
    banned_types: tuple[Name, ...] = Field(default=(), max_length=MOST_HOUSE_RULES)
    added_items: tuple[HouseItem, ...] = Field(default=(), max_length=MOST_HOUSE_RULES)
