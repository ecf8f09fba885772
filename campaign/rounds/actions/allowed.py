"""Finds a round's state, and so what may be done to it."""

from campaign.core.format import Feature
from campaign.core.state import CampaignState
from campaign.models import Round
from campaign.rounds.rules.states import ALLOWS, RoundAction, RoundState, refusal
from scenarios.rules.refusal import Refusal


def state_of(state: CampaignState, round: Round | None) -> RoundState:
    if state.campaign.ended:
        return RoundState.ENDED
    if round is None:
        return RoundState.NOT_STARTED
    if round.closed:
        return RoundState.CLOSED
    waiting = set(round.sheet.pool).intersection(state.playing)
    return RoundState.DRAWING if len(waiting) > 1 else RoundState.UNDER_WAY


def allowed(state: CampaignState, round: Round | None) -> frozenset[RoundAction]:
    return ALLOWS[state_of(state, round)]


def round_named(state: CampaignState, number: int | None = None) -> Round | None:
    """That round, or the latest, read afresh."""
    rounds = state.campaign.rounds.select_related("sheet")
    return (rounds if number is None else rounds.filter(number=number)).last()


def check(state: CampaignState, action: RoundAction, number: int | None = None) -> Round | None:
    """Refuses what the round's state does not allow, and otherwise returns the round."""
    if Feature.ROUNDS not in state.format.features:
        raise Refusal("This campaign follows its tree of battles, and has no rounds.")
    round = round_named(state, number)
    if refused := refusal(state_of(state, round), action, number):
        raise refused
    return round


def round_for(state: CampaignState, action: RoundAction, number: int | None = None) -> Round:
    """For the actions that no state allows before a round has started."""
    round = check(state, action, number)
    assert round
    return round
