"""Dice as the rulebooks write them: D6, 2D6, D3+1, D6x10, 100+D6x10, -D3, D66, or a number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

MOST_DICE = 100
MOST_SIDES = 100

_NOTATION = re.compile(
    r"(?:(?P<before>\d{1,6})\+)?(?P<minus>-)?(?P<count>\d{1,6})?d(?P<sides>\d{1,6})"
    r"(?:x(?P<times>\d{1,4}))?(?P<after>[+-]\d{1,6})?"
)


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int = 6
    times: int = 1
    plus: int = 0
    tens_and_units: bool = False

    @staticmethod
    @lru_cache(maxsize=512)
    def parse(written: str | int) -> "Dice":
        """Raises ValueError, with a sentence for whoever wrote the dice."""
        text = str(written).lower().replace(" ", "").replace("×", "x")
        if re.fullmatch(r"[+-]?\d{1,6}", text):
            return Dice(0, plus=int(text))
        if text == "d66":
            return Dice(2, tens_and_units=True)
        found = _NOTATION.fullmatch(text)
        if not found:
            raise ValueError(f"“{written}” is not dice. Write them like D6, 2D6, D3+1 or D6x10.")
        count, sides = int(found["count"] or 1), int(found["sides"])
        if not 1 <= count <= MOST_DICE:
            raise ValueError(f"“{written}” rolls {count} dice; a roll takes 1 to {MOST_DICE}.")
        if not 2 <= sides <= MOST_SIDES:
            raise ValueError(f"“{written}” has {sides} sides; a die has 2 to {MOST_SIDES}.")
        times = int(found["times"] or 1) * (-1 if found["minus"] else 1)
        return Dice(count, sides, times, int(found["before"] or 0) + int(found["after"] or 0))

    def __str__(self) -> str:
        if self.tens_and_units:
            return "D66"
        if not self.count:
            return str(self.plus)
        sign = "-" if self.times < 0 else ""
        count = str(self.count) if self.count > 1 else ""
        times = f"x{abs(self.times)}" if abs(self.times) != 1 else ""
        plus = f"{self.plus:+}" if self.plus else ""
        return f"{sign}{count}D{self.sides}{times}{plus}"

    def roll(self, rng: Random) -> list[int]:
        return [rng.randint(1, self.sides) for _ in range(self.count)]

    def total(self, faces: Sequence[int]) -> int:
        if self.tens_and_units:
            return faces[0] * 10 + faces[1]
        return sum(faces) * self.times + self.plus

    def totals(self) -> list[int]:
        """Every total that can come up, lowest first."""
        if self.tens_and_units:
            return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]
        pips = range(self.count, self.count * self.sides + 1)
        return sorted({rolled * self.times + self.plus for rolled in pips})


@dataclass(frozen=True, slots=True)
class Rolled:
    """A roll that keeps its single dice."""

    dice: Dice
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return self.dice.total(self.faces)


D3 = Dice(1, 3)
D6 = Dice(1)
TWO_D6 = Dice(2)
D66 = Dice(2, tens_and_units=True)
