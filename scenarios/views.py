"""The library is the same for everyone, and open to anyone."""

from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from scenarios.rules.library import shipped, source
from scenarios.rules.page import Page
from scenarios.rules.scenario import Scenario


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    by_set = groupby(map(Page, shipped().values()), lambda page: page.set_name)
    sets = [(set_name, list(pages)) for set_name, pages in by_set]
    return render(request, "scenarios/library.html", {"sets": sets})


@require_safe
def scenario(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "scenarios/scenario.html", {"scenario": _shipped(slug)})


@require_safe
def download(request: HttpRequest, slug: str) -> HttpResponse:
    return HttpResponse(
        source(_shipped(slug)),
        content_type="application/toml; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{slug}.toml")},
    )


def _shipped(slug: str) -> Scenario:
    if slug not in shipped():
        raise Http404
    return shipped()[slug]
