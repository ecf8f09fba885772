"""CP and rating over time, and who has fought whom."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce, TruncDate
from django.http import HttpResponse
from django.utils.dateformat import format as dated

from campaign.chronicle.rules import charts
from campaign.chronicle.rules.charts import Record, Series
from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.state import Standing
from campaign.models import Attendance, Battle, Side
from campaign.models.battles import BattleQuerySet
from scenarios.rules.changes import Kind

WARBANDS_A_PAGE = 24
MOMENTS_A_PAGE = 20


@dataclass(frozen=True, slots=True)
class History:
    by: str
    moments: Sequence[str]
    cp: Mapping[int, Series]
    rating: Mapping[int, Series]


@page(Access.READER)
def pictures(request: CampaignRequest) -> HttpResponse:
    asked = request.http.GET
    shown = Paginator(request.standings(), WARBANDS_A_PAGE).get_page(asked.get("warbands"))
    standings = list(shown)
    numbers = [row.warband.number for row in standings]
    records = _records(request, numbers)
    moments: Any = request.campaign.rounds.order_by("-number").values_list("number", flat=True)
    if not request.latest_round:
        days = _confirmed(request).order_by("-played_on").values_list("played_on", flat=True)
        moments = days.distinct()
    span = Paginator(moments, MOMENTS_A_PAGE).get_page(asked.get("page"))
    history = None
    if Feature.POINTS in request.format.features and span:
        history = (_by_round if request.latest_round else _by_day)(request, standings, sorted(span))
    return request.show(
        "chronicle/pictures.html",
        standings=shown,
        page=span,
        history=history,
        charts=_charts(history) if history else [],
        met=any(records.values()),
        width=len(numbers) * charts.CELL,
        grid=charts.grid(records),
    )


def _charts(history: History) -> list[tuple[str, charts.Chart, Mapping[int, Series]]]:
    return [
        (name, charts.chart(history.moments, series, from_zero=name == "CP"), series)
        for name, series in (("CP", history.cp), ("Rating", history.rating))
    ]


def _confirmed(request: CampaignRequest) -> BattleQuerySet:
    return request.campaign.battles.filter(state=Battle.State.CONFIRMED)


def _by_round(
    request: CampaignRequest, standings: Sequence[Standing], rounds: Sequence[int]
) -> History:
    """A round ends with the figures that the next one began with, or else with today's."""
    starts = [*rounds, rounds[-1] + 1]
    rows = Attendance.objects.filter(round__campaign=request.campaign, round__number__in=starts)
    figures = {
        (round, warband): (cp, rating)
        for round, warband, cp, rating in rows.values_list(
            "round__number", "warband", "cp", "rating"
        )
    }
    if request.latest_round and request.latest_round.number == rounds[-1]:
        figures |= {(starts[-1], s.warband.number): (s.warband.cp, s.rating) for s in standings}
    lines = {
        row.warband.number: [figures.get((at, row.warband.number), (None, None)) for at in starts]
        for row in standings
    }
    return History(
        "round",
        [str(start - 1) if start > 1 else "Start" for start in starts],
        {number: [cp for cp, _ in line] for number, line in lines.items()},
        {number: [rating for _, rating in line] for number, line in lines.items()},
    )


def _by_day(
    request: CampaignRequest, standings: Sequence[Standing], days: Sequence[date]
) -> History:
    """For a league without rounds: works back from today, through the days with a battle."""
    day_fought = _confirmed(request).filter(number=OuterRef("act__battle")).values("played_on")
    gains = defaultdict(list)
    for warband, day, amount in (
        request.campaign.ledger.entries.standing()
        .filter(kind=Kind.CP)
        .annotate(day=Coalesce(Subquery(day_fought), TruncDate("act__at")))
        .filter(day__gte=days[0])
        .values_list("warband", "day")
        .annotate(Sum("amount"))
    ):
        gains[warband].append((day, amount))
    fielded = defaultdict(list)
    sides = Side.objects.filter(battle__in=_confirmed(request).filter(played_on__gte=days[0]))
    for warband, day, rating in sides.order_by("battle__played_on", "battle__number").values_list(
        "warband", "battle__played_on", "rating"
    ):
        fielded[warband].append((day or date.min, rating))
    ends = [date.min, *days]
    if not _confirmed(request).filter(played_on__gt=days[-1]).exists():
        ends[-1] = date.max
    cp, ratings = {}, {}
    for row in standings:
        n = row.warband.number
        cp[n] = [row.warband.cp - sum(more for d, more in gains[n] if d > end) for end in ends]
        ratings[n] = [next((r for d, r in fielded[n] if d > end), row.rating) for end in ends]
    return History("day played", ["Before", *(dated(day, "j M") for day in days)], cp, ratings)


def _records(request: CampaignRequest, warbands: Sequence[int]) -> dict[int, dict[int, Record]]:
    meetings = (
        Side.objects.filter(battle__in=_confirmed(request), warband__in=warbands)
        .values_list("warband", "won", "battle__sides__warband", "battle__sides__won")
        .annotate(Count("pk"))
        .order_by("battle__sides__warband")
    )
    records: dict[int, dict[int, Record]] = {warband: {} for warband in warbands}
    for warband, won, other, other_won, times in meetings:
        if other != warband:
            own = records[warband]
            own[other] = own.get(other, Record()).plus(won, other_won, times)
    return records
