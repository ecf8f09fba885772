from django import template

from campaign.core.request import CampaignRequest
from campaign.models import Battle

register = template.Library()


@register.simple_tag
def next_battles(request: CampaignRequest, void: Battle) -> list[Battle]:
    """What has been set since for the visitor's own side of a void battle, or else for any side."""
    sides = {*void.warbands} & request.own.keys() or {*void.warbands}
    later = request.campaign.battles.unsettled().filter(number__gt=void.number)
    return list(later.filter(sides__warband__in=sides).distinct().with_sides())
