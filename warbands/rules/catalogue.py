"""The Mordheim catalogue, read once. Look-ups ignore case, and give None for custom things."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from scenarios.rules.changes import Kind
from scenarios.rules.roster import STATS, Holder, Member, Roster
from warbands.rules import marks
from warbands.rules.entries import (
    HiredSword,
    Item,
    Lore,
    Mark,
    Material,
    Names,
    Tribe,
    WarbandType,
    WarriorType,
)
from warbands.rules.ruleset import Category, Ruleset

DATA = Path(__file__).parent.parent / "data" / "mordheim"
STANDARD_SKILL_LISTS = ("Combat", "Shooting", "Academic", "Strength", "Speed")


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def lore() -> Lore:
    return Lore(**_read(DATA / "lore.toml"))


@cache
def names() -> Mapping[str, Names]:
    return {style: Names(**lists) for style, lists in _read(DATA / "names.toml").items()}


@cache
def warband_types() -> tuple[WarbandType, ...]:
    return tuple(WarbandType(**_read(path)) for path in sorted(DATA.glob("warbands/*.toml")))


@cache
def hired_swords() -> tuple[HiredSword, ...]:
    return tuple(HiredSword(**row) for row in _read(DATA / "hired-swords.toml")["hired_swords"])


@cache
def shipped_items() -> tuple[Item, ...]:
    chart = _read(DATA / "items.toml")
    materials = {name: Material(**row) for name, row in chart.pop("materials").items()}
    plain = [
        Item(name=name, category=category, **row)
        for category, rows in chart.items()
        for name, row in rows.items()
    ]
    forged = [
        _forge(weapon, name, material)
        for name, material in materials.items()
        for weapon in plain
        if weapon.forged and not (weapon.only and material.only)
    ]
    return (*plain, *forged)


def _forge(weapon: Item, name: str, material: Material) -> Item:
    return Item(
        name=f"{name} {weapon.name}",
        category=weapon.category,
        price=str(int(weapon.price or 0) * material.times),
        rarity=material.rarity,
        only=weapon.only or material.only,
        btb=material.btb,
        also=tuple(f"{name} {other}" for other in weapon.also),
        like=weapon.name,
    )


@cache
def _items_by_name() -> Mapping[str, Item]:
    return {name.casefold(): row for row in shipped_items() for name in (row.name, *row.also)}


@cache
def _types_by_name() -> Mapping[str, WarbandType]:
    return {row.name.casefold(): row for row in warband_types()}


def warband_type(name: str) -> WarbandType | None:
    return _types_by_name().get(name.casefold())


def warrior_type(warband_type_name: str, name: str) -> WarriorType | None:
    band = warband_type(warband_type_name)
    rows = band.warriors if band else ()
    return next((row for row in rows if row.name.casefold() == name.casefold()), None)


def hired_sword(name: str) -> HiredSword | None:
    return next((row for row in hired_swords() if row.name.casefold() == name.casefold()), None)


def type_of(roster: Roster, member: Member) -> WarriorType | None:
    if member.kind == "hired":
        return hired_sword(member.type)
    return warrior_type(roster.type, member.type)


def tribe(roster: Roster) -> Tribe | None:
    band = warband_type(roster.type)
    return next((row for row in (band.tribes if band else ()) if roster.tagged(row.tag)), None)


def item(name: str, rules: Ruleset | None = None) -> Item | None:
    """As printed or, given the rules, as the house has added or changed it."""
    found = _items_by_name().get(name.casefold())
    if rules is None:
        return found
    for added in rules.added_items:
        if added.name.casefold() == name.casefold():
            found = Item(**added.model_dump())
    if found is None or not (found.name in rules.prices or found.name in rules.rarity):
        return found
    house: dict[str, Any] = {"price": rules.prices.get(found.name, found.price)}
    if found.name in rules.rarity:
        house |= {"rarity": rules.rarity[found.name], "easier": {}, "hunted": False}
    return found.model_copy(update=house)


def items(rules: Ruleset) -> list[Item]:
    """Every item under these house rules, banned or not."""
    known = [row.name for row in shipped_items()] + [row.name for row in rules.added_items]
    return [found for name in dict.fromkeys(known) if (found := item(name, rules))]


def carried(holder: Holder, category: Category, rules: Ruleset) -> int:
    """How many items of a category are in the stash, or on each of a member's models."""
    held = holder.held(Kind.ITEM).items()
    return sum(n for name, n in held if (row := item(name, rules)) and row.category == category)


