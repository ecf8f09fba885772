"""A type of warband."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from scenarios.rules.reading import Misplaced, Place
from warbands.rules.entries.basics import Count, Frozen, Gold, Grade, Maxima, Name, Named, by_name
from warbands.rules.entries.special_rules import SpecialRules
from warbands.rules.entries.tags import Objective, People, WarbandTag, racial_maxima
from warbands.rules.entries.traits import Traits, no_traits
from warbands.rules.entries.warriors import Ratio, WarriorType


class Names(Frozen):
    heroes: tuple[str, ...]
    groups: tuple[str, ...]


class Tribe(Frozen):
    name: Name
    note: str
    traits: Traits = Field(default_factory=no_traits)
    rules: SpecialRules = ()
    unlimited: tuple[Name, ...] = ()
    # Added to every list, with their starting prices.
    items: Mapping[Name, Gold] = {}

    @property
    def tag(self) -> str:
        return self.name.lower()


class WarbandType(Named):
    source: str
    # None for a campaign's own.
    grade: Grade | None = None
    tags: tuple[WarbandTag, ...]
    # In Border Town Burning. None leaves every objective open.
    objectives: tuple[Objective, ...] | None = None
    people: People = ""
    gold: Gold = 500
    size: Annotated[int, Field(ge=1, le=60)]
    names: str
    # The only hired swords that it may take, where it is limited.
    hires: tuple[str, ...] | None = None
    hires_as: tuple[WarbandTag, ...] = ()
    never_hires: tuple[str, ...] = ()
    needs_item: str = ""
    most_items: Mapping[Name, Count] = {}
    limits: tuple[Ratio, ...] = ()
    # Skill lists that no promoted henchman may pick.
    reserved_skills: tuple[Name, ...] = ()
    hired_to_lead: str = ""
    maxima: Mapping[Name, Maxima] = {}
    traits: Traits = Field(default_factory=no_traits)
    rules: SpecialRules = ()
    notes: tuple[str, ...] = ()
    lists: Mapping[Name, tuple[Name, ...]]
    # Where its lists differ from the price chart, until its first battle.
    starting_prices: Mapping[Name, Gold] = {}
    tribes: tuple[Tribe, ...] = ()
    warriors: Annotated[tuple[WarriorType, ...], Field(min_length=1, max_length=30)]

    @cached_property
    def _warriors(self) -> Mapping[str, WarriorType]:
        return by_name(self.warriors)

    def warrior(self, name: str) -> WarriorType | None:
        return self._warriors.get(name.casefold())

    @cached_property
    def _leader(self) -> WarriorType | None:
        return next((warrior for warrior in self.warriors if "leader" in warrior.tags), None)

    @property
    def picks_its_leader(self) -> bool:
        return self._leader is None

    @property
    def leader(self) -> WarriorType:
        """Where the player picks, its first hero."""
        return self._leader or next(row for row in self.warriors if row.kind == "hero")

    def equipment(self, warrior: WarriorType) -> list[str]:
        listed = [item for name in warrior.lists for item in self.lists[name]]
        return list(dict.fromkeys([*listed, *warrior.items, *warrior.gear]))

    @cached_property
    def _listed(self) -> frozenset[str]:
        listed = [name for warrior in self.warriors for name in self.equipment(warrior)]
        return frozenset(filter(None, [*listed, self.needs_item]))

    @property
    def all_equipment(self) -> frozenset[str]:
        return self._listed

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        for place, sentence in (*self._odd_warriors(), *self._strangers()):
            raise Misplaced(place, sentence)
        return self

    def _odd_warriors(self) -> Iterator[tuple[Place, str]]:
        leaders = [row for row in self.warriors if "leader" in row.tags]
        if len(leaders) > 1 or any(row.kind != "hero" for row in leaders):
            yield ("warriors",), "Only one warrior, a hero, can be tagged “leader”."
        if all(row.kind != "hero" for row in self.warriors):
            yield ("warriors",), "A warband needs a hero to lead it."
        for at, row in enumerate(self.warriors):
            if self.warrior(row.name) is not row:
                yield ("warriors", at, "name"), f"Two warriors are called “{row.name}”."
            if row.kind == "hired":
                yield ("warriors", at, "kind"), "A warband's own warrior is a hero or a henchman."
            if row.race and row.race not in self.maxima and row.race not in racial_maxima():
                yield ("warriors", at, "race"), f"The race “{row.race}” has no maxima."
            for name in row.lists:
                if name not in self.lists:
                    yield ("warriors", at, "lists"), f"There is no equipment list “{name}”."

    def _strangers(self) -> Iterator[tuple[Place, str]]:
        named: dict[Place, tuple[str, ...]] = {("hired_to_lead",): (self.hired_to_lead,)}
        named |= {("limits", at): limit.of for at, limit in enumerate(self.limits)}
        named |= {("tribes", at): tribe.unlimited for at, tribe in enumerate(self.tribes)}
        for at, row in enumerate(self.warriors):
            named["warriors", at, "fights_with"] = row.fights_with
            named["warriors", at, "per"] = row.per.of if row.per else ()
            named["warriors", at, "eats"] = row.eats.of if row.eats else ()
        own = {"", *(row.name for row in self.warriors)}
        for place, names in named.items():
            for name in names:
                if name not in own:
                    yield place, f"This warband has no warrior called “{name}”."
