"""A warband that was entered as “Another type” says what it really is."""

from functools import partial

from django.http import HttpResponse

from campaign.club import actions
from campaign.club.forms import RealTypeForm
from campaign.club.rules.real_type import meant
from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, submit
from campaign.rosters.views.grades import by_grade
from warbands.rules import catalogue


@page(Access.MEMBER, "GET", "POST")
def choose(request: CampaignRequest, number: int) -> HttpResponse:
    request.needs(Feature.ROSTERS)
    warband, roster = request.own_warband(number), request.rosters[number]
    asked = catalogue.warband_type(request.http.GET.get("type", ""), roster)
    known = catalogue.warband_of(roster)
    if (band := known or asked) is None:
        types = catalogue.warband_types(roster)
        likely = meant(roster.type, types)
        return request.show(
            "club/real_type.html", warband=warband, grades=by_grade(types), likely=likely
        )
    form = RealTypeForm(posted(request), roster, band)
    if form.is_valid():
        action = partial(
            actions.give_real_type,
            warband=number,
            type_name=(asked or band).name,
            types=form.types,
            tribe=form.cleaned_data.get("tribe", ""),
        )
        if submit(request, action, f"{roster.name} now plays by the rules of the {band.name}."):
            return request.go("warband", number)
    return request.show("club/real_type.html", warband=warband, band=band, known=known, form=form)
