"""Who may carry what."""

from functools import cache, lru_cache

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters
from warbands.rules.entries import Item
from warbands.rules.founding import DAGGER
from warbands.rules.limits import tags_of
from warbands.rules.ruleset import Ruleset
from warbands.rules.traits import traits

ARMS = ("melee", "missile", "armour")


def equipment_list(roster: Roster, member: Member) -> tuple[str, ...] | None:
    """None for a custom type. Whoever leads has the leader's list as well as his own."""
    tribe = catalogue.tribe(roster)
    extras = tuple(tribe.items) if tribe else ()
    return _equipment(roster.type, member.type, extras, member.tagged("leader"))


@lru_cache(maxsize=1024)
def _equipment(
    warband_type: str, type_name: str, extras: tuple[str, ...], leads: bool
) -> tuple[str, ...] | None:
    band = catalogue.warband_type(warband_type)
    known = catalogue.warrior_type(warband_type, type_name)
    if band is None or known is None:
        return None
    listed = band.equipment(known)
    if listed:
        listed += extras
    if leads:
        listed += band.equipment(band.leader)
    return tuple(dict.fromkeys(listed))


@cache
def _listed_for_type(type_name: str) -> frozenset[str]:
    band = catalogue.warband_type(type_name)
    assert band is not None
    listed = [name for warrior in band.warriors for name in band.equipment(warrior)]
    return frozenset(filter(None, [*listed, band.needs_item]))


def listed_anywhere(roster: Roster) -> frozenset[str]:
    band, tribe = catalogue.warband_type(roster.type), catalogue.tribe(roster)
    return _listed_for_type(band.name).union(tribe.items if tribe else ()) if band else frozenset()


def unusable(roster: Roster, member: Member, item: Item, rules: Ruleset) -> str | None:
    """Why he may not carry it."""
    if item.category == "vehicle":
        return f"The {item.name} belongs to the whole warband, so it stays in the stash."
    if item.skill and not member.count(Kind.SKILL, item.skill):
        return f"{member.name} needs the skill {item.skill} to use the {item.name}."
    listed = equipment_list(roster, member)
    if listed is None or item.name in listed:
        return None
    if not item.open_to(tags_of(roster, member)):
        return f"{item.name} is not open to {member.name}."
    if item.category in ARMS:
        added = any(house.name == item.name for house in rules.added_items)
        trained = getattr(traits(roster, member), f"any_{item.category}", False)
        if item.like in listed or trained or (added and listed):
            return None
        return f"{item.name} is not on the equipment list of {member.name}."
    allowed = item.henchmen or roster.count(Kind.MARK, counters.HENCHMEN_MAY_USE + item.name)
    return None if member.kind == "hero" or allowed else f"Only heroes may carry {item.name}."


def free_copies(roster: Roster, member: Member | None, name: str) -> int:
    """His first dagger came free, and can't be sold or passed on."""
    if member is None or name != DAGGER or not member.count(Kind.ITEM, DAGGER):
        return 0
    return int(DAGGER in (equipment_list(roster, member) or ()))


def spare(roster: Roster, member: Member | None, name: str) -> int:
    """How many he can part with: for a group, from each model."""
    return (member or roster).count(Kind.ITEM, name) - free_copies(roster, member, name)
