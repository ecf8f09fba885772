"""Who must be hired when a warband has lost its leader."""

from scenarios.rules.roster import Roster
from warbands.rules import catalogue
from warbands.rules.entries import WarriorType


def has_one(roster: Roster, known: WarriorType) -> bool:
    return any(catalogue.type_of(roster, member) is known for member in roster.members)


def must_hire(roster: Roster) -> WarriorType | None:
    """He is hired before anything else is bought, and then leads."""
    if (band := catalogue.warband_of(roster)) is None:
        return None
    if band.leader.rehired == "must" and not has_one(roster, band.leader):
        return band.leader
    return None if roster.leader else band.warrior(band.hired_to_lead)
