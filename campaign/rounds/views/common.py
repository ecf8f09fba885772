from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse

from campaign.core.format import Feature
from campaign.core.question_form import ROLL_FOR_ALL, QuestionForm
from campaign.core.request import CampaignRequest
from campaign.core.submit import Done, number_in, posted, submit
from campaign.rounds.actions.allowed import check
from campaign.rounds.forms import answer_form
from campaign.rounds.rules.states import RoundAction
from scenarios.rules.questions import Question
from scenarios.rules.refusal import Refusal


def needs_rounds(request: CampaignRequest) -> None:
    request.needs(Feature.ROUNDS)


def turned_away(
    request: CampaignRequest, action: RoundAction, number: int | None = None
) -> HttpResponse | None:
    """Nobody is handed a form that its action would refuse. One that is sent keeps its input."""
    needs_rounds(request)
    try:
        if posted(request) is None:
            check(request, action, number)
    except Refusal as refusal:
        messages.warning(request.http, str(refusal))
        return request.go("round", number) if number else request.go("home")
    return None


def sent_number(request: CampaignRequest, name: str) -> int:
    return number_in(request.http.POST, name)


def own_questions(request: CampaignRequest, questions: Sequence[Question]) -> list[Question]:
    """An organiser may answer for anyone; a player answers for one warband at a time."""
    first = next((q.who for q in questions if q.who in request.own), None)
    return [q for q in questions if request.organiser or (first and q.who == first)]


def take_answers(
    request: CampaignRequest, questions: Sequence[Question], action: Callable[..., Any]
) -> tuple[QuestionForm, Done | None]:
    """The form for the visitor's share of a draw's questions, and what came of sending it."""
    mine, data = own_questions(request, questions), posted(request)
    if data is None:
        return QuestionForm(mine), None
    if not request.member:
        raise Http404
    form = answer_form(mine, data)
    if not form.is_valid():
        return QuestionForm(mine, data), None
    player = None if request.organiser else mine[0].who if mine else next(iter(request.own))
    # With nothing left to answer the action refuses, unless this is a repeat of one that worked.
    shown = [question.key for question in form.questions] or ["nothing"]
    given = partial(action, answers=form.answers, player=player, roll=form.rolling, shown=shown)
    given = partial(given, for_all=ROLL_FOR_ALL in data)
    return QuestionForm(mine, data, checking=False), submit(request, given)
