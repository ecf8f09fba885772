"""The experience track of a printed roster."""

from collections.abc import Sequence
from typing import NamedTuple

from scenarios.rules.roster import Member
from warbands.rules.experience import thresholds
from warbands.rules.post_battle.charts import advance_chart


class Box(NamedTuple):
    xp: int
    earned: bool
    advance: bool


def experience_boxes(member: Member) -> Sequence[Box]:
    """A box for each point, as far as his last advance."""
    if member.tagged("no-xp"):
        return []
    chart, due = advance_chart(), thresholds(member)
    last = max([*due, *(chart.hero if member.kind == "hero" else chart.henchman)])
    return [Box(xp, xp <= member.xp, xp in due) for xp in range(1, last + 1)]
