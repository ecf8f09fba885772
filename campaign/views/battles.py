"""A battle's page, and agreeing its result."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpResponse

from campaign.actions.battles import confirm_result, dispute_result, report_result, write_story
from campaign.actions.companion import tracked_result
from campaign.actions.receipts import receipts
from campaign.actions.todos import run_url
from campaign.forms.battles import DisputeForm, StoryForm
from campaign.forms.questions import QuestionForm, account
from campaign.models import Battle, Report, Run, lookups
from campaign.stages import SEQUENCE
from campaign.views.submit import onward, posted, press, submit, version
from campaign.views.visit import Access, Visit, page
from warbands.rules.post_battle.absence import reminders
from warbands.rules.rating import rout_threshold

BATTLES_A_PAGE = 20


class Readiness(NamedTuple):
    warband: int
    rating: int
    # Models out of action that force rout tests; 0 where there are none, or it isn't known.
    rout: float
    reminders: list[str]


def account_of(visit: Visit, battle: Battle, report: Report) -> list[tuple[str, str]]:
    return account(visit.format.result_step(visit, battle, None).questions, report.answers)


@page(Access.READER)
def history(visit: Visit) -> HttpResponse:
    battles = visit.campaign.battles.with_sides().order_by("-number")
    shown = Paginator(battles, BATTLES_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.show("campaign/battles/history.html", page=shown)


@page(Access.READER)
def battle(visit: Visit, number: int) -> HttpResponse:
    battle = visit.battle(number)
    report = lookups.standing_report(battle)
    own = next((warband for warband in battle.warbands if warband in visit.own), None)
    return visit.show(
        "campaign/battles/battle.html",
        battle=battle,
        line_up=line_up_of(visit, battle),
        own=own,
        involved=visit.organiser or own is not None,
        report=report,
        account=account_of(visit, battle, report) if report else [],
        paid=receipts(visit, [battle.act])[0] if battle.act else None,
        waiting=[
            (run, run_url(visit.campaign.slug, number, run), visit.acts_for(run.warband or 0))
            for run in lookups.runs_in_state(battle.pk, Run.State.OPEN)
        ],
    )


@page(Access.READER)
def briefing(visit: Visit, number: int) -> HttpResponse:
    battle = visit.battle(number)
    line_up = line_up_of(visit, battle)
    return visit.show("campaign/battles/briefing.html", battle=battle, line_up=line_up)


def line_up_of(visit: Visit, battle: Battle) -> list[Readiness]:
    """How each warband takes the field, until the battle has been played."""
    if battle.state != Battle.State.PENDING or battle.definition_id is None:
        return []
    done = lookups.runs_in_state(battle.pk, Run.State.DONE)
    absent = [n for run in done if run.stage == SEQUENCE[0] for n in run.facts.get("absent", ())]
    return [
        Readiness(
            roster.number,
            visit.rating(roster.number),
            rout_threshold(roster, absent) if battle.rules.rout_tests else 0,
            reminders(roster),
        )
        for roster in (visit.rosters[number] for number in battle.warbands)
    ]


@page(Access.MEMBER, "GET", "POST")
def report(visit: Visit, number: int) -> HttpResponse:
    battle = visit.battle(number)
    # On the screen that enters both sides, an organiser speaks for both even if he played.
    ruling = visit.organiser and "ruling" in visit.request.GET
    reporter = None if ruling else visit.side_in(battle)
    if posted(visit) is None and not battle.unsettled:
        return visit.go("battle", number)
    standing = lookups.standing_report(battle)
    step = visit.format.result_step(visit, battle, reporter)
    tracked = {} if standing else tracked_result(visit, battle)
    form = QuestionForm(step.questions, posted(visit), standing.answers if standing else tracked)
    if form.is_valid() and submit(
        visit, lambda s: report_result(s, number, reporter, form.answers, version=version(visit))
    ):
        return onward(visit, _after_result(visit, battle, reporter))
    return visit.show(
        "campaign/battles/report.html",
        battle=battle,
        form=form,
        reporter=reporter,
        tracked=tracked,
        standing=standing,
        account=account_of(visit, battle, standing) if standing else [],
    )


def _after_result(visit: Visit, battle: Battle, side: int | None) -> str:
    if side is not None:
        return visit.url("player", side)
    return visit.url("both-sides" if battle.definition_id else "battle", battle.number)


@page(Access.MEMBER, "POST")
def confirm(visit: Visit, number: int) -> HttpResponse:
    battle = visit.battle(number)
    side = visit.side_in(battle)
    done = submit(visit, lambda s: confirm_result(s, number, side, version=version(visit)))
    if done and side is not None and battle.definition_id:
        return visit.go("part", number, side)
    return visit.go("battle", number)


@page(Access.ORGANISER, "POST")
def accept(visit: Visit, number: int) -> HttpResponse:
    visit.battle(number)
    return press(
        visit,
        lambda scribe: confirm_result(scribe, number, None, version=version(visit)),
        visit.url("battle", number),
        "The result stands.",
    )


@page(Access.MEMBER, "GET", "POST")
def dispute(visit: Visit, number: int) -> HttpResponse:
    battle = visit.battle(number)
    side = visit.side_in(battle)
    report = battle.reports.filter(state=Report.State.OPEN).first()
    if side is None or (report is None and posted(visit) is None):
        return visit.go("battle", number)
    form = DisputeForm(posted(visit))
    if form.is_valid() and submit(
        visit,
        lambda s: dispute_result(s, number, side, form.cleaned_data["why"], version=version(visit)),
        "The organiser will see your dispute.",
    ):
        return visit.go("battle", number)
    return visit.show("campaign/battles/dispute.html", battle=battle, report=report, form=form)


@page(Access.MEMBER, "GET", "POST")
def story(visit: Visit, number: int) -> HttpResponse:
    battle = visit.battle(number)
    visit.side_in(battle)
    form = StoryForm(posted(visit), initial={"story": battle.story})
    if form.is_valid() and submit(
        visit, lambda s: write_story(s, number, form.cleaned_data["story"], version(visit))
    ):
        return visit.go("battle", number)
    return visit.show("campaign/battles/story.html", battle=battle, form=form)
