"""The objectives' pages: everyone's progress, one warband's track, and its errands."""

from django.contrib import messages
from django.http import HttpResponse

from campaign.core.format import Feature
from campaign.core.question_form import QuestionForm
from campaign.core.receipts import receipts
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, press, submit, version
from campaign.objectives import actions as objectives
from campaign.objectives.forms import RestartForm, TerritoryNotesForm
from campaign.objectives.rules import holdings, progress
from campaign.objectives.rules.book import may_ally, objectives_for
from campaign.rosters.actions import between_battles
from scenarios.rules.changes import Kind
from scenarios.rules.procedure import server_dice
from scenarios.rules.roster import Roster
from scenarios.rules.scenario import TERRITORIES

RECENT_POINTS = 12


def _playing(request: CampaignRequest) -> list[Roster]:
    request.needs(Feature.OBJECTIVES)
    return [request.rosters[number] for number in request.playing]


@page(Access.READER)
def overview(request: CampaignRequest) -> HttpResponse:
    playing, everyone = _playing(request), request.rosters.values()
    notes = request.campaign.territory_notes
    return request.show(
        "objectives/overview.html",
        tracks=[(each.roster, progress.track_of(each.roster)) for each in request.standings()],
        artefacts=[
            (name, holdings.holder_of(name, playing), holdings.was_found(name, everyone))
            for name in holdings.ARTEFACTS
        ],
        post_owner=holdings.post_owner(playing),
        objectives=objectives_for(None).values(),
        notes=[(name, notes[slug]) for slug, name in TERRITORIES.items() if slug in notes],
    )


@page(Access.READER)
def track(request: CampaignRequest, number: int) -> HttpResponse:
    playing, warband = _playing(request), request.warband(number)
    roster, acts_for = request.rosters[number], request.acts_for(number)
    points = request.campaign.ledger.entries.filter(warband=number, kind=Kind.CP)
    return request.show(
        "objectives/track.html",
        warband=warband,
        track=progress.track_of(roster),
        so_far=progress.victory_so_far(roster, playing),
        bans=[o.number for o in playing if o is not roster and not may_ally(roster, o)],
        errands=between_battles.errands_of(request, number, organiser=request.organiser)
        if acts_for
        else {},
        may_restart=acts_for and number in request.seats and not request.campaign.ended,
        post_work=holdings.marked(roster, holdings.POST_WORK),
        points=points.order_by("-number")[:RECENT_POINTS],
    )


@page(Access.MEMBER, "GET", "POST")
def errand(request: CampaignRequest, number: int, name: str) -> HttpResponse:
    advancing = name == between_battles.ADVANCES.slug
    request.needs(Feature.ROSTERS if advancing else Feature.OBJECTIVES)
    back = "warband" if advancing else "track"
    warband, data = request.own_warband(number), posted(request)
    offered = between_battles.errands_of(request, number, organiser=request.organiser).get(name)
    run = between_battles.errand_run(request, number, name)
    questions = between_battles.progress_of(request, offered, run).questions if offered else ()
    fresh = offered is not None and version(request) == run.version
    form = QuestionForm(questions, data, checking=fresh)
    if data is not None and "rethink" in data:
        return press(
            request,
            lambda s: between_battles.rethink_errand(s, number, name, version(request)),
            request.http.path,
        )
    if data is not None and (form.is_valid() or not fresh):
        done = submit(
            request,
            lambda writer: between_battles.run_errand(
                writer,
                number,
                name,
                form.answers,
                auto_answerer=server_dice(writer.rng) if form.rolling else None,
                version=version(request),
            ),
        )
        if done and done.result is None:
            return request.go("errand", number, name)
        if done:
            (_tell_advances if advancing else _tell)(request, int(done.result or 0))
            return request.go(back, number)
    if offered is None:
        return request.go(back, number)
    return request.show(
        "objectives/errand.html", warband=warband, errand=offered, run=run, form=form
    )


def _tell_advances(request: CampaignRequest, act: int) -> None:
    [receipt] = receipts(request, request.campaign.ledger.acts.filter(number=act))
    told = [f"{gain.warrior}: {gain.what}." for gain in receipt.gains if gain.what]
    messages.success(request.http, " ".join(told) or "Nobody can improve any further.")


def _tell(request: CampaignRequest, act: int) -> None:
    told = {}
    for entry in (
        request.campaign.ledger.entries.filter(act__number=act).exclude(text="").order_by("number")
    ):
        whose = request.warbands[entry.warband].name
        gain = f": {entry.amount:+} CP for {whose}" if entry.kind == Kind.CP else ""
        told[f"{entry.text}{gain}".rstrip(".") + "."] = True
    messages.success(request.http, " ".join(told) or "Nothing was changed.")


@page(Access.MEMBER, "GET", "POST")
def restart(request: CampaignRequest, number: int) -> HttpResponse:
    playing, form = _playing(request), RestartForm(posted(request))
    # A repeated tap arrives after the seat has moved on to the new warband.
    heir = holdings.marked(request.rosters[request.warband(number).number], holdings.SUCCESSOR)
    if heir and request.acts_for(heir):
        return request.go("player", heir)
    warband = request.own_warband(number)
    if form.is_valid():
        done = submit(
            request, lambda writer: objectives.restart_warband(writer, number, **form.cleaned_data)
        )
        if done:
            return request.go("player", done.result)
    lowest = min((other.cp for other in playing if other.number != number), default=0)
    return request.show("objectives/restart.html", warband=warband, form=form, lowest=lowest)


@page(Access.ORGANISER, "GET", "POST")
def territories(request: CampaignRequest) -> HttpResponse:
    _playing(request)
    notes = request.campaign.territory_notes
    form, was = TerritoryNotesForm(posted(request), initial=notes), request.http.POST.get("was", "")
    if form.is_valid() and submit(
        request,
        lambda writer: objectives.note_territories(writer, form.cleaned_data, was),
        "Notes saved.",
    ):
        return request.go("objectives")
    return request.show(
        "objectives/territories.html", form=form, was=objectives.notes_version(notes)
    )
