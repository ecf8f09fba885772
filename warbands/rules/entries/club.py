"""A campaign's own entries. Every look-up tries them before the shipped ones."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeVar, cast

from pydantic import ModelWrapValidatorHandler, model_validator

from warbands.rules.entries.basics import Frozen, Summary, by_name
from warbands.rules.entries.borne import Borne
from warbands.rules.entries.hired_swords import HiredSword
from warbands.rules.entries.items import Item
from warbands.rules.entries.lore import Lore, Skill, shipped_lore
from warbands.rules.entries.special_rules import SpecialRule, shared_rules
from warbands.rules.entries.warbands import WarbandType

Worded = Literal["items", "skills", "spells", "conditions", "rules", "weapon_rules"]
Said = TypeVar("Said", bound=Borne | SpecialRule)


class Club(Frozen):
    """Make a new one to change it: `model_copy` would carry the old indexes along."""

    warbands: tuple[WarbandType, ...] = ()
    hired_swords: tuple[HiredSword, ...] = ()
    items: tuple[Item, ...] = ()
    skills: tuple[Skill, ...] = ()
    # The campaign's own words for what we ship, by name. See `rule_key`.
    summaries: Mapping[Worded, Mapping[str, Summary]] = {}

    @model_validator(mode="wrap")
    @classmethod
    def _from_stored(cls, given: Any, read: ModelWrapValidatorHandler[Club]) -> Club:
        return _stored(given) if isinstance(given, str) else read(given)

    @cached_property
    def stored(self) -> str:
        """One string, so that a request finds the club that it stands for without parsing it."""
        return self.model_dump_json(exclude_defaults=True)

    def in_own_words(self, kind: Worded, entry: Said, key: str = "") -> Said:
        words = self.summaries.get(kind, {}).get(key or entry.name)
        return entry if words is None else cast(Said, entry.model_copy(update={"summary": words}))

    def reworded(self, rule: SpecialRule, owner: str = "") -> SpecialRule:
        return self.in_own_words("rules", rule, rule_key(rule, owner)) if self.summaries else rule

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
        lore, words = shipped_lore(), self.in_own_words
        if self.summaries:
            lore = Lore(
                **{name: getattr(lore, name) for name in Lore.model_fields}
                | {
                    "every_skill": [words("skills", row) for row in lore.every_skill],
                    "every_spell": [words("spells", row) for row in lore.every_spell],
                    "conditions": [words("conditions", row) for row in lore.conditions],
                    "marks": {n: words("conditions", row) for n, row in lore.marks.items()},
                    "mutations": {n: words("conditions", row) for n, row in lore.mutations.items()},
                }
            )
        return lore.with_skills(self.skills) if self.skills else lore


def rule_key(rule: SpecialRule, owner: str) -> str:
    """Warbands and hired swords have rules of one name that differ: “Skaven: Swarm”."""
    return rule.name if shared_rules().get(rule.name) == rule else f"{owner}: {rule.name}"


@lru_cache(maxsize=16)
def _stored(text: str) -> Club:
    return Club.model_validate(dict(json.loads(text)))


NO_CLUB = Club()
