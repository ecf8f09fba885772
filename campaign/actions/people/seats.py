"""Players come, go and come back."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User

from campaign.actions.desk import Desk
from campaign.actions.rounds.seating import warband_left
from campaign.actions.scribe import Scribe
from campaign.models import Seat
from campaign.models.seats import MOST_SEATS, new_nonce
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


def add_player(
    scribe: Scribe, player: str, warband: str = "", type_name: str = "", *, user: User | None = None
) -> Seat:
    """Seats a player with a paper warband at 0 CP. `add_players` also knows about latecomers."""
    if scribe.campaign.ended:
        raise Refusal("This campaign has ended, so nobody can join it.")
    if len(scribe.seats) >= MOST_SEATS:
        raise Refusal(f"A campaign holds at most {MOST_SEATS} players.")
    _refuse_namesake(scribe, player)
    force = "warband" if scribe.format.has_warbands else "army"
    founded = scribe.ledger_writer.found(
        warband or f"{player[:50]}’s {type_name or force}"[:60], type_name
    )
    if tags := type_tags(founded.number, type_name):
        scribe.ledger_writer.add(scribe.ledger_writer.acts[-1], tags)
    return Seat.objects.create(
        campaign=scribe.campaign,
        warband=founded,
        player=player,
        user=user,
        claimed=user is not None,
    )


def add_players(scribe: Scribe, newcomers: Sequence[Newcomer], d3: int | None = None) -> list[Seat]:
    """Latecomers start at the lowest other CP less D3: `d3` if they rolled it themselves."""
    if d3 is not None and (len(newcomers) > 1 or not 1 <= d3 <= 3):
        raise Refusal("Each latecomer rolls their own D3, from 1 to 3. Add them one at a time.")
    # Read first, so that those who arrive together don't drag each other down.
    lowest = lowest_cp(scribe)
    seats = [
        add_player(scribe, new.player, new.warband, new.type, user=new.user) for new in newcomers
    ]
    if lowest:
        for seat in seats:
            _start_late(scribe, seat, lowest, d3 or D3.roll(scribe.rng)[0])
    return seats


def lowest_cp(desk: Desk) -> int:
    """What a latecomer's D3 is taken from. At 0 there is nothing to roll for."""
    scores = [desk.warbands[number].cp for number in desk.playing]
    return min(scores, default=0) if desk.format.has_warbands else 0


def _start_late(scribe: Scribe, seat: Seat, lowest: int, d3: int) -> None:
    cp = max(lowest - d3, 0)
    why = f"Joined late: the lowest other CP ({lowest}) less D3 ({d3})"
    why += ", but CP stop at 0" if d3 > lowest else ""
    start = Change(
        warband=seat.warband.number, kind=Kind.CP, amount=cp, rule="btb/late", text=why, dice=(d3,)
    )
    scribe.post(f"{seat.warband.name} starts with {cp} CP", [start], lines=[Line(why, (d3,))])


def _refuse_namesake(scribe: Scribe, player: str, but: Seat | None = None) -> None:
    for seat in scribe.seats.values():
        if seat != but and seat.player.casefold() == player.casefold():
            raise Refusal(
                f"There is already a player called {seat.player}. "
                "If this is someone else, add an initial."
            )


def rename_player(scribe: Scribe, warband: int, player: str) -> None:
    seat = scribe.seats[warband]
    _refuse_namesake(scribe, player, but=seat)
    if player != seat.player:
        scribe.log(f"{seat.player} is now called {player}")
        seat.player = player
        seat.save()


def play_too(scribe: Scribe, warband: int, organiser: User) -> None:
    """Ties a seat to an organiser's account, so that signing in brings it along."""
    seat = scribe.seats[warband]
    if seat.removed or seat.user_id:
        raise Stale(f"{seat.player}’s seat isn’t free to take.")
    seat.user, seat.claimed = organiser, True
    seat.save()
    scribe.log(f"{organiser.username}, an organiser, plays {seat.warband.name}")


def leave(scribe: Scribe, warband: int) -> None:
    seat = scribe.seats[warband]
    if seat.left:
        raise Stale(f"{seat.player} has already left.")
    seat.left = True
    seat.save()
    scribe.log(f"{seat.player} leaves the campaign with {seat.warband.name}")
    warband_left(scribe, warband)


def come_back(scribe: Scribe, warband: int) -> None:
    seat = scribe.seats[warband]
    if not seat.left:
        raise Stale(f"{seat.player} is already playing.")
    if seat.removed and not scribe.organiser:
        raise Refusal("Only an organiser can bring back a player who was removed.")
    seat.left = seat.removed = False
    seat.save()
    scribe.log(f"{seat.player} comes back with {seat.warband.name}")


def remove_player(scribe: Scribe, warband: int) -> None:
    """Shuts the player out. Their warband and battles stay in the campaign's history."""
    seat = scribe.seats[warband]
    if seat.removed:
        raise Stale(f"{seat.player} has already been removed.")
    was_playing = not seat.left
    seat.left = seat.removed = True
    _change_the_lock(seat)
    scribe.log(f"{seat.player} is removed from the campaign")
    if was_playing:
        warband_left(scribe, warband)


def reissue_link(scribe: Scribe, warband: int) -> None:
    seat = scribe.seats[warband]
    _change_the_lock(seat)
    scribe.log(f"{seat.player} is given a new personal link")


def _change_the_lock(seat: Seat) -> None:
    # Still claimed, or whoever was shut out could walk back in through the join code.
    seat.nonce, seat.user, seat.asking, seat.claimed = new_nonce(), None, [], True
    seat.save()
