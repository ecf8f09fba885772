"""Beasts and constructs stay in camp when nobody who can handle them takes the field."""

from collections.abc import Collection

from scenarios.rules.describe import listed
from scenarios.rules.roster import Roster
from warbands.rules import catalogue
from warbands.rules.warrior_states import WarriorAction, may


def left_in_camp(roster: Roster, absent: Collection[int] = ()) -> dict[int, str]:
    """By number, each with a sentence that says why."""
    fit = [m for m in roster.members if m.number not in absent and may(m, WarriorAction.FIGHT)]
    present = {catalogue.type_name(roster, member) for member in fit}
    return {
        member.number: f"{member.name} stays in camp, with no {listed(known.fights_with, 'or')}."
        for member in fit
        if (known := catalogue.type_of(roster, member))
        and known.fights_with
        and present.isdisjoint(known.fights_with)
    }
