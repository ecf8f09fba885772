"""Importing a roster: upload or paste, then a preview to mend, then one act."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.contrib import messages
from django.forms import BaseFormSet
from django.http import HttpResponse

from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import onward, submit, version
from campaign.files.actions import import_roster, roster_version
from campaign.files.forms import Memo
from campaign.files.roster_forms import (
    ColumnsForm,
    LineForm,
    LineForms,
    WarbandForm,
    mended,
    reassigned,
)
from campaign.files.unfinished import UnfinishedImport, forget
from campaign.files.views.imports import read_source
from campaign.rosters.actions.trading import fought_since
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Roster
from warbands.rules import catalogue
from warbands.rules.importers.breaches import breaches
from warbands.rules.importers.draft import LISTS, Draft, kind_of
from warbands.rules.importers.filling import filled_in
from warbands.rules.importers.findings import Doubt
from warbands.rules.importers.replacing import paired
from warbands.rules.importers.roster import (
    LineReading,
    RosterReading,
    draft_of_sheets,
    read_roster,
    source_of,
)
from warbands.rules.rating import rating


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

    @property
    def asks(self) -> bool:
        return bool(self.reading and any(f.doubt == Doubt.ASKED for f in self.reading.findings))

    @property
    def doubtful(self) -> bool:
        return bool(self.reading and not all(f.minor for f in self.reading.findings))

    @property
    def hired(self) -> bool:
        typed = self.form["upkeep"].value() or self.form["base_rating"].value()
        return bool(typed) or self.form["kind"].value() == "hired"


@page(Access.MEMBER, "GET", "POST")
def roster(request: CampaignRequest, number: int) -> HttpResponse:
    warband = request.own_warband(number)
    if Feature.ROSTERS not in request.format.features:
        return request.go("home")
    old, sent = request.rosters[number], request.http.POST
    if "afresh" in request.http.GET and request.http.method == "GET":
        forget(request)
        return request.go("import-roster", number)
    unfinished = UnfinishedImport.of(request, number)
    if "memo" in sent:
        same = unfinished and unfinished.token == sent.get("source")
        return _mend(request, old, unfinished if same else None)
    if unfinished and request.http.method == "GET":
        return _preview(request, old, unfinished.values, unfinished)

    def read_file(data: bytes | str) -> UnfinishedImport:
        source = source_of(data)
        if isinstance(source, Draft):
            return UnfinishedImport([], values=_values(request, old, source))
        return _read_again(request, old, UnfinishedImport(source), {})

    form, unfinished = read_source(request, read_file)
    if unfinished is None:
        return request.show("files/roster.html", form=form, warband=warband)
    unfinished.keep(request, number)
    return _preview(request, old, unfinished.values, unfinished)


def _read_again(
    request: CampaignRequest, old: Roster, unfinished: UnfinishedImport, said: Mapping[str, str]
) -> UnfinishedImport:
    chosen = unfinished.chosen | dict(said)
    draft = draft_of_sheets(unfinished.sheets, request.rules, old.type, chosen)
    values = _values(request, old, draft)
    return replace(unfinished, chosen=chosen, columns=draft.columns, values=values)


def _values(request: CampaignRequest, old: Roster, draft: Draft) -> dict[str, str]:
    """The preview's fields. They show what was made of a type or a kind that was only hinted at."""
    first = read_roster(draft, request.rules, old.type)
    draft = filled_in(draft, first, old, request.rules, fought=fought_since(request, old.number))
    reading = read_roster(draft, request.rules, old.type)
    values = {name: getattr(draft, name) for name in WarbandForm.base_fields}
    values |= {"type": draft.type or reading.roster.type, "name": reading.roster.name or old.name}
    for place, (line, read) in enumerate(zip(draft.lines, reading.lines, strict=True)):
        kind = read.members[0].kind if read.members else kind_of(line.kind)
        values |= {f"form-{place}-{k}": v for k, v in (asdict(line) | {"kind": kind}).items()}
    values |= _counted(draft) | {"memo": Memo(draft.findings, draft.stated).signed(())}
    # Once they are in the fields, they are no longer guesses; so the first preview says them.
    guesses = [f for f in reading.findings if f.doubt == Doubt.GUESSED and not f.minor]
    return values | {"guesses": Memo(guesses).signed(())}


