"""Putting a shipped summary in the club's own words."""

from django.http import Http404, HttpResponse

from campaign.club import actions
from campaign.club.forms import WordingForm
from campaign.club.rules.wording import MOST_FOUND, matching, printed_wordings
from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.rules.versions import version_of
from campaign.core.submit import posted, submit, version


@page(Access.ORGANISER)
def find(request: CampaignRequest) -> HttpResponse:
    request.needs(Feature.ROSTERS)
    typed = request.http.GET.get("q", "").strip()[:60]
    found = matching(typed) if typed else []
    words = [(each, each.own(request.rules.club) or each.printed) for each in found[:MOST_FOUND]]
    return request.show("club/wording.html", typed=typed, words=words, more=len(found) - len(words))


@page(Access.ORGANISER, "GET", "POST")
def reword(request: CampaignRequest, kind: str) -> HttpResponse:
    request.needs(Feature.ROSTERS)
    if (wording := printed_wordings().get((kind, request.http.GET.get("name", "")))) is None:
        raise Http404
    own = wording.own(request.rules.club)
    form = WordingForm(posted(request), initial={"words": own or wording.printed})
    if form.is_valid():
        words, seen = " ".join(form.cleaned_data["words"].split()), version(request)
        said = "The wording is saved, for every player."
        if submit(request, lambda writer: actions.reword(writer, wording, words, seen), said):
            return request.go("club")
    seen = version_of(own or wording.printed)
    return request.show("club/reword.html", wording=wording, own=own, form=form, version=seen)
