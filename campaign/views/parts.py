"""After a battle: each stage's questions, its receipt, and the summary."""

from dataclasses import dataclass

from django.db.models import Sum
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from campaign.actions.companion import tracked_part, tracked_result
from campaign.actions.parts import Part
from campaign.actions.receipts import Receipt, receipts
from campaign.actions.runs import answer_run, finish_part, request_run
from campaign.actions.scribe import Scribe
from campaign.actions.todos import run_url
from campaign.actions.undo import start_again
from campaign.forms.questions import QuestionForm
from campaign.models import Battle, Run
from campaign.stages import SEQUENCE, Stage, sequence, stages
from campaign.views.submit import Done, onward, posted, press, submit, version
from campaign.views.visit import Access, Visit, page
from scenarios.rules.changes import Kind
from scenarios.rules.procedure import Line, server_dice
from warbands.models import Entry


@dataclass(frozen=True, slots=True)
class Asking:
    """An open run, as its form shows it."""

    run: Run
    stage: Stage
    url: str
    lines: list[Line]
    objection: str | None
    form: QuestionForm

    @property
    def steps(self) -> list[str]:
        """A state for each stage of the sequence, for the progress bar."""
        if self.stage.slug not in SEQUENCE:
            return []
        ahead = len(sequence(after=self.stage.slug))
        return ["done"] * (len(sequence()) - ahead - 1) + ["now"] + ["ahead"] * ahead


@page(Access.READER, "GET", "POST")
def part(visit: Visit, number: int, warband: int) -> HttpResponse:
    part = _part(visit, number, warband)
    if posted(visit) is not None:
        visit.own_warband(warband)
    asking = None
    if part.current and visit.acts_for(warband):
        asking = _asking(visit, part, part.current)
    if done := _answer(visit, part, asking):
        return onward(visit, f"{visit.url('part', number, warband)}?since={done.result}")
    return _show(visit, part, asking)


@page(Access.MEMBER, "GET", "POST")
def aside(visit: Visit, number: int, warband: int, name: str) -> HttpResponse:
    """A run outside the sequence, named by its stage and its subject."""
    part = _part(visit, number, visit.own_warband(warband).number)
    stage, _, subject = name.partition("/")
    run = part.runs.get((stage, subject))
    if run is None or run.state != Run.State.OPEN:
        return visit.go("part", number, warband)
    asking = _asking(visit, part, run)
    if done := _answer(visit, part, asking):
        if Run.objects.filter(pk=run.pk, state=Run.State.OPEN).exists():
            return redirect(asking.url)
        return redirect(f"{visit.url('part', number, warband)}?since={done.result}")
    return _show(visit, part, asking)


@page(Access.ORGANISER)
def both_sides(visit: Visit, number: int) -> HttpResponse:
    """The result and then every side's stages, on one screen."""
    battle = visit.battle(number)
    if battle.definition_id is None or battle.state == Battle.State.VOID:
        return visit.go("battle", number)
    step = visit.format.result_step(visit, battle, None)
    sides = [Part(visit, battle, warband) for warband in battle.warbands if not battle.unsettled]
    return visit.show(
        "campaign/battles/both_sides.html",
        battle=battle,
        form=QuestionForm(step.questions, None, tracked_result(visit, battle)),
        sides=[
            (side.warband, side.current and _asking(visit, side, side.current), _done(visit, side))
            for side in sides
        ],
    )


@page(Access.MEMBER, "POST")
def finish(visit: Visit, number: int, warband: int) -> HttpResponse:
    _part(visit, number, visit.own_warband(warband).number)
    return press(
        visit,
        lambda scribe: finish_part(scribe, number, warband),
        visit.url("part", number, warband),
        f"{visit.warbands[warband].name} is finished, with server dice.",
    )


@page(Access.MEMBER, "POST")
def again(visit: Visit, number: int, warband: int) -> HttpResponse:
    _part(visit, number, visit.own_warband(warband).number)
    stage, subject = (visit.request.POST.get(name, "") for name in ("stage", "subject"))
    return press(
        visit,
        lambda scribe: start_again(scribe, number, warband, stage, subject),
        visit.url("part", number, warband),
    )


