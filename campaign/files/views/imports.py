"""Importing a roster or a league table: upload or paste, then a preview to mend, then one act."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import TypeVar

from django.contrib import messages
from django.forms import BaseFormSet
from django.http import HttpResponse

from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, submit, version
from campaign.files.actions import import_roster, roster_version, seat_of, take_over
from campaign.files.forms import (
    LineForm,
    LineForms,
    Memo,
    PlacingForm,
    PlacingForms,
    SourceForm,
    WarbandForm,
    mended,
)
from campaign.people.rules import read_players
from campaign.rosters.actions.trading import fought_since
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Roster
from warbands.rules import catalogue
from warbands.rules.importers.breaches import breaches
from warbands.rules.importers.draft import Draft, kind_of
from warbands.rules.importers.filling import filled_in
from warbands.rules.importers.findings import Doubt
from warbands.rules.importers.members import LISTS
from warbands.rules.importers.replacing import paired
from warbands.rules.importers.roster import LineReading, RosterReading, draft_of, read_roster
from warbands.rules.importers.words import whole_number
from warbands.rules.rating import rating

T = TypeVar("T")


def read_source(
    request: CampaignRequest, read: Callable[[bytes | str], T]
) -> tuple[SourceForm, T | None]:
    """The upload form, and what was read from it, if anything."""
    form = SourceForm(posted(request), request.http.FILES or None)
    if not form.is_valid():
        return form, None
    try:
        return form, read(form.content())
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return form, None


@dataclass(frozen=True, slots=True)
class Card:
    """A line of the preview: its fields, and what they were read as."""

    form: LineForm
    reading: LineReading | None

    @property
    def belongings(self) -> str:
        members = self.reading.members[:1] if self.reading else ()
        held = (pair for m in members for kind in LISTS.values() for pair in m.held(kind).items())
        return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in held)

    @property
    def wrong(self) -> bool:
        findings = self.reading.findings if self.reading else ()
        return bool(self.form.errors) or any(f.doubt == Doubt.WRONG for f in findings)


@page(Access.MEMBER, "GET", "POST")
def roster(request: CampaignRequest, number: int) -> HttpResponse:
    warband = request.own_warband(number)
    if Feature.ROSTERS not in request.format.features:
        return request.go("home")
    old = request.rosters[number]
    if "memo" in request.http.POST:
        return _mend_roster(request, old)

    def read_file(data: bytes | str) -> tuple[Draft, RosterReading]:
        draft = draft_of(data)
        first = read_roster(draft, request.rules, old.type)
        draft = filled_in(draft, first, old, request.rules, fought=fought_since(request, number))
        return draft, read_roster(draft, request.rules, old.type)

    form, found = read_source(request, read_file)
    if found is None:
        return request.show("files/roster.html", form=form, warband=warband)
    draft, reading = found
    # The fields show what was made of the file, where it only hinted at a type or a kind.
    whole = asdict(draft) | {"type": draft.type or reading.roster.type}
    whole["name"] = reading.roster.name or old.name
    lines = [
        asdict(line) | {"kind": read.members[0].kind if read.members else kind_of(line.kind)}
        for line, read in zip(draft.lines, reading.lines, strict=True)
    ]
    memo = Memo(draft.findings, draft.stated)
    return _preview(
        request, old, reading, WarbandForm(initial=whole), LineForms(initial=lines), memo
    )


def _mend_roster(request: CampaignRequest, old: Roster) -> HttpResponse:
    sent = request.http.POST
    whole, lines, memo = WarbandForm(sent), LineForms(sent), Memo.of(sent["memo"])
    try:
        if not (whole.is_valid() and lines.is_valid()):
            raise Refusal("The preview can't be read as it is. Mend what is marked.")
        draft = mended(whole.cleaned_data, lines.cleaned_data, memo)
        reading = read_roster(draft, request.rules, old.type)
    except Refusal as refusal:
        request.status = 422
        messages.error(request.http, str(refusal))
        return _preview(request, old, None, whole, lines, memo)
    if "store" in sent and reading.faults:
        request.status = 422
        messages.error(request.http, f"Mend this first. {reading.faults[0]}")
    elif "store" in sent and not memo.has_shown(reading.findings):
        messages.warning(request.http, "Your changes raised something new. Check it, then import.")
    elif "store" in sent and submit(
        request,
        lambda writer: import_roster(writer, old.number, reading, version(request)),
        "The roster is imported. You can undo this in the warband’s ledger.",
    ):
        return request.go("warband", old.number)
    return _preview(request, old, reading, whole, lines, memo)


def _preview(
    request: CampaignRequest,
    old: Roster,
    reading: RosterReading | None,
    whole: WarbandForm,
    lines: BaseFormSet[LineForm],
    memo: Memo,
) -> HttpResponse:
    read = iter(reading.lines if reading else ())
    band = catalogue.warband_type(reading.roster.type if reading else old.type, request.rules)
    return request.show(
        "files/roster_preview.html",
        warband=request.warbands[old.number],
        form=whole,
        lines=lines,
        cards=[Card(form, None if form["omit"].value() else next(read, None)) for form in lines],
        reading=reading,
        findings=reading.findings if reading else [],
        rating=reading and rating(reading.roster, request.rules),
        problems=reading and list(breaches(reading.roster, request.rules)),
        leavers=reading and [was for was, now in paired(old, reading.roster) if now is None],
        memo=memo.signed(reading.findings if reading else ()),
        version=roster_version(old),
        warband_types=catalogue.warband_types(request.rules),
        warrior_types=[*(band.warriors if band else ()), *catalogue.hired_swords(request.rules)],
    )


@page(Access.ORGANISER, "GET", "POST")
def players(request: CampaignRequest) -> HttpResponse:
    sent = request.http.POST
    if "memo" in sent:
        lines, memo = (
            PlacingForms(sent, form_kwargs={"within": request.rules}),
            Memo.of(sent["memo"]),
        )
        if not lines.is_valid():
            request.status = 422
        elif "store" in sent and submit(
            request,
            lambda writer: take_over(writer, lines.placings),  # type: ignore[attr-defined]
            "The list is imported. You can undo this in the log.",
        ):
            return request.go("dashboard")
    else:
        form, found = read_source(request, lambda data: read_players(data, request.rules))
        if found is None:
            return request.show("files/players.html", form=form)
        values = {
            f"form-{place}-{name}": value
            for place, line in enumerate(found.lines)
            for name, value in asdict(line).items()
        }
        # Bound at once, so that a figure that isn't one is marked before it is sent.
        lines = PlacingForms(
            {"form-TOTAL_FORMS": len(found.lines), "form-INITIAL_FORMS": 0} | values,
            form_kwargs={"within": request.rules},
        )
        memo = Memo(found.findings)
    return request.show(
        "files/players_preview.html",
        lines=lines,
        rows=[(form, _effect(request, form)) for form in lines],
        findings=sorted(memo.findings, key=lambda finding: list(Doubt).index(finding.doubt)),
        memo=memo.signed(()),
        warband_types=catalogue.warband_types(request.rules),
    )


def _effect(request: CampaignRequest, form: PlacingForm) -> str:
    seat = seat_of(request, str(form["player"].value() or ""))
    if seat is None:
        return "New player"
    number, stated = seat.warband.number, whole_number(str(form["rating"].value()))
    here = f"Already here with {seat.warband.cp} CP"
    if seat.warband.paper or stated in (None, request.rating(number)):
        return here
    return f"{here}. The roster rates {request.rating(number)}, not {stated}, and that stays"
