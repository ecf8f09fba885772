"""A handful of dice that was rolled keeps its faces when a correction changes its size."""

from dataclasses import replace
from typing import TypeVar

from scenarios.rules.dice import Dice
from scenarios.rules.procedure import Procedure
from scenarios.rules.questions import Answers, Roll, Step

T = TypeVar("T")


def keeping_pool(procedure: Procedure[T], key: str, answers: Answers) -> Procedure[T]:
    """The last dice are left out of a smaller pool, and a larger one asks only for the new ones."""
    rolled, given = answers.get(key), None
    while True:
        try:
            met = procedure.send(given)
        except StopIteration as stop:
            outcome: T = stop.value
            return outcome
        pool = next((q for q in getattr(met, "questions", ()) if q.key == key), None)
        if (
            isinstance(met, Step)
            and isinstance(pool, Roll)
            and isinstance(rolled, list)
            and len(rolled) != pool.dice.count
        ):
            given = yield from _resized(met, pool, rolled)
        else:
            given = yield met


def _resized(step: Step, pool: Roll, rolled: list[int]) -> Procedure[Answers]:
    help = f"Your {' '.join(map(str, rolled))} stand. {pool.help}"
    more = [
        replace(pool, key=f"{pool.key}/{n}", prompt="One more die", help=help, dice=Dice(1))
        for n in range(len(rolled) + 1, pool.dice.count + 1)
    ]
    questions = [*more, *(question for question in step.questions if question is not pool)]
    given = (yield Step(questions)) if questions else {}
    faces = [*rolled, *(given[die.key][0] for die in more)]
    return {**given, pool.key: faces[: pool.dice.count]}
