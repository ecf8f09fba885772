"""Importing a league table: upload or paste, then a preview to mend, then one act."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import TypeVar

from django.http import HttpResponse

from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import onward, posted, submit
from campaign.files.actions import seat_of, take_over
from campaign.files.forms import (
    Memo,
    PlacingForm,
    PlacingForms,
    SourceForm,
)
from campaign.people.actions.seats import seated_in
from campaign.people.rules import read_players
from campaign.people.rules.names import player_meant, same_name
from scenarios.rules.refusal import Refusal
from warbands.rules import catalogue
from warbands.rules.importers.findings import Doubt
from warbands.rules.importers.words import whole_number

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
            return onward(request, request.url("dashboard"))
    else:
        read = partial(
            read_players,
            within=request.rules,
            seated=seated_in(request),
            objectives=request.rules.objectives,
        )
        form, found = read_source(request, read)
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
    listed = [str(form["player"].value() or "") for form in lines]
    return request.show(
        "files/players_preview.html",
        lines=lines,
        rows=[(form, _effect(request, form, listed)) for form in lines],
        findings=sorted(memo.findings, key=lambda finding: list(Doubt).index(finding.doubt)),
        memo=memo.signed(()),
        warband_types=catalogue.warband_types(request.rules),
    )


def _effect(request: CampaignRequest, form: PlacingForm, listed: list[str]) -> str:
    player, band = (str(form[name].value() or "") for name in ("player", "warband"))
    seat = seat_of(request, player, listed)
    if seat is None:
        like = player_meant(player, seated_in(request))
        if like and like.seated.player not in listed:
            return f"New player. Is this {like.seated.player}? Then write that name"
        return "New player"
    number, stated = seat.warband.number, whole_number(str(form["rating"].value()))
    here = f"Already here{f' as {seat.player}' * (seat.player != player)} with {seat.warband.cp} CP"
    if band and not same_name(band, seat.warband.name):
        here += f". {seat.warband.name} is renamed"
    if seat.warband.paper or stated in (None, request.rating(number)):
        return here
    return f"{here}. The roster rates {request.rating(number)}, not {stated}, and that stays"
