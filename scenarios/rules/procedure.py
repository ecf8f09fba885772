"""A procedure is a pure generator that asks, and is replayed from its stored answers."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from scenarios.rules.dice import Dice, Rolled
from scenarios.rules.questions import Answers, Question, Roll, Step

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence that explains an outcome, told as soon as it is known."""

    text: str
    dice: tuple[int, ...] = ()
    # Something settled on the way that the caller needs before the end, such as a drawn battle.
    settled: object = None
    # It only repeats a change, so it is shown while the run is open and left off the receipt.
    echo: bool = False


Procedure = Generator[Step | Line, Any, T]

# Given a step and the answers that it has, offers answers for some of the rest.
AutoAnswerer = Callable[[Step, Answers], Answers]


def ask(question: Question) -> Procedure[Any]:
    answers = yield Step([question])
    return answers[question.key]


def roll(
    key: str, prompt: str, dice: Dice, *, heading: str = "", who: int | None = None
) -> Procedure[Rolled]:
    """A plain number asks nothing."""
    if not dice.count:
        return Rolled(dice, ())
    faces = yield from ask(Roll(key=key, prompt=prompt, dice=dice, heading=heading, who=who))
    return Rolled(dice, tuple(faces))


def together(procedures: Iterable[Procedure[T]]) -> Procedure[list[T]]:
    """Runs independent procedures side by side, so that their questions share a screen."""
    running = dict(enumerate(procedures))
    results: dict[int, T] = {}
    answers = None
    while True:
        steps = []
        for index, procedure in list(running.items()):
            try:
                met = procedure.send(answers)
                while isinstance(met, Line):
                    yield met
                    met = next(procedure)
                steps.append(met)
            except StopIteration as stop:
                results[index] = stop.value
                del running[index]
        if not steps:
            return [results[index] for index in sorted(results)]
        answers = yield _joined(steps)


def _joined(steps: Sequence[Step]) -> Step:
    def check(answers: Answers) -> str | None:
        return next(filter(None, (step.objection(answers) for step in steps)), None)

    return Step([question for step in steps for question in step.questions], check)


@dataclass(frozen=True)
class Progress(Generic[T]):
    """How far the answers carry a procedure."""

    # The answers that stood, in the order asked, and the questions that they answered.
    answers: dict[str, Any]
    asked: dict[str, Question]
    lines: list[Line]
    # What to ask next; empty once there is an outcome.
    questions: Sequence[Question] = ()
    objection: str | None = None
    outcome: T | None = None
    # Rolls that are in, of a step that still waits for others. No line tells of them yet.
    rolled: Sequence[Roll] = ()

    @property
    def finished(self) -> bool:
        return not self.questions

    @property
    def lines_so_far(self) -> list[Line]:
        told = [
            Line(": ".join(filter(None, (q.heading, q.prompt))), tuple(self.answers[q.key]))
            for q in self.rolled
        ]
        return [*self.lines, *told]


def replay(
    procedure: Procedure[T], answers: Answers, auto_answerer: AutoAnswerer | None = None
) -> Progress[T]:
    """Feeds stored answers, then automatic ones, until a question is left open or all is done."""
    stood: dict[str, Any] = {}
    asked: dict[str, Question] = {}
    lines: list[Line] = []
    given = None
    while True:
        try:
            met = procedure.send(given)
        except StopIteration as stop:
            return Progress(stood, asked, lines, outcome=stop.value)
        given = None
        if isinstance(met, Line):
            lines.append(met)
            continue
        for question in met.questions:
            if question.key in asked:
                raise ValueError(f"The procedure asks {question.key!r} twice.")
            asked[question.key] = question
        given, objection = _answer(met, answers, auto_answerer)
        stood |= given
        if unanswered := [question for question in met.questions if question.key not in given]:
            rolled = [q for q in met.questions if isinstance(q, Roll) and q.key in given]
            return Progress(stood, asked, lines, unanswered, objection, rolled=rolled)


def _answer(
    step: Step, answers: Answers, auto_answerer: AutoAnswerer | None
) -> tuple[dict[str, Any], str | None]:
    given = {
        question.key: answers[question.key]
        for question in step.questions
        if question.key in answers and not question.fault(answers[question.key])
    }
    given, objection = _checked(step, given)
    if auto_answerer and len(given) < len(step.questions):
        given, later = _checked(step, {**auto_answerer(step, given), **given})
        return given, later or objection
    return given, objection


def _checked(step: Step, given: dict[str, Any]) -> tuple[dict[str, Any], str | None]:
    objection = step.objection(given) if len(given) == len(step.questions) else None
    if not objection:
        return given, None
    # The choices are asked again; dice that were rolled stay rolled, unless nothing else was asked.
    rolls = {q.key: given[q.key] for q in step.questions if isinstance(q, Roll)}
    return (rolls if len(rolls) < len(given) else {}), objection


def server_dice(rng: Random) -> AutoAnswerer:
    """Rolls every die, and stops at the next real choice."""
    return lambda step, given: {
        q.key: q.likely(rng) for q in step.questions if isinstance(q, Roll) and q.key not in given
    }


def likely_answers(rng: Random) -> AutoAnswerer:
    """Rolls every die and takes every preselected answer."""
    return lambda step, given: {q.key: q.likely(rng) for q in step.questions if q.key not in given}


def random_answers(rng: Random) -> AutoAnswerer:
    """Any legal answers, for the demo and for tests."""

    def auto_answerer(step: Step, given: Answers) -> Answers:
        for _ in range(20):
            tried = {q.key: q.at_random(rng) for q in step.questions if q.key not in given}
            if not step.objection({**tried, **given}):
                return tried
        return likely_answers(rng)(step, given)

    return auto_answerer
