"""Forms for battles that no draw made, and for the organiser's say in what is drawn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.actions.rounds import by_hand, choices, drawing
from campaign.actions.rounds.inputs import draw_of, is_league, scenarios_of
from campaign.forms.questions import QuestionForm
from campaign.forms.rounds import BattleForm, RightForm, ScenarioChoicesForm
from campaign.models import Attendance
from campaign.views.rounds.common import needs_rounds
from campaign.views.submit import Done, posted, submit, version
from campaign.views.visit import Access, Visit, page
from scenarios.rules.procedure import replay
from scenarios.rules.questions import Question
from scenarios.rules.scenario import Scenario


@page(Access.MEMBER, "GET", "POST")
def add_battle(visit: Visit) -> HttpResponse:
    needs_rounds(visit)
    picked: Sequence[int | str] = visit.request.GET.getlist("warband")
    form = _battle_form(visit, picked or ([] if visit.organiser else list(visit.own)))
    if form.is_valid() and not any(map(visit.acts_for, form.cleaned_data["warbands"])):
        form.add_error("warbands", "Your own warband must be one of them.")
    given = getattr(form, "cleaned_data", {})
    add = partial(
        by_hand.add_battle,
        played_on=given.get("played_on"),
        catching_up=None if given.get("catch_up") else (),
    )
    arranging, done = _arrange(visit, form, add)
    if done:
        result = "both-sides" if visit.organiser else "report"
        return visit.go("battle" if "later" in visit.request.POST else result, done.result)
    owed = sorted({row.warband for row in Attendance.objects.owed(visit.campaign)})
    return _show(visit, form, arranging, owed=owed and visit.names(owed), league=is_league(visit))


@page(Access.ORGANISER, "GET", "POST")
def set_battle(visit: Visit, number: int) -> HttpResponse:
    round = get_object_or_404(visit.campaign.rounds, number=number)
    form = _battle_form(visit, visit.request.GET.getlist("warband"))
    arranging, done = _arrange(visit, form, partial(by_hand.set_round_battle, number=number))
    return visit.go("round", number) if done else _show(visit, form, arranging, round=round)


def _battle_form(visit: Visit, picked: Sequence[int | str]) -> BattleForm:
    form = BattleForm(visit, by_hand.open_to(visit, visit.organiser), posted(visit), picked)
    form.initial["scenario"] = visit.request.GET.get("scenario")
    return form


def _arrange(
    visit: Visit, form: BattleForm, action: Callable[..., int]
) -> tuple[QuestionForm | None, Done | None]:
    """Sends the form, unless its scenario has roles or a territory still to be asked about."""
    if not form.is_valid():
        return None, None
    slug, warbands = form.cleaned_data["scenario"], form.cleaned_data["warbands"]
    questions = _questions(visit, form.scenarios[slug], warbands)
    if questions and visit.request.POST.get("arranged") != _picks(form):
        return QuestionForm(questions), None
    arranging = QuestionForm(questions, posted(visit))
    if not arranging.is_valid():
        visit.status = 422
        return arranging, None
    filled = partial(action, slug=slug, warbands=warbands, answers=arranging.answers)
    return arranging, submit(visit, filled)


def _picks(form: BattleForm) -> str:
    """What the questions on the page were made for."""
    given = getattr(form, "cleaned_data", {})
    return " ".join(map(str, [given.get("scenario"), *given.get("warbands", ())]))


def _questions(visit: Visit, scenario: Scenario, warbands: Sequence[int]) -> Sequence[Question]:
    return replay(by_hand.arrangement(visit, scenario, warbands), {}).questions


def _show(
    visit: Visit, form: BattleForm, arranging: QuestionForm | None, **context: Any
) -> HttpResponse:
    draw = draw_of(visit, ())
    return visit.show(
        "campaign/rounds/battle_form.html",
        form=form,
        shelves=form.shelves([*draw.offered, *draw.table.values()]),
        arranging=arranging if arranging and arranging.questions else None,
        picks=_picks(form),
        **context,
    )


@page(Access.ORGANISER, "GET", "POST")
def change_roles(visit: Visit, number: int) -> HttpResponse:
    battle = visit.battle(number)
    if battle.definition_id is None:
        raise Http404
    sides, first = battle.sides.all(), f"warband-{battle.warbands[0]}"
    today = {f"warband-{side.warband}/side": side.role for side in sides}
    today |= {f"{first}/role": str(s.warband) for s in sides if s.role in battle.rules.roles[:1]}
    today[f"{first}/territory"] = battle.territory
    form = QuestionForm(_questions(visit, battle.rules, battle.warbands), posted(visit), today)
    change = partial(by_hand.change_roles, number=number, answers=form.answers)
    if form.is_valid() and submit(visit, change):
        return (
            visit.go("round", battle.round.number) if battle.round else visit.go("battle", number)
        )
    return visit.show("campaign/rounds/roles.html", battle=battle, form=form)


@page(Access.ORGANISER, "GET", "POST")
def grant_right(visit: Visit) -> HttpResponse:
    needs_rounds(visit)
    form = RightForm(visit, list(scenarios_of(visit).values()), posted(visit))
    if form.is_valid():
        warband, reason = form.cleaned_data["warband"], form.cleaned_data["reason"]
        grant = partial(drawing.grant_right, warband=warband, right=form.right, reason=reason)
        if submit(visit, grant, f"{visit.warbands[warband].name} now holds that right."):
            return visit.go("draw")
    return visit.show("campaign/rounds/grant_right.html", form=form)


@page(Access.ORGANISER, "GET", "POST")
def scenario_choices(visit: Visit) -> HttpResponse:
    needs_rounds(visit)
    form = ScenarioChoicesForm(visit, posted(visit))
    if form.is_valid():
        added, rows = form.cleaned_data["added"], form.rows
        save = partial(choices.set_scenario_choices, added=added, rows=rows, version=version(visit))
        if submit(visit, save, "The scenarios are saved. Battles already set stay as they are."):
            return visit.go("rounds")
    today = choices.choices_version(visit)
    return visit.show("campaign/rounds/scenario_choices.html", form=form, version=today)
