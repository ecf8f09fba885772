"""The two pages that everybody returns to: the dashboard, and a player's home."""

from dataclasses import dataclass

from django.http import HttpResponse

from campaign.battles.views.battles import account_of
from campaign.core import backups
from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.state import CampaignState
from campaign.core.todos import Todo, todos
from campaign.models import Battle, Report, Side

RECENT_BATTLES = 5


@dataclass(frozen=True, slots=True)
class Table:
    """A battle in hand, and who is holding it up."""

    battle: Battle
    report: Report | None
    waiting: list[Todo]


@page(Access.READER)
def home(request: CampaignRequest) -> HttpResponse:
    own = next(iter(request.own), None)
    return _dashboard(request) if request.organiser or own is None else _player(request, own)


@page(Access.READER)
def dashboard(request: CampaignRequest) -> HttpResponse:
    return _dashboard(request)


@page(Access.MEMBER)
def player(request: CampaignRequest, number: int) -> HttpResponse:
    return _player(request, request.own_warband(number).number)


def _dashboard(request: CampaignRequest) -> HttpResponse:
    waiting: dict[Battle | None, list[Todo]] = {}
    due = todos(request)
    for todo in due:
        if todo.run:
            waiting.setdefault(todo.battle, []).append(todo)
    tables = [
        Table(battle, request.open_reports.get(battle.pk), waiting.get(battle, []))
        for battle in request.battles_in_hand
    ]
    tables.sort(key=lambda table: table.battle.state != Battle.State.DISPUTED)
    return request.show(
        "dashboard/dashboard.html",
        tables=tables,
        # An organiser who plays lives on this page, and would miss what waits at home.
        own_turn=next((t for t in due if t.battle and t.warband in request.own), None),
        standings=request.standings() if Feature.POINTS in request.format.features else [],
        last_backup=backups.last_backup() if request.organiser else None,
    )


def due_for(state: CampaignState, warband: int) -> list[Todo]:
    due = [
        todo for todo in (*state.format.home_todos(state), *todos(state)) if todo.warband == warband
    ]
    return sorted(due, key=lambda todo: todo.urgency)


def _player(request: CampaignRequest, number: int) -> HttpResponse:
    due = due_for(request, number)
    now = due[0] if due else None
    battles = {b.pk: b for b in request.battles_in_hand if number in b.warbands}
    battle = battles.get(now.battle.pk) if now and now.battle else None
    return request.show(
        "dashboard/player.html",
        warband=request.warbands[number],
        standing=next((s for s in request.standings() if s.warband.number == number), None),
        now=now,
        drawing=not request.campaign.ended and any(run.round_id for run in request.open_runs),
        battle=battle,
        account=account_of(request, battle, now.report) if now and battle and now.report else [],
        later=[todo for todo in due if todo is not now],
        awaiting=[b for b in battles.values() if b.unsettled and all(b != t.battle for t in due)],
        recent=_recent(request.campaign.pk, number),
    )


def _recent(campaign: int, warband: int) -> list[Side]:
    fought = Side.objects.filter(
        battle__campaign=campaign, warband=warband, battle__state=Battle.State.CONFIRMED
    )
    return list(fought.select_related("battle").order_by("-battle__number")[:RECENT_BATTLES])
