"""Random legal warbands and random trading, through the actions that the pages call."""

from contextlib import suppress
from functools import partial

from campaign.actions.rosters import begin_roster
from campaign.actions.scribe import Scribe
from campaign.actions.trading import give_order, suggest_warband
from scenarios.rules.refusal import Refusal
from warbands.rules import catalogue
from warbands.rules.dealing import auto_builder
from warbands.rules.dealing.shop import Shop


def muster_at_random(scribe: Scribe, warband: int, type_name: str = "") -> None:
    """Gives a paper warband that has not fought a legal starting roster."""
    allowed = [b.name for b in catalogue.warband_types() if b.name not in scribe.rules.banned_types]
    name = scribe.warbands[warband].name
    begin_roster(scribe, warband, name, type_name or scribe.rng.choice(allowed))
    suggest_warband(scribe, warband)


def trade_at_random(scribe: Scribe, warband: int) -> None:
    """Deals at the trading post, and leaves the visit open."""
    if scribe.rosters[warband].paper:
        return
    for order in auto_builder.trading(partial(_as_it_stands, scribe, warband), scribe.rng):
        # An order is refused before anything is written.
        with suppress(Refusal):
            give_order(scribe, warband, order)


def _as_it_stands(scribe: Scribe, warband: int) -> Shop:
    return Shop(scribe.rosters[warband], scribe.rules, fought=True)
