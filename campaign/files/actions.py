"""Storing what a player or an organiser has brought in from a file."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial

from campaign.core.format import Feature
from campaign.core.rules.versions import version_of
from campaign.core.state import CampaignState
from campaign.core.undo import SEATED
from campaign.core.warband_names import check_name_is_free
from campaign.core.writer import CampaignWriter
from campaign.files.counted_once import TABLE, Counted
from campaign.models import Seat
from campaign.objectives.rules.book import book, objectives_for, people_of, pursued_by
from campaign.objectives.rules.choosing import take_up
from campaign.people.actions.seats import add_player, seated_in
from campaign.people.rules.names import player_meant, same_name
from campaign.rosters.actions.trading import shop_of
from scenarios.rules.changes import Change, Kind
from scenarios.rules.procedure import Line
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Roster
from warbands.rules import catalogue
from warbands.rules.dealing.by_hand import spare_casualties
from warbands.rules.importers.breaches import breaches
from warbands.rules.importers.replacing import replacing, retagging
from warbands.rules.importers.roster import RosterReading
from warbands.rules.ledger_math import applied, setting

MOST_REMARKS = 50


def roster_version(roster: Roster) -> int:
    return version_of(asdict(replace(roster, club=None)))


def import_roster(
    writer: CampaignWriter, warband: int, reading: RosterReading, version: int
) -> int:
    """Makes the warband's roster the one that was read, in one act, and returns its number."""
    old = writer.rosters[warband]
    if writer.campaign.ended:
        raise Refusal("This campaign has ended, so its rosters stay as they are.")
    if warband not in writer.seats:
        raise Refusal(f"{old.name} has been retired.")
    if version != roster_version(old):
        raise Stale(f"{old.name} has changed since this preview. Check it, then import again.")
    if reading.faults:
        raise Refusal(str(reading.faults[0]))
    new = reading.roster
    _check_allowed(writer, old, new)
    changes = replacing(old, new)
    if not changes:
        raise Refusal("The roster already is exactly this, so there is nothing to import.")
    spare_casualties(shop_of(writer, warband), changes, organiser=writer.organiser)
    remarks = [*breaches(new, writer.rules), *map(str, reading.findings)][:MOST_REMARKS]
    summary = f"{new.name or old.name}: roster imported"
    return writer.post(summary, changes, owner=warband, lines=map(Line, remarks)).number


def _check_allowed(writer: CampaignWriter, old: Roster, new: Roster) -> None:
    if new.name != old.name:
        check_name_is_free(writer, new.name, but=old.number)
    banned = writer.rules.bans(catalogue.warband_type(new.type, writer.rules))
    if new.type != old.type and banned and not writer.organiser:
        raise Refusal(f"{new.type} are banned here, so only the organiser can import them.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Placing:
    """A line of a league table. What it leaves blank stays as it is."""

    player: str
    warband: str = ""
    type: str = ""
    cp: int | None = None
    rating: int | None = None
    objective: str = ""


def seat_of(state: CampaignState, player: str, listed: Collection[str] = ()) -> Seat | None:
    """Bjorn is Björn, unless Björn is `listed` too."""
    meant = player_meant(player, seated_in(state))
    if meant is None or not meant.sure:
        return None
    exact = meant.seated.player.casefold()
    taken = exact != player.casefold() and exact in map(str.casefold, listed)
    return None if taken else state.seats[meant.seated.number]


def take_over(writer: CampaignWriter, placings: Sequence[Placing]) -> int:
    """Seats whoever is new, and gives everyone the table's figures in one act."""
    if writer.campaign.ended:
        raise Refusal("This campaign has ended, so its standings stay as they are.")
    changes, counted = [], Counted(writer)
    for placing in placings:
        seat = seat_of(writer, placing.player, [each.player for each in placings])
        if seat is None:
            seat = add_player(writer, placing.player, placing.warband, placing.type)
            text = f"{placing.player} is seated from an imported list"
            changes.append(
                Change(warband=seat.warband.number, kind=Kind.NOTE, rule=SEATED, text=text)
            )
        if Feature.POINTS in writer.format.features:
            roster = writer.rosters[seat.warband.number]
            own = _brought_forward(roster, placing, counted)
            changes += own
            if writer.rules.objectives:
                changes += _objective_taken_up(applied(roster, own), placing.objective)
    if not changes:
        raise Refusal("The standings already are exactly these, so there is nothing to import.")
    return writer.post(f"A list of {len(placings)} players is imported", changes).number


def _brought_forward(roster: Roster, placing: Placing, counted: Counted) -> list[Change]:
    text = "Brought forward from a league table"
    change = partial(Change, warband=roster.number, rule=TABLE, text=text)
    changes = []
    if placing.warband and not same_name(placing.warband, roster.name):
        changes.append(setting(roster, roster.number, "name", placing.warband, TABLE, text))
    # A roster decides its own type and rating.
    if roster.paper and placing.type and placing.type != roster.type:
        changes.append(setting(roster, roster.number, "type", placing.type, TABLE, text))
        changes += retagging(roster, placing.type, TABLE)
    if roster.paper and placing.rating not in (None, roster.typed_rating):
        changes.append(change(kind=Kind.RATING, amount=(placing.rating or 0) - roster.typed_rating))
    if placing.cp is not None:
        changes += counted.brought_forward(roster, placing.cp, text)
    return changes


def _objective_taken_up(roster: Roster, name: str) -> list[Change]:
    """Changing an objective has a price, so only a first one is imported."""
    as_played = objectives_for(people_of(roster))
    named = [as_played[each.slug] for each in book().objectives if each.name == name]
    return list(take_up(roster, named[0])) if named and not pursued_by(roster) else []
