"""What the product ships. It is the same for everyone, whatever a campaign's house rules."""

from functools import cache
from typing import Literal

from pydantic import BaseModel, Field

from warbands.rules import catalogue
from warbands.rules.entries import HiredSword, Item, WarbandType, WarriorType
from warbands.rules.ruleset import Ruleset
from warbands.rules.warmaster.troops import Faction, factions


class WarriorEntry(BaseModel):
    name: str
    kind: Literal["hero", "henchman", "hired"]
    cost: int
    xp: int
    most: int | None = Field(description="Null where there is no fixed limit.")
    profile: str = Field(description="M WS BS S T W I A Ld.", examples=["6 4 3 4 3 1 5 1 6"])


class WarbandEntry(BaseModel):
    name: str = Field(description="The `type` that a campaign's rosters give.")
    grade: str | None
    source: str
    gold: int
    size: int
    warriors: list[WarriorEntry]


class HiredEntry(BaseModel):
    name: str
    grade: str | None
    source: str
    fee: int = Field(description="In gold, before any dice.")
    fee_dice: str | None
    fee_shards: int
    fee_cp: int
    upkeep: int = Field(description="In gold.")
    upkeep_shards: int
    upkeep_cp: int
    rating: int
    profile: str


class Summarised(BaseModel):
    name: str
    summary: str


class ItemEntry(Summarised):
    category: str
    price: str | None = Field(description="Null if it is not on sale.", examples=["30+3D6"])
    rarity: int | None = Field(description="Null if it is common.")


class SpellEntry(Summarised):
    difficulty: int = Field(description="0 needs no roll.")


class UnitEntry(BaseModel):
    name: str
    type: str
    points: int


class ArmyEntry(BaseModel):
    """A list of Warmaster Revolution."""

    slug: str
    name: str
    units: list[UnitEntry] = Field(description="With characters, mounts and added stands.")


class Catalogue(BaseModel):
    warbands: list[WarbandEntry]
    hired_swords: list[HiredEntry]
    dramatis_personae: list[HiredEntry]
    items: list[ItemEntry]
    skills: list[Summarised]
    spells: list[SpellEntry]
    armies: list[ArmyEntry]


@cache
def shipped() -> bytes:
    """As JSON, which is written once."""
    rules = Ruleset()
    lore = catalogue.lore(rules)
    whole = Catalogue(
        warbands=[_warband(band) for band in catalogue.warband_types(rules)],
        hired_swords=[_hired(sword) for sword in catalogue.hired_swords(rules)],
        dramatis_personae=[_hired(sword) for sword in catalogue.dramatis_personae(rules)],
        items=[_item(item) for item in catalogue.items(rules)],
        skills=[Summarised(name=row.name, summary=row.summary) for row in lore.every_skill],
        spells=[SpellEntry.model_validate(row, from_attributes=True) for row in lore.every_spell],
        armies=[_army(faction) for faction in factions("revolution").values()],
    )
    return whole.model_dump_json().encode()


def _warrior(row: WarriorType) -> WarriorEntry:
    return WarriorEntry(**row.model_dump(include=set(WarriorEntry.model_fields)))


def _warband(band: WarbandType) -> WarbandEntry:
    figures = band.model_dump(include=set(WarbandEntry.model_fields) - {"warriors"})
    return WarbandEntry(**figures, warriors=[_warrior(row) for row in band.warriors])


def _hired(sword: HiredSword) -> HiredEntry:
    return HiredEntry(
        **sword.model_dump(include=set(HiredEntry.model_fields)),
        fee=sword.cost,
        fee_shards=sword.shards,
        fee_cp=sword.cp,
        upkeep=sword.traits.upkeep,
    )


def _item(item: Item) -> ItemEntry:
    figures = item.model_dump(include=set(ItemEntry.model_fields) - {"rarity"})
    return ItemEntry(**figures, rarity=item.rarity or None)


def _army(faction: Faction) -> ArmyEntry:
    troops = (*faction.troops.values(), *faction.upgrades.values())
    units = [UnitEntry(name=row.name, type=row.type, points=row.points) for row in troops]
    return ArmyEntry(slug=faction.slug, name=faction.name, units=units)
