"""Taking back an act, or the answers of an unfinished stage."""

from collections.abc import Sequence

from campaign.core.post_battle import PostBattle
from campaign.core.writer import CampaignWriter
from campaign.models import Attendance, Battle, Run, Side
from scenarios.rules.procedure import Line
from scenarios.rules.questions import Roll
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
    undone = writer.ledger_writer.undo([act])
    _reopen(writer, act, undone)
    unseat_imported(writer, undone)
    return undone


def start_again(
    writer: CampaignWriter, battle: int, warband: int, stage: str, subject: str = ""
) -> None:
    """Takes back the answers of an unfinished stage. The dice go in the log for all to see."""
    post_battle = PostBattle(writer, writer.battle(battle), warband)
    run = post_battle.runs.get((stage, subject))
    if run is None or run.state != Run.State.OPEN:
        raise Stale("This step has moved on since the page was loaded. Here is how it stands.")
    progress = post_battle.progress(run)
    rolls = [
        Line(f"{question.heading} {question.prompt}".strip(), tuple(progress.answers[key]))
        for key, question in progress.asked.items()
        if isinstance(question, Roll) and key in progress.answers
    ]
    name = writer.warbands[warband].name
    writer.log(f"{name} starts again: {writer.format.stages[stage].title}", rolls, battle)
    _take_back(run, Run.State.OPEN, keep_dice=False)


def unseat_imported(writer: CampaignWriter, undone: Sequence[Act]) -> None:
    """Undoing a list takes back the seats that it made, unless their players have begun."""
    campaign = writer.campaign
    seated = Entry.objects.filter(act__in=undone, rule=SEATED).values("warband")
    fought = Side.objects.filter(battle__campaign=campaign).values("warband")
    drawn = Attendance.objects.filter(round__campaign=campaign).values("warband")
    idle = campaign.seats.filter(warband__number__in=seated, warband__paper=True, claimed=False)
    idle.exclude(warband__number__in=fought).exclude(warband__number__in=drawn).delete()


def _check_own(writer: CampaignWriter, act: Act, player: int) -> None:
    if act.owner != player:
        raise Refusal("Only the organiser can undo that.")
    fought_since = writer.campaign.battles.filter(
        sides__warband=player, act__number__gt=act.number
    ).exclude(number=act.battle or 0)
    if fought_since.exists():
        raise Refusal("You have fought since then, so only the organiser can undo that now.")
    if any(later.owner is None for later in with_dependants([act])):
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
            for later in PostBattle(writer, run.battle, run.warband).in_sequence(Run.State.OPEN)[
                1:
            ]:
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
