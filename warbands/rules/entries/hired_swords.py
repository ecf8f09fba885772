"""A hired sword."""

from collections.abc import Mapping

from scenarios.rules.roster import WarriorKind
from warbands.rules.entries.tags import Restricted
from warbands.rules.entries.warriors import WarriorType


class HiredSword(WarriorType, Restricted):
    kind: WarriorKind = "hired"
    most: int = 1
    rating: int
    upkeep_beside: Mapping[str, int] = {}
