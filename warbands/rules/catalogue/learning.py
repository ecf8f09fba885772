"""Looks up skills, spells, Marks and mutations, and which of them a warrior may learn."""

from collections.abc import Iterable, Mapping
from functools import cache

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import marks
from warbands.rules.catalogue.bands import type_of, types_of, upgrades_of, warband_of
from warbands.rules.catalogue.equipment import item, shipped_items
from warbands.rules.catalogue.tagging import tags_of
from warbands.rules.catalogue.within import Within, club_of
from warbands.rules.entries import Lore, Mark
from warbands.rules.entries.basics import DATA, read_data
from warbands.rules.entries.tags import racial_maxima

STANDARD_SKILL_LISTS = ("Combat", "Shooting", "Academic", "Strength", "Speed")


@cache
def _shipped() -> Lore:
    return Lore(maxima=racial_maxima(), **read_data(DATA / "lore.toml"))


def lore(within: Within = None) -> Lore:
    return _shipped()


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
    skills = lore(roster).skill_traits
    if not any(name in skills and skills[name].studies for name in member.held(Kind.SKILL)):
        return []
    books = filter(None, (item(name, roster) for name in member.held(Kind.ITEM)))
    return [book.traits.teaches for book in books if book.open_to(tags_of(roster, member))]


def spell_list(roster: Roster, member: Member) -> Mapping[str, int] | None:
    """His six spells in the order of the D6, with their difficulties; 0 needs no roll."""
    return lore(roster).spells.get(magic(roster, member) or "")


def difficulty(spell: str, within: Within = None) -> int | None:
    lists = (*lore(within).spells.values(), lore(within).other_spells)
    return next((spells[spell] for spells in lists if spell in spells), None)


def known_names(kind: Kind, within: Within = None) -> tuple[str, ...]:
    """The catalogue's items, skills, spells or conditions."""
    known = lore(within)
    lists: dict[Kind, Iterable[Iterable[str]]] = {
        Kind.ITEM: [(row.name for row in (*shipped_items(), *club_of(within).items))],
        Kind.SKILL: known.skills.values(),
        Kind.SPELL: [*known.spells.values(), known.other_spells],
        Kind.CONDITION: [known.mutations, known.marks],
    }
    return tuple(sorted({name for names in lists.get(kind, ()) for name in names}))


def spelt(kind: Kind, name: str, within: Within = None) -> str:
    """Our spelling of a typed name, so that its rules apply. A custom one stays as typed."""
    if kind == Kind.ITEM and (found := item(name, within)):
        return found.name
    names = known_names(kind, within)
    return next((known for known in names if known.casefold() == name.casefold()), name)
