"""A campaign's own entries. Every look-up tries them before the shipped ones."""

from collections.abc import Mapping
from functools import cached_property

from warbands.rules.entries.basics import Frozen, by_name
from warbands.rules.entries.hired_swords import HiredSword
from warbands.rules.entries.items import Item
from warbands.rules.entries.lore import Lore, Skill, shipped_lore
from warbands.rules.entries.warbands import WarbandType


class Club(Frozen):
    """Make a new one to change it: `model_copy` would carry the old indexes along."""

    warbands: tuple[WarbandType, ...] = ()
    hired_swords: tuple[HiredSword, ...] = ()
    items: tuple[Item, ...] = ()
    skills: tuple[Skill, ...] = ()

    @cached_property
    def warbands_by_name(self) -> Mapping[str, WarbandType]:
        return by_name(self.warbands)

    @cached_property
    def hired_swords_by_name(self) -> Mapping[str, HiredSword]:
        return by_name(self.hired_swords)

    @cached_property
    def items_by_name(self) -> Mapping[str, Item]:
        return by_name(self.items)

    @cached_property
    def lore(self) -> Lore:
        return shipped_lore().with_skills(self.skills) if self.skills else shipped_lore()


NO_CLUB = Club()
