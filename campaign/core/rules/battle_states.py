"""What each state of a battle allows. Actions and the pages that offer them both ask here."""

from collections.abc import Mapping
from enum import StrEnum


class BattleAction(StrEnum):
    PLAY = "play"  # read the briefing, and record moves in the companion
    REARRANGE = "rearrange"  # draw it again, or change its roles or seats
    REPORT = "report"
    # By the players whom `Report.confirmers` names.
    CONFIRM = "confirm"
    DISPUTE = "dispute"
    ACCEPT = "accept"  # the organiser lets a player's report stand
    CALL_OFF = "call-off"  # void it in one tap, as it has given nothing
    VOID = "void"
    REPLAY = "replay"
    CORRECT = "correct"
    POST_BATTLE = "post-battle"
    STORY = "story"


_A = BattleAction
_UNDECIDED = {_A.REPORT, _A.CALL_OFF, _A.VOID, _A.REPLAY, _A.STORY}
_WITH_A_REPORT = frozenset({*_UNDECIDED, _A.CONFIRM, _A.DISPUTE, _A.ACCEPT})

ALLOWS: Mapping[str, frozenset[BattleAction]] = {
    "pending": frozenset({*_UNDECIDED, _A.PLAY, _A.REARRANGE}),
    "reported": _WITH_A_REPORT,
    "disputed": _WITH_A_REPORT,
    "confirmed": frozenset({_A.VOID, _A.REPLAY, _A.CORRECT, _A.POST_BATTLE, _A.STORY}),
    "void": frozenset(),
}


def refusal(state: str, action: BattleAction, outcome: str = "") -> str | None:
    """Why a battle in this state does not allow the action; None if it does."""
    if action in ALLOWS[state]:
        return None
    if state == "void":
        return "This battle has been called off."
    match action:
        case _A.PLAY:
            return "This battle has been reported, so its companion is closed."
        case _A.REARRANGE:
            return "This battle already has a report. Void it first if it should not stand."
        case _A.CALL_OFF:
            return "This battle now has a result. Void it from its own page."
        case _A.CORRECT:
            return "This battle has no confirmed result to correct."
        case _A.POST_BATTLE:
            return "That can be recorded once the battle's result is confirmed."
    if state == "pending":
        return "Nobody has reported this battle yet."
    return f"This battle is already settled. {outcome} The organiser can correct it."
