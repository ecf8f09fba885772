"""A warband's rating and rout threshold. Both are always computed, never stored."""

from collections.abc import Collection
from math import ceil

from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, limits
from warbands.rules.camp import left_in_camp
from warbands.rules.ruleset import Ruleset

ORDINARY = 5
LARGE = 20
MOUNT = 20


def rating(roster: Roster, rules: Ruleset) -> int:
    if roster.paper:
        return roster.typed_rating
    return sum(member_rating(member, rules) for member in roster.members)


def member_rating(member: Member, rules: Ruleset) -> int:
    base = member.base_rating
    if base is None:
        base = LARGE if member.tagged("large") else ORDINARY
    if rules.setting == "btb":
        base += MOUNT * catalogue.carried(member, "mount", rules)
    return (base + member.xp) * member.models


def rout_threshold(roster: Roster, absent: Collection[int] = ()) -> float:
    """How many models out of action force rout tests: a quarter of those who fight."""
    absent = {*absent, *left_in_camp(roster, absent)}
    fighting = [
        member
        for member in roster.members
        if member.number not in absent and member.count(Kind.MARK, GAMES_TO_MISS) <= 0
    ]
    whole = sum(limits.heads(member) for member in fighting if not member.tagged("half-for-rout"))
    halves = sum(limits.heads(member) for member in fighting if member.tagged("half-for-rout"))
    quarter = (whole + halves / 2) / 4
    return ceil(quarter * 2) / 2 if halves else ceil(quarter)
