"""A house scenario as TOML."""

import re
from functools import partial
from pathlib import PurePath

from django.http import HttpResponse

from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, submit, version
from campaign.house_scenarios import actions
from campaign.house_scenarios.forms import FileForm
from campaign.house_scenarios.views.library import house_of, with_scenarios
from scenarios.rules.library import read_scenario
from scenarios.rules.reading import Unreadable, place_words
from scenarios.rules.scenario import Scenario


def _read(text: str) -> Scenario | str:
    try:
        return read_scenario(text)
    except Unreadable:
        return text


def _faults(text: str) -> list[tuple[str, str, str]]:
    try:
        read_scenario(text)
    except Unreadable as unreadable:
        return told_faults(unreadable, text)
    return []


def told_faults(unreadable: Unreadable, text: str) -> list[tuple[str, str, str]]:
    """Each fault's place, its sentence, and the line that it names if it names one."""
    return [(place_words(at), said, _quoted(text, said)) for at, said in unreadable.faults]


def _quoted(text: str, said: str) -> str:
    found = re.search(r"\(at line ([1-9]\d*), column \d+\)\.$", said)
    return "".join(text.split("\n")[int(found[1]) - 1 : int(found[1])])[:200] if found else ""


@page(Access.ORGANISER, "GET", "POST")
def upload(request: CampaignRequest) -> HttpResponse:
    with_scenarios(request)
    form = FileForm(posted(request), request.http.FILES or None)
    if form.is_valid():
        if isinstance(read := _read(form.toml), Scenario):
            if done := submit(request, partial(actions.copy_scenario, scenario=read)):
                return request.go("publish-scenario", done.result)
        else:
            name = PurePath(str(request.http.FILES.get("file", "Upload"))).stem[:80]
            if done := submit(
                request, partial(actions.start_from_faulty_file, name=name, text=read)
            ):
                return request.go("scenario-file", done.result)
    return request.show("house_scenarios/upload.html", form=form)


@page(Access.ORGANISER, "GET", "POST")
def as_file(request: CampaignRequest, number: int) -> HttpResponse:
    house = house_of(request, number)
    save = partial(actions.save_file, number=number, version=version(request))
    if "discard" in request.http.POST and submit(request, partial(save, read="")):
        return request.go("edit-scenario", number)
    text = house.faulty_file or actions.checked(request, house, house.latest).toml
    form = FileForm(posted(request), request.http.FILES or None, initial={"text": text})
    if "discard" not in request.http.POST and form.is_valid():
        read = _read(form.toml)
        if submit(request, partial(save, read=read)):
            return request.go(
                "scenario-file" if isinstance(read, str) else "publish-scenario", number
            )
    faults = _faults(house.faulty_file) if house.faulty_file else []
    return request.show("house_scenarios/file.html", house=house, form=form, faults=faults)
