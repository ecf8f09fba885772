from django.http import HttpResponse

from campaign.actions.ending import end_campaign, reopen_campaign
from campaign.actions.settings import change_settings, settings_version
from campaign.forms.settings import EndingForm, SettingsForm
from campaign.views.submit import posted, press, submit, version
from campaign.views.visit import Access, Visit, page


@page(Access.ORGANISER, "GET", "POST")
def settings(visit: Visit) -> HttpResponse:
    form = SettingsForm(visit, posted(visit))
    if form.is_valid() and submit(
        visit, lambda s: change_settings(s, form.cleaned_data, version(visit)), "Settings saved."
    ):
        return visit.go("settings")
    current = settings_version(visit.campaign, form.fields)
    return visit.show("campaign/settings.html", form=form, version=current)


@page(Access.READER)
def ending(visit: Visit) -> HttpResponse:
    if not visit.campaign.ended:
        return visit.go("end" if visit.organiser else "home")
    return visit.show("campaign/ending.html", winners=visit.names(visit.campaign.winners))


@page(Access.ORGANISER, "GET", "POST")
def end(visit: Visit) -> HttpResponse:
    form = EndingForm(visit, posted(visit))
    if form.is_valid() and submit(
        visit, lambda s: end_campaign(s, form.cleaned_data["winners"], form.cleaned_data["why"])
    ):
        return visit.go("ending")
    if visit.campaign.ended:
        return visit.go("ending")
    unsettled = visit.campaign.battles.unsettled().count()
    return visit.show("campaign/end.html", form=form, unsettled=unsettled)


@page(Access.ORGANISER, "POST")
def reopen(visit: Visit) -> HttpResponse:
    return press(visit, reopen_campaign, visit.url("dashboard"), "The campaign is reopened.")
