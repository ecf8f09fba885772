"""Skills, spells, Marks and mutations."""

from collections.abc import Mapping

from warbands.rules.entries.basics import Frozen
from warbands.rules.entries.traits import Traits


class Mark(Frozen):
    magic: str = ""
    spells: int = 1
    skills: tuple[str, ...] = ()
    # A leader whom the gods give it learns a spell of its list.
    makes_wizard: bool = False


class Mutation(Frozen):
    price: int
    note: str
    stats: Mapping[str, int] = {}


class Lore(Frozen):
    maxima: Mapping[str, Mapping[str, int]]
    skills: Mapping[str, tuple[str, ...]]
    skill_traits: Mapping[str, Traits]
    spells: Mapping[str, Mapping[str, int]]
    other_spells: Mapping[str, int]
    marks: Mapping[str, Mark]
    mutations: Mapping[str, Mutation]
