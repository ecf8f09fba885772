"""The four kinds of entry that a club can have of its own, and each as a file's data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scenarios.rules.reading import Unreadable, validated
from warbands.rules import catalogue
from warbands.rules.entries import Club, HiredSword, Item, Skill, WarbandType
from warbands.rules.entries.basics import Named, by_name
from warbands.rules.entries.special_rules import shared_rules
from warbands.rules.ruleset import Ruleset

Data = dict[str, Any]


@dataclass(frozen=True, slots=True)
class EntryKind:
    # Its field of `Club`.
    key: str
    noun: str
    model: type[Named]
    find: Callable[[str, Ruleset], Named | None]
    every: Callable[[Ruleset], Sequence[Named]]

    def of(self, club: Club) -> tuple[Named, ...]:
        entries: tuple[Named, ...] = getattr(club, self.key)
        return entries

    def own(self, name: str, club: Club) -> Named | None:
        return by_name(self.of(club)).get(name.casefold())

    def shipped(self, name: str) -> Named | None:
        return self.find(name, Ruleset())

    def replaced(self, name: str) -> Named | None:
        """The shipped entry whose place one with this name takes."""
        found = self.shipped(name)
        return found if found and found.name.casefold() == name.casefold() else None

    def read(self, data: Mapping[str, Any]) -> Named:
        """The place of each fault begins with the entry's name."""
        try:
            return validated(self.model, data)
        except Unreadable as error:
            name = str(data.get("name") or self.noun.capitalize())
            raise Unreadable([((name, *at), text) for at, text in error.faults]) from None


def _skills(rules: Ruleset) -> Sequence[Skill]:
    return catalogue.lore(rules).every_skill


WARBANDS = EntryKind(
    "warbands", "warband type", WarbandType, catalogue.warband_type, catalogue.warband_types
)
HIRED_SWORDS = EntryKind(
    "hired_swords", "hired sword", HiredSword, catalogue.hired_sword, catalogue.hirelings
)
ITEMS = EntryKind("items", "item", Item, catalogue.printed_item, catalogue.items)
SKILLS = EntryKind("skills", "skill", Skill, catalogue.skill, _skills)
KINDS = {kind.key: kind for kind in (WARBANDS, HIRED_SWORDS, ITEMS, SKILLS)}


def entries_of(club: Club) -> Iterator[tuple[EntryKind, Named]]:
    return ((kind, entry) for kind in KINDS.values() for entry in kind.of(club))


def changed(club: Club, **fields: Any) -> Club:
    return Club(**{name: getattr(club, name) for name in Club.model_fields} | fields)


def own_entries(rules: Ruleset) -> Club:
    """With the items that the house rules page used to add. The first change moves them in."""
    if not rules.added_items:
        return rules.club
    added = [Item(**row.model_dump(), on_every_list=True) for row in rules.added_items]
    items = {row.name.casefold(): row for row in (*rules.club.items, *added)}
    return changed(rules.club, items=tuple(items.values()))


def data_of(entry: Named) -> Data:
    """As its file has it, without what goes without saying."""
    data = entry.model_dump(mode="json", exclude_defaults=True)
    shared = [rule.model_dump(exclude_defaults=True) for rule in shared_rules().values()]
    for part in (data, *data.get("warriors", ()), *data.get("tribes", ())):
        if "rules" in part:
            part["rules"] = [rule["name"] if rule in shared else rule for rule in part["rules"]]
    return data


def leaves(data: object) -> Iterator[object]:
    """Every key and plain value, however deep."""
    if isinstance(data, Mapping):
        data = [*data, *data.values()]
    if isinstance(data, list):
        for each in data:
            yield from leaves(each)
    else:
        yield data


def renamed(data: Any, names: Mapping[str, str]) -> Any:
    if isinstance(data, Mapping):
        return {names.get(key, key): renamed(value, names) for key, value in data.items()}
    if isinstance(data, list):
        return [renamed(each, names) for each in data]
    return names.get(data, data) if isinstance(data, str) else data
