"""Who may carry what."""

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters
from warbands.rules.entries import Item
from warbands.rules.founding import free_item
from warbands.rules.limits import tags_of
from warbands.rules.ruleset import Ruleset
from warbands.rules.traits import with_his_warband

ARMS = ("melee", "missile", "armour")


def equipment_list(roster: Roster, member: Member) -> tuple[str, ...] | None:
    """None for a custom type. Whoever leads has the leader's list as well as his own."""
    band, known = catalogue.warband_of(roster), catalogue.type_of(roster, member)
    if band is None or known is None or member.kind == "hired":
        return None
    listed = band.equipment(known)
    listed += (name for row in catalogue.counted_as(roster, member) for name in band.equipment(row))
    for skill in catalogue.skills_of(roster, member):
        listed += (name for title in skill.equipment for name in band.lists.get(title, ()))
    if listed and (tribe := catalogue.tribe(roster)):
        listed += tribe.items
    if member.tagged("leader") and known is not band.leader and not band.picks_its_leader:
        listed += band.equipment(band.leader)
    if barred := with_his_warband(roster, member).never_uses:
        items = filter(None, (catalogue.item(name, roster) for name in listed))
        listed = [item.name for item in items if item.labels.isdisjoint(barred)]
    return tuple(dict.fromkeys(listed))


def listed_anywhere(roster: Roster) -> frozenset[str]:
    band, tribe = catalogue.warband_of(roster), catalogue.tribe(roster)
    listed = band.all_equipment if band else frozenset()
    return listed.union(tribe.items) if tribe else listed


def unusable(roster: Roster, member: Member, item: Item, rules: Ruleset) -> str | None:
    """Why he may not carry it."""
    return unusable_by_list(roster, member, item, equipment_list(roster, member))


def unusable_by_list(
    roster: Roster, member: Member, item: Item, listed: tuple[str, ...] | None
) -> str | None:
    """For many items, so that his `equipment_list` is worked out once."""
    if item.category == "vehicle":
        return f"The {item.name} belongs to the whole warband, so it stays in the stash."
    if item.skill and not member.count(Kind.SKILL, item.skill):
        return f"{member.name} needs the skill {item.skill} to use the {item.name}."
    if listed is None or item.name in listed:
        return None
    his = with_his_warband(roster, member)
    if not item.labels.isdisjoint(his.never_uses):
        return f"{member.name} never uses {item.name}."
    if item.listed or not item.open_to(tags_of(roster, member)):
        return f"{item.name} is not open to {member.name}."
    if item.category in ARMS:
        trained = getattr(his, f"any_{item.category}", False)
        if item.like in listed or trained or (item.on_every_list and listed):
            return None
        return f"{item.name} is not on the equipment list of {member.name}."
    allowed = item.henchmen or roster.count(Kind.MARK, counters.HENCHMEN_MAY_USE + item.name)
    return None if member.kind == "hero" or allowed else f"Only heroes may carry {item.name}."


def free_copies(roster: Roster, member: Member | None, name: str) -> int:
    """His first dagger came free, and can't be sold or passed on."""
    item = catalogue.item(name, roster)
    if not (member and member.count(Kind.ITEM, name) and item and item.traits.first_free):
        return 0
    return int(item.name == free_item(equipment_list(roster, member) or (), roster))


def spare(roster: Roster, member: Member | None, name: str) -> int:
    """How many he can part with: for a group, from each model."""
    return (member or roster).count(Kind.ITEM, name) - free_copies(roster, member, name)


def paid_for(roster: Roster, member: Member | None, name: str) -> int:
    """How many of those he has beyond what the cost of his type includes."""
    known = catalogue.type_of(roster, member) if member else None
    included = max(known.gear.get(name, 0) if known else 0, free_copies(roster, member, name))
    return max((member or roster).count(Kind.ITEM, name) - included, 0)
