"""The two pages that everybody returns to: the dashboard, and a player's home."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpResponse

from campaign.actions import rosters
from campaign.actions.desk import Desk
from campaign.actions.todos import Todo, todos
from campaign.models import Battle, Report, Side
from campaign.site import backups
from campaign.views.battles import account_of
from campaign.views.visit import Access, Visit, page
from warbands.models.prepared import prepared

RECENT_BATTLES = 5


@dataclass(frozen=True, slots=True)
class Table:
    """A battle in hand, and who is holding it up."""

    battle: Battle
    report: Report | None
    waiting: list[Todo]


@page(Access.READER)
def home(visit: Visit) -> HttpResponse:
    own = next(iter(visit.own), None)
    return _dashboard(visit) if visit.organiser or own is None else _player(visit, own)


@page(Access.READER)
def dashboard(visit: Visit) -> HttpResponse:
    return _dashboard(visit)


@page(Access.MEMBER)
def player(visit: Visit, number: int) -> HttpResponse:
    return _player(visit, visit.own_warband(number).number)


def _dashboard(visit: Visit) -> HttpResponse:
    waiting: dict[Battle | None, list[Todo]] = {}
    due = todos(visit)
    for todo in due:
        if todo.run:
            waiting.setdefault(todo.battle, []).append(todo)
    tables = [
        Table(battle, visit.open_reports.get(battle.pk), waiting.get(battle, []))
        for battle in visit.battles_in_hand
    ]
    tables.sort(key=lambda table: table.battle.state != Battle.State.DISPUTED)
    return visit.show(
        "campaign/dashboard.html",
        tables=tables,
        # An organiser who plays lives on this page, and would miss what waits at home.
        own_turn=next((t for t in due if t.battle and t.warband in visit.own), None),
        standings=visit.standings() if visit.format.has_warbands else [],
        last_backup=backups.last_backup() if visit.organiser else None,
    )


def due_for(desk: Desk, warband: int) -> list[Todo]:
    setting_up = rosters.todos(desk) if desk.format.has_warbands else []
    due = [todo for todo in (*setting_up, *todos(desk)) if todo.warband == warband]
    return sorted(due, key=lambda todo: todo.urgency)


def _player(visit: Visit, number: int) -> HttpResponse:
    due = due_for(visit, number)
    now = due[0] if due else None
    battles = {b.pk: b for b in visit.battles_in_hand if number in b.warbands}
    battle = battles.get(now.battle.pk) if now and now.battle else None
    return visit.show(
        "campaign/player.html",
        warband=visit.warbands[number],
        standing=next((s for s in visit.standings() if s.warband.number == number), None),
        now=now,
        drawing=not visit.campaign.ended and any(run.round_id for run in visit.open_runs),
        battle=battle,
        account=account_of(visit, battle, now.report) if now and battle and now.report else [],
        later=[todo for todo in due if todo is not now],
        awaiting=[b for b in battles.values() if b.unsettled and all(b != t.battle for t in due)],
        recent=_recent(visit.campaign.pk, number),
    )


@prepared
def _recent(campaign: int, warband: int) -> QuerySet[Side]:
    fought = Side.objects.filter(
        battle__campaign=campaign, warband=warband, battle__state=Battle.State.CONFIRMED
    )
    return fought.select_related("battle").order_by("-battle__number")[:RECENT_BATTLES]
