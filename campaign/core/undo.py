"""Taking back an act, or the answers of an unfinished stage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from campaign.core.aftermath import rolls_in
from campaign.core.corrections.past import Past
from campaign.core.corrections.replaying import mending_of
from campaign.core.corrections.undoing import going_with, has_moved_on, plan_back, undo_correction
from campaign.core.post_battle import PostBattle
from campaign.core.preview import Preview, foreseen, preview
from campaign.core.runs import carry_on_mending
from campaign.core.state import CampaignState
from campaign.core.warband_names import check_name_is_still_free
from campaign.core.writer import CampaignWriter
from campaign.models import Attendance, Battle, Correction, Run, Side
from scenarios.rules.changes import Kind
from scenarios.rules.describe import counted
from scenarios.rules.procedure import Line
from scenarios.rules.refusal import Refusal, Stale
from warbands.ledger.needs import with_dependants
from warbands.models import Act, Entry

# The rule of the note that a seat was made by importing a list.
SEATED = "import/seated"


def undo_act(writer: CampaignWriter, number: int, player: int | None = None) -> list[Act]:
    """Undoes an act and what needs it. A player may undo his own, until his next battle."""
    act = writer.campaign.ledger.acts.filter(number=number).first()
    if act is None:
        raise Refusal(f"There is no act {number} in this campaign.")
    if Battle.objects.filter(act=act).exists():
        raise Refusal("That is a battle's result. Void or correct the battle instead.")
    if player is not None:
        _check_own(writer, act, player)
    if correction := Correction.objects.filter(act=act).first():
        return undo_correction(writer, correction)
    if run := step_to_mend(writer, act):
        _mend(writer, run)
        return []
    undone = writer.ledger_writer.undo([act])
    for entry in writer.ledger_writer.entries:
        if (entry.kind, entry.name, entry.warrior) == (Kind.SET, "name", None):
            check_name_is_still_free(writer, entry.warband)
    _reopen(writer, act, undone)
    unseat_imported(writer, undone)
    return undone


def step_to_mend(state: CampaignState, act: Act) -> Run | None:
    """The stage that posted the act, if taking it back asks it again and undoes nothing yet."""
    return Run.objects.filter(act=act, stage__in=_mendable(state)).first()


def nothing_to_mend(state: CampaignState) -> QuerySet[Run]:
    """The finished steps that asked nothing, which no page offers to take back."""
    return Run.objects.filter(stage__in=_mendable(state), state=Run.State.DONE, answers={})


def has_nothing_to_mend(state: CampaignState, run: Run) -> bool:
    return run.stage in _mendable(state) and run.state == Run.State.DONE and not run.answers


def _mendable(state: CampaignState) -> list[str]:
    return [slug for slug in state.format.order if not state.format.stages[slug].stands_alone]


def preview_undo(state: CampaignState, act: Act, player: int | None = None) -> Preview:
    """Whatever replays a battle is worked out with no lock. The rest is quick to try."""
    if player is not None:
        _check_own(state, act, player)
    if run := step_to_mend(state, act):
        note = (
            "Nothing changes until this step is answered again. Then only the difference is "
            "posted: later steps keep their dice, and purchases and later battles stand."
        )
        if has_nothing_to_mend(state, run):
            raise Refusal("This step asked nothing. Mend an earlier one, or correct the result.")
        waiting = [f"{state.names([run.warband or 0])}: {run.label}"]
        return foreseen(state, {}, [], waiting=waiting, notes=[note])
    correction = Correction.objects.filter(act=act, act__undone_by=None).first()
    if correction and has_moved_on(correction):
        seen = plan_back(state, state.battle(correction.battle.number), correction).preview()
        undone = [*(each.act.summary for each in going_with(correction)), *seen.undone]
        seen = replace(seen, undone=undone, posted=seen.posted[1:])
    else:
        seen = preview(state, lambda writer: undo_act(writer, act.number, player))
    return replace(seen, notes=[*_as_before(correction), *seen.notes]) if correction else seen


def _as_before(correction: Correction) -> Iterator[str]:
    """What the battle goes back to, which its warbands' figures don't show."""
    if outcome := correction.before[0]["outcome"]:
        yield f"The result goes back to: {outcome}"
    else:
        yield f"{correction.battle} is on again, as it was left."
    if later := len(going_with(correction)) - 1:
        yield f"This also undoes {counted(later, 'later correction')} of this battle."


def start_again(
    writer: CampaignWriter, battle: int, warband: int, stage: str, subject: str = ""
) -> None:
    """Takes back the answers of an unfinished stage. The dice go in the log for all to see."""
    post_battle = PostBattle(writer, writer.battle(battle), warband)
    run = post_battle.runs.get((stage, subject))
    if run is None or run.state != Run.State.OPEN:
        raise Stale("This step has moved on since the page was loaded. Here is how it stands.")
    rolls = rolls_in(post_battle.progress(run), {})
    name = writer.warbands[warband].name
    writer.log(f"{name} starts again: {writer.format.stages[stage].title}", rolls, battle)
    if post_battle.is_mending(run):
        _ask_again(run)
    else:
        _take_back(run, Run.State.OPEN, keep_dice=False)


def _mend(writer: CampaignWriter, run: Run) -> None:
    """A mended die takes a correction's path: the old entries stand until the replay is whole."""
    assert run.battle is not None
    battle = writer.battle(run.battle.number)
    side, stage = battle.side(run.warband or 0), writer.format.stages[run.stage]
    # From here on it is the player's own work, which undoing a correction must not take with it.
    side.mending = {**mending_of(Past(writer, battle), side), "correction": None}
    side.save(update_fields=["mending"])
    dice = [Line("Taken back", tuple(a)) for a in run.answers.values() if _is_dice(a)]
    writer.log(f"{writer.names([side.warband])} takes back: {stage.title}", dice, battle.number)
    _ask_again(run)
    carry_on_mending(writer, battle.number, side.warband)


