"""Plays a scenario's rewards for made-up warbands, through the rules that real battles use."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from scenarios.rules.battle import Aftermath, Contender, Facts
from scenarios.rules.procedure import AutoAnswerer, Line, random_answers, replay
from scenarios.rules.questions import Answers, Step
from scenarios.rules.resolve import roll_on
from scenarios.rules.results import awards, judge, result_step
from scenarios.rules.rewards import rewards
from scenarios.rules.roster import STATS, Member, Roster
from scenarios.rules.scenario import Scenario
from scenarios.rules.situation import EffectContext, Situation
from scenarios.rules.tally import tally

_NAMES = ("Red Company", "Blue Company", "Green Company", "Grey Company")
_PROFILE = dict(zip(STATS, (4, 3, 3, 3, 3, 1, 3, 1, 7), strict=True))


@dataclass(frozen=True, slots=True)
class Share:
    name: str
    role: str
    lines: Sequence[Line]


def _roster(number: int) -> Roster:
    first = number * 10
    members = (
        Member(number=first, name="Captain", holdings={"tag": {"leader": 1}, "item": {"Sword": 1}}),
        Member(number=first + 1, name="Wizard", holdings={"tag": {"wizard": 1}}),
        Member(number=first + 2, name="Champion", holdings={"item": {"Axe": 1}}),
        Member(number=first + 3, name="Swordsmen", kind="henchman", models=4),
    )
    drilled = tuple(replace(member, profile=_PROFILE, xp=4) for member in members)
    return Roster(number=number, name=_NAMES[number - 1], gold=50, cp=5, members=drilled)


def _contenders(scenario: Scenario) -> list[Contender]:
    roles = scenario.roles or ("",)
    seated = min(max(scenario.fewest, len(roles)), len(_NAMES))
    return [
        Contender(roster=_roster(n + 1), role=roles[min(n, len(roles) - 1)]) for n in range(seated)
    ]


def trial_report(scenario: Scenario) -> Step:
    return result_step(scenario, _contenders(scenario), 1)


def trial_battle(scenario: Scenario, report: Answers, rng: Random) -> tuple[str, list[Share]]:
    """The verdict, and what each side gets. Kills and the players' own choices are random."""
    sides = _contenders(scenario)
    verdict, shares = judge(scenario, sides, report), []
    for side in sides:
        enemies = tuple(other for other in sides if other is not side)
        after = Aftermath(
            scenario=scenario,
            side=side,
            enemies=enemies,
            verdict=verdict,
            report=report,
            others=tuple(enemy.roster for enemy in enemies),
        )
        shares.append(Share(side.roster.name, side.role.replace("-", " "), [*_paid(after, rng)]))
    return verdict.reason, shares


def _unscathed(rng: Random) -> AutoAnswerer:
    """Random answers, except that every hero fought and is still standing."""

    def auto_answerer(step: Step, given: Answers) -> Answers:
        fine = {q.key: q.likely(rng) for q in step.questions if q.key.endswith("/state")}
        return {**random_answers(rng)(step, {**given, **fine}), **fine}

    return auto_answerer


def _paid(after: Aftermath, rng: Random) -> Iterator[Line]:
    for change in awards(after):
        yield Line(f"{change.text}: {change.amount:+} CP.")
    if told := replay(tally(after), {}, _unscathed(rng)).outcome:
        after = replace(after, facts=Facts(**told.facts))
    yield from replay(rewards(after), {}, random_answers(rng)).lines


def trial_roll(scenario: Scenario, table: str, rng: Random) -> list[Line]:
    """One roll on a table, for a warband that has won."""
    rivals = (_roster(2),)
    situation = Situation(
        roster=_roster(1),
        tables=scenario.tables,
        enemies=rivals,
        others=rivals,
        truths=frozenset({"won"}),
    )
    rolling = roll_on(situation, scenario.tables[table], EffectContext(key="trial", rule="trial"))
    return replay(rolling, {}, random_answers(rng)).lines or [Line("No row applies.")]
