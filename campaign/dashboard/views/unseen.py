"""On a player's home: what somebody else has done to their warband."""

from dataclasses import dataclass

from django.http import Http404, HttpResponse

from campaign.core.receipts import Receipt, receipts_of
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import press
from campaign.core.unseen import mark_seen

MOST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Unseen:
    warband: int
    # Oldest first, so that seeing these brings on the next.
    receipts: list[Receipt]
    more: int
    through: int
    leaderless: bool


def unseen_by(request: CampaignRequest, warband: int) -> Unseen | None:
    """No query while there is nothing to tell, and one however much there is."""
    seat = request.own.get(warband)
    if seat is None or not seat.unseen:
        return None
    shown = seat.unseen[:MOST_SHOWN]
    roster = request.rosters[warband]
    return Unseen(
        warband=warband,
        receipts=receipts_of(request, warband, shown),
        more=len(seat.unseen) - len(shown),
        through=shown[-1],
        leaderless=bool(roster.members) and roster.leader is None,
    )


@page(Access.MEMBER, "POST")
def seen(request: CampaignRequest, number: int, act: int) -> HttpResponse:
    if number not in request.own:
        raise Http404
    return press(request, lambda writer: mark_seen(writer, number, act), request.url("home"))
