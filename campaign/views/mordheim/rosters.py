from django.http import HttpResponse

from campaign.actions import rosters
from campaign.actions.errands import advances_wait
from campaign.actions.scribe import Scribe
from campaign.actions.trading import fought_since, shop_of
from campaign.forms.rosters import OTHER, HeraldryForm, StartForm
from campaign.views.mordheim.sheets import Sheet, roster_of
from campaign.views.submit import posted, submit
from campaign.views.visit import Access, Visit, page
from warbands.models.rosters import EMBLEMS
from warbands.rules import catalogue
from warbands.rules.dealing.shop import Override
from warbands.rules.founding import starting_gold

COLOUR_NAMES = "red blue ochre purple teal rust slate rose olive brown indigo black"


@page(Access.READER)
def roster(visit: Visit, number: int) -> HttpResponse:
    sheet = Sheet(roster_of(visit, number), visit.rules)
    own = visit.acts_for(number)
    return visit.show(
        "campaign/rosters/roster.html",
        warband=visit.warband(number),
        sheet=sheet,
        own=own,
        advancing=own and number in visit.playing and advances_wait(visit, number),
        building=own and shop_of(visit, number, priced=False).building,
    )


@page(Access.MEMBER, "GET", "POST")
def start(visit: Visit, number: int) -> HttpResponse:
    roster = roster_of(visit, number, own=True)
    shipped = not roster.type or catalogue.warband_type(roster.type)
    initial = {"name": roster.name, "rating": roster.typed_rating or None}
    initial |= {"type": roster.type} if shipped else {"type": OTHER, "other": roster.type}
    form = StartForm(posted(visit), initial=initial)
    if form.is_valid() and submit(visit, lambda scribe: _begin(scribe, number, form)):
        return visit.go("player" if form.cleaned_data["keep"] == "paper" else "trade", number)
    if not roster.paper:
        return visit.go("warband", number)
    banned = visit.rules.banned_types
    types = [
        (band, starting_gold(band.name, visit.rules), band.name in banned)
        for band in catalogue.warband_types()
        if visit.organiser or band.name not in banned
    ]
    return visit.show(
        "campaign/rosters/start.html",
        warband=visit.warband(number),
        form=form,
        types=types,
        fought=fought_since(visit, number),
    )


def _begin(scribe: Scribe, number: int, form: StartForm) -> None:
    data = form.cleaned_data
    override = Override(data["because"]) if data["because"] and scribe.organiser else None
    name, kind = data["name"], data["type"]
    if data["keep"] == "paper":
        rosters.keep_on_paper(scribe, number, name, kind, data["rating"], override)
    else:
        copying = data["keep"] == "copy"
        rosters.begin_roster(scribe, number, name, kind, copying=copying, override=override)


@page(Access.MEMBER, "GET", "POST")
def heraldry(visit: Visit, number: int) -> HttpResponse:
    warband = visit.own_warband(number)
    initial = {"name": warband.name, "colour": warband.colour, "emblem": warband.emblem}
    form = HeraldryForm(posted(visit), initial=initial)
    if form.is_valid() and submit(
        visit, lambda scribe: rosters.set_heraldry(scribe, number, **form.cleaned_data)
    ):
        return visit.go("warband" if visit.format.has_warbands else "player", number)
    return visit.show(
        "campaign/rosters/heraldry.html",
        warband=warband,
        form=form,
        colours=[(str(at), name) for at, name in enumerate(COLOUR_NAMES.split())],
        emblems=EMBLEMS,
    )
