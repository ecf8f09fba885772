"""Putting it right: voiding and correcting battles, and undoing acts."""

from collections.abc import Sequence

from django.db.models import F, Q, QuerySet

from campaign.actions.battles import battle_at, file_report, judged, move, pay_result
from campaign.actions.parts import Part
from campaign.actions.runs import carry_on, resume
from campaign.actions.scribe import Scribe
from campaign.models import Battle, Report, Run
from campaign.stages import SEQUENCE, stages
from scenarios.rules.procedure import Line
from scenarios.rules.questions import Answers, Roll
from scenarios.rules.refusal import Refusal, Stale
from warbands.ledger.needs import with_dependants
from warbands.models import Act


def void_battle(
    scribe: Scribe,
    number: int,
    reason: str = "",
    *,
    replay: bool = False,
    version: int | None = None,
) -> None:
    """Strikes out a battle and all that it gave. With `replay`, it is to be played again."""
    battle = battle_at(scribe, number, version)
    if battle.state == Battle.State.VOID:
        raise Stale("This battle is already void.")
    fate = "is to be played again" if replay else "is void" if battle.act else "is called off"
    scribe.log(f"{battle} {fate}{': ' if reason else '.'}{reason}", battle=number)
    acts = _standing(scribe).filter(battle=number)
    scribe.clerk.undo(acts.filter(Q(run__isnull=False) | Q(pk=battle.act_id)) if replay else acts)
    battle.runs.all().delete()
    battle.reports.update(state=Report.State.REPLACED)
    for side in battle.sides.all():
        side.won, side.fielded, side.round = False, None, battle.round if replay else None
        side.save()
    battle.act, battle.outcome = None, ""
    move(battle, Battle.State.PENDING if replay else Battle.State.VOID)
    scribe.format.withdrawn(scribe, battle)


def correct_result(
    scribe: Scribe,
    number: int,
    answers: Answers,
    *,
    winner_only: bool = False,
    version: int | None = None,
) -> None:
    """Replaces a confirmed result. Each stage is replayed on it with the answers already given."""
    battle = battle_at(scribe, number, version)
    if battle.act is None:
        raise Stale("This battle has no confirmed result to correct.")
    verdict = judged(scribe, battle, answers)
    live = [] if winner_only else list(battle.runs.exclude(state=Run.State.SHELVED))
    kept = [run for run in live if stages()[run.stage].stands_alone and run.state == Run.State.DONE]
    redone = [run for run in live if run not in kept]
    scribe.log(f"{battle} is corrected", battle=number)
    acts = [battle.act_id, *(run.act_id for run in redone)]
    scribe.clerk.undo(_standing(scribe).filter(pk__in=acts))
    _shelve(Run.objects.filter(pk__in=[run.pk for run in redone]))
    report = file_report(scribe, battle, None, answers, verdict)
    for part in pay_result(scribe, battle, report, verdict):
        if winner_only:
            continue
        # Another side's stage may have just opened a follow-up for this one.
        part = Part(scribe, battle, part.warband, answers)
        carry_on(scribe, part)
        for run in redone:
            if run.warband == part.warband and stages()[run.stage].on_request:
                resume(scribe, part, part.run(run.stage, run.subject))


def undo_act(scribe: Scribe, number: int, player: int | None = None) -> list[Act]:
    """Undoes an act and what needs it. A player may undo his own, until his next battle."""
    act = scribe.campaign.ledger.acts.filter(number=number).first()
    if act is None:
        raise Refusal(f"There is no act {number} in this campaign.")
    if Battle.objects.filter(act=act).exists():
        raise Refusal("That is a battle's result. Void or correct the battle instead.")
    if player is not None:
        _check_own(scribe, act, player)
    undone = scribe.clerk.undo([act])
    _reopen(scribe, act, undone)
    return undone


def start_again(scribe: Scribe, battle: int, warband: int, stage: str, subject: str = "") -> None:
    """Takes back the answers of an unfinished stage. The dice go in the log for all to see."""
    part = Part(scribe, scribe.battle(battle), warband)
    run = part.runs.get((stage, subject))
    if run is None or run.state != Run.State.OPEN:
        raise Stale("This step has moved on since the page was loaded. Here is how it stands.")
    progress = part.progress(run)
    rolls = [
        Line(f"{question.heading} {question.prompt}".strip(), tuple(progress.answers[key]))
        for key, question in progress.asked.items()
        if isinstance(question, Roll) and key in progress.answers
    ]
    name = scribe.warbands[warband].name
    scribe.log(f"{name} starts again: {stages()[stage].title}", rolls, battle)
    _take_back(run, Run.State.OPEN, keep_dice=False)


def _standing(scribe: Scribe) -> QuerySet[Act]:
    return scribe.campaign.ledger.acts.filter(undoable=True, undone_by=None)


def _shelve(runs: QuerySet[Run]) -> None:
    runs.update(state=Run.State.SHELVED, act=None, facts={}, version=F("version") + 1)


def _check_own(scribe: Scribe, act: Act, player: int) -> None:
    if act.owner != player:
        raise Refusal("Only the organiser can undo that.")
    fought_since = scribe.campaign.battles.filter(
        sides__warband=player, act__number__gt=act.number
    ).exclude(number=act.battle or 0)
    if fought_since.exists():
        raise Refusal("You have fought since then, so only the organiser can undo that now.")
    if any(later.owner is None for later in with_dependants([act])):
        raise Refusal("The organiser has built on that since, so only the organiser can undo it.")


def _reopen(scribe: Scribe, chosen: Act, undone: Sequence[Act]) -> None:
    """The chosen stage is asked afresh. Later ones wait their turn, and keep their dice."""
    _shelve(Run.objects.filter(cause__in=undone))
    for run in Run.objects.filter(act__in=undone).select_related("battle"):
        taken_back = run.act_id == chosen.pk
        if taken_back and stages()[run.stage].on_request:
            run.delete()
            continue
        _take_back(run, Run.State.OPEN, keep_dice=not taken_back)
        if run.stage in SEQUENCE and run.battle and run.warband:
            for later in Part(scribe, run.battle, run.warband).in_sequence(Run.State.OPEN)[1:]:
                _take_back(later, Run.State.SHELVED, keep_dice=True)


def _take_back(run: Run, state: Run.State, *, keep_dice: bool) -> None:
    dice = {key: answer for key, answer in run.answers.items() if _is_dice(answer)}
    run.drafts |= {key: answer for key, answer in run.answers.items() if key not in dice}
    run.answers = dice if keep_dice else {}
    run.state, run.act, run.facts = state, None, {}
    run.version += 1
    run.save()


def _is_dice(answer: object) -> bool:
    return isinstance(answer, list) and bool(answer) and isinstance(answer[0], int)
