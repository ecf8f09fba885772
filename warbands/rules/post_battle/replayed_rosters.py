"""How two stages see a past roster when a correction replays them, given what has come since."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import counters, marks
from warbands.rules.experience import advances_owed, thresholds


@dataclass(frozen=True, slots=True)
class Since:
    # As the stage found the warband, before this correction; and today. Both list the fallen.
    was: Roster
    today: Roster
    # What the stage has posted.
    posted: Sequence[Change]


def for_advances(roster: Roster, since: Since) -> Roster:
    """One advance a threshold: none that he has taken since, and none lost that he still earns."""
    return replace(roster, members=tuple(_owing(m, _due(m, since)) for m in roster.members))


def _due(member: Member, since: Since) -> int:
    was, today = since.was.member(member.number), since.today.member(member.number)
    if was is None or today is None or was.kind != member.kind:
        return advances_owed(member)
    own = [change for change in since.posted if change.warrior == member.number]
    taken = sum(max(c.amount, 0) for c in own if (c.kind, c.name) == (Kind.MARK, marks.ADVANCES))
    more = advances_owed(member) - (advances_owed(was) if was.models > 0 else 0)
    if today.kind != member.kind:
        # He has been promoted, and counts his advances afresh.
        promoted_here = any(change.kind == Kind.SET for change in own)
        return max(taken + more, 0) if promoted_here else taken
    earned = bisect_right(thresholds(today), today.xp + member.xp - was.xp)
    spare = earned - today.count(Kind.MARK, marks.ADVANCES)
    return max(taken + sorted((0, more, spare))[1], 0)


def _owing(member: Member, due: int) -> Member:
    """His experience is bent, not his count of advances, because his dice are keyed by that."""
    owed, ahead = advances_owed(member), thresholds(member)
    ahead = ahead[member.count(Kind.MARK, marks.ADVANCES) :]
    if due == owed or due > len(ahead):
        return member
    return replace(member, xp=ahead[due] - 1 if due < owed else ahead[due - 1])


def for_upkeep(roster: Roster, since: Since) -> Roster:
    """Nobody leaves unpaid long after the visit. What can't be paid becomes a debt."""
    paid = -sum(change.amount for change in since.posted if change.kind == Kind.GOLD)
    more = max(_upkeep(roster) - _upkeep(since.was), 0)
    return replace(roster, gold=max(roster.gold, paid + more))


def _upkeep(roster: Roster) -> int:
    return sum(m.count(Kind.MARK, counters.UPKEEP_DUE) * m.models for m in roster.members)
