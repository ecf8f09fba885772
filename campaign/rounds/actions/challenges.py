"""A league's challenges. Each is a run of its own until it is declined or has its battle."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Run
from campaign.rounds.actions.allowed import check
from campaign.rounds.actions.inputs import draw_of, entrants_of, frozen, is_league, thawed
from campaign.rounds.actions.nights import check_playing
from campaign.rounds.actions.sheet import admitted, dice_for, set_pairing
from campaign.rounds.rules.league import challenge
from campaign.rounds.rules.states import RoundAction
from campaign.rounds.rules.values import Pairing
from scenarios.rules.procedure import AutoAnswerer, Progress, replay
from scenarios.rules.questions import Answers
from scenarios.rules.refusal import Refusal, Stale

STAGE = "challenge"


def open_challenges(state: CampaignState) -> QuerySet[Run]:
    return state.campaign.runs.filter(stage=STAGE, state=Run.State.OPEN)


def between(run: Run) -> tuple[int, int]:
    """The challenger, and the challenged."""
    challenger, challenged = map(int, run.subject.split("-"))
    return challenger, challenged


def progress_of(
    state: CampaignState, run: Run, auto_answerer: AutoAnswerer | None = None
) -> Progress[Pairing | None]:
    draw = draw_of(state, thawed(state, run.inputs["entrants"]), run.inputs["seed"])
    return replay(challenge(draw), run.answers, auto_answerer)


def issue_challenge(writer: CampaignWriter, challenger: int, challenged: int) -> None:
    check(writer, RoundAction.ADD_BATTLE)
    check_playing(writer, [challenger, challenged])
    if not is_league(writer):
        raise Refusal("Challenges belong to a Mordheim league. Add an extra battle instead.")
    if challenger == challenged:
        raise Refusal("A warband can’t challenge itself.")
    subjects = [f"{challenger}-{challenged}", f"{challenged}-{challenger}"]
    if open_challenges(writer).filter(subject__in=subjects).exists():
        raise Stale(f"{writer.names([challenger, challenged])} already have a challenge open.")
    inputs = {
        "entrants": frozen(entrants_of(writer, [challenger, challenged])),
        "seed": writer.rng.randrange(1, 2**31),
    }
    writer.log(f"{writer.names([challenger])} challenges {writer.names([challenged])}")
    _play(writer, Run(campaign=writer.campaign, stage=STAGE, subject=subjects[0], inputs=inputs))


def answer_challenge(
    writer: CampaignWriter,
    challenger: int,
    challenged: int,
    answers: Answers,
    *,
    player: int | None = None,
    roll: bool = False,
    shown: Collection[str] = (),
    auto_answerer: AutoAnswerer | None = None,
    for_all: bool = False,
) -> int | None:
    """Returns the battle, once there is one."""
    check(writer, RoundAction.ADD_BATTLE)
    run = _open(writer, challenger, challenged)
    run.answers |= admitted(progress_of(writer, run).questions, answers, player, shown)
    dice = dice_for(player, writer.rng, () if for_all else shown)
    return _play(writer, run, dice if roll else auto_answerer)


def withdraw_challenge(writer: CampaignWriter, challenger: int, challenged: int) -> None:
    """Any dice already rolled go in the log, so withdrawing hides no roll."""
    run = _open(writer, challenger, challenged)
    said = f"The challenge between {writer.names([challenger, challenged])} is withdrawn"
    writer.log(said, progress_of(writer, run).lines)
    run.delete()


def _open(writer: CampaignWriter, challenger: int, challenged: int) -> Run:
    run = open_challenges(writer).filter(subject=f"{challenger}-{challenged}").first()
    if run is None:
        raise Stale("That challenge is no longer open.")
    return run


def _play(
    writer: CampaignWriter, run: Run, auto_answerer: AutoAnswerer | None = None
) -> int | None:
    progress = progress_of(writer, run, auto_answerer)
    if progress.questions:
        question = progress.questions[0]
        run.answers, run.warband, run.label = progress.answers, question.who, question.prompt
        run.save()
        return None
    run.delete()
    if (pairing := progress.outcome) is None:
        challenger, challenged = (writer.names([number]) for number in between(run))
        writer.log(f"{challenged} declines the challenge of {challenger}")
        return None
    scenario = draw_of(writer, ()).scenarios[pairing.scenario]
    return set_pairing(writer, scenario, pairing, progress.lines, Battle.Kind.CHALLENGE).number
