"""Keeps what was stored under a former name working."""

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Roster
from warbands.rules.catalogue.bands import warband_type
from warbands.rules.catalogue.equipment import item
from warbands.rules.catalogue.learning import entry
from warbands.rules.catalogue.swords import hired_sword
from warbands.rules.catalogue.within import Within, club_of
from warbands.rules.ruleset import Ruleset


def under_todays_names(rules: Ruleset) -> Ruleset:
    """House rules go on binding whatever has been renamed since they were made."""
    if not (rules.prices or rules.rarity or rules.banned_items or rules.banned_types):
        return rules

    def of_item(name: str) -> str:
        return found.name if (found := item(name, rules)) else name

    def of_type(name: str) -> str:
        found = hired_sword(name, rules) or warband_type(name, rules)
        return found.name if found else name

    renamed = {
        "prices": {of_item(name): price for name, price in rules.prices.items()},
        "rarity": {of_item(name): rarity for name, rarity in rules.rarity.items()},
        "banned_items": tuple(dict.fromkeys(map(of_item, rules.banned_items))),
        "banned_types": tuple(dict.fromkeys(map(of_type, rules.banned_types))),
    }
    return rules.model_copy(update=renamed)


def todays_name(kind: Kind, name: str, within: Within) -> str:
    """What the club has renamed goes by its new name. A shipped alias stays as it was written."""
    found = None if entry(kind, name, within=None) else entry(kind, name, within)
    return found.name if found else name


def todays_type(name: str, within: Within) -> str:
    """Of a warband, whose type the club may have renamed."""
    return next((row.name for row in club_of(within).warbands if name in row.also), name)


def owned(roster: Roster, kind: Kind, name: str) -> int:
    """How many the warband has, under any of its names."""
    found = entry(kind, name, roster)
    return sum(
        roster.owned(kind, each) for each in {name, *((found.name, *found.also) if found else ())}
    )
