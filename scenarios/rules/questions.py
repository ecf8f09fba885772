"""What a procedure can ask a player. Answers are plain JSON, so a run can store them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from scenarios.rules.dice import Dice

Answers = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Question(ABC):
    # Names its subject ("warrior-12/injury"), never a position, so answers survive a correction.
    key: str
    prompt: str
    help: str = ""
    # Neighbours with one heading are drawn together, such as a warrior's questions.
    heading: str = ""
    # The warband whose player answers, where a procedure asks several.
    who: int | None = None
    # Shown only while that other question of the step has one of these answers ("yes", "no").
    when: tuple[str, tuple[str, ...]] | None = None

    @abstractmethod
    def fault(self, answer: object) -> str | None:
        """Why the answer does not stand, as a sentence for the player."""

    @abstractmethod
    def likely(self, rng: Random) -> object:
        """The answer given for a player who is not there."""

    def at_random(self, rng: Random) -> object:
        return self.likely(rng)


@dataclass(frozen=True, kw_only=True)
class Roll(Question):
    """Answered by a list of faces."""

    dice: Dice

    def fault(self, answer: object) -> str | None:
        count, sides = self.dice.count, self.dice.sides
        if not isinstance(answer, list) or len(answer) != count:
            return f"{self.dice} needs {count} {'die' if count == 1 else 'dice'}."
        for face in answer:
            if type(face) is not int or not 1 <= face <= sides:
                return f"A D{sides} shows 1 to {sides}, never {face}."
        return None

    def likely(self, rng: Random) -> list[int]:
        return self.dice.roll(rng)


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    hint: str = ""
    # Legal, but so seldom taken that a demo full of it would look wrong.
    seldom: bool = False
    # A long list is shown under these headings, with only the chosen option's hint.
    group: str = ""


@dataclass(frozen=True, kw_only=True)
class Pick(Question):
    """Answered by one option's value. With no default, nothing is preselected."""

    options: Sequence[Option]
    default: str | None = None

    def fault(self, answer: object) -> str | None:
        if any(answer == option.value for option in self.options):
            return None
        return "Pick one of the choices shown."

    def likely(self, rng: Random) -> str:
        return self.at_random(rng) if self.default is None else self.default

    def at_random(self, rng: Random) -> str:
        option = rng.choice(self.options)
        return self.at_random(rng) if option.seldom and rng.random() < 0.85 else option.value


@dataclass(frozen=True, kw_only=True)
class PickMany(Question):
    """Answered by a list of options' values."""

    options: Sequence[Option]
    # How many may be picked; any number when None.
    counts: Sequence[int] | None = None
    default: Sequence[str] = ()

    @property
    def allowed(self) -> Sequence[int]:
        return range(len(self.options) + 1) if self.counts is None else self.counts

    def fault(self, answer: object) -> str | None:
        values = [option.value for option in self.options]
        if not isinstance(answer, list) or any(value not in values for value in answer):
            return "Pick from the choices shown."
        if len(set(answer)) != len(answer):
            return "Pick each choice once."
        if len(answer) not in self.allowed:
            *others, last = map(str, self.allowed)
            wanted = f"{', '.join(others)} or {last}" if others else last
            return f"Pick {wanted}, not {len(answer)}."
        return None

    def likely(self, rng: Random) -> list[str]:
        if len(self.default) in self.allowed:
            return list(self.default)
        return self._sample(rng, min(self.allowed))

    def at_random(self, rng: Random) -> list[str]:
        # The lower of two draws: real players tick few boxes.
        return self._sample(rng, min(rng.choices(self.allowed, k=2)))

    def _sample(self, rng: Random, count: int) -> list[str]:
        return [option.value for option in rng.sample(self.options, count)]


@dataclass(frozen=True, kw_only=True)
class Number(Question):
    least: int = 0
    most: int
    default: int = 0
    # Until it is set by hand: this much while that other question has that answer, or else 0.
    follows: tuple[str, str, int] | None = None

    def fault(self, answer: object) -> str | None:
        if type(answer) is int and self.least <= answer <= self.most:
            return None
        return f"Give a whole number from {self.least} to {self.most}."

    def likely(self, rng: Random) -> int:
        return min(max(self.default, self.least), self.most)

    def at_random(self, rng: Random) -> int:
        # Near the default: a hero with 40 kills is legal, but makes a silly demo.
        return min(self.likely(rng) + rng.choice((0, 0, 0, 1, 1, 2)), self.most)


@dataclass(frozen=True, kw_only=True)
class YesNo(Question):
    default: bool = False

    def fault(self, answer: object) -> str | None:
        return None if isinstance(answer, bool) else "Answer yes or no."

    def likely(self, rng: Random) -> bool:
        return self.default

    def at_random(self, rng: Random) -> bool:
        return self.default != (rng.random() < 1 / 3)


@dataclass(frozen=True, kw_only=True)
class Words(Question):
    """A name or a short note. It may be left empty only when its default is empty."""

    default: str = ""
    longest: int = 60

    def fault(self, answer: object) -> str | None:
        if not isinstance(answer, str) or (self.default and not answer):
            return "This can't be left empty."
        if len(answer) > self.longest:
            return f"Keep it to {self.longest} characters; this has {len(answer)}."
        return None

    def likely(self, rng: Random) -> str:
        return self.default


@dataclass(frozen=True)
class Step:
    """Questions asked on one screen."""

    questions: Sequence[Question]
    # Why answers that each stand can't stand together. The likely answers must pass.
    check: Callable[[Answers], str | None] | None = None

    def objection(self, answers: Answers) -> str | None:
        return self.check(answers) if self.check else None
