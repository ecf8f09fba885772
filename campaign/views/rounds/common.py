from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.http import Http404

from campaign.forms.questions import QuestionForm
from campaign.forms.rounds import answer_form
from campaign.views.submit import Done, posted, submit
from campaign.views.visit import LARGEST_NUMBER, Visit
from scenarios.rules.questions import Question


def needs_rounds(visit: Visit) -> None:
    if not visit.format.has_warbands:
        raise Http404


def sent_number(visit: Visit, name: str) -> int:
    """A number that one of our own buttons sent. Junk becomes 0, which names nothing."""
    sent = visit.request.POST.get(name, "")
    return int(sent) if sent.isdecimal() and len(sent) < len(str(LARGEST_NUMBER)) else 0


def own_questions(visit: Visit, questions: Sequence[Question]) -> list[Question]:
    """An organiser may answer for anyone; a player answers for one warband at a time."""
    first = next((q.who for q in questions if q.who in visit.own), None)
    return [q for q in questions if visit.organiser or (first and q.who == first)]


def take_answers(
    visit: Visit, questions: Sequence[Question], action: Callable[..., Any]
) -> tuple[QuestionForm, Done | None]:
    """The form for the visitor's share of a draw's questions, and what came of sending it."""
    mine, data = own_questions(visit, questions), posted(visit)
    if data is None:
        return QuestionForm(mine), None
    if not visit.member:
        raise Http404
    form = answer_form(mine, data)
    if not form.is_valid():
        return QuestionForm(mine, data), None
    player = None if visit.organiser else mine[0].who if mine else next(iter(visit.own))
    # With nothing left to answer the action refuses, unless this is a repeat of one that worked.
    shown = [question.key for question in form.questions] or ["nothing"]
    given = partial(action, answers=form.answers, player=player, roll=form.rolling, shown=shown)
    return QuestionForm(mine, data, checking=False), submit(visit, given)
