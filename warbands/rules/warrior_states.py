"""What each state of a warrior allows. Rules and the pages that offer them both ask here."""

from collections.abc import Mapping
from enum import StrEnum

from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member
from warbands.rules import marks


class WarriorState(StrEnum):
    READY = "ready"
    RECOVERING = "recovering"  # he has games to miss
    CAPTIVE = "captive"
    # These two belong to a battle, so the roster alone does not show them.
    UNACCOUNTED = "unaccounted"  # he has fought, and nobody has yet said whether he fell
    OUT_OF_ACTION = "out-of-action"  # and has yet to roll for his injury


class WarriorAction(StrEnum):
    FIGHT = "fight"
    SEARCH = "search"  # for rare items, or whatever else takes him to market
    LEAD = "lead"  # succeed a leader who is gone
    EQUIP = "equip"  # gain gear, or a comrade
    PART_WITH_GEAR = "part-with-gear"
    DISMISS = "dismiss"


_S, _A = WarriorState, WarriorAction

# Nothing may save a warrior's gear from a roll or a captor that could still take it.
ALLOWS: Mapping[WarriorState, frozenset[WarriorAction]] = {
    _S.READY: frozenset(_A),
    _S.RECOVERING: frozenset({_A.LEAD, _A.EQUIP, _A.PART_WITH_GEAR, _A.DISMISS}),
    _S.CAPTIVE: frozenset(),
    _S.UNACCOUNTED: frozenset({_A.FIGHT, _A.SEARCH, _A.LEAD, _A.EQUIP}),
    _S.OUT_OF_ACTION: frozenset({_A.FIGHT, _A.LEAD}),
}
_WHY = {
    _S.RECOVERING: "{} is still recovering.",
    _S.CAPTIVE: "{} is a captive, so nothing can change until the captor has decided.",
    _S.UNACCOUNTED: (
        "{} may have fallen in the last battle. Settle it and roll for injuries "
        "before any dismissal, or parting with gear."
    ),
    _S.OUT_OF_ACTION: "{} went out of action. Roll for injuries first.",
}


def state_of(member: Member, in_battle: WarriorState | None = None) -> WarriorState:
    """`in_battle` is his state in a battle whose injuries are still to be rolled."""
    if member.count(Kind.MARK, marks.CAPTIVE):
        return _S.CAPTIVE
    if in_battle is _S.OUT_OF_ACTION:
        return in_battle
    return _S.RECOVERING if member.count(Kind.MARK, GAMES_TO_MISS) else in_battle or _S.READY


def may(member: Member, action: WarriorAction, in_battle: WarriorState | None = None) -> bool:
    return action in ALLOWS[state_of(member, in_battle)]


def refusal(
    member: Member, action: WarriorAction, in_battle: WarriorState | None = None
) -> str | None:
    if may(member, action, in_battle):
        return None
    return _WHY[state_of(member, in_battle)].format(member.name)
