from django import template

from campaign.models import Attendance
from campaign.views.rounds.panel import RoundPanel
from campaign.views.visit import Visit

register = template.Library()


@register.simple_tag
def catch_ups_owed(visit: Visit) -> list[Attendance]:
    return list(Attendance.objects.owed(visit.campaign).filter(warband__in=visit.playing))


@register.simple_tag
def round_panel(visit: Visit) -> RoundPanel:
    return RoundPanel(visit)