@page(Access.MEMBER, "POST")
def optional(visit: Visit, number: int, warband: int, stage: str) -> HttpResponse:
    _part(visit, number, visit.own_warband(warband).number)
    if stage not in {each.slug for each in _on_request(visit)}:
        raise Http404
    if done := submit(visit, lambda scribe: request_run(scribe, number, warband, stage)):
        return visit.go("aside", number, warband, f"{stage}/{done.result}")
    return visit.go("part", number, warband)


def _part(visit: Visit, number: int, warband: int) -> Part:
    battle = visit.battle(number)
    if warband not in battle.warbands or battle.definition_id is None:
        raise Http404
    return Part(visit, battle, warband)


def _asking(visit: Visit, part: Part, run: Run) -> Asking:
    progress = part.progress(run)
    form = QuestionForm(
        progress.questions,
        posted(visit),
        tracked_part(part, run) | run.drafts | run.answers,
        checking=(_sent_for(visit), version(visit)) == (run.stage, run.version),
        prefix=f"w{part.warband}q",
    )
    url = run_url(visit.campaign.slug, part.battle.number, run)
    return Asking(run, stages()[run.stage], url, progress.lines, progress.objection, form)


def _sent_for(visit: Visit) -> str:
    return visit.request.POST.get("stage", "")


def _answer(visit: Visit, part: Part, asking: Asking | None) -> Done | None:
    """A form for a step that is over still goes to the action, which knows a repeat from stale."""
    if posted(visit) is None or (asking and asking.form.errors):
        return None

    def answer(scribe: Scribe) -> int:
        seen = scribe.campaign.ledger.last_act
        answer_run(
            scribe,
            part.battle.number,
            part.warband,
            _sent_for(visit),
            asking.form.answers if asking else {},
            subject=asking.run.subject if asking else "",
            auto_answerer=server_dice(scribe.rng) if asking and asking.form.rolling else None,
            version=version(visit),
        )
        return seen

    return submit(visit, answer)


def _done(visit: Visit, part: Part) -> list[Receipt]:
    acts = [run.act for run in part.runs.values() if run.act]
    acts += [part.battle.act] if part.battle.act else []
    done = receipts(visit, sorted(acts, key=lambda act: act.number), part.warband)
    return [receipt for receipt in done if receipt.gains or receipt.act.owner]


def _on_request(visit: Visit) -> list[Stage]:
    return [stages()[slug] for slug in visit.format.optional_stages]


def _show(visit: Visit, part: Part, asking: Asking | None) -> HttpResponse:
    done = _done(visit, part)
    since = visit.request.GET.get("since", "")
    seen = int(since) if since.isdecimal() and len(since) < 10 else None
    fresh = [
        r for r in done if seen is not None and r.act.number > seen and (r.gains or r.act.lines)
    ]
    slug, number = visit.campaign.slug, part.battle.number
    return visit.show(
        "campaign/battles/part.html" if asking else "campaign/battles/summary.html",
        battle=part.battle,
        warband=visit.warbands[part.warband],
        asking=asking,
        form=asking and asking.form,
        done=done,
        fresh=fresh,
        current=part.current,
        own=visit.acts_for(part.warband),
        figures=[] if asking else _before_and_after(visit, part),
        to_copy=[g for r in done for g in r.gains if g.for_the_sheet],
        asides=[
            (run.label, run_url(slug, number, run))
            for run in part.runs.values()
            if run.state == Run.State.OPEN and run.stage not in SEQUENCE
        ],
        optional=_on_request(visit),
    )


def _before_and_after(visit: Visit, part: Part) -> list[tuple[str, int, int]]:
    """Only for a warband's latest battle: today's figures say nothing of an earlier one."""
    battle, warband = part.battle, visit.warbands[part.warband]
    fought = visit.campaign.battles.filter(sides__warband=part.warband, act__isnull=False)
    if battle.act is None or fought.filter(number__gt=battle.number).exists():
        return []
    since = Entry.objects.filter(
        act__ledger_id=visit.campaign.ledger_id,
        act__number__gte=battle.act.number,
        warband=part.warband,
    )
    gained = dict(since.values_list("kind").annotate(Sum("amount")))
    totals = [("CP", Kind.CP, warband.cp)]
    if not warband.paper:
        totals += [("Gold", Kind.GOLD, warband.gold), ("Shards", Kind.SHARDS, warband.shards)]
    figures = [(label, now - gained.get(kind, 0), now) for label, kind, now in totals]
    return [*figures, ("Rating", part.side.rating, visit.rating(part.warband))]
