"""What a warband does between battles: its objective's errands, and advances still owed."""

from campaign.actions.desk import Desk
from campaign.actions.scribe import Scribe
from campaign.models import ErrandRun, Run
from campaign.rules.objectives import choosing
from campaign.rules.objectives.book import objective_of
from campaign.rules.objectives.errands import ERRANDS, Errand
from campaign.stages import SEQUENCE
from scenarios.rules.changes import Change, Kind
from scenarios.rules.procedure import AutoAnswerer, Progress, replay
from scenarios.rules.questions import Answers, Roll
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Roster
from warbands.models import Act
from warbands.rules import marks
from warbands.rules.experience import advances_owed
from warbands.rules.post_battle.advances import owed_advances
from warbands.rules.post_battle.exploration import LATE_ADVANCES

MOVED_ON = "That has been dealt with since the page was loaded. Here is how things stand."
ADVANCES = Errand(
    "advances",
    "Advances",
    "Roll advances",
    lambda roster, _: any(map(advances_owed, roster.members)),
    lambda roster, _: owed_advances(roster),
)
_LEAD_TO_ADVANCES = (*SEQUENCE[: SEQUENCE.index("exploration") + 1], LATE_ADVANCES)


def others(desk: Desk, warband: int) -> list[Roster]:
    return [desk.rosters[number] for number in desk.playing if number != warband]


def advances_wait(desk: Desk, warband: int) -> bool:
    """Whether any are owed that no step of a battle is about to ask for."""
    if desk.campaign.ended or not ADVANCES.offered(desk.rosters[warband], ()):
        return False
    return not any(_leads_to_advances(run, warband) for run in desk.open_runs)


def _leads_to_advances(run: Run, warband: int) -> bool:
    fought = run.battle is not None and not run.battle.unsettled
    return fought and run.warband == warband and run.stage in _LEAD_TO_ADVANCES


def errands_of(desk: Desk, warband: int, *, organiser: bool = False) -> dict[str, Errand]:
    """What is open to the warband today. An organiser may give it any objective."""
    if desk.campaign.ended or warband not in desk.playing:
        return {}
    roster, rivals = desk.rosters[warband], others(desk, warband)
    choice = [choosing.errand(roster, overruled=organiser)] if desk.rules.objectives else []
    errands = [*ERRANDS, *choice] if desk.format.setting == "btb" else []
    if advances_wait(desk, warband):
        errands.append(ADVANCES)
    return {each.slug: each for each in errands if each.offered(roster, rivals)}


def pressing_errands(desk: Desk) -> list[tuple[int, Errand]]:
    """Every warband's, without the work of finding those that can wait."""
    if desk.campaign.ended or not desk.rules.objectives:
        return []
    playing = [desk.rosters[number] for number in desk.playing]
    return [
        (roster.number, each)
        for roster in playing
        for each in (choosing.errand(roster), *ERRANDS)
        if each.pressing and each.offered(roster, [r for r in playing if r is not roster])
    ]


def errand_run(desk: Desk, warband: int, errand: str) -> ErrandRun:
    stored = desk.campaign.errands.filter(warband=warband, errand=errand).first()
    return stored or ErrandRun(campaign=desk.campaign, warband=warband, errand=errand)


def progress_of(
    desk: Desk, errand: Errand, run: ErrandRun, auto_answerer: AutoAnswerer | None = None
) -> Progress[list[Change]]:
    procedure = errand.procedure(desk.rosters[run.warband], others(desk, run.warband))
    return replay(procedure, run.answers, auto_answerer)


def run_errand(
    scribe: Scribe,
    warband: int,
    slug: str,
    answers: Answers,
    *,
    auto_answerer: AutoAnswerer | None = None,
    version: int | None = None,
) -> int | None:
    """Takes answers to its open questions. Returns the act's number once it is done."""
    errand, run = _open(scribe, warband, slug, version)
    for question in progress_of(scribe, errand, run).questions:
        if question.key in answers:
            if fault := question.fault(answers[question.key]):
                raise Refusal(f"{question.prompt}: {fault}")
            run.answers[question.key] = answers[question.key]
    progress = progress_of(scribe, errand, run, auto_answerer)
    changes = progress.outcome
    run.answers = {**run.answers, **progress.answers} if changes is None else {}
    run.version += 1
    run.save()
    if changes is None:
        return None
    touches_others = any(change.warband != warband for change in changes)
    act = scribe.post(
        f"{scribe.warbands[warband].name}: {errand.title}",
        changes,
        owner=None if touches_others else warband,
        needs=[*_granted_by(scribe, warband, changes), *_earned_by(scribe, changes)],
        lines=progress.lines if errand is ADVANCES else (),
    )
    return act.number


def rethink_errand(scribe: Scribe, warband: int, slug: str, version: int | None = None) -> None:
    """Takes back its choices. Dice that were rolled stay rolled."""
    errand, run = _open(scribe, warband, slug, version)
    asked = progress_of(scribe, errand, run).asked
    chosen = {key for key, question in asked.items() if not isinstance(question, Roll)}
    run.answers = {key: answer for key, answer in run.answers.items() if key not in chosen}
    run.version += 1
    run.save()


def choose_objective(scribe: Scribe, warband: int, objective: str, d6: int | None = None) -> None:
    """The same errand in one call, with the server's D6 unless one is given."""
    run_errand(scribe, warband, choosing.CHOOSE, {"objective": objective})
    if objective_of(scribe.rosters[warband]) != objective:
        run_errand(scribe, warband, choosing.CHOOSE, {"price": [d6 or scribe.rng.randint(1, 6)]})


def _open(scribe: Scribe, warband: int, slug: str, version: int | None) -> tuple[Errand, ErrandRun]:
    errand = errands_of(scribe, warband, organiser=scribe.organiser).get(slug)
    run = errand_run(scribe, warband, slug)
    if errand is None or version not in (None, run.version):
        raise Stale(MOVED_ON)
    return errand, run


def _earned_by(scribe: Scribe, changes: list[Change]) -> list[Act]:
    """The act that last gave experience to each warrior who advances."""
    warriors = [c.warrior for c in changes if (c.kind, c.name) == (Kind.MARK, marks.ADVANCES)]
    gave = scribe.campaign.ledger.entries.standing().filter(
        warrior__in=warriors, kind=Kind.XP, amount__gt=0
    )
    latest = {entry.warrior: entry.act for entry in gave.select_related("act").order_by("number")}
    return list(latest.values())


def _granted_by(scribe: Scribe, warband: int, changes: list[Change]) -> list[Act]:
    """The acts that gave what this one uses up, so that undoing them takes it back too."""
    kinds = (Kind.MARK, Kind.TAG)
    own = (c for c in changes if (c.warband, c.warrior) == (warband, None) and c.kind in kinds)
    spent = [
        c.name for c in own if c.amount < 0 and (c.kind == Kind.TAG or c.rule != choosing.RULE)
    ]
    gave = scribe.campaign.ledger.entries.standing().filter(
        warband=warband, kind__in=kinds, name__in=spent, amount__gt=0
    )
    latest = {entry.name: entry.act for entry in gave.select_related("act").order_by("number")}
    return list(latest.values())
