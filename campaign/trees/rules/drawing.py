"""Where the boxes and lines of a tree's picture go. It is drawn to a phone's width."""

from dataclasses import dataclass
from itertools import pairwise
from textwrap import wrap
from typing import Literal

from campaign.trees.rules.course import Course
from campaign.trees.rules.tree import Tree

WIDTH = 360
GAP = 4
WIDEST = 150
BADGE = 98
HEIGHT = {"battle": 64, "ending": 46}
BETWEEN_ROWS = 40
LINE = 15
# The average letter, at the stylesheet's size for labels.
LETTER = 6.6

State = Literal["taken", "current", "possible", "closed"]


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    y: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Box:
    place: str
    kind: str
    x: int
    y: int
    width: int
    height: int
    labels: tuple[Label, ...]
    state: State
    # Who won here, or whose ending it is: 1 or 2 in the order of the sides, else 0.
    side: int

    @property
    def middle(self) -> int:
        return self.x + self.width // 2


@dataclass(frozen=True, slots=True)
class Branch:
    start: str
    end: str
    curve: str
    state: State
    side: int


@dataclass(frozen=True, slots=True)
class Badge:
    """Who holds the prize. It sits in the corner beside the first battle, on its holder's side."""

    x: int
    y: int
    side: int


@dataclass(frozen=True, slots=True)
class Drawing:
    width: int
    height: int
    boxes: list[Box]
    branches: list[Branch]
    badge: Badge | None


def draw(tree: Tree, course: Course) -> Drawing:
    boxes: dict[str, Box] = {}
    y = GAP
    for row in _rows(tree):
        boxes |= {place: _box(tree, course, row, place, y) for place in row}
        y += boxes[row[0]].height + BETWEEN_ROWS
    taken = set(zip(pairwise(course.path), course.winners, strict=True))
    ahead = tree.reachable(course.place)
    branches = []
    for slug, node in tree.nodes.items():
        for winner, place in (*node.next.items(), (None, node.draw)):
            if place:
                state: State = "possible" if slug in ahead else "closed"
                state = "taken" if ((slug, place), winner) in taken else state
                curve = _curve(boxes[slug], boxes[place], _ordinal(tree, winner))
                branches.append(Branch(slug, place, curve, state, _ordinal(tree, winner)))
    holder = _ordinal(tree, course.holder)
    badge = Badge(GAP if holder == 1 else WIDTH - BADGE, 4 * GAP, holder) if holder else None
    return Drawing(WIDTH, y - BETWEEN_ROWS + GAP, list(boxes.values()), branches, badge)


def _rows(tree: Tree) -> list[list[str]]:
    """A battle sits below every battle that leads to it; the endings share the last row."""
    rows, left = [], list(tree.nodes)
    while left:
        later = {branch for slug in left for branch in tree.nodes[slug].branches}
        rows.append([slug for slug in left if slug not in later])
        left = [slug for slug in left if slug in later]
    return [*rows, list(tree.endings)]


def _box(tree: Tree, course: Course, row: list[str], place: str, y: int) -> Box:
    column = min(WIDTH // len(row), WIDEST + GAP)
    width = column - GAP
    x = (WIDTH - column * len(row) + GAP) // 2 + column * row.index(place)
    letters = int(width / LETTER)
    if ending := tree.endings.get(place):
        kind, side = "ending", ending.side
        lines = list(ending.short) or wrap(ending.name, letters, max_lines=2, placeholder="…")
    else:
        kind, side = "battle", dict(zip(course.path, course.winners, strict=False)).get(place)
        lines = [place, *wrap(tree.nodes[place].name, letters, max_lines=2, placeholder="…")]
    top = y + (HEIGHT[kind] - LINE * len(lines)) // 2 + LINE - 3
    return Box(
        place=place,
        kind=kind,
        x=x,
        y=y,
        width=width,
        height=HEIGHT[kind],
        labels=tuple(Label(text, top + LINE * index) for index, text in enumerate(lines)),
        state=_state(tree, course, place),
        side=_ordinal(tree, side),
    )


def _state(tree: Tree, course: Course, place: str) -> State:
    if place == course.place and place in tree.nodes:
        return "current"
    if place in course.path:
        return "taken"
    return "possible" if place in tree.reachable(course.place) else "closed"


def _ordinal(tree: Tree, side: str | None) -> int:
    return list(tree.sides).index(side) + 1 if side else 0


def _curve(start: Box, end: Box, side: int) -> str:
    # Each side's branch leaves from its own half of the box, so that no two overlap.
    x1, y1 = start.middle + (0, -20, 20)[side], start.y + start.height
    bend = (y1 + end.y) // 2
    return f"M{x1} {y1}C{x1} {bend} {end.middle} {bend} {end.middle} {end.y}"