def maxima(roster: Roster, member: Member) -> Mapping[str, int] | None:
    """A custom type has none, unless it is tagged with a race."""
    known = type_of(roster, member)
    races = [*member.held(Kind.TAG), known.race if known else ""]
    limits = next((lore().maxima[race] for race in races if race in lore().maxima), None)
    if limits is None:
        return None
    return {stat: limits[stat] + member.count(Kind.MARK, marks.MAXIMUM + stat) for stat in STATS}


def _marks_of_chaos(member: Member) -> list[Mark]:
    return [mark for name, mark in lore().marks.items() if member.count(Kind.CONDITION, name)]


def _named_by_marks(member: Member, start: str, lists: Iterable[str]) -> list[str]:
    held = {mark.casefold() for mark in member.held(Kind.MARK)}
    return [name for name in lists if f"{start}{name}".casefold() in held]


def skill_lists(roster: Roster, member: Member) -> dict[str, tuple[str, ...]]:
    """A custom type may use the five standard lists, unless he was given two of his own."""
    known = type_of(roster, member)
    gained = _named_by_marks(member, marks.SKILL_LIST, lore().skills)
    marked = [name for mark in _marks_of_chaos(member) for name in mark.skills]
    own = known.skills if known else () if len(gained) > 1 else STANDARD_SKILL_LISTS
    return {name: lore().skills[name] for name in (*own, *gained, *marked)}


def heroes_skill_lists(roster: Roster) -> list[str]:
    """The lists from which a promoted henchman picks two."""
    band = warband_type(roster.type)
    if band is None:
        return list(STANDARD_SKILL_LISTS)
    return list(dict.fromkeys(name for warrior in band.warriors for name in warrior.skills))


def magic(roster: Roster, member: Member) -> str | None:
    """The name of the list that he learns from."""
    known = type_of(roster, member)
    lists = [
        known.magic if known else "",
        *(mark.magic for mark in _marks_of_chaos(member)),
        *_named_by_marks(member, marks.SPELL_LIST, lore().spells),
    ]
    studies = member.count(Kind.SKILL, "Arcane Lore") and member.count(Kind.ITEM, "Tome of Magic")
    if studies and not (roster.tagged("witch-hunters") or roster.tagged("sisters")):
        lists.append("Lesser Magic")
    return next(filter(None, lists), None)


def spell_list(roster: Roster, member: Member) -> Mapping[str, int] | None:
    """His six spells in the order of the D6, with their difficulties; 0 needs no roll."""
    return lore().spells.get(magic(roster, member) or "")


def difficulty(spell: str) -> int | None:
    lists = (*lore().spells.values(), lore().other_spells)
    return next((spells[spell] for spells in lists if spell in spells), None)


@cache
def known_names(kind: Kind) -> tuple[str, ...]:
    """The items, skills, spells or conditions that we ship."""
    lists: dict[Kind, Iterable[Iterable[str]]] = {
        Kind.ITEM: [(row.name for row in shipped_items())],
        Kind.SKILL: lore().skills.values(),
        Kind.SPELL: [*lore().spells.values(), lore().other_spells],
        Kind.CONDITION: [lore().mutations, lore().marks],
    }
    return tuple(sorted({name for names in lists.get(kind, ()) for name in names}))


def spelt(kind: Kind, name: str) -> str:
    """Our spelling of a typed name, so that its rules apply. A custom one stays as typed."""
    if kind == Kind.ITEM and (found := item(name)):
        return found.name
    return next((known for known in known_names(kind) if known.casefold() == name.casefold()), name)
