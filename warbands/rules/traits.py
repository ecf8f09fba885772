"""Which special rules a warband or a warrior has, from its type, skills and items."""

from collections import Counter
from typing import Any

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue
from warbands.rules.entries import Traits

NONE = Traits()


def special_rules(roster: Roster, member: Member | None = None) -> dict[str, Traits]:
    """A member's, or else the warband's own, each under the name of what gives it."""
    if member is None:
        givers = (catalogue.warband_type(roster.type), catalogue.tribe(roster))
        return {
            giver.name: giver.traits for giver in givers if giver and giver.traits.model_fields_set
        }
    skills = catalogue.lore().skill_traits
    found = {name: skills[name] for name in member.held(Kind.SKILL) if name in skills}
    for giver in (catalogue.type_of(roster, member), *map(catalogue.item, member.held(Kind.ITEM))):
        if giver and giver.traits.model_fields_set:
            found[giver.name] = giver.traits
    return found


def from_gear(member: Member) -> Counter[str]:
    """What his gear adds to each characteristic. It is no advance, so the ledger has none of it."""
    added: Counter[str] = Counter()
    for item in map(catalogue.item, member.held(Kind.ITEM)):
        if item and item.stats and item.stats_for in ("", member.type):
            added.update(item.stats)
    return added


def traits(roster: Roster, member: Member | None = None) -> Traits:
    """The same, added up."""
    total: dict[str, Any] = {}
    for rule in special_rules(roster, member).values():
        for name in rule.model_fields_set:
            value = getattr(rule, name)
            total[name] = total.get(name, 0) + value if type(value) is int else value
    return Traits(**total) if total else NONE
