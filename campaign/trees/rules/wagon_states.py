"""What each state of the secret wagon allows. Actions and pages both ask here."""

from collections.abc import Mapping
from enum import StrEnum


class WagonState(StrEnum):
    UNCOUNTED = "uncounted"  # the number of wagons hangs on a list that is not in
    UNSEALED = "unsealed"
    ON_PAPER = "on-paper"
    SEALED_EARLY = "sealed-early"  # while the list that counts the wagons is still hidden
    RECOUNTING = "recounting"  # sealed, and that list has been reopened
    SEALED = "sealed"
    CLAIMED = "claimed"
    FOUND = "found"
    CLOSED = "closed"  # the battle is reported, or void


class WagonAction(StrEnum):
    SEAL = "seal"
    NOTE = "note"  # say that it is noted on paper
    TAKE_BACK = "take-back"  # that note
    CLAIM = "claim"  # the only one that is the enemy's
    DENY = "deny"
    OPEN = "open"


_S, _A = WagonState, WagonAction

ALLOWS: Mapping[WagonState, frozenset[WagonAction]] = {
    _S.UNCOUNTED: frozenset({_A.NOTE}),
    _S.UNSEALED: frozenset({_A.NOTE, _A.SEAL}),
    _S.ON_PAPER: frozenset({_A.TAKE_BACK, _A.SEAL}),
    # Which claims were refused would tell the enemy how many wagons there are.
    _S.SEALED_EARLY: frozenset({_A.OPEN}),
    _S.RECOUNTING: frozenset(),
    _S.SEALED: frozenset({_A.CLAIM, _A.OPEN}),
    _S.CLAIMED: frozenset({_A.CLAIM, _A.DENY, _A.OPEN}),
    _S.FOUND: frozenset(),
    _S.CLOSED: frozenset(),
}

UNCOUNTED = "Hand in your list, or give its number of units, to count your wagons."


def refusal(state: WagonState, action: WagonAction) -> str | None:
    """Why a wagon in this state does not allow the action; None if it does."""
    if action in ALLOWS[state]:
        return None
    match state, action:
        case _S.CLOSED, _:
            return "This battle is over, so its wagons can no longer change."
        case _, _A.DENY:
            return "No wagon is claimed just now."
        case _, _A.TAKE_BACK:
            return "The wagon is not noted on paper, so there is nothing to take back."
        case _S.UNCOUNTED, _A.SEAL:
            return UNCOUNTED
        case _S.ON_PAPER, _A.NOTE:
            return "The wagon is already noted on paper."
        case _, _A.SEAL | _A.NOTE:
            return "The wagon is already sealed, and can't be changed."
        case _S.FOUND, _:
            return "The secret wagon has already been found."
        case _S.SEALED_EARLY | _S.RECOUNTING, _:
            return "The wagons are counted once both lists are in."
    return "No wagon is sealed for this battle, so there is nothing to open."