def _counted(draft: Draft) -> dict[str, str]:
    return {"form-TOTAL_FORMS": str(len(draft.lines)), "form-INITIAL_FORMS": str(len(draft.lines))}


def _reading(
    request: CampaignRequest, old: Roster, values: Mapping[str, Any], memo: Memo
) -> tuple[RosterReading | None, str]:
    """What the fields say, or why they can't be read."""
    whole, lines = WarbandForm(values), LineForms(values)
    if not (whole.is_valid() and lines.is_valid()):
        return None, "The preview can't be read as it is. Mend what is marked."
    try:
        draft = mended(whole.cleaned_data, lines.cleaned_data, memo)
        return read_roster(draft, request.rules, old.type), ""
    except Refusal as refusal:
        return None, str(refusal)


def _mend(
    request: CampaignRequest, old: Roster, unfinished: UnfinishedImport | None
) -> HttpResponse:
    sent = request.http.POST
    values = sent.dict()
    if unfinished and (said := reassigned(values, unfinished.columns)):
        try:
            unfinished = _read_again(request, old, unfinished, said)
        except Refusal as refusal:
            request.status = 422
            messages.error(request.http, str(refusal))
        else:
            values = unfinished.values | {k: values.get(k, "") for k in WarbandForm.base_fields}
            messages.success(request.http, "The columns are read as you say. Check the warriors.")
    elif "store" in sent and _stored(request, old):
        forget(request)
        return onward(request, request.url("warband", old.number))
    if unfinished:
        replace(unfinished, values=values).keep(request, old.number)
    return _preview(request, old, values, unfinished)


def _stored(request: CampaignRequest, old: Roster) -> bool:
    memo = Memo.of(request.http.POST["memo"])
    reading, _ = _reading(request, old, request.http.POST, memo)
    if reading is None:
        return False
    if reading.faults:
        request.status = 422
        messages.error(request.http, f"Mend this first. {reading.faults[0]}")
        return False
    if not memo.has_shown(reading.findings):
        messages.warning(request.http, "Your changes raised something new. Check it, then import.")
        return False
    done = submit(
        request,
        lambda writer: import_roster(writer, old.number, reading, version(request)),
        "The roster is imported. You can undo this in the warband’s ledger.",
    )
    return done is not None


def _preview(
    request: CampaignRequest,
    old: Roster,
    values: Mapping[str, str],
    unfinished: UnfinishedImport | None,
) -> HttpResponse:
    memo = Memo.of(values["memo"])
    reading, refused = _reading(request, old, values, memo)
    if refused:
        request.status = 422
        messages.error(request.http, refused)
    lines: BaseFormSet[LineForm] = LineForms(values)
    read = iter(reading.lines if reading else ())
    if reading:
        guesses = Memo.of(values.get("guesses", "")).findings
        reading = replace(reading, general=[*reading.general, *guesses])
    findings = reading.findings if reading else []
    band = catalogue.warband_type(reading.roster.type if reading else old.type, request.rules)
    apart = (Doubt.DIFFERS, Doubt.LEFT_OUT)
    return request.show(
        "files/roster_preview.html",
        warband=request.warbands[old.number],
        form=WarbandForm(values),
        lines=lines,
        cards=[Card(form, None if form["omit"].value() else next(read, None)) for form in lines],
        columns=ColumnsForm(unfinished.columns if unfinished else ()),
        source=unfinished.token if unfinished else "",
        reading=reading,
        differences=[finding for finding in findings if finding.doubt == Doubt.DIFFERS],
        findings=[f for f in findings if f.doubt not in apart and not f.minor],
        unread=[finding for finding in findings if finding.doubt == Doubt.LEFT_OUT],
        minor=[finding for finding in findings if finding.minor],
        rating=reading and rating(reading.roster, request.rules),
        problems=reading and list(breaches(reading.roster, request.rules)),
        leavers=reading and [was for was, now in paired(old, reading.roster) if now is None],
        memo=memo.signed(findings),
        version=roster_version(old),
        warband_types=catalogue.warband_types(request.rules),
        warrior_types=[*(band.warriors if band else ()), *catalogue.hired_swords(request.rules)],
    )
