"""How battles share a projector's screen, so that nothing scrolls and every name stays large."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

# A card's heading and its margins, in lines of text.
FRAME = 1.6
# A column is split past the first height, and a screen is full at the second.
COMFORTABLE = 19
FULL = 26
# A battle that has the screen to itself lists its sides abreast past this many.
CROWD = 8


@dataclass(frozen=True, slots=True)
class Screen:
    # Each column's cards, as positions in the list that was arranged.
    columns: tuple[range, ...]
    # The tallest column's height.
    lines: float
    abreast: int = 1


def screens(sides: Sequence[int]) -> list[Screen]:
    """Takes how many sides each battle has. Battles stay in order, down one column and the next."""
    found, first = [], 0
    while first < len(sides):
        found.append(_fullest(sides, first))
        first = found[-1].columns[-1].stop
    return found


def _fullest(sides: Sequence[int], first: int) -> Screen:
    screen = _split(sides, range(first, first + 1))
    for last in range(first + 1, len(sides)):
        fuller = _split(sides, range(first, last + 1))
        if fuller.lines > FULL:
            break
        screen = fuller
    if screen.columns == (range(first, first + 1),) and sides[first] > CROWD:
        abreast = max(2, ceil(sides[first] / (FULL - 2)))
        return Screen(screen.columns, ceil(sides[first] / abreast) + FRAME, abreast)
    return screen


def _split(sides: Sequence[int], cards: range) -> Screen:
    def screen(*columns: range) -> Screen:
        heights = (sum(sides[at] + FRAME for at in column) for column in columns)
        return Screen(columns, round(max(heights), 1))

    if len(cards) == 1 or screen(cards).lines <= COMFORTABLE:
        return screen(cards)
    cuts = reversed(range(1, len(cards)))
    return min((screen(cards[:cut], cards[cut:]) for cut in cuts), key=lambda each: each.lines)
