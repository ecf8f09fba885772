"""Putting it right: voiding and correcting battles."""

from django.db.models import Q

from campaign.battles.actions.results import battle_at, file_report, judged, move
from campaign.core.aftermath import Result
from campaign.core.corrections.plan import CorrectionPlan
from campaign.core.corrections.snapshots import snapshot
from campaign.core.preview import Preview
from campaign.core.rules.battle_states import BattleAction
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Correction, Report
from scenarios.rules.questions import Answers
from scenarios.rules.refusal import Stale
from warbands.models import Act


def void_battle(
    writer: CampaignWriter,
    number: int,
    reason: str = "",
    *,
    replay: bool = False,
    version: int | None = None,
    by_hand: bool = False,
) -> None:
    """Strikes out a battle and all that it gave. With `replay`, it is to be played again.

    One with no result can be brought back only if it went `by_hand`, not as part of a new draw.
    """
    battle = battle_at(writer, number, version)
    if BattleAction.VOID not in battle.allows:
        raise Stale("This battle is already void.")
    if replay:
        battle.require(BattleAction.REPLAY)
    fate = "is to be played again" if replay else "is void" if battle.act else "is called off"
    summary = f"{battle} {fate}{': ' if reason else '.'}{reason}"
    standing = writer.campaign.ledger.acts.filter(battle=number, undoable=True, undone_by=None)
    of_result = Q(run__isnull=False) | Q(pk=battle.act_id) | Q(correction__isnull=False)
    acts = list(standing.filter(of_result) if replay else standing)
    # A campaign tree's later battles go with the correction or void that cuts them off.
    undoable = (battle.act or by_hand) and not writer.correction
    own = Correction(battle=battle, is_void=True) if undoable else None
    with writer.recording(own):
        act = writer.post(summary, battle=number, undoable=own is not None)
        if own:
            own.act = act
        if writer.correction:
            writer.correction.before.append(snapshot(battle, events=replay))
        writer.ledger_writer.undo(acts)
        _strike_out(battle, replay=replay)
        writer.format.withdrawn(writer, battle)


def _strike_out(battle: Battle, *, replay: bool) -> None:
    battle.runs.all().delete()
    if replay:
        battle.events.all().delete()
    battle.reports.update(state=Report.State.REPLACED)
    for side in battle.sides.all():
        side.won, side.fielded, side.round = False, None, battle.round if replay else None
        side.played_as = side.mending = None
        side.save()
    battle.act, battle.outcome = None, ""
    move(battle, Battle.State.PENDING if replay else Battle.State.VOID)


def correct_result(
    writer: CampaignWriter,
    number: int,
    answers: Answers,
    *,
    winner_only: bool = False,
    version: int | None = None,
) -> None:
    """Replaces a confirmed result, and posts what that changes. The same result posts nothing."""
    battle = battle_at(writer, number, version)
    plan = _plan(writer, battle, answers, winner_only)
    if plan.is_idle:
        return
    correction = Correction(battle=battle, winner_only=winner_only, before=[snapshot(battle)])

    def opened() -> Act:
        summary = f"{battle} is corrected. {plan.new.verdict.reason}"
        correction.act = writer.post(summary, battle=number)
        return correction.act

    with writer.recording(correction):
        report = file_report(writer, battle, None, answers, plan.new.verdict)
        report.state = Report.State.ACCEPTED
        report.save(update_fields=["state"])
        plan.post(writer, opened)


def preview_correction(
    state: CampaignState, number: int, answers: Answers, *, winner_only: bool = False
) -> Preview:
    """It only reads, so it keeps no writer waiting."""
    return _plan(state, state.battle(number), answers, winner_only).preview()


def _plan(
    state: CampaignState, battle: Battle, answers: Answers, winner_only: bool
) -> CorrectionPlan:
    battle.require(BattleAction.CORRECT)
    new = Result(dict(answers), judged(state, battle, answers))
    return CorrectionPlan(state, battle, new, winner_only=winner_only)
