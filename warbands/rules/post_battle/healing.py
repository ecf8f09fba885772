"""Lasting injuries and curses, and how they are lifted."""

import re
from collections.abc import Mapping
from functools import cache, partial

from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import STATS, Member, Roster
from warbands.rules.post_battle.charts import injury_chart
from warbands.rules.post_battle.contexts import argument

_WITHOUT_A_PENALTY = ("Old Battle Wound", "Severe Arm Wound", "Smashed Leg", "Stupidity", "Frenzy")
_CURSED_STAT = re.compile(rf"Cursed: -1 ({'|'.join(STATS)})")


@cache
def _penalties() -> Mapping[str, str]:
    """Each injury that lowers a characteristic, and which."""
    return {
        row.name: argument(effect)
        for row in injury_chart().tables["hero"].rows
        for effect in row.effects
        if effect.name.startswith("lasting:")
    }


def lasting_injuries(member: Member) -> list[str]:
    known = {*_penalties(), *_WITHOUT_A_PENALTY}
    return [name for name in member.held(Kind.CONDITION) if name in known]


def curses(member: Member) -> list[str]:
    return [name for name in member.held(Kind.CONDITION) if name.startswith("Curse")]


def heal(roster: Roster, member: Member, name: str, rule: str, text: str) -> list[Change]:
    """Lifts one injury or curse, and gives back the point that it took."""
    change = partial(Change, warband=roster.number, warrior=member.number, rule=rule, text=text)
    changes = [change(kind=Kind.CONDITION, name=name, amount=-1)]
    cursed = _CURSED_STAT.fullmatch(name)
    stat = cursed[1] if cursed else _penalties().get(name)
    # One who never had the characteristic lost nothing of it.
    if stat and (member.profile.get(stat) or member.stat(stat)):
        changes.append(change(kind=Kind.STAT, name=stat, amount=1))
    return changes
