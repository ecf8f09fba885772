"""Setting a battle, and agreeing its result."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import prefetch_related_objects
from django.utils import timezone

from campaign.actions.parts import Part
from campaign.actions.runs import carry_on, open_before_battle
from campaign.actions.scribe import Scribe
from campaign.models import Battle, Definition, Report, Round, Side
from scenarios.rules import results
from scenarios.rules.battle import Verdict
from scenarios.rules.changes import Change
from scenarios.rules.questions import Answers
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.scenario import Scenario


def set_battle(
    scribe: Scribe,
    scenario: Scenario | tuple[str, str],
    roles: Mapping[int, str],
    *,
    kind: Battle.Kind,
    round: Round | None = None,
    unpaid: Collection[int] = (),
    territory: str = "",
    selection: Mapping[str, Any] | None = None,
    reasons: Sequence[str] = (),
    played_on: date | None = None,
) -> Battle:
    """`roles` has every warband that takes part. A tree's node comes as its slug and its name."""
    definition = None
    if isinstance(scenario, Scenario):
        definition = Definition.keep(scenario.model_dump(mode="json"))
        scenario = scenario.slug, scenario.name
    scribe.campaign.ledger.last_battle += 1
    battle = Battle.objects.create(
        campaign=scribe.campaign,
        number=scribe.campaign.ledger.last_battle,
        round=round,
        kind=kind,
        scenario=scenario[0],
        name=scenario[1],
        definition_id=definition,
        territory=territory,
        selection=selection,
        reasons=list(reasons),
        played_on=played_on,
    )
    Side.objects.bulk_create(
        Side(
            battle=battle,
            round=round,
            warband=warband,
            role=role,
            earns_cp=warband not in unpaid,
            rating=scribe.rating(warband),
        )
        for warband, role in roles.items()
    )
    prefetch_related_objects([battle], "sides")
    for part in parts(scribe, battle, {}):
        part.runs = {}
        open_before_battle(scribe, part)
    return battle


def parts(scribe: Scribe, battle: Battle, report: Answers) -> list[Part]:
    """Nobody has a part in a tree's battle: its result is all there is to it."""
    return [Part(scribe, battle, n, report) for n in battle.warbands if battle.definition_id]


def battle_at(scribe: Scribe, number: int, version: int | None) -> Battle:
    battle = scribe.battle(number)
    if version not in (None, battle.version):
        raise Stale("This battle has changed since the page was loaded. Here is how it stands.")
    return battle


def report_result(
    scribe: Scribe,
    number: int,
    reporter: int | None,
    answers: Answers,
    *,
    version: int | None = None,
) -> None:
    """An organiser's own report (no reporter) stands at once; a player's waits for an opponent."""
    battle = scribe.battle(number)
    verdict = judged(scribe, battle, answers)
    standing = battle.reports.exclude(state=Report.State.REPLACED).first()
    if standing and standing.answers == answers and standing.warband != reporter:
        # Both sides sent the same account, which is as good as confirming it.
        confirm_result(scribe, number, reporter)
        return
    if not battle.unsettled:
        raise Stale(_settled(battle))
    if version not in (None, battle.version):
        theirs = f" {standing.author} reported: {standing.outcome}" if standing else ""
        raise Stale(f"This battle changed while you were filling in the form.{theirs}")
    first = battle.state == Battle.State.PENDING
    report = file_report(scribe, battle, reporter, answers, verdict)
    if reporter is None or (first and scribe.campaign.trust_first_report):
        _accept(scribe, battle, report, verdict)
    else:
        scribe.log(f"{battle} is reported. {verdict.reason}", battle=number)
        move(battle, Battle.State.REPORTED)


