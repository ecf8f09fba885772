"""Random legal warbands and random trading, through the actions that the pages call."""

from contextlib import suppress
from functools import partial

from campaign.core.writer import CampaignWriter
from campaign.rosters.actions.rosters import begin_roster
from campaign.rosters.actions.trading import give_order, suggest_warband
from scenarios.rules.refusal import Refusal
from warbands.rules import catalogue
from warbands.rules.dealing import auto_builder
from warbands.rules.dealing.shop import Shop


def muster_at_random(writer: CampaignWriter, warband: int, type_name: str = "") -> None:
    """Gives a paper warband that has not fought a legal starting roster."""
    allowed = [b.name for b in catalogue.warband_types(writer.rules) if not writer.rules.bans(b)]
    name = writer.warbands[warband].name
    begin_roster(writer, warband, name, type_name or writer.rng.choice(allowed))
    suggest_warband(writer, warband)


def trade_at_random(writer: CampaignWriter, warband: int) -> None:
    """Deals at the trading post, and leaves the visit open."""
    if writer.rosters[warband].paper:
        return
    for order in auto_builder.trading(partial(_as_it_stands, writer, warband), writer.rng):
        # An order is refused before anything is written.
        with suppress(Refusal):
            give_order(writer, warband, order)


def _as_it_stands(writer: CampaignWriter, warband: int) -> Shop:
    return Shop(writer.rosters[warband], writer.rules, fought=True)
