"""From one round to the next: what is still open, and who is here."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from django.http import HttpResponse

from campaign.actions.rounds import nights
from campaign.actions.rounds.drawing import finish_draw
from campaign.actions.rounds.inputs import is_league
from campaign.actions.scribe import Scribe
from campaign.forms.rounds import AttendanceForm
from campaign.models import Battle, Round
from campaign.rules.objectives.specials import finale
from campaign.views.rounds.common import needs_rounds
from campaign.views.submit import posted, press, submit, version
from campaign.views.visit import Access, Visit, page
from scenarios.rules.rights import rights_of


@dataclass(frozen=True, slots=True)
class LooseEnd:
    battle: Battle
    # The warbands that have not finished their part after it.
    unfinished: list[int]
    carried: bool


@page(Access.ORGANISER, "GET", "POST")
def new_round(visit: Visit) -> HttpResponse:
    needs_rounds(visit)
    form, last = AttendanceForm(visit, posted(visit)), visit.latest_round
    if form.is_valid() and (done := submit(visit, partial(_start, visit=visit, form=form))):
        return visit.go("round", done.result)
    rights = (right for number in visit.playing for right in rights_of(visit.rosters[number]))
    return visit.show(
        "campaign/rounds/new_round.html",
        form=form,
        last=last,
        number=last.number + 1 if last else 1,
        loose_ends=_loose_ends(visit, last),
        unseated=_unseated(visit, last),
        league=is_league(visit),
        siege_is_held=any(right.scenario == finale() for right in rights),
    )


def _start(scribe: Scribe, visit: Visit, form: AttendanceForm) -> int:
    given = form.cleaned_data
    number = nights.start_round(
        scribe,
        given["present"],
        catch_ups=scribe.playing if given["absent_get"] == "catch-up" else (),
        number=version(visit),
        finale=given["finale"],
        waive_attendance=given["waive_attendance"],
    )
    if "automatically" in visit.request.POST:
        finish_draw(scribe)
    return number


def _loose_ends(visit: Visit, last: Round | None) -> list[LooseEnd]:
    unfinished: dict[int | None, set[int]] = defaultdict(set)
    for run in visit.open_runs:
        if run.warband and run.battle and not run.battle.unsettled:
            unfinished[run.battle_id].add(run.warband)
    carried = last.carried if last else ()
    return [
        LooseEnd(battle, sorted(unfinished[battle.pk]), battle.number in carried)
        for battle in visit.battles_in_hand
        if battle.unsettled or unfinished[battle.pk]
    ]


def _unseated(visit: Visit, last: Round | None) -> list[int]:
    if last is None or last.closed:
        return []
    rows = last.attendance.filter(present=True, bye=False, warband__in=visit.playing)
    return list(
        rows.exclude(warband__in=last.sides.values("warband")).values_list("warband", flat=True)
    )


@page(Access.ORGANISER, "POST")
def close_round(visit: Visit, number: int) -> HttpResponse:
    submit(visit, partial(nights.close_round, number=number), f"Round {number} is closed.")
    visit.campaign.refresh_from_db(fields=["ended"])
    if visit.campaign.ended:
        return visit.go("ending")
    return visit.go("new-round" if number == visit.campaign.planned_rounds else "dashboard")


@page(Access.ORGANISER, "POST")
def carry_over(visit: Visit, number: int) -> HttpResponse:
    return press(visit, partial(nights.carry_over, battle=number), visit.url("new-round"))
