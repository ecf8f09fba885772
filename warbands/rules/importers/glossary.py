"""The catalogue's names, indexed for matching what players write."""

from collections.abc import Sequence
from functools import cache, cached_property

from scenarios.rules.changes import Kind
from warbands.rules import catalogue
from warbands.rules.entries import WarriorType
from warbands.rules.importers.words import Match, Names, stems
from warbands.rules.ruleset import Ruleset

_WARBAND_ALIASES = {
    "Reiklanders": "Reikland Mercenaries",
    "Middenheimers": "Middenheim Mercenaries",
    "Marienburgers": "Marienburg Mercenaries",
    "Possessed": "Cult of the Possessed",
    "The Undead": "Undead",
    "The Restless Dead": "Restless Dead",
    "Skaven of Clan Eshin": "Skaven",
    "Clan Eshin": "Skaven",
    "Dwarfs": "Dwarf Treasure Hunters",
    "Orcs and Goblins": "Orc Mob",
}
_ITEM_ALIASES = {
    "Knife": "Dagger",
    "Free Dagger": "Dagger",
    "Great Weapon": "Double-Handed Weapon",
    "2H Weapon": "Double-Handed Weapon",
    "Double-Handed Sword": "Double-Handed Weapon",
    "Two-Handed Sword": "Double-Handed Weapon",
    "Club/Mace/Hammer": "Club",
    "Helm": "Helmet",
}
# What the rules read by name. Any other injury is kept as written.
_INJURIES = ("Old Battle Wound", "Blinded in One Eye", "Frenzy", "Stupidity")
_FILLERS = frozenset(stems("warrior mercenary the"))


@cache
def warband_types() -> Names:
    return Names((band.name for band in catalogue.warband_types()), _WARBAND_ALIASES)


@cache
def hired_swords() -> Names:
    return Names(sword.name for sword in catalogue.hired_swords())


@cache
def _warriors(band: str, kind: str = "") -> Names:
    known = catalogue.warband_type(band)
    return Names(w.name for w in (known.warriors if known else ()) if kind in ("", w.kind))


def own_type(band: str, written: str, kind: str) -> Match | None:
    """The kind tells a hero called “Sister” from a henchman called so."""
    every = _warriors(band)
    plain = " ".join(word for word in stems(written) if word not in {*stems(band), *_FILLERS})
    return (
        every.exact(written)
        or every.exact(plain)
        or _warriors(band, kind).meant(written)
        or every.meant(written)
    )


def foreign_type(written: str) -> WarriorType | None:
    """Another warband's type: a Troll is large whoever fields it."""
    for band in catalogue.warband_types():
        if match := _warriors(band.name).exact(written):
            return catalogue.warrior_type(band.name, match.name)
    return None


def likeliest_warbands(types: Sequence[tuple[str, str]]) -> list[str]:
    """Those whose lists have most of these types and kinds, if that is at least half of them."""
    own = [pair for pair in types if not hired_swords().exact(pair[0])]
    votes = {
        band: sum(2 if m.sure else 1 for pair in own if (m := own_type(band, *pair)))
        for band in warband_types().names
    }
    best = max(votes.values())
    likeliest = [band for band, count in votes.items() if count == best >= max(len(own), 1)]
    return sorted(likeliest, key=lambda band: not band.startswith("Reikland"))


class Glossary:
    """The names of what a warrior can have, under one campaign's house rules."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    @cached_property
    def names(self) -> dict[Kind, Names]:
        lore, items = catalogue.lore(), catalogue.items(self.rules)
        aliases = {other: item.name for item in items for other in item.also}
        spells = (*lore.spells.values(), lore.other_spells)
        return {
            Kind.ITEM: Names((item.name for item in items), _ITEM_ALIASES | aliases),
            Kind.SKILL: Names(skill for skills in lore.skills.values() for skill in skills),
            Kind.SPELL: Names(spell for listed in spells for spell in listed),
            Kind.CONDITION: Names([*lore.mutations, *lore.marks, *_INJURIES]),
        }

    def find(self, written: str, expected: Kind) -> tuple[Kind, Match] | None:
        """People put spells among the skills, and BattleScribe puts everything in one list."""
        for kind in (expected, *self.names):
            if match := self.names[kind].exact(written):
                return kind, match
        match = self.names[expected].misspelt(written)
        return (expected, match) if match else None
