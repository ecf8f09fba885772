"""The editor's last step: a trial battle, and putting the scenario into play."""

from functools import partial
from secrets import SystemRandom
from typing import Any

from django.http import HttpResponse

from campaign.actions import house_scenarios as actions
from campaign.forms.house_scenarios import PlacingForm
from campaign.forms.questions import QuestionForm
from campaign.views.house_scenarios.editing import PUBLISH, Editing
from campaign.views.submit import posted, press, submit, version
from campaign.views.visit import Access, Visit, page
from scenarios.rules.editor.trial import trial_battle, trial_report
from scenarios.rules.scenario import Scenario


@page(Access.ORGANISER, "GET", "POST")
def publish(visit: Visit, number: int) -> HttpResponse:
    editing = Editing(visit, number, PUBLISH)
    house, scenario = editing.house, editing.checked.scenario
    if house.faulty_file:
        return visit.go("scenario-file", number)
    placing = actions.placing_of(visit, house.slug) if house.scenario else actions.Placing(True)
    form = PlacingForm(visit, placing, posted(visit))
    if form.is_valid():
        action = partial(
            actions.publish_scenario, number=number, placing=form.placing, version=version(visit)
        )
        if submit(visit, action, "The scenario is published, and ready to be played."):
            return visit.go("house-scenario", number)
    return editing.show("publish.html", form=form, **(_trial(visit, scenario) if scenario else {}))


def _trial(visit: Visit, scenario: Scenario) -> dict[str, Any]:
    step, asked = trial_report(scenario), visit.request.GET
    report = QuestionForm(step.questions, asked if "trial" in asked else None)
    if not report.is_valid():
        return {"report": report}
    if objection := step.objection(report.answers):
        return {"report": report, "objection": objection}
    verdict, shares = trial_battle(scenario, report.answers, SystemRandom())
    return {"report": report, "verdict": verdict, "shares": shares}


@page(Access.ORGANISER, "POST")
def drop_changes(visit: Visit, number: int) -> HttpResponse:
    action = partial(actions.drop_changes, number=number, version=version(visit))
    then = visit.url("publish-scenario", number)
    return press(visit, action, then, "The draft is back to what is published.")
