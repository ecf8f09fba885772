"""A league's challenges. Each is a run of its own until it is declined or has its battle."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaign.actions.desk import Desk
from campaign.actions.rounds.inputs import draw_of, entrants_of, frozen, is_league, thawed
from campaign.actions.rounds.nights import check_playing, check_running
from campaign.actions.rounds.sheet import admitted, dice_for, set_pairing
from campaign.actions.scribe import Scribe
from campaign.models import Battle, Run
from campaign.rules.selection.league import challenge
from campaign.rules.selection.values import Pairing
from scenarios.rules.procedure import AutoAnswerer, Progress, replay
from scenarios.rules.questions import Answers
from scenarios.rules.refusal import Refusal, Stale

STAGE = "challenge"


def open_challenges(desk: Desk) -> QuerySet[Run]:
    return desk.campaign.runs.filter(stage=STAGE, state=Run.State.OPEN)


def between(run: Run) -> tuple[int, int]:
    """The challenger, and the challenged."""
    challenger, challenged = map(int, run.subject.split("-"))
    return challenger, challenged


def progress_of(
    desk: Desk, run: Run, auto_answerer: AutoAnswerer | None = None
) -> Progress[Pairing | None]:
    draw = draw_of(desk, thawed(desk, run.inputs["entrants"]), run.inputs["seed"])
    return replay(challenge(draw), run.answers, auto_answerer)


def issue_challenge(scribe: Scribe, challenger: int, challenged: int) -> None:
    check_running(scribe)
    check_playing(scribe, [challenger, challenged])
    if not is_league(scribe):
        raise Refusal("Challenges belong to a Mordheim league. Add an extra battle instead.")
    if challenger == challenged:
        raise Refusal("A warband can’t challenge itself.")
    subjects = [f"{challenger}-{challenged}", f"{challenged}-{challenger}"]
    if open_challenges(scribe).filter(subject__in=subjects).exists():
        raise Stale(f"{scribe.names([challenger, challenged])} already have a challenge open.")
    inputs = {
        "entrants": frozen(entrants_of(scribe, [challenger, challenged])),
        "seed": scribe.rng.randrange(1, 2**31),
    }
    scribe.log(f"{scribe.names([challenger])} challenges {scribe.names([challenged])}")
    _play(scribe, Run(campaign=scribe.campaign, stage=STAGE, subject=subjects[0], inputs=inputs))


def answer_challenge(
    scribe: Scribe,
    challenger: int,
    challenged: int,
    answers: Answers,
    *,
    player: int | None = None,
    roll: bool = False,
    shown: Collection[str] = (),
    auto_answerer: AutoAnswerer | None = None,
) -> int | None:
    """Returns the battle, once there is one."""
    check_running(scribe)
    run = _open(scribe, challenger, challenged)
    run.answers |= admitted(progress_of(scribe, run).questions, answers, player, shown)
    return _play(scribe, run, dice_for(player, scribe.rng) if roll else auto_answerer)


def withdraw_challenge(scribe: Scribe, challenger: int, challenged: int) -> None:
    """Any dice already rolled go in the log, so withdrawing hides no roll."""
    run = _open(scribe, challenger, challenged)
    said = f"The challenge between {scribe.names([challenger, challenged])} is withdrawn"
    scribe.log(said, progress_of(scribe, run).lines)
    run.delete()


def _open(scribe: Scribe, challenger: int, challenged: int) -> Run:
    run = open_challenges(scribe).filter(subject=f"{challenger}-{challenged}").first()
    if run is None:
        raise Stale("That challenge is no longer open.")
    return run


def _play(scribe: Scribe, run: Run, auto_answerer: AutoAnswerer | None = None) -> int | None:
    progress = progress_of(scribe, run, auto_answerer)
    if progress.questions:
        question = progress.questions[0]
        run.answers, run.warband, run.label = progress.answers, question.who, question.prompt
        run.save()
        return None
    run.delete()
    if (pairing := progress.outcome) is None:
        challenger, challenged = (scribe.names([number]) for number in between(run))
        scribe.log(f"{challenged} declines the challenge of {challenger}")
        return None
    scenario = draw_of(scribe, ()).scenarios[pairing.scenario]
    return set_pairing(scribe, scenario, pairing, progress.lines, Battle.Kind.CHALLENGE).number
