"""Players come, go and come back."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from campaign.core.format import Feature
from campaign.core.state import CampaignState
from campaign.core.warband_names import check_name_is_free, check_name_is_still_free
from campaign.core.writer import CampaignWriter
from campaign.models import Seat
from campaign.models.seats import MOST_SEATS, new_nonce
from campaign.people.rules.names import Seated
from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import D3
from scenarios.rules.procedure import Line
from scenarios.rules.refusal import Refusal, Stale
from warbands.rules.founding import type_tags


@dataclass(frozen=True)
class Newcomer:
    player: str
    warband: str = ""
    type: str = ""
    user: User | None = None


def seated_in(state: CampaignState) -> list[Seated]:
    return [Seated(number, seat.player, seat.warband.name) for number, seat in state.seats.items()]


def add_player(
    writer: CampaignWriter,
    player: str,
    warband: str = "",
    type_name: str = "",
    *,
    user: User | None = None,
) -> Seat:
    """Seats a player with a paper warband at 0 CP. `add_players` also knows about latecomers."""
    check_room_for(writer, player)
    founded = writer.ledger_writer.found(
        warband or f"{player[:50]}’s {type_name or writer.format.force}"[:60], type_name
    )
    if tags := type_tags(founded.number, type_name, writer.rules):
        writer.ledger_writer.add(writer.ledger_writer.acts[-1], tags)
    return Seat.objects.create(
        campaign=writer.campaign,
        warband=founded,
        player=player,
        user=user,
        claimed=user is not None,
    )


def check_room_for(writer: CampaignWriter, player: str) -> None:
    if writer.campaign.ended:
        raise Refusal("This campaign has ended, so nobody can join it.")
    if len(writer.seats) >= MOST_SEATS:
        raise Refusal(f"A campaign holds at most {MOST_SEATS} players.")
    _refuse_namesake(writer, player)


def check_newcomer(writer: CampaignWriter, newcomer: Newcomer) -> None:
    check_room_for(writer, newcomer.player)
    if newcomer.warband:
        check_name_is_free(writer, newcomer.warband)


def add_players(
    writer: CampaignWriter, newcomers: Sequence[Newcomer], d3: int | None = None
) -> list[Seat]:
    """Latecomers start at the lowest other CP less D3: `d3` if they rolled it themselves."""
    if d3 is not None and (len(newcomers) > 1 or not 1 <= d3 <= 3):
        raise Refusal("Each latecomer rolls their own D3, from 1 to 3. Add them one at a time.")
    # Read first, so that those who arrive together don't drag each other down.
    lowest = lowest_cp(writer)
    seats = []
    for new in newcomers:
        check_newcomer(writer, new)
        seats.append(add_player(writer, new.player, new.warband, new.type, user=new.user))
    if lowest:
        for seat in seats:
            _start_late(writer, seat, lowest, d3 or D3.roll(writer.rng)[0])
    return seats


def lowest_cp(state: CampaignState, but: int | None = None) -> int:
    """What a latecomer's D3 is taken from. At 0 there is nothing to roll for."""
    due = state.format.points_due(state)
    scores = [state.warbands[n].cp + due.get(n, 0) for n in state.playing if n != but]
    return min(scores, default=0) if Feature.POINTS in state.format.features else 0


def _start_late(writer: CampaignWriter, seat: Seat, lowest: int, d3: int) -> None:
    cp = max(lowest - d3, 0)
    why = f"Joined late: the lowest other CP ({lowest}) less D3 ({d3})"
    why += ", but CP stop at 0" if d3 > lowest else ""
    start = Change(
        warband=seat.warband.number, kind=Kind.CP, amount=cp, rule="btb/late", text=why, dice=(d3,)
    )
    writer.post(f"{seat.warband.name} starts with {cp} CP", [start], lines=[Line(why, (d3,))])


def _refuse_namesake(writer: CampaignWriter, player: str, but: Seat | None = None) -> None:
    for seat in writer.seats.values():
        if seat != but and seat.player.casefold() == player.casefold():
            raise Refusal(
                f"There is already a player called {seat.player}. "
                "If this is someone else, add an initial."
            )


def rename_player(writer: CampaignWriter, warband: int, player: str) -> None:
    seat = writer.seats[warband]
    _refuse_namesake(writer, player, but=seat)
    if player != seat.player:
        writer.log(f"{seat.player} is now called {player}")
        seat.player = player
        seat.save()


def play_too(writer: CampaignWriter, warband: int, organiser: User) -> None:
    """Ties a seat to an organiser's account, so that signing in brings it along."""
    seat = writer.seats[warband]
    if seat.removed or seat.user_id:
        raise Stale(f"{seat.player}’s seat isn’t free to take.")
    seat.user, seat.claimed, seat.tapped = organiser, True, False
    seat.save()
    writer.log(f"{organiser.username}, an organiser, plays {seat.warband.name}")


def leave(writer: CampaignWriter, warband: int) -> None:
    seat = writer.seats[warband]
    if seat.left:
        raise Stale(f"{seat.player} has already left.")
    seat.left = True
    seat.save()
    writer.log(f"{seat.player} leaves the campaign with {seat.warband.name}")
    writer.format.left(writer, warband)


def come_back(writer: CampaignWriter, warband: int) -> None:
    seat = writer.seats[warband]
    if not seat.left:
        raise Stale(f"{seat.player} is already playing.")
    if seat.removed and not writer.organiser:
        raise Refusal("Only an organiser can bring back a player who was removed.")
    if seat.removed:
        check_name_is_still_free(writer, warband)
    seat.left = seat.removed = False
    seat.save()
    writer.log(f"{seat.player} comes back with {seat.warband.name}")


def remove_player(writer: CampaignWriter, warband: int) -> None:
    """Shuts the player out. Their warband and battles stay in the campaign's history."""
    seat = writer.seats[warband]
    if seat.removed:
        raise Stale(f"{seat.player} has already been removed.")
    was_playing = not seat.left
    seat.left = seat.removed = True
    _change_the_lock(seat)
    writer.log(f"{seat.player} is removed from the campaign")
    if was_playing:
        writer.format.left(writer, warband)


def reissue_link(writer: CampaignWriter, warband: int) -> None:
    seat = writer.seats[warband]
    _change_the_lock(seat)
    writer.log(f"{seat.player} is given a new personal link")


def _change_the_lock(seat: Seat) -> None:
    # Still claimed, or whoever was shut out could walk back in through the join code.
    seat.nonce, seat.user, seat.asking, seat.claimed = new_nonce(), None, [], True
    seat.tapped = False
    seat.save()
