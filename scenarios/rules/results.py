"""The report of a battle: one screen of questions, and the verdict that its answers give."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from scenarios.rules.battle import Contender, Verdict
from scenarios.rules.describe import listed, stopped
from scenarios.rules.parts import Ask, Ending
from scenarios.rules.questions import Answers, Number, Option, Pick, PickMany, Question, Step, YesNo
from scenarios.rules.report import NOBODY, Report, side_key
from scenarios.rules.rewards import awards
from scenarios.rules.scenario import Scenario

__all__ = ["awards", "judge", "result_step"]

_DRAW = Option(NOBODY, "Nobody: a draw", seldom=True)


def result_step(scenario: Scenario, contenders: Sequence[Contender], reporter: int | None) -> Step:
    """The defaults say that the reporter won, with nothing else to declare."""
    contenders = sorted(contenders, key=lambda side: side.roster.number)
    report = Report(scenario, contenders, {})
    questions = [*_outcome_questions(report, reporter)]
    for ask in scenario.asks:
        questions += _fact_questions(report, ask.among(len(contenders)), reporter)
    return Step(questions, partial(_objection, scenario, contenders))


def _option(side: Contender) -> Option:
    return Option(str(side.roster.number), side.roster.name, side.role.replace("-", " "))


def _outcome_questions(report: Report, reporter: int | None) -> Iterator[Question]:
    scenario, endings = report.scenario, report.scenario.endings
    role = next((s.role for s in report.contenders if s.roster.number == reporter), None)
    named = tuple(ending.slug for ending in endings if ending.winner == "named")
    # With nothing else to ask, the one ending is still shown, so that there is a form to send.
    if len(endings) > 1 or not named:
        likely = (e for e in endings if e.winner == "named" or (e.role and e.role == role))
        yield Pick(
            key="ending",
            prompt="How did it end?",
            options=[Option(e.slug, e.name, _consequence(report, e)) for e in endings],
            default=next(likely, endings[0]).slug,
        )
    if not named:
        return
    when = ("ending", named) if len(named) < len(endings) else None
    options = [*map(_option, report.contenders), _DRAW]
    default = None if reporter is None else str(reporter)
    if scenario.shared_wins and len(report.contenders) > 2:
        yield PickMany(
            key="winners",
            prompt="Who won?",
            help="Tick every ally who shares the win.",
            when=when,
            options=options,
            counts=range(1, len(options)),
            default=_allies(report, role) or [default or options[0].value],
        )
    else:
        # A hidden question still needs an answer.
        default = default or (options[0].value if when else None)
        yield Pick(key="winner", prompt="Who won?", when=when, options=options, default=default)


def _allies(report: Report, role: str | None) -> list[str]:
    """Sides that go by objective start allied, but for the third, who are each alone."""
    scenario = report.scenario
    if role is None or scenario.first_role != "objective" or role not in scenario.roles[:2]:
        return []
    return [str(side.roster.number) for side in _with_role(report, role)]


def _consequence(report: Report, ending: Ending) -> str:
    if ending.winner == "role" and (winners := _with_role(report, ending.role)):
        return _win(winners)
    return {"draw": "a draw", "most": "the counts below decide"}.get(ending.winner, "")


def _fact_questions(report: Report, ask: Ask, reporter: int | None) -> list[Question]:
    when: tuple[str, tuple[str, ...]] | None = (ask.after, ("yes",)) if ask.after else None
    if ask.endings and len(report.scenario.endings) > 1:
        when = ("ending", ask.endings)
    shared: dict[str, Any] = {"help": ask.help, "when": when}
    number = partial(Number, least=ask.least, most=ask.most, default=ask.default)
    sides = report.sides(ask)
    match ask.kind:
        case "yes-no":
            return [YesNo(key=ask.slug, prompt=ask.name, default=bool(ask.default), **shared)]
        case "number":
            return [number(key=ask.slug, prompt=ask.name, **shared)]
        case "one-side":
            options = [Option(NOBODY, "Nobody"), *map(_option, sides)]
            own = ask.default and any(side.roster.number == reporter for side in sides)
            default = str(reporter) if own else NOBODY
            return [Pick(key=ask.slug, prompt=ask.name, options=options, default=default, **shared)]
        case "each-side":
            # What the sides must have between them starts with the likely winner.
            winner = next((side for side in sides if side.roster.number == reporter), None)
            winner = winner or next(iter(sides), None)
            return [
                Number(
                    least=0 if ask.shared else ask.least,
                    most=ask.most,
                    default=ask.least * (side is winner) if ask.shared else ask.default,
                    follows=("winner", str(side.roster.number), ask.least)
                    if ask.shared and ask.least
                    else None,
                    key=side_key(ask.slug, side.roster.number),
                    heading=ask.name,
                    prompt=side.roster.name,
                    help=ask.help if side is sides[-1] else "",
                    when=when,
                )
                for side in sides
            ]
    return []


def _objection(scenario: Scenario, contenders: Sequence[Contender], answers: Answers) -> str | None:
    report = Report(scenario, contenders, answers)
    winners = answers.get("winners", ())
    if report.ending.winner == "named" and NOBODY in winners and len(winners) > 1:
        return "A draw has no winners. Tick the winners or the draw, not both."
    for ask in (each.among(len(contenders)) for each in scenario.asks):
        if ask.kind != "each-side":
            continue
        total = sum(report.count(ask.slug, side.roster.number) for side in contenders)
        pool = scenario.ask(ask.pool)
        if pool and total > (most := report.count(pool.slug)):
            return f"“{ask.name}” adds up to {total}, but “{pool.name}” is only {most}."
        if ask.limited and total > ask.most:
            return f"“{ask.name}” adds up to {total}, but there can be only {ask.most} in all."
        if ask.limited and total < ask.least and report.applies(ask) and report.sides(ask):
            return f"“{ask.name}” adds up to {total}, but there must be {ask.least} or more in all."
    return None


def judge(scenario: Scenario, contenders: Sequence[Contender], answers: Answers) -> Verdict:
    report = Report(scenario, sorted(contenders, key=lambda side: side.roster.number), answers)
    ending = report.ending
    if ending.winner == "most":
        return _by_counts(report)
    winners = []
    if ending.winner == "role":
        winners = _with_role(report, ending.role)
    elif ending.winner == "named":
        named = answers.get("winners", [answers.get("winner")])
        winners = [side for side in report.contenders if str(side.roster.number) in named]
    how = ending.name[0].lower() + ending.name[1:]
    if not winners:
        return _verdict([], "" if ending.winner == "named" else f": {how}")
    return _verdict(winners, f" {how}" if how.startswith("by ") else f": {how}")


def _by_counts(report: Report) -> Verdict:
    leaders = list(report.contenders)
    level: list[str] = []
    for ask in filter(None, map(report.scenario.ask, report.ending.by)):
        scores = {
            side.roster.number: report.count(ask.slug, side.roster.number) for side in leaders
        }
        ranked = sorted(scores.values(), reverse=True)
        leaders = [side for side in leaders if scores[side.roster.number] == ranked[0]]
        what = ask.name[0].lower() + ask.name[1:]
        if len(leaders) == 1:
            tie = f", after a tie on {listed(level)}" if level else ""
            return _verdict(leaders, f" on {what}, {' to '.join(map(str, ranked))}{tie}")
        level.append(what)
    return _verdict([], f": level on {listed(level)}")


def _with_role(report: Report, role: str) -> list[Contender]:
    return [side for side in report.contenders if side.role == role]


def _win(winners: Sequence[Contender]) -> str:
    names = listed(side.roster.name for side in winners)
    return f"{names} wins" if len(winners) == 1 else f"{names} share the win"


def _verdict(winners: Sequence[Contender], how: str) -> Verdict:
    reason = f"{_win(winners) if winners else 'A draw'}{how}"
    return Verdict(tuple(side.roster.number for side in winners), stopped(reason), how)
