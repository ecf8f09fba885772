"""Importing a roster or a league table: upload or paste, then a preview to mend, then one act."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import TypeVar

from django.contrib import messages
from django.forms import BaseFormSet
from django.http import HttpResponse

from campaign.actions.imports import import_roster, roster_version, seat_of, take_over
from campaign.actions.trading import fought_since
from campaign.forms.imports import (
    LineForm,
    LineForms,
    Memo,
    PlacingForm,
    PlacingForms,
    SourceForm,
    WarbandForm,
    mended,
)
from campaign.rules.players import read_players
from campaign.views.submit import posted, submit, version
from campaign.views.visit import Access, Visit, page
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


def read_source(visit: Visit, read: Callable[[bytes | str], T]) -> tuple[SourceForm, T | None]:
    """The upload form, and what was read from it, if anything."""
    form = SourceForm(posted(visit), visit.request.FILES or None)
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
def roster(visit: Visit, number: int) -> HttpResponse:
    warband = visit.own_warband(number)
    if not visit.format.has_warbands:
        return visit.go("home")
    old = visit.rosters[number]
    if "memo" in visit.request.POST:
        return _mend_roster(visit, old)

    def read_file(data: bytes | str) -> tuple[Draft, RosterReading]:
        draft = draft_of(data)
        first = read_roster(draft, visit.rules, old.type)
        draft = filled_in(draft, first, old, visit.rules, fought=fought_since(visit, number))
        return draft, read_roster(draft, visit.rules, old.type)

    form, found = read_source(visit, read_file)
    if found is None:
        return visit.show("campaign/files/roster.html", form=form, warband=warband)
    draft, reading = found
    # The fields show what was made of the file, where it only hinted at a type or a kind.
    whole = asdict(draft) | {"type": draft.type or reading.roster.type}
    whole["name"] = reading.roster.name or old.name
    lines = [
        asdict(line) | {"kind": read.members[0].kind if read.members else kind_of(line.kind)}
        for line, read in zip(draft.lines, reading.lines, strict=True)
    ]
    memo = Memo(draft.findings, draft.stated)
    return _preview(visit, old, reading, WarbandForm(initial=whole), LineForms(initial=lines), memo)


def _mend_roster(visit: Visit, old: Roster) -> HttpResponse:
    sent = visit.request.POST
    whole, lines, memo = WarbandForm(sent), LineForms(sent), Memo.of(sent["memo"])
    try:
        if not (whole.is_valid() and lines.is_valid()):
            raise Refusal("The preview can't be read as it is. Mend what is marked.")
        draft = mended(whole.cleaned_data, lines.cleaned_data, memo)
        reading = read_roster(draft, visit.rules, old.type)
    except Refusal as refusal:
        visit.status = 422
        messages.error(visit.request, str(refusal))
        return _preview(visit, old, None, whole, lines, memo)
    if "store" in sent and reading.faults:
        visit.status = 422
        messages.error(visit.request, f"Mend this first. {reading.faults[0]}")
    elif "store" in sent and not memo.has_shown(reading.findings):
        messages.warning(visit.request, "Your changes raised something new. Check it, then import.")
    elif "store" in sent and submit(
        visit,
        lambda scribe: import_roster(scribe, old.number, reading, version(visit)),
        "The roster is imported. You can undo this in the warband’s ledger.",
    ):
        return visit.go("warband", old.number)
    return _preview(visit, old, reading, whole, lines, memo)


def _preview(
    visit: Visit,
    old: Roster,
    reading: RosterReading | None,
    whole: WarbandForm,
    lines: BaseFormSet[LineForm],
    memo: Memo,
) -> HttpResponse:
    read = iter(reading.lines if reading else ())
    band = catalogue.warband_type(reading.roster.type if reading else old.type)
    return visit.show(
        "campaign/files/roster_preview.html",
        warband=visit.warbands[old.number],
        form=whole,
        lines=lines,
        cards=[Card(form, None if form["omit"].value() else next(read, None)) for form in lines],
        reading=reading,
        findings=reading.findings if reading else [],
        rating=reading and rating(reading.roster, visit.rules),
        problems=reading and list(breaches(reading.roster, visit.rules)),
        leavers=reading and [was for was, now in paired(old, reading.roster) if now is None],
        memo=memo.signed(reading.findings if reading else ()),
        version=roster_version(old),
        warband_types=catalogue.warband_types(),
        warrior_types=[*(band.warriors if band else ()), *catalogue.hired_swords()],
    )


@page(Access.ORGANISER, "GET", "POST")
def players(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    if "memo" in sent:
        lines, memo = PlacingForms(sent), Memo.of(sent["memo"])
        if not lines.is_valid():
            visit.status = 422
        elif "store" in sent and submit(
            visit,
            lambda scribe: take_over(scribe, lines.placings),  # type: ignore[attr-defined]
            "The list is imported. You can undo this in the log.",
        ):
            return visit.go("dashboard")
    else:
        form, found = read_source(visit, read_players)
        if found is None:
            return visit.show("campaign/files/players.html", form=form)
        values = {
            f"form-{place}-{name}": value
            for place, line in enumerate(found.lines)
            for name, value in asdict(line).items()
        }
        # Bound at once, so that a figure that isn't one is marked before it is sent.
        lines = PlacingForms(
            {"form-TOTAL_FORMS": len(found.lines), "form-INITIAL_FORMS": 0} | values
        )
        memo = Memo(found.findings)
    return visit.show(
        "campaign/files/players_preview.html",
        lines=lines,
        rows=[(form, _effect(visit, form)) for form in lines],
        findings=sorted(memo.findings, key=lambda finding: list(Doubt).index(finding.doubt)),
        memo=memo.signed(()),
        warband_types=catalogue.warband_types(),
    )


def _effect(visit: Visit, form: PlacingForm) -> str:
    seat = seat_of(visit, str(form["player"].value() or ""))
    if seat is None:
        return "New player"
    number, stated = seat.warband.number, whole_number(str(form["rating"].value()))
    here = f"Already here with {seat.warband.cp} CP"
    if seat.warband.paper or stated in (None, visit.rating(number)):
        return here
    return f"{here}. The roster rates {visit.rating(number)}, not {stated}, and that stays"
