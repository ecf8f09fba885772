"""Who may see and do what in a tree's battle."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Engagement
from campaign.views.visit import Visit

# In the session: the name that this browser's seals know it by.
KEEPER = "seal-keeper"


def engagement_or_404(visit: Visit, battle: int) -> Engagement:
    found = Engagement.objects.in_full()
    return get_object_or_404(found, battle__campaign=visit.campaign, battle__number=battle)


def own_sides(visit: Visit, engagement: Engagement) -> list[str]:
    return [side for side in engagement.tree.sides if engagement.pair.players[side] in visit.own]


def sides_led(visit: Visit, engagement: Engagement) -> list[str]:
    """An organiser acts for both sides, except in his own war, where he is just an opponent."""
    return own_sides(visit, engagement) or list(engagement.tree.sides if visit.organiser else ())


def led_or_404(visit: Visit, battle: int, side: str) -> Engagement:
    engagement = engagement_or_404(visit, battle)
    if side not in sides_led(visit, engagement):
        raise Http404
    return engagement


def readable_or_404(visit: Visit, battle: int, side: str) -> Engagement:
    """Until a list is revealed, only whoever leads that side may read it."""
    engagement = engagement_or_404(visit, battle)
    row = engagement.armies.get(side)
    if row is None or not (row.revealed or side in sides_led(visit, engagement)):
        raise Http404
    return engagement


def own_secret_wagon(visit: Visit, engagement: Engagement) -> int | None:
    """The sealed wagon, for its owner in the browser that sealed it and for nobody else."""
    wagons = engagement.node.wagons
    if not (wagons and engagement.sealed and wagons.side in own_sides(visit, engagement)):
        return None
    keeper = visit.request.session.get(KEEPER)
    return engagement.seal.wagon if keeper and keeper == engagement.seal.keeper else None
