"""A house scenario as TOML."""

import re
from functools import partial
from pathlib import PurePath

from django.http import HttpResponse

from campaign.actions import house_scenarios as actions
from campaign.forms.house_scenarios import FileForm
from campaign.views.house_scenarios.shelf import house_of, with_scenarios
from campaign.views.submit import posted, submit, version
from campaign.views.visit import Access, Visit, page
from scenarios.rules.library import read_scenario
from scenarios.rules.reading import Unreadable, place_words
from scenarios.rules.scenario import Scenario


def _read(text: str) -> Scenario | str:
    try:
        return read_scenario(text)
    except Unreadable:
        return text


def _faults(text: str) -> list[tuple[str, str, str]]:
    """Each fault's place, its sentence, and the line that it names if it names one."""
    try:
        read_scenario(text)
    except Unreadable as unreadable:
        return [(place_words(at), said, _quoted(text, said)) for at, said in unreadable.faults]
    return []


def _quoted(text: str, said: str) -> str:
    found = re.search(r"\(at line ([1-9]\d*), column \d+\)\.$", said)
    return "".join(text.split("\n")[int(found[1]) - 1 : int(found[1])])[:200] if found else ""


@page(Access.ORGANISER, "GET", "POST")
def upload(visit: Visit) -> HttpResponse:
    with_scenarios(visit)
    form = FileForm(posted(visit), visit.request.FILES or None)
    if form.is_valid():
        if isinstance(read := _read(form.toml), Scenario):
            if done := submit(visit, partial(actions.copy_scenario, scenario=read)):
                return visit.go("publish-scenario", done.result)
        else:
            name = PurePath(str(visit.request.FILES.get("file", "Upload"))).stem[:80]
            if done := submit(visit, partial(actions.start_from_faulty_file, name=name, text=read)):
                return visit.go("scenario-file", done.result)
    return visit.show("campaign/house_scenarios/upload.html", form=form)


@page(Access.ORGANISER, "GET", "POST")
def as_file(visit: Visit, number: int) -> HttpResponse:
    house = house_of(visit, number)
    save = partial(actions.save_file, number=number, version=version(visit))
    if "discard" in visit.request.POST and submit(visit, partial(save, read="")):
        return visit.go("edit-scenario", number)
    text = house.faulty_file or actions.checked(visit, house, house.latest).toml
    form = FileForm(posted(visit), visit.request.FILES or None, initial={"text": text})
    if "discard" not in visit.request.POST and form.is_valid():
        read = _read(form.toml)
        if submit(visit, partial(save, read=read)):
            return visit.go(
                "scenario-file" if isinstance(read, str) else "publish-scenario", number
            )
    faults = _faults(house.faulty_file) if house.faulty_file else []
    return visit.show("campaign/house_scenarios/file.html", house=house, form=form, faults=faults)
