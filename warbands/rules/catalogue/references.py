"""Finds the names in an entry that the catalogue doesn't have."""

from collections.abc import Collection, Iterable, Iterator
from typing import get_args

from scenarios.rules.changes import Kind
from scenarios.rules.reading import Place
from warbands.rules.catalogue.bands import names, warband_types
from warbands.rules.catalogue.equipment import items
from warbands.rules.catalogue.learning import known_names, lore
from warbands.rules.catalogue.swords import hirelings
from warbands.rules.entries import HiredSword, Item, Restricted, Traits, WarbandType, WarriorType
from warbands.rules.entries.basics import Category
from warbands.rules.entries.hired_swords import ANY_HERO
from warbands.rules.ruleset import Ruleset

Faults = Iterator[tuple[Place, str]]


def _missing(place: Place, given: Iterable[str], known: Collection[str], what: str) -> Faults:
    for name in given:
        if name and name not in known:
            yield place, f"There is no {what} called “{name}”."


class References:
    """What entries may name under one ruleset. Its faults suit `Unreadable`."""

    def __init__(self, rules: Ruleset) -> None:
        self.lore = lore(rules)
        self.items = {item.name for item in items(rules)}
        kinds = (kind for item in items(rules) for kind in item.kinds)
        self.labels = {*self.items, *get_args(Category), *kinds}
        self.skills = set(known_names(Kind.SKILL, rules))
        self.spells = set(known_names(Kind.SPELL, rules))
        bands = warband_types(rules)
        self.warriors = {row.name for band in bands for row in band.warriors}
        self.warriors |= {row.name for row in hirelings(rules)}
        labels = (label for row in hirelings(rules) for label in row.labels)
        self.hirelings = set(labels)
        self.types = self.warriors | {band.name for band in bands}

    def of_warband(self, band: WarbandType) -> Faults:
        yield from _missing(("names",), [band.names], names(), "style of names")
        for name, listed in band.lists.items():
            yield from _missing(("lists", name), listed, self.items, "item")
        yield from _missing(("needs_item",), [band.needs_item], self.items, "item")
        yield from _missing(("most_items",), band.most_items, self.items, "item")
        yield from _missing(("starting_prices",), band.starting_prices, self.items, "item")
        yield from _missing(("reserved_skills",), band.reserved_skills, self.lore.skills, "list")
        for key, listed in (("hires", band.hires or ()), ("never_hires", band.never_hires)):
            yield from _missing((key,), listed, self.hirelings, "hired sword or kind of one")
        yield from self.of_traits(band.traits)
        for at, tribe in enumerate(band.tribes):
            yield from _missing(("tribes", at, "items"), tribe.items, self.items, "item")
            yield from self.of_traits(tribe.traits, ("tribes", at))
        for at, warrior in enumerate(band.warriors):
            yield from self.of_warrior(warrior, ("warriors", at))

    def of_warrior(self, row: WarriorType, at: Place = ()) -> Faults:
        lore, upgrades = self.lore, row.upgrades
        held = {*self.warriors, *self.items, *self.skills, *lore.marks, *lore.mutations}
        named: dict[str, tuple[Iterable[str], Collection[str], str]] = {
            "half_price": (row.half_price, self.labels, "item or kind of item"),
            "items": (row.items, self.items, "item"),
            "gear": (row.gear, self.items, "item"),
            "starting_prices": (row.starting_prices, self.items, "item"),
            "skills": (row.skills, lore.skills, "skill list"),
            "barred_skills": (row.barred_skills, lore.skills, "skill list"),
            "starting_skills": (row.starting_skills, self.skills, "skill"),
            "magic": ([row.magic, *(each.magic for each in upgrades)], lore.spells, "spell list"),
            "knows": (row.knows, self.spells, "spell"),
            "marks": (row.marks, lore.marks, "Mark"),
            "mutates_from": (row.mutates_from, lore.mutations, "mutation"),
            "needs": (row.needs, held, "warrior, Mark, skill or item"),
            "upgrades": ([n for each in upgrades for n in each.skills], lore.skills, "skill list"),
        }
        for key, (given, known, what) in named.items():
            yield from _missing((*at, key), given, known, what)
        yield from self.of_traits(row.traits, at)
        for number, upgrade in enumerate(upgrades):
            yield from self.of_traits(upgrade.traits, (*at, "upgrades", number))
        if isinstance(row, HiredSword):
            yield from self._of_types(row)
            yield from self._of_terms(row, at)

    def _of_terms(self, row: HiredSword, at: Place) -> Faults:
        kitted = (name for kit in row.kits for name in kit)
        yield from _missing((*at, "kits"), kitted, self.items, "item")
        yield from _missing((*at, "barter"), [row.barter], self.items, "item")
        yield from _missing((*at, "brings"), row.brings, self.hirelings, "hired sword")
        yield from _missing((*at, "built_by"), [row.built_by], self.warriors, "warrior")
        places = {*self.warriors, ANY_HERO}
        yield from _missing((*at, "in_place_of"), [row.in_place_of], places, "warrior")

    def of_item(self, item: Item) -> Faults:
        yield from _missing(("like",), [item.like], self.items, "item")
        yield from _missing(("skill",), [item.skill], self.skills, "skill")
        yield from _missing(("stats_for",), [item.stats_for], self.warriors, "warrior")
        yield from self._of_types(item)
        yield from self.of_traits(item.traits)

    def of_traits(self, traits: Traits, at: Place = ()) -> Faults:
        at = (*at, "traits")
        labels = (*traits.never_uses, *traits.common, *traits.rarity_for)
        yield from _missing(at, labels, self.labels, "item or kind of item")
        yield from _missing(at, traits.prices, self.items, "item")
        yield from _missing(at, [traits.teaches], self.lore.spells, "spell list")
        yield from _missing(at, [traits.captives_become], self.warriors, "warrior")

    def _of_types(self, entry: Restricted) -> Faults:
        # Tags, which are in lower case, were checked as the entry was read.
        for key, words in (("only", entry.only), ("never", entry.never)):
            yield from _missing((key,), (w for w in words if w != w.lower()), self.types, "type")
