from django import template

from campaign.actions.rounds.sheet import STAGE
from campaign.models import Attendance, Run
from campaign.views.visit import Visit

register = template.Library()


@register.simple_tag
def catch_ups_owed(visit: Visit) -> list[Attendance]:
    return list(Attendance.objects.owed(visit.campaign).filter(warband__in=visit.playing))


@register.simple_tag
def draw_turns(visit: Visit) -> list[Run]:
    """Whom the open round's draw is waiting for."""
    return [run for run in visit.open_runs if run.stage == STAGE]
