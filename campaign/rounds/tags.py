from django import template

from campaign.core.request import CampaignRequest
from campaign.models import Attendance, Battle
from campaign.rounds.actions import taking_back
from campaign.rounds.views.home import OwnRound
from campaign.rounds.views.panel import RoundPanel

register = template.Library()


@register.simple_tag
def catch_ups_owed(request: CampaignRequest) -> list[Attendance]:
    return list(Attendance.objects.owed(request.campaign).filter(warband__in=request.playing))


@register.simple_tag
def round_panel(request: CampaignRequest) -> RoundPanel:
    return RoundPanel(request)


@register.simple_tag
def own_round(request: CampaignRequest, warband: int) -> OwnRound:
    return OwnRound(request, warband)


@register.simple_tag
def may_take_back(request: CampaignRequest, battle: Battle) -> bool:
    return taking_back.may_take_back(battle, request.own)
