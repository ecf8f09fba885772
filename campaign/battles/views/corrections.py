"""Putting it right, always after a preview."""

from django.http import HttpResponse

from campaign.battles.actions.corrections import correct_result, void_battle
from campaign.battles.forms import VoidForm
from campaign.core.preview import preview
from campaign.core.question_form import QuestionForm
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import Action, posted, press, previewed, submit, version
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Report
from scenarios.rules.refusal import Stale


@page(Access.ORGANISER, "GET", "POST")
def void(request: CampaignRequest, number: int) -> HttpResponse:
    battle = request.battle(number)
    form = VoidForm(posted(request))
    replay = "replay" in request.http.POST
    if form.is_valid() and submit(
        request,
        lambda writer: void_battle(
            writer, number, form.cleaned_data["reason"], replay=replay, version=version(request)
        ),
    ):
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
        if writer.battle(number).act_id:
            raise Stale("This battle now has a result. Void it from its own page.")
        void_battle(writer, number, version=version(request))

    return press(request, call_off, request.url("dashboard"), f"Battle {number} is called off.")


@page(Access.ORGANISER, "GET", "POST")
def correct(request: CampaignRequest, number: int) -> HttpResponse:
    battle = request.battle(number)
    accepted = battle.reports.filter(state=Report.State.ACCEPTED).first()
    if accepted is None:
        return request.go("battle", number)
    step = request.format.result_step(request, battle, None)
    form = QuestionForm(step.questions, posted(request), accepted.answers)

    def correction(winner_only: bool, version: int | None = None) -> Action:
        return lambda writer: correct_result(
            writer, number, form.answers, winner_only=winner_only, version=version
        )

    scope = request.http.POST.get("scope")
    chosen = correction(scope == "winner", version(request))
    if form.is_valid() and scope and submit(request, chosen, "The result is corrected."):
        return request.go("battle", number)
    whole = previewed(request, correction(False)) if form.is_valid() else None
    return request.show(
        "battles/correct.html",
        battle=battle,
        form=form,
        whole=whole,
        winner_only=preview(request, correction(True)) if whole and battle.definition_id else None,
    )
