"""The club's own entries, for everyone to read."""

from functools import partial
from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from campaign.club import actions
from campaign.club.rules.editing import Subject
from campaign.club.rules.kinds import KINDS, WARBANDS, data_of, own_entries
from campaign.club.rules.wording import reworded
from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.rules.versions import version_of
from campaign.core.submit import posted, submit, version
from warbands.rules import catalogue
from warbands.rules.entries import WarbandType


def subject_of(request: CampaignRequest, kind: str) -> Subject:
    """Names go in the query, because they may have any character in them."""
    request.needs(Feature.ROSTERS)
    if kind not in KINDS:
        raise Http404
    asked = request.http.GET
    warrior = asked.get("warrior") if KINDS[kind] is WARBANDS else None
    return Subject(KINDS[kind], asked.get("name", ""), warrior)


def page_of(request: CampaignRequest, subject: Subject) -> str:
    if subject.kind is WARBANDS and subject.name:
        return f"{request.url('club-warband')}?{urlencode({'name': subject.name})}"
    return request.url("club")


def gone(request: CampaignRequest) -> HttpResponse:
    messages.warning(request.http, "That is not one of the club’s own now.")
    return request.go("club")


@page(Access.READER)
def listing(request: CampaignRequest) -> HttpResponse:
    request.needs(Feature.ROSTERS)
    rules, club = request.rules, own_entries(request.rules)
    banned = {*rules.banned_types, *rules.banned_items}
    groups = [
        (kind, [(row, row.name in banned, kind.replaced(row.name)) for row in kind.of(club)])
        for kind in KINDS.values()
    ]
    words = [(each, each.own(club)) for each in reworded(club)]
    anything = bool(words) or any(rows for _, rows in groups)
    return request.show("club/entries.html", groups=groups, words=words, anything=anything)


@page(Access.READER)
def warband(request: CampaignRequest) -> HttpResponse:
    band = subject_of(request, WARBANDS.key).entry(request.rules)
    if not isinstance(band, WarbandType):
        return gone(request)
    return request.show("club/warband.html", band=band, banned=request.rules.bans(band))


@page(Access.ORGANISER)
def new(request: CampaignRequest, kind: str) -> HttpResponse:
    subject, rules = subject_of(request, kind), request.rules
    # A forged weapon is its plain one over again.
    forged = {row.name for row in catalogue.shipped_items() if row.material}
    names = sorted({row.name for row in subject.kind.every(rules)} - forged)
    return request.show("club/new.html", kind=subject.kind, names=names)


@page(Access.ORGANISER, "GET", "POST")
def delete(request: CampaignRequest, kind: str) -> HttpResponse:
    subject = subject_of(request, kind)
    back = request.url("club") if subject.warrior is None else page_of(request, subject)
    remove = partial(actions.remove, subject=subject, version=version(request))
    if posted(request) is not None and (done := submit(request, remove)):
        messages.success(request.http, f"{done.result}.")
        return redirect(back)
    if (part := subject.part(request.rules)) is None:
        return gone(request)
    return request.show(
        "club/delete.html",
        subject=subject,
        part=part,
        version=version_of(data_of(part)),
        keepers=subject.keepers(request.rules, request.rosters.values()),
        shipped=subject.warrior is None and subject.kind.replaced(part.name),
        back=back,
    )
