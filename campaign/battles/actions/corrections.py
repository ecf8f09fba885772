"""Putting it right: voiding and correcting battles."""

from collections.abc import Iterable
from functools import partial

from django.db.models import Q, QuerySet

from campaign.battles.actions.results import battle_at, file_report, judged, move, parts, pay_result
from campaign.core.post_battle import PostBattle
from campaign.core.roster_as_of import pin
from campaign.core.runs import carry_on, resume
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Report, Run
from scenarios.rules.changes import Change, Kind
from scenarios.rules.questions import Answers
from scenarios.rules.refusal import Stale
from warbands.ledger.needs import detach_dealings, reattach
from warbands.models import Act
from warbands.rules.post_battle import succession


def void_battle(
    writer: CampaignWriter,
    number: int,
    reason: str = "",
    *,
    replay: bool = False,
    version: int | None = None,
) -> None:
    """Strikes out a battle and all that it gave. With `replay`, it is to be played again."""
    battle = battle_at(writer, number, version)
    if battle.state == Battle.State.VOID:
        raise Stale("This battle is already void.")
    fate = "is to be played again" if replay else "is void" if battle.act else "is called off"
    writer.log(f"{battle} {fate}{': ' if reason else '.'}{reason}", battle=number)
    acts = _standing(writer).filter(battle=number)
    writer.ledger_writer.undo(
        acts.filter(Q(run__isnull=False) | Q(pk=battle.act_id)) if replay else acts
    )
    battle.runs.all().delete()
    if replay:
        battle.events.all().delete()
    battle.reports.update(state=Report.State.REPLACED)
    for side in battle.sides.all():
        side.won, side.fielded, side.round = False, None, battle.round if replay else None
        side.save()
    battle.act, battle.outcome = None, ""
    move(battle, Battle.State.PENDING if replay else Battle.State.VOID)
    _keep_one_leader(writer, battle)
    writer.format.withdrawn(writer, battle)


def correct_result(
    writer: CampaignWriter,
    number: int,
    answers: Answers,
    *,
    winner_only: bool = False,
    version: int | None = None,
) -> None:
    """Replaces a confirmed result. Each stage is replayed on it with the answers already given."""
    battle = battle_at(writer, number, version)
    if battle.act is None:
        raise Stale("This battle has no confirmed result to correct.")
    verdict = judged(writer, battle, answers)
    for post_battle in parts(writer, battle, answers):
        pin(battle, post_battle.runs)
    live = [] if winner_only else list(battle.runs.exclude(state=Run.State.SHELVED))
    kept = [
        run
        for run in live
        if writer.format.stages[run.stage].stands_alone and run.state == Run.State.DONE
    ]
    redone = [run for run in live if run not in kept]
    writer.log(f"{battle} is corrected", battle=number)
    old_acts = _acts_by_run(battle, redone)
    dealings = detach_dealings(old_acts.values())
    writer.ledger_writer.undo(
        _standing(writer).filter(pk__in=[act.pk for act in old_acts.values()])
    )
    Run.objects.filter(pk__in=[run.pk for run in redone]).shelve()
    report = file_report(writer, battle, None, answers, verdict)
    for post_battle in pay_result(writer, battle, report, verdict):
        if winner_only:
            continue
        # Another side's stage may have just opened a follow-up for this one.
        post_battle = PostBattle(writer, battle, post_battle.warband, answers)
        carry_on(writer, post_battle)
        for run in redone:
            if run.warband == post_battle.warband and writer.format.stages[run.stage].on_request:
                resume(writer, post_battle, post_battle.run(run.stage, run.subject))
    new_acts = _acts_by_run(battle, battle.runs.select_related("act"))
    writer.ledger_writer.undo(
        dealing
        for run, old in old_acts.items()
        if old in dealings and not reattach(dealings[old], old, new_acts.get(run))
        for dealing in dealings[old]
    )
    _keep_one_leader(writer, battle)


def _keep_one_leader(writer: CampaignWriter, battle: Battle) -> None:
    """A leader who is brought back displaces whoever has succeeded his successor."""
    for roster in (writer.rosters[warband] for warband in battle.warbands):
        leaders = [member for member in roster.members if member.tagged("leader")]
        for other in leaders[1:]:
            text = f"{leaders[0].name} leads again in place of {other.name}"
            change = partial(Change, warband=roster.number, rule=succession.RULE, text=text)
            steps_down = change(kind=Kind.TAG, name="leader", warrior=other.number, amount=-1)
            writer.post(f"{roster.name}: {text}", [steps_down])


def _acts_by_run(battle: Battle, runs: Iterable[Run]) -> dict[int | None, Act]:
    """By the run's id; the result's own act is under None."""
    acts: dict[int | None, Act | None] = {run.pk: run.act for run in runs}
    acts[None] = battle.act
    return {run: act for run, act in acts.items() if act}


def _standing(writer: CampaignWriter) -> QuerySet[Act]:
    return writer.campaign.ledger.acts.filter(undoable=True, undone_by=None)
