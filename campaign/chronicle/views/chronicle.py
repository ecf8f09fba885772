"""The campaign told in chapters, newest first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Max, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import TruncDate
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.dateformat import format as dated

from campaign.chronicle.rules.prose import Chapter, Fight, SideSummary
from campaign.chronicle.views.battle_summaries import fights_of
from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.models import Attendance, Battle, Engagement
from campaign.trees.actions.pairs import TREE
from campaign.trees.rules.course import onward
from campaign.trees.rules.tree import trees
from campaign.trees.views.war import War
from scenarios.rules.describe import sentence

CHAPTERS_A_PAGE = 3
ORDINALS = ("first", "second", "third", "fourth", "fifth")

# A chapter's day, and its round's number, or 0 for battles fought on a day with no round.
Heading = tuple[date, int]


@page(Access.READER)
def chronicle(request: CampaignRequest) -> HttpResponse:
    by_tree = Feature.TREES in request.format.features
    listed: Any = _war_chapters(request) if by_tree else _headings(request)
    shown = Paginator(listed, CHAPTERS_A_PAGE).get_page(request.http.GET.get("page"))
    chapters = list(shown) if by_tree else _chapters(request, list(shown))
    return _show(request, chapters, page=shown)


@page(Access.READER)
def round_chapter(request: CampaignRequest, number: int) -> HttpResponse:
    round = get_object_or_404(request.campaign.rounds, number=number)
    return _show(request, _chapters(request, [(timezone.localdate(round.started), number)]))


def _show(request: CampaignRequest, chapters: Sequence[Chapter], **context: Any) -> HttpResponse:
    told = [(chapter, chapter.summary(request.campaign.name)) for chapter in chapters]
    return request.show("chronicle/chronicle.html", chapters=told, **context)


def _strays(request: CampaignRequest) -> QuerySet[Any]:
    """Battles of no round. One that was fought on a round's day has that round as its `host`."""
    hosts = request.campaign.rounds.filter(
        started__lte=OuterRef("act__at"), started__date=OuterRef("played_on")
    )
    return request.campaign.battles.filter(round=None, state=Battle.State.CONFIRMED).annotate(
        host=Subquery(hosts.order_by("-number").values("number")[:1])
    )


def _headings(request: CampaignRequest) -> QuerySet[Any]:
    rounds = request.campaign.rounds.annotate(day=TruncDate("started"))
    days = _strays(request).filter(host=None).annotate(none=Value(0))
    return (
        rounds.order_by()
        .values_list("day", "number")
        .union(days.order_by().values_list("played_on", "none"))
        .order_by("-day", "-number")
    )


def _chapters(request: CampaignRequest, headings: Sequence[Heading]) -> list[Chapter]:
    rounds = [number for _, number in headings if number]
    strays = _strays(request).filter(played_on__in={day for day, _ in headings})
    drawn = request.campaign.battles.standing().filter(round__number__in=rounds).with_sides()
    under: dict[int | date, list[Battle]] = defaultdict(list)
    for battle in drawn:
        under[battle.round.number if battle.round else 0].append(battle)
    for battle in strays.filter(Q(host=None) | Q(host__in=rounds)).prefetch_related("sides"):
        under[battle.host or battle.played_on].append(battle)
    fights = fights_of(request, [battle for battles in under.values() for battle in battles])
    attendance: dict[int, list[Attendance]] = defaultdict(list)
    wanted = {*rounds, *(number + 1 for number in rounds)}
    rows = Attendance.objects.filter(round__campaign=request.campaign, round__number__in=wanted)
    for row in rows.select_related("round"):
        attendance[row.round.number].append(row)
    last_day = None if request.latest_round else _last_day(request)
    chapters = []
    for day, number in headings:
        told = [fights[battle.number] for battle in under[number or day]]
        chapter = Chapter(title=dated(day, "l j F Y"), fights=told)
        if number:
            chapter = _as_round(request, chapter, (day, number), attendance)
        elif day == last_day:
            chapter = replace(chapter, after=_today(request))
        chapters.append(chapter)
    return chapters


def _last_day(request: CampaignRequest) -> date | None:
    confirmed = request.campaign.battles.filter(state=Battle.State.CONFIRMED)
    day: date | None = confirmed.aggregate(day=Max("played_on"))["day"]
    return day


def _today(request: CampaignRequest) -> list[tuple[str, int]]:
    return [(row.warband.name, row.warband.cp) for row in request.standings()]


def _as_round(
    request: CampaignRequest,
    chapter: Chapter,
    heading: Heading,
    attendance: dict[int, list[Attendance]],
) -> Chapter:
    def table(rows: Sequence[Attendance]) -> list[tuple[str, int]]:
        ranked = sorted(rows, key=lambda row: (-row.cp, -row.rating))
        return [(request.warbands[row.warband].name, row.cp) for row in ranked]

    day, number = heading
    rows = attendance[number]
    return replace(
        chapter,
        title=f"Round {number}",
        date=dated(day, "j F Y"),
        round=number,
        bye=[request.warbands[row.warband].name for row in rows if row.bye],
        absent=[request.warbands[row.warband].name for row in rows if not row.present],
        before=table(rows),
        after=table(attendance[number + 1]) or _today(request),
    )


def _war_chapters(request: CampaignRequest) -> list[Chapter]:
    """Every pair's first battle makes a chapter, then every pair's second, and so on."""
    battles = request.campaign.battles.filter(engagement__on_path=True).with_sides()
    fights = fights_of(request, list(battles))
    by_depth = defaultdict(list)
    for engagement in (each for pair in request.pairs for each in pair.path):
        fight = _in_the_war(request, fights[engagement.battle.number], engagement)
        by_depth[engagement.depth].append(fight)
    war = War(request, trees()[TREE])
    scores = ", ".join(f"{name} {worth}" for name, worth in war.scores)
    score = f"{war.verdict} {scores}." if war.finished else ""
    return [
        Chapter(
            title=f"The {ORDINALS[depth]} battles" if ORDINALS[depth:] else f"Battles {depth + 1}",
            fights=by_depth[depth],
            score=score if depth == max(by_depth) else "",
        )
        for depth in sorted(by_depth, reverse=True)
    ]


def _in_the_war(request: CampaignRequest, fight: Fight, engagement: Engagement) -> Fight:
    sides = [
        SideSummary(
            name=f"{request.warbands[n].name} ({engagement.tree.side_name(side)})", warband=n
        )
        for side, n in engagement.players.items()
    ]
    return replace(fight, sides=sides, sequel=list(_sequel(engagement)))


def _sequel(engagement: Engagement) -> Iterator[str]:
    if (result := engagement.result) is None:
        return
    tree, before = engagement.tree, engagement.course
    after = onward(tree, before, result)
    if tree.prize and after.holder:
        verb = "kept" if after.holder == before.holder else "seized"
        yield f"The {tree.side_name(after.holder)} {verb} {tree.prize.name}."
    if ending := tree.endings.get(after.place):
        yield sentence(f"So ended their war: {ending.name}")
    else:
        yield sentence(f"The road led on to {tree.nodes[after.place].name}")