def confirm_result(
    scribe: Scribe, number: int, confirmer: int | None, *, version: int | None = None
) -> None:
    """An opponent agrees with the report, or the organiser (no confirmer) accepts it."""
    battle = scribe.battle(number)
    if battle.state == Battle.State.CONFIRMED and version in (None, battle.version - 1):
        return  # Somebody else has just confirmed this very report.
    report = _open_report(battle, version)
    if confirmer is not None and confirmer == report.warband:
        raise Refusal("An opponent or the organiser must confirm your report.")
    _accept(scribe, battle, report, judged(scribe, battle, report.answers))


def dispute_result(
    scribe: Scribe, number: int, disputer: int, why: str, *, version: int | None = None
) -> None:
    battle = scribe.battle(number)
    report = _open_report(battle, version)
    if disputer == report.warband:
        raise Refusal("That is your own report. To change it, send another.")
    name = scribe.warbands[disputer].name
    report.dispute = f"{name} disputes this: {why}" if why else f"{name} disputes this."
    report.save()
    scribe.log(f"{battle}. {report.dispute}", battle=number)
    move(battle, Battle.State.DISPUTED)


def write_story(scribe: Scribe, number: int, story: str, version: int) -> None:
    battle = scribe.battle(number)
    if version != battle.story_version:
        raise Stale("Somebody else has changed the story. Theirs is shown above yours.")
    battle.story = story
    battle.save(update_fields=["story"])


def judged(scribe: Scribe, battle: Battle, answers: Answers) -> Verdict:
    step = scribe.format.result_step(scribe, battle, None)
    for question in step.questions:
        if fault := question.fault(answers.get(question.key)):
            raise Refusal(f"{question.prompt}: {fault}")
    if objection := step.objection(answers):
        raise Refusal(objection)
    return scribe.format.judge(scribe, battle, answers)


def file_report(
    scribe: Scribe, battle: Battle, reporter: int | None, answers: Answers, verdict: Verdict
) -> Report:
    for side in battle.sides.all():
        if side.fielded is None:
            members = scribe.rosters[side.warband].members
            side.fielded = {str(member.number): member.models for member in members}
            side.rating = scribe.rating(side.warband)
            side.save()
    battle.played_on = battle.played_on or timezone.localdate()
    battle.reports.update(state=Report.State.REPLACED)
    return battle.reports.create(
        warband=reporter, author=scribe.actor, answers=dict(answers), outcome=verdict.reason
    )


def pay_result(scribe: Scribe, battle: Battle, report: Report, verdict: Verdict) -> list[Part]:
    """Records the verdict and posts its CP."""
    report.state = Report.State.ACCEPTED
    report.save(update_fields=["state"])
    for side in battle.sides.all():
        if side.won != (side.warband in verdict.winners):
            side.won = not side.won
            side.save(update_fields=["won"])
    battle.outcome = verdict.reason
    sides = parts(scribe, battle, report.answers)
    points: list[Change] = []
    for part in sides:
        after = part.aftermath()
        points += scribe.format.points(scribe, after) if after.earns_cp else []
        points += results.awards(after)
    battle.act = scribe.post(f"{battle}. {verdict.reason}", points, battle=battle.number)
    move(battle, Battle.State.CONFIRMED)
    scribe.format.confirmed(scribe, battle)
    return sides


def move(battle: Battle, state: Battle.State) -> None:
    battle.state = state
    battle.version += 1
    battle.save()


def _accept(scribe: Scribe, battle: Battle, report: Report, verdict: Verdict) -> None:
    for part in pay_result(scribe, battle, report, verdict):
        carry_on(scribe, part)


def _open_report(battle: Battle, version: int | None) -> Report:
    report = battle.reports.filter(state=Report.State.OPEN).first()
    if report is None:
        raise Stale(
            "Nobody has reported this battle yet." if battle.unsettled else _settled(battle)
        )
    if version not in (None, battle.version):
        raise Stale(f"The report has changed since the page was loaded. {report.outcome}")
    return report


def _settled(battle: Battle) -> str:
    if battle.state == Battle.State.VOID:
        return "This battle has been called off."
    return f"This battle is already settled. {battle.outcome} The organiser can correct it."
