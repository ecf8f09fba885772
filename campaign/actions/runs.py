"""Carries a warband through the stages of its battle."""

from campaign.actions.companion import tracked_answers
from campaign.actions.parts import Part
from campaign.actions.scribe import Scribe
from campaign.models import Battle, Run
from campaign.stages import SEQUENCE, sequence, stages
from scenarios.rules.changes import FollowUp, Outcome
from scenarios.rules.procedure import AutoAnswerer, Progress, likely_answers
from scenarios.rules.questions import Answers
from scenarios.rules.refusal import Refusal, Stale
from warbands.models import Act


def open_before_battle(scribe: Scribe, part: Part) -> None:
    """Offers what can be settled before play, if it asks anything. It never blocks the result."""
    for stage in sequence():
        if not stage.before_battle:
            return
        run = part.run(stage.slug)
        if run.state != Run.State.DONE and not part.progress(run).finished:
            _keep(part, run, Run.State.OPEN)
            return


def carry_on(
    scribe: Scribe, part: Part, after: str = "", auto_answerer: AutoAnswerer | None = None
) -> None:
    """Posts each stage in turn, until one has a question for the player."""
    if part.battle.state != Battle.State.CONFIRMED:
        return
    for stage in sequence(after):
        run = part.run(stage.slug)
        if run.state != Run.State.DONE and not _play(scribe, part, run, auto_answerer):
            return


def answer_run(
    scribe: Scribe,
    battle: int,
    warband: int,
    stage: str,
    answers: Answers,
    *,
    subject: str = "",
    auto_answerer: AutoAnswerer | None = None,
    version: int | None = None,
) -> None:
    """Takes answers to the open questions. An auto-answerer goes on into the stages that follow."""
    part = Part(scribe, scribe.battle(battle), warband)
    run = part.runs.get((stage, subject))
    if run is None or run.state != Run.State.OPEN or version not in (None, run.version):
        raise Stale("This step has moved on since the page was loaded. Here is how it stands.")
    asked = {question.key: question for question in part.progress(run).questions}
    for key in asked.keys() & answers.keys():
        if fault := asked[key].fault(answers[key]):
            raise Refusal(f"{asked[key].prompt}: {fault}")
        run.answers[key] = answers[key]
    if _play(scribe, part, run, auto_answerer, refusing=bool(answers)) and stage in SEQUENCE:
        carry_on(scribe, part, stage, auto_answerer)


def request_run(scribe: Scribe, battle: int, warband: int, stage: str) -> str:
    """Opens an optional stage, which may be gone through more than once. Returns its subject."""
    part = Part(scribe, scribe.battle(battle), warband)
    if part.battle.state != Battle.State.CONFIRMED:
        raise Refusal("That can be recorded once the battle's result is confirmed.")
    done = {run.subject for run in part.runs.values() if run.stage == stage and run.state == "done"}
    subject = next(str(n) for n in range(1, len(done) + 2) if str(n) not in done)
    _keep(part, part.run(stage, subject), Run.State.OPEN)
    return subject


def finish_part(
    scribe: Scribe, battle: int, warband: int, auto_answerer: AutoAnswerer | None = None
) -> None:
    """Finishes all that the battle still asks of a warband, with server dice and likely answers."""
    auto_answerer = auto_answerer or likely_answers(scribe.rng)
    waiting = Run.objects.filter(
        campaign=scribe.campaign, battle__number=battle, warband=warband, state=Run.State.OPEN
    )
    while run := waiting.first():
        known = tracked_answers(Part(scribe, scribe.battle(battle), warband), run)
        answer_run(
            scribe,
            battle,
            warband,
            run.stage,
            known,
            subject=run.subject,
            auto_answerer=auto_answerer,
        )
        if waiting.filter(pk=run.pk).exists():
            raise Refusal(f"“{run.label}” needs a choice that only the player can make.")


def resume(scribe: Scribe, part: Part, run: Run) -> None:
    """Replays a run outside the sequence on today's inputs, and posts it if nothing is missing."""
    _play(scribe, part, run, None)


def _play(
    scribe: Scribe,
    part: Part,
    run: Run,
    auto_answerer: AutoAnswerer | None,
    *,
    refusing: bool = False,
) -> bool:
    progress = part.progress(run, auto_answerer)
    if refusing and progress.objection:
        raise Refusal(progress.objection)
    # Answers that no longer stand are kept too, so changing a choice never buys a new roll.
    run.answers = {**run.answers, **progress.answers}
    if progress.outcome is None:
        _keep(part, run, Run.State.OPEN)
        return False
    _post(scribe, part, run, progress, progress.outcome)
    return True


def _post(
    scribe: Scribe, part: Part, run: Run, progress: Progress[Outcome], outcome: Outcome
) -> None:
    stage = stages()[run.stage]
    worth_an_act = progress.asked or progress.lines or outcome.changes or outcome.follow_ups
    if worth_an_act:
        past = part.hindsight
        run.act = scribe.post(
            f"{scribe.warbands[part.warband].name}: {stage.title}",
            past.with_old_numbers(outcome.changes) if past else outcome.changes,
            battle=part.battle.number,
            owner=part.warband,
            needs=_builds_on(part, run),
            lines=progress.lines,
        )
    # A stage that stands alone is marked done even when silent, or a correction would play it.
    if worth_an_act or outcome.facts or run.pk or stage.stands_alone:
        run.facts, run.drafts = dict(outcome.facts), {}
        _keep(part, run, Run.State.DONE)
    for follow_up in outcome.follow_ups:
        _follow_up(scribe, part, run, follow_up)


def _builds_on(part: Part, run: Run) -> list[Act]:
    if run.stage not in SEQUENCE:
        return [run.cause] if run.cause else []
    if stages()[run.stage].stands_alone:
        return []
    earlier = part.in_sequence(Run.State.DONE)
    return [done.act for done in earlier if done.act and not stages()[done.stage].stands_alone][-1:]


def _follow_up(scribe: Scribe, origin: Part, cause: Run, follow_up: FollowUp) -> None:
    part = origin
    if follow_up.warband != origin.warband:
        part = Part(scribe, origin.battle, follow_up.warband, origin.report)
    run = part.run(follow_up.stage, follow_up.subject)
    if run.state != Run.State.DONE:
        run.inputs, run.cause = dict(follow_up.inputs), cause.act
        resume(scribe, part, run)


def _keep(part: Part, run: Run, state: Run.State) -> None:
    run.state = state
    run.version += 1
    run.save()
    part.runs[run.stage, run.subject] = run
