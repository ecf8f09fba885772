"""Putting it right, always after a preview."""

from django.http import HttpResponse

from campaign.battles.actions.corrections import correct_result, preview_correction, void_battle
from campaign.battles.forms import VoidForm
from campaign.core.question_form import QuestionForm
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.rules.battle_states import BattleAction
from campaign.core.submit import foretold, posted, press, previewed, submit, version
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Report


@page(Access.ORGANISER, "GET", "POST")
def void(request: CampaignRequest, number: int) -> HttpResponse:
    battle = request.battle(number)
    form = VoidForm(posted(request))
    replay = "replay" in request.http.POST

    def strike_out(writer: CampaignWriter) -> None:
        reason = form.cleaned_data["reason"]
        void_battle(writer, number, reason, replay=replay, version=version(request), by_hand=True)

    if form.is_valid() and submit(request, strike_out):
        return request.go("battle", number)
    if battle.state == Battle.State.VOID:
        return request.go("battle", number)
    seen = previewed(request, lambda writer: void_battle(writer, number))
    return request.show("battles/void.html", battle=battle, form=form, preview=seen)


@page(Access.ORGANISER, "POST")
def cancel(request: CampaignRequest, number: int) -> HttpResponse:
    """One tap, because a battle with no result has given nothing."""
    request.battle(number)

    def call_off(writer: CampaignWriter) -> None:
        writer.battle(number).require(BattleAction.CALL_OFF)
        void_battle(writer, number, version=version(request), by_hand=True)

    said = f"Battle {number} is called off. The log can undo that."
    return press(request, call_off, request.url("dashboard"), said)


@page(Access.ORGANISER, "GET", "POST")
def correct(request: CampaignRequest, number: int) -> HttpResponse:
    battle = request.battle(number)
    accepted = battle.reports.filter(state=Report.State.ACCEPTED).first()
    if accepted is None:
        return request.go("battle", number)
    step = request.format.result_step(request, battle, None)
    form = QuestionForm(step.questions, posted(request), accepted.answers)

    winner_only = request.http.POST.get("scope") == "winner"

    def correction(writer: CampaignWriter) -> None:
        correct_result(
            writer, number, form.answers, winner_only=winner_only, version=version(request)
        )

    chosen = form.is_valid() and request.http.POST.get("scope")
    if chosen and submit(request, correction, "The result is corrected."):
        return request.go("battle", number)
    whole = alone = None
    if form.is_valid():
        whole = foretold(request, lambda: preview_correction(request, number, form.answers))
    if whole and whole.posted and battle.definition_id:
        alone = preview_correction(request, number, form.answers, winner_only=True)
    return request.show(
        "battles/correct.html",
        battle=battle,
        form=form,
        whole=whole,
        winner_only=alone if alone != whole else None,
    )
