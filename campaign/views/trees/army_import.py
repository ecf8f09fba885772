"""Importing a Warmaster list. It is hidden until handed in, so it never enters the ledger."""

from collections import Counter
from dataclasses import asdict, replace

from django.contrib import messages
from django.http import HttpResponse

from campaign.actions.trees.armies import Draft, draft_of, edit_army, edition_of, replace_army
from campaign.forms.imports import Memo, SourceForm
from campaign.models import ArmyList
from campaign.views.imports import read_source
from campaign.views.submit import press, submit, version
from campaign.views.trees.tree_access import led_or_404
from campaign.views.visit import Access, Visit, page
from scenarios.rules.refusal import Refusal
from warbands.rules.importers.army import ArmyReading, read_army
from warbands.rules.importers.files import text_of
from warbands.rules.importers.findings import Doubt
from warbands.rules.warmaster.army import Army, cost
from warbands.rules.warmaster.drafting import adopted
from warbands.rules.warmaster.muster import problems

# In the session: the list that the last import replaced.
MOST_TOLD = 5
BEFORE = "list-before-import"


@page(Access.MEMBER, "GET", "POST")
def army(visit: Visit, battle: int, side: str) -> HttpResponse:
    engagement, sent = led_or_404(visit, battle, side), visit.request.POST
    draft = draft_of(visit, engagement, side)
    edition = edition_of(visit, engagement)

    def read(data: bytes | str) -> tuple[str, ArmyReading]:
        return text_of(data), read_army(data, edition, draft.muster.faction.slug)

    form, found = read_source(visit, read)
    context = {"battle": battle, "side": side, "list": draft.row, "muster": draft.muster}
    if found is None:
        undoable = _before(visit, draft, draft.row.version) is not None
        return visit.show("campaign/files/army.html", form=form, undoable=undoable, **context)
    text, reading = found
    if "store" in sent and Memo.of(sent.get("memo", "")).has_shown(reading.findings):
        made_for = version(visit)
        if submit(visit, lambda scribe: replace_army(scribe, battle, side, reading.army, made_for)):
            if made_for == draft.row.version:  # A repeat has nothing new to remember.
                units = [asdict(unit) for unit in draft.army]
                visit.request.session[BEFORE] = [engagement.pk, side, made_for + 1, units]
            _say_what_is_missing(visit, reading)
            return visit.go("import-army", battle, side)
    alike = Counter(replace(unit, number=0) for unit in reading.units)
    return visit.show(
        "campaign/files/army_preview.html",
        form=SourceForm(initial={"text": text}),
        reading=reading,
        units=[(n, unit, n * cost(unit, reading.faction)) for unit, n in alike.items()],
        findings=sorted(reading.findings, key=lambda finding: list(Doubt).index(finding.doubt)),
        problems=_problems(reading, draft),
        memo=Memo().signed(reading.findings),
        **context,
    )


def _say_what_is_missing(visit: Visit, reading: ArmyReading) -> None:
    missing = [f.text for f in reading.findings if f.doubt in (Doubt.UNKNOWN, Doubt.LEFT_OUT)]
    if missing:
        more = [f"And {len(missing) - MOST_TOLD} more."] if len(missing) > MOST_TOLD else []
        messages.warning(visit.request, " ".join([*missing[:MOST_TOLD], *more]))


def _problems(reading: ArmyReading, draft: Draft) -> list[str]:
    try:
        return [found.text for found in problems(adopted(reading.army, draft.muster), draft.muster)]
    except Refusal as refusal:
        return [str(refusal)]


def _before(visit: Visit, draft: Draft, imported_as: int) -> ArmyList | None:
    *which, units = visit.request.session.get(BEFORE, [None])
    wanted = [draft.row.engagement_id, draft.row.side, imported_as]
    return ArmyList(units=units) if which == wanted else None


@page(Access.MEMBER, "POST")
def undo(visit: Visit, battle: int, side: str) -> HttpResponse:
    draft = draft_of(visit, led_or_404(visit, battle, side), side)
    before, then = _before(visit, draft, version(visit)), visit.url("army", battle, side)

    def put_back(*_: object) -> Army:
        if before is None:
            raise Refusal("There is no import here that this browser can undo.")
        return before.army

    return press(
        visit,
        lambda scribe: edit_army(scribe, battle, side, put_back, version(visit)),
        then,
        "The list is as it was before the import.",
    )
