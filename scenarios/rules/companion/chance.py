"""Dice and lots that several moves share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random

from scenarios.rules.companion.board import Board
from scenarios.rules.companion.events import Figure
from scenarios.rules.describe import listed
from scenarios.rules.dice import D6, TWO_D6
from scenarios.rules.procedure import AutoAnswerer, Line, Procedure, ask
from scenarios.rules.questions import Number, Option, PickMany, Roll, Step


@dataclass(frozen=True, kw_only=True)
class Lots(PickMany):
    """A random pick: the players tick whom they drew, or the server draws."""


def by_chance(rng: Random) -> AutoAnswerer:
    """Rolls every die and draws every lot. No move has a choice after its first die."""
    return lambda step, given: {
        q.key: q.at_random(rng)
        for q in step.questions
        if isinstance(q, Roll | Lots) and q.key not in given
    }


def draw(
    board: Board, key: str, prompt: str, figures: Sequence[Figure], many: int
) -> Procedure[list[Figure]]:
    if many >= len(figures):
        return list(figures)
    options = [Option(figure.id, board.name(figure)) for figure in figures]
    drawn = yield from ask(Lots(key=key, prompt=prompt, options=options, counts=[many]))
    return [figure for figure in figures if figure.id in drawn]


def a_die_each(key: str, prompts: Mapping[str, str]) -> Procedure[dict[str, int]]:
    rolls = [Roll(key=f"{key}/{who}", prompt=prompt, dice=D6) for who, prompt in prompts.items()]
    answers = (yield Step(rolls)) if rolls else {}
    return {who: answers[f"{key}/{who}"][0] for who in prompts}


def roll_off(
    key: str, names: Mapping[str, str], bonuses: Mapping[str, int] | None = None
) -> Procedure[str]:
    """The highest D6 plus bonus. Those who tie for it roll again."""
    level, plus, attempts = list(names), bonuses or {}, count(1)
    while len(level) > 1:
        prompts = {who: names[who] + (f" (+{plus[who]})" if plus else "") for who in level}
        faces = yield from a_die_each(f"{key}/{next(attempts)}", prompts)
        scores = {who: face + plus.get(who, 0) for who, face in faces.items()}
        level = [who for who in level if scores[who] == max(scores.values())]
        said = listed(f"{names[who]} scores {score}" for who, score in scores.items())
        yield Line(said + (": a tie." if len(level) > 1 else "."), tuple(faces.values()))
    return level[0]


@dataclass(frozen=True, slots=True)
class Nerve:
    faces: tuple[int, ...]
    leadership: int

    @property
    def held(self) -> bool:
        return sum(self.faces) <= self.leadership

    def __str__(self) -> str:
        return f"{sum(self.faces)} against Leadership {self.leadership}"


def leadership_test(leadership: int, help: str) -> Procedure[Nerve]:
    likely = min(max(leadership, 1), 10)
    answers = yield Step(
        [
            Number(
                key="leadership", prompt="Leadership", help=help, least=1, most=10, default=likely
            ),
            Roll(key="test", prompt="The test", dice=TWO_D6),
        ]
    )
    return Nerve(tuple(answers["test"]), answers["leadership"])
