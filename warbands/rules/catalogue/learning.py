"""Looks up skills, spells, Marks and mutations, and which of them a warrior may learn."""

import re
from collections.abc import Callable, Iterable, Mapping

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import marks
from warbands.rules.catalogue.bands import (
    counted_as,
    skills_of,
    type_of,
    types_of,
    upgrades_of,
    warband_of,
)
from warbands.rules.catalogue.equipment import item, shipped_items
from warbands.rules.catalogue.tagging import tags_of
from warbands.rules.catalogue.within import Within, club_of
from warbands.rules.entries import Borne, Condition, Lore, Mark, Skill, Spell

STANDARD_SKILL_LISTS = ("Combat", "Shooting", "Academic", "Strength", "Speed")


def lore(within: Within = None) -> Lore:
    return club_of(within).lore


def skill(name: str, within: Within = None) -> Skill | None:
    return lore(within).skills_by_name.get(name.casefold())


def spell(name: str, within: Within = None) -> Spell | None:
    return lore(within).spells_by_name.get(name.casefold())


def condition(name: str, within: Within = None) -> Condition | None:
    """A Mark, mutation, injury or curse."""
    known, first = lore(within).conditions_by_name, re.split(r"\W", name)[0].casefold()
    begun = known.get(first)
    return known.get(name.casefold()) or (begun if begun and begun.begins else None)


_LOOK_UPS: Mapping[Kind, Callable[[str, Within], Borne | None]] = {
    Kind.ITEM: item,
    Kind.SKILL: skill,
    Kind.SPELL: spell,
    Kind.CONDITION: condition,
}


def entry(kind: Kind, name: str, within: Within = None) -> Borne | None:
    return _LOOK_UPS[kind](name, within) if kind in _LOOK_UPS else None


def borne(roster: Roster, member: Member) -> list[Borne]:
    """The catalogue's entries for his items, skills, spells and conditions."""
    found = (entry(kind, name, roster) for kind in _LOOK_UPS for name in member.held(kind))
    return [each for each in found if each]


def may_learn(roster: Roster, member: Member, wanted: Skill) -> bool:
    has, tags = {each.name for each in skills_of(roster, member)}, tags_of(roster, member)
    if magic(roster, member) and "priest" not in tags:
        tags.add("wizard")
    return (
        (wanted.traits.repeatable or wanted.name not in has)
        and wanted.open_to(tags)
        and has.issuperset(wanted.needs)
        and member.xp >= wanted.xp
        and (wanted.most is None or roster.owned(Kind.SKILL, wanted.name) < wanted.most)
    )


def _marks_of_chaos(roster: Roster, member: Member) -> list[Mark]:
    return [mark for name, mark in lore(roster).marks.items() if member.count(Kind.CONDITION, name)]


def _named_by_marks(member: Member, start: str, lists: Iterable[str]) -> list[str]:
    held = {mark.casefold() for mark in member.held(Kind.MARK)}
    return [name for name in lists if f"{start}{name}".casefold() in held]


def skill_lists(roster: Roster, member: Member) -> dict[str, tuple[str, ...]]:
    """A custom type may use the five standard lists, unless he was given two of his own."""
    known, lists = type_of(roster, member), lore(roster).skills
    gained = _named_by_marks(member, marks.SKILL_LIST, lists)
    given = [name for mark in _marks_of_chaos(roster, member) for name in mark.skills]
    given += [name for upgrade in upgrades_of(roster, member) for name in upgrade.skills]
    given += [name for each in borne(roster, member) for name in each.opens]
    given += [name for other in counted_as(roster, member) for name in other.skills]
    # A promoted henchman has only the two that he picked.
    picked = len(gained) > 1 and (known is None or known.kind == "henchman")
    own = () if picked else known.skills if known else STANDARD_SKILL_LISTS
    return {name: lists[name] for name in (*own, *gained, *given, *_inherited(roster, member))}


def _inherited(roster: Roster, member: Member) -> list[str]:
    band = warband_of(roster)
    if band is None or not any(known is band.leader for known in types_of(roster, member)):
        return []
    return [name for name in band.leader.skills if name in band.reserved_skills]


def heroes_skill_lists(roster: Roster) -> list[str]:
    """The lists from which a promoted henchman picks two."""
    band = warband_of(roster)
    if band is None:
        return list(STANDARD_SKILL_LISTS)
    return list(dict.fromkeys(name for warrior in band.warriors for name in warrior.skills))


def magic(roster: Roster, member: Member) -> str | None:
    """The name of the list that he learns from."""
    known = type_of(roster, member)
    lists = [
        known.magic if known else "",
        *(upgrade.magic for upgrade in upgrades_of(roster, member)),
        *(mark.magic for mark in _marks_of_chaos(roster, member)),
        *_named_by_marks(member, marks.SPELL_LIST, lore(roster).spells),
        *_studied(roster, member),
    ]
    return next(filter(None, lists), None)


def _studied(roster: Roster, member: Member) -> list[str]:
    if not any(each.traits.studies for each in skills_of(roster, member)):
        return []
    books = filter(None, (item(name, roster) for name in member.held(Kind.ITEM)))
    return [book.traits.teaches for book in books if book.open_to(tags_of(roster, member))]


def spell_list(roster: Roster, member: Member) -> Mapping[str, int] | None:
    """His six spells in the order of the D6, with their difficulties; 0 needs no roll."""
    return lore(roster).spells.get(magic(roster, member) or "")


def difficulty(spell: str, within: Within = None) -> int | None:
    found = lore(within).spells_by_name.get(spell.casefold())
    return found.difficulty if found else None


def known_names(kind: Kind, within: Within = None) -> tuple[str, ...]:
    """The catalogue's items, skills, spells or conditions."""
    known = lore(within)
    lists: dict[Kind, Iterable[Iterable[str]]] = {
        Kind.ITEM: [(row.name for row in (*shipped_items(), *club_of(within).items))],
        Kind.SKILL: [(row.name for row in known.every_skill)],
        Kind.SPELL: [*known.spells.values(), known.other_spells],
        Kind.CONDITION: [(row.name for row in known.every_condition if not row.begins)],
    }
    return tuple(sorted({name for names in lists.get(kind, ()) for name in names}))


def spelt(kind: Kind, name: str, within: Within = None) -> str:
    """Our spelling of a typed name, so that its rules apply. A custom one stays as typed."""
    found = entry(kind, name, within)
    return name if found is None or (isinstance(found, Condition) and found.begins) else found.name
