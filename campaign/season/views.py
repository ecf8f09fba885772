from functools import partial

from django.http import HttpResponse

from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, press, submit, version
from campaign.season.actions.ending import end_campaign, ending_version, reopen_campaign
from campaign.season.actions.settings import change_settings, settings_version
from campaign.season.forms import EndingForm, SettingsForm


@page(Access.ORGANISER, "GET", "POST")
def settings(request: CampaignRequest) -> HttpResponse:
    form = SettingsForm(request, posted(request))
    if form.is_valid() and submit(
        request,
        lambda s: change_settings(s, form.cleaned_data, version(request)),
        "Settings saved.",
    ):
        return request.go("settings")
    current = settings_version(request.campaign, form.fields)
    return request.show("season/settings.html", form=form, version=current)


@page(Access.READER)
def ending(request: CampaignRequest) -> HttpResponse:
    if not request.campaign.ended:
        return request.go("end" if request.organiser else "home")
    return request.show("season/ending.html", winners=request.names(request.campaign.winners))


@page(Access.ORGANISER, "GET", "POST")
def end(request: CampaignRequest) -> HttpResponse:
    form = EndingForm(request, posted(request))
    seen = version(request) if "version" in request.http.POST else None
    if form.is_valid() and submit(
        request, partial(end_campaign, **form.cleaned_data, version=seen)
    ):
        return request.go("ending")
    if request.campaign.ended:
        return request.go("ending")
    due = request.format.points_due(request)
    return request.show(
        "season/end.html",
        form=form,
        version=ending_version(request),
        unsettled=[battle for battle in request.battles_in_hand if battle.unsettled],
        to_be_paid=due and request.names(list(due)),
    )


@page(Access.ORGANISER, "POST")
def reopen(request: CampaignRequest) -> HttpResponse:
    return press(request, reopen_campaign, request.url("dashboard"), "The campaign is reopened.")