def _ask_again(run: Run) -> None:
    """The form is filled in as it was, so that mending one die means typing one die."""
    run.drafts, run.answers = {**run.drafts, **run.answers}, {}
    run.version += 1
    run.save()


def unseat_imported(writer: CampaignWriter, undone: Sequence[Act]) -> None:
    """Undoing a list takes back the seats that it made, unless their players have begun."""
    campaign = writer.campaign
    seated = Entry.objects.filter(act__in=undone, rule=SEATED).values("warband")
    fought = Side.objects.filter(battle__campaign=campaign).values("warband")
    drawn = Attendance.objects.filter(round__campaign=campaign).values("warband")
    idle = campaign.seats.filter(warband__number__in=seated, warband__paper=True, claimed=False)
    idle.exclude(warband__number__in=fought).exclude(warband__number__in=drawn).delete()


def _check_own(state: CampaignState, act: Act, player: int) -> None:
    if act.owner != player:
        raise Refusal("Only the organiser can undo that.")
    fought_since = state.campaign.battles.filter(
        sides__warband=player, act__number__gt=act.number
    ).exclude(number=act.battle or 0)
    if fought_since.exclude(kind=Battle.Kind.PAST).exists():
        raise Refusal("You have fought since then, so only the organiser can undo that now.")
    going = [] if step_to_mend(state, act) else with_dependants([act])
    if any(later.owner is None for later in going):
        raise Refusal("The organiser has built on that since, so only the organiser can undo it.")


def _reopen(writer: CampaignWriter, chosen: Act, undone: Sequence[Act]) -> None:
    """The chosen stage is asked afresh. Later ones wait their turn, and keep their dice."""
    Run.objects.filter(cause__in=undone).shelve()
    for run in Run.objects.filter(act__in=undone).select_related("battle"):
        taken_back = run.act_id == chosen.pk
        if taken_back and writer.format.stages[run.stage].on_request:
            run.delete()
            continue
        _take_back(run, Run.State.OPEN, keep_dice=not taken_back)
        if run.stage in writer.format.order and run.battle and run.warband:
            _wait_in_turn(PostBattle(writer, run.battle, run.warband), run)


def _wait_in_turn(post_battle: PostBattle, reopened: Run) -> None:
    side, order = post_battle.side, post_battle.state.format.order
    if side.mending:
        side.mending["answers"].pop(reopened.stage, None)
        side.mending["paused"] = sorted({*side.mending["paused"], reopened.stage}, key=order.index)
        side.save(update_fields=["mending"])
        Run.objects.filter(pk=reopened.pk).shelve()
        return
    for later in post_battle.in_sequence(Run.State.OPEN)[1:]:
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
