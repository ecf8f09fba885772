from django import template

from campaign.core.request import CampaignRequest
from campaign.models import Battle

register = template.Library()


@register.simple_tag
def dropped_from(request: CampaignRequest, battle: Battle) -> list[int]:
    """The visitor's warbands that were in a battle which has gone on without them."""
    if not request.own or request.own.keys() & battle.warbands:
        return []
    acts = request.campaign.ledger.acts.filter(battle=battle.number, owner__in=list(request.own))
    owners = set(acts.filter(undoable=False).values_list("owner", flat=True))
    return [number for number in request.own if number in owners]


@register.simple_tag
def battles_instead(request: CampaignRequest, dropped: list[int]) -> list[Battle]:
    open_now = request.campaign.battles.unsettled().filter(sides__warband__in=dropped)
    return list(open_now.filter(round=request.latest_round).distinct().with_sides())


@register.simple_tag
def next_battles(request: CampaignRequest, void: Battle) -> list[Battle]:
    """What has been set since for the visitor's own side of a void battle, or else for any side."""
    sides = {*void.warbands} & request.own.keys() or {*void.warbands}
    later = request.campaign.battles.unsettled().filter(number__gt=void.number)
    return list(later.filter(sides__warband__in=sides).distinct().with_sides())
