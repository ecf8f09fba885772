"""The tags, races, peoples and objectives that entries may name. Any other is refused."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, Field, RootModel

from warbands.rules.entries.basics import DATA, Frozen, Maxima, Name, read_entry
from warbands.rules.entries.traits import Traits, no_traits


class Tag(Frozen):
    summary: str = ""
    broad: bool = False
    traits: Traits = Field(default_factory=no_traits)


class Vocabulary(Frozen):
    peoples: tuple[str, ...]
    objectives: tuple[str, ...]
    warband: Mapping[str, Tag]
    warrior: Mapping[str, Tag]


@cache
def vocabulary() -> Vocabulary:
    return read_entry(Vocabulary, DATA / "tags.toml")


@cache
def racial_maxima() -> Mapping[str, Mapping[str, int]]:
    return read_entry(RootModel[Mapping[str, Maxima]], DATA / "maxima.toml").root


def one_of(word: str, known: Collection[str], what: str) -> str:
    if word not in known:
        meant = "".join(f" Did you mean “{near}”?" for near in get_close_matches(word, known, 1))
        raise ValueError(f"“{word}” is no {what} that we know.{meant}")
    return word


@cache
def _any_tag() -> frozenset[str]:
    return frozenset([*vocabulary().warband, *vocabulary().warrior, *racial_maxima()])


def _tag_or_type(word: str) -> str:
    """A type's name has a capital letter, and may be a campaign's own."""
    return one_of(word, _any_tag(), "tag") if word == word.lower() else word


WarbandTag = Annotated[Name, AfterValidator(lambda w: one_of(w, vocabulary().warband, "tag"))]
WarriorTag = Annotated[Name, AfterValidator(lambda w: one_of(w, _any_tag(), "tag"))]
TagOrType = Annotated[Name, AfterValidator(_tag_or_type)]
People = Annotated[str, AfterValidator(lambda w: w and one_of(w, vocabulary().peoples, "people"))]
Objective = Annotated[
    Name, AfterValidator(lambda w: one_of(w, vocabulary().objectives, "objective"))
]


class Restricted(Frozen):
    only: tuple[TagOrType, ...] = ()
    never: tuple[TagOrType, ...] = ()

    def open_to(self, tags: set[str]) -> bool:
        return tags.isdisjoint(self.never) and not (self.only and tags.isdisjoint(self.only))

    @property
    def exclusive(self) -> bool:
        """It belongs to certain warbands, and not to all who are, say, human."""
        known = vocabulary().warband
        return bool(self.only) and not any(tag in known and known[tag].broad for tag in self.only)
