"""What each state of a round allows. Its actions and its pages both ask here."""

from enum import StrEnum

from scenarios.rules.refusal import Refusal, Stale

MOVED_ON = "The draw has moved on since the page was loaded. Here is how it stands."


class RoundState(StrEnum):
    NOT_STARTED = "not_started"
    DRAWING = "drawing"
    UNDER_WAY = "under_way"
    CLOSED = "closed"
    # The campaign's end overrides whatever its rounds were.
    ENDED = "ended"


class RoundAction(StrEnum):
    START_NEXT = "start_next"
    ANSWER = "answer"  # a pick or a roll of the draw
    CHANGE_DRAW = "change_draw"  # finish, undo, redraw, seat, release, bye, set by hand
    CLOSE = "close"
    TAKE_BACK = "take_back"  # the latest, while nothing in it is played
    CARRY_OVER = "carry_over"
    SETTLE_ABSENCE = "settle_absence"
    ADD_BATTLE = "add_battle"  # of no round: a catch-up, an extra game, a challenge
    GRANT_RIGHT = "grant_right"


_RUNNING = frozenset({RoundAction.START_NEXT, RoundAction.ADD_BATTLE, RoundAction.GRANT_RIGHT})
_STARTED = _RUNNING | {RoundAction.CARRY_OVER, RoundAction.SETTLE_ABSENCE, RoundAction.TAKE_BACK}
_OPEN = _STARTED | {RoundAction.CHANGE_DRAW, RoundAction.CLOSE}

ALLOWS = {
    RoundState.NOT_STARTED: _RUNNING,
    RoundState.DRAWING: _OPEN | {RoundAction.ANSWER},
    RoundState.UNDER_WAY: _OPEN,
    RoundState.CLOSED: _STARTED,
    # Like a correction, what the absent are due can be put right afterwards.
    RoundState.ENDED: frozenset({RoundAction.SETTLE_ABSENCE}),
}


def refusal(state: RoundState, action: RoundAction, number: int | None = None) -> Refusal | None:
    """`number` is the round that a page named. If that is not open, the page is out of date."""
    if action in ALLOWS[state]:
        return None
    if state is RoundState.ENDED:
        return Refusal("The campaign has ended. The organiser can reopen it.")
    if state is RoundState.UNDER_WAY:
        return Stale(MOVED_ON)
    if number is None:
        return Refusal("No round is open. Start the next one first.")
    if state is RoundState.CLOSED:
        return Stale(f"Round {number} is already closed.")
    return Stale(f"Round {number} has not been started.")
