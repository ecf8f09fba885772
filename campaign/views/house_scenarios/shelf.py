"""A campaign's own scenarios: reading them, and the ways to start one."""

from functools import partial
from itertools import groupby

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from campaign.actions import house_scenarios as actions
from campaign.actions.rounds.inputs import scenarios_of
from campaign.forms.house_scenarios import NewScenarioForm
from campaign.models import HouseScenario
from campaign.views.submit import posted, submit, version
from campaign.views.visit import Access, Visit, page
from scenarios.rules.editor.drafts import new_draft
from scenarios.rules.editor.edits import plain
from scenarios.rules.library import written
from scenarios.rules.scenario import SETS
from warbands.rules.catalogue import items


def with_scenarios(visit: Visit) -> None:
    if not visit.format.has_warbands:
        raise Http404


def house_of(visit: Visit, number: int) -> HouseScenario:
    """Only organisers know of one that has never been published."""
    house = get_object_or_404(visit.campaign.house_scenarios, number=number)
    if not (house.scenario or visit.organiser):
        raise Http404
    return house


def item_names(visit: Visit) -> list[str]:
    return sorted(item.name for item in items(visit.rules))


@page(Access.READER)
def shelf(visit: Visit) -> HttpResponse:
    with_scenarios(visit)
    houses = [h for h in visit.campaign.house_scenarios.all() if h.scenario or visit.organiser]
    by_set = groupby(scenarios_of(visit).values(), lambda scenario: scenario.set)
    return visit.show(
        "campaign/house_scenarios/shelf.html",
        houses=[(house, actions.placing_of(visit, house.slug)) for house in houses],
        sets=[(SETS[name], list(scenarios)) for name, scenarios in by_set],
    )


@page(Access.READER)
def read(visit: Visit, number: int) -> HttpResponse:
    house = house_of(visit, number)
    if not house.scenario:
        return visit.go("publish-scenario", number)
    round = visit.latest_round
    setting = ("set-battle", round.number) if round and not round.closed else ("add-battle",)
    return visit.show(
        "campaign/house_scenarios/scenario.html",
        house=house,
        placing=actions.placing_of(visit, house.slug),
        set_battle=visit.url(*setting),
    )


@page(Access.READER)
def download(visit: Visit, number: int) -> HttpResponse:
    """An organiser can also take away a draft, faults and all."""
    house = house_of(visit, number)
    if house.scenario and not (visit.organiser and "draft" in visit.request.GET):
        text = written(house.scenario)
    else:
        text = house.faulty_file or actions.checked(visit, house, house.latest).toml
    return HttpResponse(
        text,
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{house.slug}.toml")},
    )


@page(Access.ORGANISER, "GET", "POST")
def new(visit: Visit) -> HttpResponse:
    with_scenarios(visit)
    form = NewScenarioForm(posted(visit))
    if form.is_valid():
        draft = new_draft(form.cleaned_data["name"], plain(form.cleaned_data["setup"]))
        table = form.add_to(draft, item_names(visit)) if form.begun else ""
        if not form.errors and (
            done := submit(visit, partial(actions.start_scenario, draft=draft))
        ):
            where = ("edit-table", done.result, table) if table else ("edit-scenario", done.result)
            return visit.go(*where)
    return visit.show("campaign/house_scenarios/new.html", form=form)


@page(Access.ORGANISER, "POST")
def copy(visit: Visit) -> HttpResponse:
    with_scenarios(visit)
    scenario = scenarios_of(visit).get(visit.request.POST.get("scenario", ""))
    if scenario is None:
        messages.error(visit.request, "Pick a scenario to copy.")
    elif done := submit(visit, partial(actions.copy_scenario, scenario=scenario)):
        return visit.go("edit-scenario", done.result)
    return visit.go("house-scenarios")


@page(Access.ORGANISER, "GET", "POST")
def delete(visit: Visit, number: int) -> HttpResponse:
    house = house_of(visit, number)
    action = partial(actions.delete_scenario, number=number, version=version(visit))
    if posted(visit) is not None and submit(visit, action, f"{house} is deleted."):
        return visit.go("house-scenarios")
    return visit.show(
        "campaign/house_scenarios/delete.html",
        house=house,
        placing=actions.placing_of(visit, house.slug),
        battles=visit.campaign.battles.standing().filter(scenario=house.slug).count(),
    )
