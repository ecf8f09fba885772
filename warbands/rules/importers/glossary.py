"""The catalogue's names, indexed for matching what players write."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from scenarios.rules.changes import Kind
from warbands.rules import catalogue
from warbands.rules.catalogue import Within
from warbands.rules.entries import WarbandType, WarriorType
from warbands.rules.entries.basics import DATA, Named, read_data
from warbands.rules.importers.words import Match, Names, key, stems
from warbands.rules.ruleset import Ruleset

_FILLERS = frozenset(stems("warrior mercenary the"))


@cache
def habits() -> Mapping[str, Any]:
    """How players write their rosters."""
    return read_data(DATA / "importing.toml")


@lru_cache(maxsize=512)
def _indexed(names: tuple[str, ...], aliases: tuple[tuple[str, str], ...]) -> Names:
    return Names(names, dict(aliases))


def _names(entries: Sequence[Named], guesses: Mapping[str, str] | None = None) -> Names:
    aliases = {**(guesses or {}), **{old: row.name for row in entries for old in row.also}}
    return _indexed(tuple(row.name for row in entries), tuple(aliases.items()))


def warband_types(within: Within = None) -> Names:
    return _names(catalogue.warband_types(within), habits()["warbands"])


def hired_swords(within: Within = None) -> Names:
    return _names(catalogue.hirelings(within), habits()["hired"])


def _warriors(band: str, within: Within, kind: str = "") -> Names:
    known = catalogue.warband_type(band, within)
    warriors = [w for w in (known.warriors if known else ()) if kind in ("", w.kind)]
    short = {w.name.removeprefix("Mercenary "): w.name for w in warriors}
    return _names(warriors, {**habits()["warriors"], **short})


def own_type(band: str, written: str, kind: str, within: Within = None) -> Match | None:
    """The kind tells a hero called “Sister” from a henchman called so."""
    return _own_type(_warriors(band, within), _warriors(band, within, kind), band, written)


@lru_cache(maxsize=8192)
def _own_type(every: Names, of_kind: Names, band: str, written: str) -> Match | None:
    plain = " ".join(word for word in stems(written) if word not in {*stems(band), *_FILLERS})
    found = every.exact(written) or every.exact(plain) or of_kind.meant(written)
    found = found or every.meant(written) or (every.meant(plain) if plain else None)
    ending = None if found else _by_ending(every).spelt(written)
    # “Hound” for a Warhound.
    tails = [name for name in every.names if key(written)[4:] and key(name).endswith(key(written))]
    name = ending.name if ending else tails[0] if len(tails) == 1 else ""
    return found or (Match(name, sure=False) if name else None)


@lru_cache(maxsize=512)
def _by_ending(every: Names) -> Names:
    """“Sister” is the Sigmarite Sister before it is a Sister Superior."""
    endings = [(name.partition(" ")[2], name) for name in every.names]
    times = Counter(ending for ending, _ in endings)
    return Names(every.names, {ending: name for ending, name in endings if times[ending] == 1})


def foreign_type(written: str, within: Within = None) -> WarriorType | None:
    """Another warband's type: a Troll is large whoever fields it."""
    for band in sorted(catalogue.warband_types(within), key=_obscurity):
        if match := _warriors(band.name, within).exact(written):
            return band.warrior(match.name)
    return None


def _obscurity(band: WarbandType) -> tuple[bool, str]:
    return band.name != habits()["commonest"], band.grade or ""


def likeliest_warbands(types: Sequence[tuple[str, str]], within: Within = None) -> list[str]:
    """Those whose lists have most of these types and kinds, if that is at least half of them."""
    swords = hired_swords(within)
    own = Counter(
        (name, kind)
        for name, kind in types
        if not swords.exact(name) or (kind in ("hero", "henchman") and foreign_type(name, within))
    )
    votes = {}
    for band in sorted(catalogue.warband_types(within), key=_obscurity):
        names = {kind: _warriors(band.name, within, kind) for kind in {"", *(k for _, k in own)}}
        votes[band.name] = sum(
            times * (2 if match.sure else 1)
            for (name, kind), times in own.items()
            if (match := _own_type(names[""], names[kind], band.name, name))
        )
    best = max(votes.values())
    return [band for band, count in votes.items() if count == best >= max(own.total(), 1)]


class Glossary:
    """The names of what a warrior can have, under one campaign's house rules."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    @cached_property
    def names(self) -> dict[Kind, Names]:
        lore, items = catalogue.lore(self.rules), catalogue.items(self.rules)
        spells = (*lore.spells.values(), lore.other_spells)
        return {
            Kind.ITEM: _names(items, habits()["items"]),
            Kind.SKILL: Names(skill for skills in lore.skills.values() for skill in skills),
            Kind.SPELL: Names(spell for listed in spells for spell in listed),
            Kind.CONDITION: Names([*lore.mutations, *lore.marks, *habits()["injuries"]]),
        }

    @cached_property
    def _with_commas(self) -> dict[str, str]:
        items = catalogue.items(self.rules)
        return {other: item.name for item in items for other in item.also if "," in other}

    def without_commas(self, text: str) -> str:
        """A name with a comma in it would be read as two."""
        for other, name in self._with_commas.items():
            text = text.replace(other, name)
        return text

    def find(self, written: str, expected: Kind) -> tuple[Kind, Match] | None:
        """People put spells among the skills, and BattleScribe puts everything in one list."""
        for kind in (expected, *self.names):
            if match := self.names[kind].exact(written):
                return kind, match
        match = self.names[expected].misspelt(written)
        return (expected, match) if match else None
