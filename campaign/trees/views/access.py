"""Who may see and do what in a tree's battle."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.core.request import CampaignRequest
from campaign.models import Engagement

# In the session: the name that this browser's seals know it by.
KEEPER = "seal-keeper"


def engagement_or_404(request: CampaignRequest, battle: int) -> Engagement:
    found = Engagement.objects.in_full()
    return get_object_or_404(found, battle__campaign=request.campaign, battle__number=battle)


def own_sides(request: CampaignRequest, engagement: Engagement) -> list[str]:
    return [side for side in engagement.tree.sides if engagement.pair.players[side] in request.own]


def sides_led(request: CampaignRequest, engagement: Engagement) -> list[str]:
    """An organiser acts for both sides, except in his own war, where he is just an opponent."""
    return own_sides(request, engagement) or list(
        engagement.tree.sides if request.organiser else ()
    )


def led_or_404(request: CampaignRequest, battle: int, side: str) -> Engagement:
    engagement = engagement_or_404(request, battle)
    if side not in sides_led(request, engagement):
        raise Http404
    return engagement


def readable_or_404(request: CampaignRequest, battle: int, side: str) -> Engagement:
    """Until a list is revealed, only whoever leads that side may read it."""
    engagement = engagement_or_404(request, battle)
    row = engagement.armies.get(side)
    if row is None or not (row.revealed or side in sides_led(request, engagement)):
        raise Http404
    return engagement


def own_secret_wagon(request: CampaignRequest, engagement: Engagement) -> int | None:
    """The sealed wagon, for its owner in the browser that sealed it and for nobody else."""
    wagons = engagement.node.wagons
    if not (wagons and engagement.sealed and wagons.side in own_sides(request, engagement)):
        return None
    keeper = request.http.session.get(KEEPER)
    return engagement.seal.wagon if keeper and keeper == engagement.seal.keeper else None
