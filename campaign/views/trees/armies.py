"""The Warmaster army builder, and a list once it is in."""

from dataclasses import replace

from django.http import Http404, HttpResponse

from campaign.actions.trees import armies
from campaign.actions.trees.armies import Draft, Edit, draft_of
from campaign.forms.pairs import ElsewhereForm, HandInForm
from campaign.forms.questions import QuestionForm
from campaign.forms.units import as_answered, unit_questions
from campaign.rules.trees.briefing import conditions
from campaign.views.submit import posted, press, submit, version
from campaign.views.trees.army_sheet import Sheet
from campaign.views.trees.tree_access import (
    engagement_or_404,
    led_or_404,
    readable_or_404,
    sides_led,
)
from campaign.views.visit import Access, Visit, page
from scenarios.rules.refusal import Refusal
from warbands.rules.warmaster import drafting
from warbands.rules.warmaster.army import Army
from warbands.rules.warmaster.muster import Muster
from warbands.rules.warmaster.troops import EDITIONS


@page(Access.READER)
def army(visit: Visit, battle: int, side: str) -> HttpResponse:
    return _show(visit, draft_of(visit, readable_or_404(visit, battle, side), side))


@page(Access.MEMBER, "POST")
def edit(visit: Visit, battle: int, side: str) -> HttpResponse:
    led_or_404(visit, battle, side)
    tapped = _tapped(visit)
    then = visit.url("army", battle, side)
    return press(visit, lambda scribe: armies.edit_army(scribe, battle, side, tapped), then)


@page(Access.MEMBER, "POST")
def hand_in(visit: Visit, battle: int, side: str) -> HttpResponse:
    engagement = led_or_404(visit, battle, side)
    form = HandInForm(visit.request.POST)
    if form.is_valid():
        sent, excuse = version(visit), form.cleaned_data["excuse"]
        if submit(
            visit, lambda s: armies.hand_in(s, battle, side, sent, excuse), "The list is in."
        ):
            return visit.go("battle", battle)
    return _show(visit, draft_of(visit, engagement, side), excuse_form=form)


@page(Access.MEMBER, "POST")
def elsewhere(visit: Visit, battle: int, side: str) -> HttpResponse:
    engagement = led_or_404(visit, battle, side)
    form = ElsewhereForm(visit.request.POST)
    if not form.is_valid():
        visit.status = 422
    elif submit(
        visit, lambda s: armies.keep_elsewhere(s, battle, side, form.cleaned_data["units"])
    ):
        return visit.go("battle", battle)
    return _show(visit, draft_of(visit, engagement, side), elsewhere_form=form)


@page(Access.MEMBER, "POST")
def take_back(visit: Visit, battle: int, side: str) -> HttpResponse:
    engagement = engagement_or_404(visit, battle)
    # An organiser may also reopen his own opponent's list, once he has seen it anyway.
    shown = side in engagement.armies and engagement.armies[side].revealed
    led = side in sides_led(visit, engagement)
    if not (led or (visit.organiser and shown)):
        raise Http404
    then = visit.url("army", battle, side) if led else visit.url("battle", battle)
    return press(visit, lambda scribe: armies.take_back_list(scribe, battle, side), then)


@page(Access.MEMBER, "GET", "POST")
def unit(visit: Visit, battle: int, side: str, number: int) -> HttpResponse:
    engagement = led_or_404(visit, battle, side)
    draft = draft_of(visit, engagement, side)
    row = next((r for r in Sheet(draft.army, draft.muster).rows if r.unit.number == number), None)
    if row is None:
        raise Http404
    closed = draft.row.ready or not engagement.pending
    questions = unit_questions(row.unit, draft.army, draft.muster, closed=closed)
    form = QuestionForm(questions, posted(visit), {"name": row.unit.name})
    if form.is_valid():
        changed, sent = as_answered(row.unit, form.answers), version(visit)
        if submit(visit, lambda scribe: armies.change_unit(scribe, battle, side, changed, sent)):
            response = visit.go("army", battle, side)
            response["Location"] += f"#unit-{number}"
            return response
    elif form.errors:
        visit.status = 422
    return visit.show(
        "campaign/staff/unit.html",
        engagement=engagement,
        list=draft.row,
        row=row,
        troop=draft.muster.faction.troops[row.unit.troop],
        form=form,
        removable=not (closed or drafting.must_stay(row.unit, draft.muster)),
    )


def _tapped(visit: Visit) -> Edit:
    """The builder is one form, and the button that was tapped says what to do."""
    sent = visit.request.POST

    def number(name: str) -> int:
        return int(sent[name]) if str(sent[name]).isdecimal() and len(sent[name]) < 6 else 0

    def tapped(army: Army, muster: Muster) -> Army:
        if "more" in sent:
            return drafting.with_another(army, sent["more"], muster)
        if "fewer" in sent:
            return drafting.with_one_fewer(army, sent["fewer"], muster)
        if "remove" in sent:
            return drafting.without(army, number("remove"), muster)
        if "recall" in sent:
            return drafting.with_veteran(army, number("recall"), muster)
        for place in ("reserve", "main"):
            if place in sent:
                moved = drafting.unit_numbered(army, number(place))
                return drafting.with_changed(army, replace(moved, reserve=place == "reserve"))
        raise Refusal("Tap + or − beside a troop to change the list.")

    return tapped


def _show(visit: Visit, draft: Draft, **forms: object) -> HttpResponse:
    row, engagement = draft.row, draft.row.engagement
    led = row.side in sides_led(visit, engagement)
    building = led and engagement.pending and not row.ready
    latest = engagement.pair.engagements.filter(on_path=True).last() == engagement
    return visit.show(
        f"campaign/staff/{'builder' if building else 'army'}.html",
        engagement=engagement,
        list=row,
        side_name=engagement.tree.side_name(row.side),
        warband=engagement.players[row.side],
        sheet=Sheet(draft.army, draft.muster),
        conditions=conditions(engagement.tree, engagement.course, row.side),
        edition=EDITIONS[armies.edition_of(visit, engagement)],
        led=led,
        honourable=led and latest,
        locked="" if visit.organiser else armies.why_locked(row),
        **{"elsewhere_form": ElsewhereForm(), "excuse_form": HandInForm()} | forms,
    )
