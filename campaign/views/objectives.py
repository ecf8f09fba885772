"""The objectives' pages: everyone's progress, one warband's track, and its errands."""

from django.contrib import messages
from django.http import Http404, HttpResponse

from campaign.actions import errands, objectives
from campaign.actions.receipts import receipts
from campaign.forms.objectives import RestartForm, TerritoryNotesForm
from campaign.forms.questions import QuestionForm
from campaign.rules.objectives import holdings, progress
from campaign.rules.objectives.book import may_ally, objectives_for
from campaign.views.submit import posted, press, submit, version
from campaign.views.visit import Access, Visit, page
from scenarios.rules.changes import Kind
from scenarios.rules.procedure import server_dice
from scenarios.rules.roster import Roster
from scenarios.rules.scenario import TERRITORIES

RECENT_POINTS = 12


def _playing(visit: Visit) -> list[Roster]:
    if visit.format.setting != "btb":
        raise Http404
    return [visit.rosters[number] for number in visit.playing]


@page(Access.READER)
def overview(visit: Visit) -> HttpResponse:
    playing, everyone = _playing(visit), visit.rosters.values()
    notes = visit.campaign.territory_notes
    return visit.show(
        "campaign/objectives/overview.html",
        tracks=[(each.roster, progress.track_of(each.roster)) for each in visit.standings()],
        artefacts=[
            (name, holdings.holder_of(name, playing), holdings.was_found(name, everyone))
            for name in holdings.ARTEFACTS
        ],
        post_owner=holdings.post_owner(playing),
        objectives=objectives_for(None).values(),
        notes=[(name, notes[slug]) for slug, name in TERRITORIES.items() if slug in notes],
    )


@page(Access.READER)
def track(visit: Visit, number: int) -> HttpResponse:
    playing, warband = _playing(visit), visit.warband(number)
    roster, acts_for = visit.rosters[number], visit.acts_for(number)
    points = visit.campaign.ledger.entries.filter(warband=number, kind=Kind.CP)
    return visit.show(
        "campaign/objectives/track.html",
        warband=warband,
        track=progress.track_of(roster),
        so_far=progress.victory_so_far(roster, playing),
        bans=[o.number for o in playing if o is not roster and not may_ally(roster, o)],
        errands=errands.errands_of(visit, number, organiser=visit.organiser) if acts_for else {},
        may_restart=acts_for and number in visit.seats and not visit.campaign.ended,
        post_work=holdings.marked(roster, holdings.POST_WORK),
        points=points.order_by("-number")[:RECENT_POINTS],
    )


@page(Access.MEMBER, "GET", "POST")
def errand(visit: Visit, number: int, name: str) -> HttpResponse:
    advancing = name == errands.ADVANCES.slug
    if not (visit.format.has_warbands if advancing else visit.format.setting == "btb"):
        raise Http404
    back = "warband" if advancing else "track"
    warband, data = visit.own_warband(number), posted(visit)
    offered = errands.errands_of(visit, number, organiser=visit.organiser).get(name)
    run = errands.errand_run(visit, number, name)
    questions = errands.progress_of(visit, offered, run).questions if offered else ()
    fresh = offered is not None and version(visit) == run.version
    form = QuestionForm(questions, data, checking=fresh)
    if data is not None and "rethink" in data:
        return press(
            visit,
            lambda s: errands.rethink_errand(s, number, name, version(visit)),
            visit.request.path,
        )
    if data is not None and (form.is_valid() or not fresh):
        done = submit(
            visit,
            lambda scribe: errands.run_errand(
                scribe,
                number,
                name,
                form.answers,
                auto_answerer=server_dice(scribe.rng) if form.rolling else None,
                version=version(visit),
            ),
        )
        if done and done.result is None:
            return visit.go("errand", number, name)
        if done:
            (_tell_advances if advancing else _tell)(visit, int(done.result or 0))
            return visit.go(back, number)
    if offered is None:
        return visit.go(back, number)
    return visit.show(
        "campaign/objectives/errand.html", warband=warband, errand=offered, run=run, form=form
    )


def _tell_advances(visit: Visit, act: int) -> None:
    [receipt] = receipts(visit, visit.campaign.ledger.acts.filter(number=act))
    told = [f"{gain.warrior}: {gain.what}." for gain in receipt.gains if gain.what]
    messages.success(visit.request, " ".join(told) or "Nobody can improve any further.")


def _tell(visit: Visit, act: int) -> None:
    told = {}
    for entry in (
        visit.campaign.ledger.entries.filter(act__number=act).exclude(text="").order_by("number")
    ):
        whose = visit.warbands[entry.warband].name
        gain = f": {entry.amount:+} CP for {whose}" if entry.kind == Kind.CP else ""
        told[f"{entry.text}{gain}".rstrip(".") + "."] = True
    messages.success(visit.request, " ".join(told) or "Nothing was changed.")


@page(Access.MEMBER, "GET", "POST")
def restart(visit: Visit, number: int) -> HttpResponse:
    playing, form = _playing(visit), RestartForm(posted(visit))
    # A repeated tap arrives after the seat has moved on to the new warband.
    heir = holdings.marked(visit.rosters[visit.warband(number).number], holdings.SUCCESSOR)
    if heir and visit.acts_for(heir):
        return visit.go("player", heir)
    warband = visit.own_warband(number)
    if form.is_valid():
        done = submit(
            visit, lambda scribe: objectives.restart_warband(scribe, number, **form.cleaned_data)
        )
        if done:
            return visit.go("player", done.result)
    lowest = min((other.cp for other in playing if other.number != number), default=0)
    return visit.show("campaign/objectives/restart.html", warband=warband, form=form, lowest=lowest)


@page(Access.ORGANISER, "GET", "POST")
def territories(visit: Visit) -> HttpResponse:
    _playing(visit)
    notes = visit.campaign.territory_notes
    form, was = TerritoryNotesForm(posted(visit), initial=notes), visit.request.POST.get("was", "")
    if form.is_valid() and submit(
        visit,
        lambda scribe: objectives.note_territories(scribe, form.cleaned_data, was),
        "Notes saved.",
    ):
        return visit.go("objectives")
    return visit.show(
        "campaign/objectives/territories.html", form=form, was=objectives.notes_version(notes)
    )
