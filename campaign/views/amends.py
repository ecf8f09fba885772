"""Putting it right, always after a preview."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.actions.amends import correct_result, void_battle
from campaign.actions.preview import Preview, preview
from campaign.actions.scribe import Scribe
from campaign.actions.undo import undo_act
from campaign.forms.battles import VoidForm
from campaign.forms.questions import QuestionForm
from campaign.models import Battle, Report
from campaign.views.submit import Action, next_page, posted, press, submit, version
from campaign.views.visit import Access, Visit, page
from scenarios.rules.refusal import Refusal, Stale


def _previewed(visit: Visit, action: Action) -> Preview | None:
    try:
        return preview(visit, action)
    except Refusal as refusal:
        messages.error(visit.request, str(refusal))
        visit.status = 422
        return None


@page(Access.ORGANISER, "GET", "POST")
def void(visit: Visit, number: int) -> HttpResponse:
    battle = visit.battle(number)
    form = VoidForm(posted(visit))
    replay = "replay" in visit.request.POST
    if form.is_valid() and submit(
        visit,
        lambda scribe: void_battle(
            scribe, number, form.cleaned_data["reason"], replay=replay, version=version(visit)
        ),
    ):
        return visit.go("battle", number)
    if battle.state == Battle.State.VOID:
        return visit.go("battle", number)
    seen = _previewed(visit, lambda scribe: void_battle(scribe, number))
    return visit.show("campaign/battles/void.html", battle=battle, form=form, preview=seen)


@page(Access.ORGANISER, "POST")
def cancel(visit: Visit, number: int) -> HttpResponse:
    """One tap, because a battle with no result has given nothing."""
    visit.battle(number)

    def call_off(scribe: Scribe) -> None:
        if scribe.battle(number).act_id:
            raise Stale("This battle now has a result. Void it from its own page.")
        void_battle(scribe, number, version=version(visit))

    return press(visit, call_off, visit.url("dashboard"), f"Battle {number} is called off.")


@page(Access.ORGANISER, "GET", "POST")
def correct(visit: Visit, number: int) -> HttpResponse:
    battle = visit.battle(number)
    accepted = battle.reports.filter(state=Report.State.ACCEPTED).first()
    if accepted is None:
        return visit.go("battle", number)
    step = visit.format.result_step(visit, battle, None)
    form = QuestionForm(step.questions, posted(visit), accepted.answers)

    def correction(winner_only: bool, version: int | None = None) -> Action:
        return lambda scribe: correct_result(
            scribe, number, form.answers, winner_only=winner_only, version=version
        )

    scope = visit.request.POST.get("scope")
    chosen = correction(scope == "winner", version(visit))
    if form.is_valid() and scope and submit(visit, chosen, "The result is corrected."):
        return visit.go("battle", number)
    whole = _previewed(visit, correction(False)) if form.is_valid() else None
    return visit.show(
        "campaign/battles/correct.html",
        battle=battle,
        form=form,
        whole=whole,
        winner_only=preview(visit, correction(True)) if whole and battle.definition_id else None,
    )


@page(Access.MEMBER, "GET", "POST")
def undo(visit: Visit, number: int) -> HttpResponse:
    act = get_object_or_404(visit.campaign.ledger.acts, number=number)
    if not (visit.organiser or act.owner in visit.own):
        raise Http404
    if hasattr(act, "confirmed"):
        return visit.go("void", act.battle)
    player = None if visit.organiser else act.owner

    def action(scribe: Scribe) -> None:
        undo_act(scribe, number, player)

    back = visit.url("log")
    if act.owner and act.battle and visit.format.has_warbands:
        back = visit.url("part", act.battle, act.owner)
    elif act.owner:
        back = visit.url("ledger", act.owner)
    back = next_page(visit, back)
    if posted(visit) is not None:
        return press(visit, action, back, f"Undone: {act.summary}")
    return visit.show("campaign/undo.html", act=act, back=back, preview=_previewed(visit, action))
