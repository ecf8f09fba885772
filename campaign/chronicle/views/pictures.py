"""CP and rating over time, and who has fought whom."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.utils.dateformat import format as dated

from campaign.chronicle.rules import charts
from campaign.chronicle.rules.charts import Record, Series
from campaign.chronicle.views.timeline import START, Timeline
from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.models import Battle, Side
from campaign.models.battles import BattleQuerySet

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
    timeline = Timeline(request)
    latest_first = range(len(timeline.headings))[::-1]
    span = Paginator(latest_first, MOMENTS_A_PAGE).get_page(asked.get("page"))
    history = None
    if Feature.POINTS in request.format.features and span:
        history = _history(timeline, numbers, min(span), max(span))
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


def _history(timeline: Timeline, warbands: Sequence[int], first: int, last: int) -> History:
    """A moment for the end of each of these chapters, and one for their beginning."""
    tables = timeline.tables(first - 1, last)
    scores = [{score.warband: score for score in tables[at]} for at in sorted(tables)]
    labels = {at: str(n or dated(day, "j M")) for at, (day, n) in enumerate(timeline.headings)}
    labels[START] = "Start" if timeline.of_round else "Before"
    kinds = {"round" if number else "day played" for _, number in timeline.headings}
    return History(
        " and ".join(sorted(kinds, reverse=True)),
        [labels[at] for at in sorted(tables)],
        {n: [then[n].cp if n in then else None for then in scores] for n in warbands},
        {n: [then[n].rating if n in then else None for then in scores] for n in warbands},
    )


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
