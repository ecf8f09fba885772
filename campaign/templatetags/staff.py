"""What the shared pages' panels need to know about a tree campaign."""

from django import template

from campaign.actions.trees.armies import engagement_of
from campaign.actions.trees.pairs import TREE
from campaign.models import Battle
from campaign.rules.trees.tree import trees
from campaign.views.trees.battlefield import Battlefield
from campaign.views.trees.war import PairCard, War
from campaign.views.visit import Visit
from warbands.models import Warband

register = template.Library()


@register.simple_tag
def war_of(visit: Visit) -> War:
    return War(visit, trees()[TREE])


@register.simple_tag
def pairs_of(visit: Visit, warband: Warband) -> list[tuple[PairCard, str]]:
    """Each pair that a player is in, with the side that they lead."""
    return [
        (PairCard(visit, pair), side)
        for pair in visit.pairs
        for side, number in pair.players.items()
        if number == warband.number
    ]


@register.simple_tag
def battlefield_of(visit: Visit, battle: Battle) -> Battlefield:
    return Battlefield(visit, engagement_of(visit, battle.number))
