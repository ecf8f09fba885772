"""What the shared pages' panels need to know about a tree campaign."""

from django import template

from campaign.core.request import CampaignRequest
from campaign.models import Battle
from campaign.trees.actions.armies import engagement_of
from campaign.trees.actions.pairs import TREE
from campaign.trees.rules.tree import trees
from campaign.trees.views.battlefield import Battlefield
from campaign.trees.views.war import PairCard, War
from warbands.models import Warband

register = template.Library()


@register.simple_tag
def war_of(request: CampaignRequest) -> War:
    return War(request, trees()[TREE])


@register.simple_tag
def pairs_of(request: CampaignRequest, warband: Warband) -> list[tuple[PairCard, str]]:
    """Each pair that a player is in, with the side that they lead."""
    return [
        (PairCard(request, pair), side)
        for pair in request.pairs
        for side, number in pair.players.items()
        if number == warband.number
    ]


@register.simple_tag
def battlefield_of(request: CampaignRequest, battle: Battle) -> Battlefield:
    return Battlefield(request, engagement_of(request, battle.number))
