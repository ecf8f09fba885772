"""Carries a warband through the stages of its battle."""

from campaign.core.post_battle import PostBattle
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Run
from scenarios.rules.changes import FollowUp, Outcome
from scenarios.rules.procedure import AutoAnswerer, Progress, likely_answers
from scenarios.rules.questions import Answers
from scenarios.rules.refusal import Refusal, Stale
from warbands.models import Act


def open_before_battle(writer: CampaignWriter, post_battle: PostBattle) -> None:
    """Offers what can be settled before play, if it asks anything. It never blocks the result."""
    for stage in writer.format.stages_after():
        if not stage.before_battle:
            return
        run = post_battle.run(stage.slug)
        if run.state != Run.State.DONE and not post_battle.progress(run).finished:
            _keep(post_battle, run, Run.State.OPEN)
            return


def carry_on(
    writer: CampaignWriter,
    post_battle: PostBattle,
    after: str = "",
    auto_answerer: AutoAnswerer | None = None,
) -> None:
    """Posts each stage in turn, until one has a question for the player."""
    if post_battle.battle.state != Battle.State.CONFIRMED:
        return
    for stage in writer.format.stages_after(after):
        run = post_battle.run(stage.slug)
        if run.state != Run.State.DONE and not _play(writer, post_battle, run, auto_answerer):
            return


def answer_run(
    writer: CampaignWriter,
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
    post_battle = PostBattle(writer, writer.battle(battle), warband)
    run = post_battle.runs.get((stage, subject))
    if run is None or run.state != Run.State.OPEN or version not in (None, run.version):
        raise Stale("This step has moved on since the page was loaded. Here is how it stands.")
    asked = {question.key: question for question in post_battle.progress(run).questions}
    for key in asked.keys() & answers.keys():
        if fault := asked[key].fault(answers[key]):
            raise Refusal(f"{asked[key].prompt}: {fault}")
        run.answers[key] = answers[key]
    if (
        _play(writer, post_battle, run, auto_answerer, refusing=bool(answers))
        and stage in writer.format.order
    ):
        carry_on(writer, post_battle, stage, auto_answerer)


def request_run(writer: CampaignWriter, battle: int, warband: int, stage: str) -> str:
    """Opens an optional stage, which may be gone through more than once. Returns its subject."""
    post_battle = PostBattle(writer, writer.battle(battle), warband)
    if post_battle.battle.state != Battle.State.CONFIRMED:
        raise Refusal("That can be recorded once the battle's result is confirmed.")
    done = {
        run.subject
        for run in post_battle.runs.values()
        if run.stage == stage and run.state == "done"
    }
    subject = next(str(n) for n in range(1, len(done) + 2) if str(n) not in done)
    _keep(post_battle, post_battle.run(stage, subject), Run.State.OPEN)
    return subject


def finish_post_battle(
    writer: CampaignWriter, battle: int, warband: int, auto_answerer: AutoAnswerer | None = None
) -> None:
    """Finishes all that the battle still asks of a warband, with server dice and likely answers."""
    auto_answerer = auto_answerer or likely_answers(writer.rng)
    waiting = Run.objects.filter(
        campaign=writer.campaign, battle__number=battle, warband=warband, state=Run.State.OPEN
    )
    while run := waiting.first():
        known = writer.format.known_answers(PostBattle(writer, writer.battle(battle), warband), run)
        answer_run(
            writer,
            battle,
            warband,
            run.stage,
            known,
            subject=run.subject,
            auto_answerer=auto_answerer,
        )
        if waiting.filter(pk=run.pk).exists():
            raise Refusal(f"“{run.label}” needs a choice that only the player can make.")


def resume(writer: CampaignWriter, post_battle: PostBattle, run: Run) -> None:
    """Replays a run outside the sequence on today's inputs, and posts it if nothing is missing."""
    _play(writer, post_battle, run, None)


def _play(
    writer: CampaignWriter,
    post_battle: PostBattle,
    run: Run,
    auto_answerer: AutoAnswerer | None,
    *,
    refusing: bool = False,
) -> bool:
    progress = post_battle.progress(run, auto_answerer)
    if refusing and progress.objection:
        raise Refusal(progress.objection)
    # Answers that no longer stand are kept too, so changing a choice never buys a new roll.
    run.answers = {**run.answers, **progress.answers}
    if progress.outcome is None:
        _keep(post_battle, run, Run.State.OPEN)
        return False
    _post(writer, post_battle, run, progress, progress.outcome)
    return True


def _post(
    writer: CampaignWriter,
    post_battle: PostBattle,
    run: Run,
    progress: Progress[Outcome],
    outcome: Outcome,
) -> None:
    stage = writer.format.stages[run.stage]
    worth_an_act = progress.asked or progress.lines or outcome.changes or outcome.follow_ups
    if worth_an_act:
        past = post_battle.as_of
        run.act = writer.post(
            f"{writer.warbands[post_battle.warband].name}: {stage.title}",
            past.with_old_numbers(outcome.changes) if past else outcome.changes,
            battle=post_battle.battle.number,
            owner=post_battle.warband,
            needs=_builds_on(post_battle, run),
            lines=progress.lines,
        )
    # A stage that stands alone is marked done even when silent, or a correction would play it.
    if worth_an_act or outcome.facts or run.pk or stage.stands_alone:
        run.facts, run.drafts = dict(outcome.facts), {}
        _keep(post_battle, run, Run.State.DONE)
    for follow_up in outcome.follow_ups:
        _follow_up(writer, post_battle, run, follow_up)


def _builds_on(post_battle: PostBattle, run: Run) -> list[Act]:
    format = post_battle.state.format
    if run.stage not in format.order:
        return [run.cause] if run.cause else []
    if format.stages[run.stage].stands_alone:
        return []
    earlier = post_battle.in_sequence(Run.State.DONE)
    return [
        done.act for done in earlier if done.act and not format.stages[done.stage].stands_alone
    ][-1:]


def _follow_up(writer: CampaignWriter, origin: PostBattle, cause: Run, follow_up: FollowUp) -> None:
    post_battle = origin
    if follow_up.warband != origin.warband:
        post_battle = PostBattle(writer, origin.battle, follow_up.warband, origin.report)
    run = post_battle.run(follow_up.stage, follow_up.subject)
    if run.state != Run.State.DONE:
        run.inputs, run.cause = dict(follow_up.inputs), cause.act
        resume(writer, post_battle, run)


def _keep(post_battle: PostBattle, run: Run, state: Run.State) -> None:
    run.state = state
    run.version += 1
    run.save()
    post_battle.runs[run.stage, run.subject] = run
