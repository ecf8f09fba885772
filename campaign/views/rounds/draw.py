"""A round's page, and the organiser's buttons on it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.actions.rounds import drawing, nights, seating
from campaign.actions.rounds.challenges import STAGE as CHALLENGE
from campaign.actions.rounds.challenges import between
from campaign.actions.rounds.inputs import is_league, scenarios_of
from campaign.actions.rounds.sheet import Drawing
from campaign.models import Attendance, Battle, DrawSheet, Round
from campaign.rules.selection.priority import standing
from campaign.views.rounds.common import needs_rounds, sent_number, take_answers
from campaign.views.submit import onward, press, version
from campaign.views.visit import Access, Visit, page
from scenarios.rules.changes import Kind
from scenarios.rules.rights import Right
from scenarios.rules.scenario import TERRITORIES

ROUNDS_A_PAGE = 20


@page(Access.READER)
def whose_turn(visit: Visit) -> HttpResponse:
    """Leads to wherever the visitor has something to pick or roll."""
    needs_rounds(visit)
    turns = [run for run in visit.open_runs if run.battle is None]
    turns = [run for run in turns if run.warband in visit.own] or turns
    if visit.member and {run.stage for run in turns} == {CHALLENGE}:
        return visit.go("challenges") if turns[1:] else visit.go("challenge", *between(turns[0]))
    return (
        visit.go("round", visit.latest_round.number) if visit.latest_round else visit.go("rounds")
    )


@page(Access.READER)
def rounds(visit: Visit) -> HttpResponse:
    needs_rounds(visit)
    listed = Paginator(visit.campaign.rounds.order_by("-number"), ROUNDS_A_PAGE)
    shown = listed.get_page(visit.request.GET.get("page"))
    tallies = (
        Battle.objects.standing()
        .filter(round__in=list(shown))
        .values("round")
        .annotate(all=Count("pk"), open=Count("pk", filter=Q(state__in=Battle.UNSETTLED)))
        .order_by()
    )
    by_round = {tally["round"]: tally for tally in tallies}
    return visit.show("campaign/rounds/rounds.html", page=shown, tallies=by_round)


@page(Access.READER, "GET", "POST")
def round_page(visit: Visit, number: int) -> HttpResponse:
    round = get_object_or_404(visit.campaign.rounds, number=number)
    sheet = None if round.closed else DrawSheet.objects.filter(round=round).first()
    context: dict[str, Any] = {"sheet": sheet, "questions": (), "pool": []}
    if sheet:
        sheet.round = round
        context |= _under_way(Drawing(visit, sheet))
    form, done = take_answers(
        visit, context["questions"], partial(drawing.answer_draw, number=number)
    )
    if done:
        return onward(visit, visit.url("round", number))
    battles = list(round.battles.standing().prefetch_related("sides"))
    own = {battle.number for battle in battles if visit.own.keys() & battle.warbands}
    return visit.show(
        "campaign/rounds/round.html",
        round=round,
        form=form,
        battles=sorted(battles, key=lambda battle: battle.number not in own),
        own_battles=own,
        held_up=sheet and _held_up(visit, sheet, battles),
        league=is_league(visit),
        territories=TERRITORIES,
        **context,
        **_attendance(visit, round, battles, context["pool"]),
    )


def _under_way(under_way: Drawing) -> dict[str, Any]:
    if len(under_way.pool) < 2:
        return {}
    draw = under_way.draw()
    progress = under_way.replay(draw)
    return {
        "pool": under_way.pool,
        "entrants": sorted(draw.entrants, key=standing),
        "questions": progress.questions,
        "lines": progress.lines,
    }


def _held_up(visit: Visit, sheet: DrawSheet, battles: Sequence[Battle]) -> tuple[str, str] | None:
    """A warband here, and the scenario for everyone that it must play once all are here."""
    here = {*sheet.pool, *(number for battle in battles for number in battle.warbands)}
    begun = any(battle.state != Battle.State.PENDING for battle in battles)
    if begun or sheet.waived or sheet.finale or here.issuperset(visit.playing):
        return None
    for scenario in (each for each in scenarios_of(visit).values() if each.everyone):
        for warband in (visit.warbands[number] for number in here):
            if Right("force", scenario.slug).name in warband.holdings.get(Kind.RIGHT, ()):
                return warband.name, scenario.name
    return None


def _attendance(
    visit: Visit, round: Round, battles: Sequence[Battle], pool: Sequence[int]
) -> dict[str, Any]:
    rows = list(round.attendance.select_related("battle", "act__undone_by"))
    playing, known = set(visit.playing), {row.warband for row in rows}
    placed = {number for battle in battles for number in battle.warbands} | set(pool)
    idle: list[Attendance] = [r for r in rows if r.warband in playing - placed]
    return {
        "present": [row.warband for row in rows if row.present and row.warband in playing],
        "unseated": [row.warband for row in idle if row.present and not row.bye],
        "resting": [row for row in idle if row.bye or not row.present],
        "newcomers": [] if round.closed else sorted(playing - known),
    }


@page(Access.ORGANISER, "POST")
def finish_draw(visit: Visit, number: int) -> HttpResponse:
    return press(visit, partial(drawing.finish_draw, number=number), visit.url("round", number))


@page(Access.ORGANISER, "POST")
def undo_step(visit: Visit, number: int) -> HttpResponse:
    undo = partial(drawing.undo_step, number=number, version=version(visit))
    return press(visit, undo, visit.url("round", number), "The last step is undone, and logged.")


@page(Access.ORGANISER, "POST")
def redraw(visit: Visit, number: int) -> HttpResponse:
    again = partial(
        drawing.redraw,
        number=number,
        version=version(visit),
        finale="finale" in visit.request.POST,
        waive_attendance="waive" in visit.request.POST,
    )
    return press(visit, again, visit.url("round", number), "The draw starts again.")


@page(Access.ORGANISER, "POST")
def seat_warband(visit: Visit, number: int) -> HttpResponse:
    battle = sent_number(visit, "battle") if "battle" in visit.request.POST else None
    warband = sent_number(visit, "warband")
    seat = partial(seating.seat_warband, warband=warband, battle=battle, number=number)
    return press(visit, seat, visit.url("round", number))


@page(Access.ORGANISER, "POST")
def release_warband(visit: Visit, number: int) -> HttpResponse:
    release = partial(
        seating.release_warband,
        warband=sent_number(visit, "warband"),
        catch_up=visit.request.POST.get("how") == "catch-up",
        number=number,
    )
    return press(visit, release, visit.url("round", number))


@page(Access.ORGANISER, "POST")
def give_bye(visit: Visit, number: int) -> HttpResponse:
    bye = partial(seating.give_bye, warband=sent_number(visit, "warband"), number=number)
    return press(visit, bye, visit.url("round", number))


@page(Access.ORGANISER, "POST")
def settle_absence(visit: Visit, number: int, warband: int) -> HttpResponse:
    catch_up = visit.request.POST.get("how") == "catch-up"
    settle = partial(nights.settle_absence, number=number, warband=warband, catch_up=catch_up)
    return press(visit, settle, visit.url("round", number))
