"""What a few words of a roster can mean: a warrior, something that he has, or a label."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scenarios.rules.changes import Kind
from warbands.rules import catalogue
from warbands.rules.entries import WarriorType
from warbands.rules.importers import glossary
from warbands.rules.importers.draft import KINDS, LISTS
from warbands.rules.importers.glossary import Glossary, habits
from warbands.rules.importers.words import Names, key, stems
from warbands.rules.ruleset import Ruleset

# "type", "band", "kind", "rule", "label" or one of LISTS, each with what is meant.
Senses = Mapping[str, str]
# Too many and too ordinary to be guessed at.
_PLAIN = {"label", "rule"}


class _Index:
    def __init__(self, spellings: Sequence[tuple[str, str, str]]) -> None:
        self.senses: dict[str, dict[str, str]] = {}
        self.marks: dict[str, set[str]] = {}
        # The last words of the types' names: “Matriarch”.
        self.endings: set[tuple[str, ...]] = set()
        for sense, written, meant in spellings:
            self.senses.setdefault(key(written), {}).setdefault(sense, meant)
            self.marks.setdefault(key(written), set()).update(re.findall(r"[^\w\s]", written))
            if sense == "type":
                self.endings.update(stems(written)[n:] for n in range(1, len(stems(written))))
        for written, kind in KINDS.items():
            if "rule" not in self.senses.setdefault(written, {}):
                self.senses[written]["kind"] = kind
        self.senses.pop("", None)
        self.starts = {known[:end] for known in self.senses for end in range(1, len(known) + 1)}
        self._names = [name for name, senses in self.senses.items() if senses.keys() - _PLAIN]

    def misspelt(self, written: str) -> Senses:
        near = process.extract(key(written), self._names, scorer=OSA.distance, score_cutoff=2)
        match = Names(name for name, _, _ in near).misspelt(written)
        return self.senses[match.name] if match else {}


_indexed = lru_cache(maxsize=8)(_Index)


class Lexicon:
    """Knowing the `band` settles short and misspelt names, such as “Priest”."""

    def __init__(self, rules: Ruleset, band: str = "") -> None:
        self.rules, self.band = rules, band
        self._index = _indexed(tuple(self._spellings()))
        self._hired = glossary.hired_swords(rules)
        self.guess = cache(self._guess)
        self.warrior = cache(self._warrior)

    def _spellings(self) -> Iterator[tuple[str, str, str]]:
        bands = catalogue.warband_types(self.rules)
        warriors = [warrior for band in bands for warrior in band.warriors]
        for warrior in (*warriors, *catalogue.hirelings(self.rules)):
            yield from _all("type", warrior.name, warrior.also)
            yield from (("rule", rule.name, rule.name) for rule in warrior.rules)
        for band in bands:
            yield from _all("band", band.name, band.also)
        for item in catalogue.items(self.rules):
            yield from _all("equipment", item.name, item.also)
        names = Glossary(self.rules).names
        for field, kind in LISTS.items():
            if kind != Kind.ITEM:
                yield from ((field, name, name) for name in names[kind].names)
        for sense, table in (("band", "warbands"), ("type", "hired"), ("equipment", "items")):
            yield from ((sense, written, meant) for written, meant in habits()[table].items())
        yield from (("rule", flag, flag) for flag in habits()["flags"])
        for label, ways in habits()["labels"].items():
            yield from (("label", way, label) for way in ways.split(", "))

    def begins(self, joined: str) -> bool:
        """Whether more words could make these stems a name."""
        return joined in self._index.starts

    def senses(self, joined: str, across: Iterable[str] = ()) -> Senses:
        """A name runs `across` only its own punctuation: “Crossbow, pistol” is two things."""
        marks = self._index.marks.get(joined, set())
        return self._index.senses.get(joined, {}) if marks.issuperset(across) else {}

    def _guess(self, written: str) -> Senses:
        """For words that are no name as they stand."""
        words = stems(written)
        own = self.band and glossary.own_type(self.band, written, "", self.rules)
        # “Priest” is short for the Warrior Priest, and “Black” is not for the Black Skaven.
        if own and words and (own.sure or words[-1] not in stems(own.name)[:-1]):
            return {"type": own.name}
        if not self.band and words in self._index.endings:
            return {"type": written}
        senses = self._index.misspelt(written)
        # Many a name is one slip from some other warband's warrior.
        foreign = self.band and "type" in senses and not self._hired.spelt(written)
        return {sense: meant for sense, meant in senses.items() if sense != "type" or not foreign}

    def owns(self, written: str, surely: bool = False) -> bool:
        own = glossary.own_type(self.band, written, "", self.rules)
        return bool(own and (own.sure or not surely))

    def _warrior(self, written: str) -> WarriorType | None:
        if own := glossary.own_type(self.band, written, "", self.rules):
            return catalogue.warrior_type(self.band, own.name, self.rules)
        if hired := self._hired.spelt(written):
            return catalogue.hired_sword(hired.name, self.rules)
        return glossary.foreign_type(written, self.rules)


def _all(sense: str, name: str, others: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    return ((sense, written, name) for written in (name, *others))
