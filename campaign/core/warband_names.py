"""No two players' warbands share a name, whichever way one of them comes by it."""

from campaign.core.state import CampaignState
from scenarios.rules.refusal import Refusal


def check_name_is_free(
    state: CampaignState, name: str, *, but: int | None = None, advice: str = ""
) -> None:
    """A player who has left keeps the name to come back with. One who was removed does not."""
    others = (n for n, seat in state.seats.items() if n != but and not seat.removed)
    if name.casefold() in (state.warbands[number].name.casefold() for number in others):
        raise Refusal(f"Another warband is called {name}. {advice}".strip())


def check_name_is_still_free(state: CampaignState, warband: int) -> None:
    """For a warband that is back in the campaign, or back under a name that it had before."""
    name = state.warbands[warband].name
    check_name_is_free(state, name, but=warband, advice="Rename that one first.")
