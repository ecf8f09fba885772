"""Carries a warband through the stages of its battle."""

from campaign.core.corrections.amendment import Amendment
from campaign.core.corrections.differences import Difference
from campaign.core.corrections.mending import post_amendment, wait
from campaign.core.corrections.replaying import SideReplay
from campaign.core.post_battle import PostBattle
from campaign.core.rules.battle_states import BattleAction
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
    if post_battle.is_mending(run):
        run.save(update_fields=["answers"])
        carry_on_mending(writer, battle, warband, auto_answerer, refusing=bool(answers))
    elif (
        _play(writer, post_battle, run, auto_answerer, refusing=bool(answers))
        and stage in writer.format.order
    ):
        carry_on(writer, post_battle, stage, auto_answerer)


def carry_on_mending(
    writer: CampaignWriter,
    battle: int,
    warband: int,
    auto_answerer: AutoAnswerer | None = None,
    *,
    refusing: bool = False,
) -> None:
    """Replays a side's stages, and either asks what is open or posts the difference."""
    replay = PostBattle(writer, writer.battle(battle), warband).replayed(auto_answerer)
    if replay.asking:
        if refusing and replay.asking.progress.objection:
            raise Refusal(replay.asking.progress.objection)
        wait(writer, replay)
        return
    correction = replay.past.battle.corrections.filter(act__number=replay.mending["correction"])
    title = "the correction is complete" if replay.mending["correction"] else "the step is mended"
    summary = f"{writer.warbands[warband].name}: {title}"
    with writer.recording(correction.first()):
        amendment = Amendment(replay.past, Difference(), [replay])
        post_amendment(writer, amendment, lambda: writer.log(summary, replay.rolls, battle))
        open_follow_ups(writer, replay)
    go_on(writer, replay, auto_answerer)


def open_follow_ups(writer: CampaignWriter, replay: SideReplay) -> None:
    """Those that a replay newly calls for."""
    for stage in replay.stages:
        for follow_up in stage.opened:
            battle = writer.battle(replay.past.battle.number)
            _follow_up(
                writer, PostBattle(writer, battle, replay.side.warband), stage.run, follow_up
            )


def go_on(
    writer: CampaignWriter, replay: SideReplay, auto_answerer: AutoAnswerer | None = None
) -> None:
    """Back to the stage that the player had reached, which may now have nothing to ask."""
    if not replay.paused or writer.format.stages[replay.paused[0]].stands_alone:
        return
    stage, order = replay.paused[0], writer.format.order
    post_battle = PostBattle(writer, writer.battle(replay.past.battle.number), replay.side.warband)
    if auto_answerer or post_battle.progress(post_battle.run(stage)).finished:
        after = order[order.index(stage) - 1] if stage != order[0] else ""
        carry_on(writer, post_battle, after, auto_answerer)


def request_run(writer: CampaignWriter, battle: int, warband: int, stage: str) -> str:
    """Opens an optional stage, which may be gone through more than once. Returns its subject."""
    post_battle = PostBattle(writer, writer.battle(battle), warband)
    post_battle.battle.require(BattleAction.POST_BATTLE)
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
        run.act = writer.post(
            f"{writer.warbands[post_battle.warband].name}: {stage.title}",
            outcome.changes,
            battle=post_battle.battle.number,
            owner=post_battle.warband,
            needs=_builds_on(post_battle, run),
            lines=progress.lines,
        )
    # A stage that stands alone is marked done even when silent, or a correction would play it.
    if worth_an_act or outcome.facts or run.pk or stage.stands_alone:
        run.facts, run.drafts, run.lines, run.as_of = dict(outcome.facts), {}, None, None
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
        post_battle = PostBattle(writer, origin.battle, follow_up.warband)
    run = post_battle.run(follow_up.stage, follow_up.subject)
    if run.state != Run.State.DONE:
        run.inputs, run.cause = dict(follow_up.inputs), cause.act
        resume(writer, post_battle, run)


def _keep(post_battle: PostBattle, run: Run, state: Run.State) -> None:
    run.state = state
    run.version += 1
    run.save()
    post_battle.runs[run.stage, run.subject] = run
