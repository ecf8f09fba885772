"""Where a chart's lines and marks go. Nothing is told by colour alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from scenarios.rules.describe import listed

WIDTH, HEIGHT = 170, 104
LEFT, RIGHT, TOP, BOTTOM = 24, 141, 8, 86
MOST_TICKS = 5
CELL = 20
# A mark's outline within its cell, and the baseline of the figure inside it.
SHAPES = {
    "ahead": ("M10,2l8,15H2z", 15.5),
    "behind": ("M10,18l8-15H2z", 11),
    "level": ("M4,10a6,6 0 0 0 12,0a6,6 0 0 0-12,0", 13.2),
}

# A figure at each moment; None while the warband was not in the campaign.
Series = Sequence[int | None]


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float
    label: str


@dataclass(frozen=True, slots=True)
class Trace:
    path: str
    points: Sequence[Point]
    words: str


@dataclass(frozen=True, slots=True)
class Chart:
    """Every warband's line on one scale, so that their small charts can be compared."""

    traces: Mapping[int, Trace]
    levels: Sequence[Point]
    ticks: Sequence[Point]
    box: str = f"0 0 {WIDTH} {HEIGHT}"
    right: int = RIGHT


def scale(low: int, high: int) -> range:
    """Two to four round figures that enclose both."""
    for step in (digit * 10**power for power in count() for digit in (1, 2, 5)):
        first, last = floor(low / step), ceil(high / step)
        if last - first <= 3:
            break
    return range(first * step, max(last, first + 1) * step + 1, step)


def chart(moments: Sequence[str], series: Mapping[int, Series], *, from_zero: bool) -> Chart:
    known = [figure for figures in series.values() for figure in figures if figure is not None]
    levels = scale(0 if from_zero else min(known, default=0), max(known, default=0))

    def point(at: int, figure: int, label: object) -> Point:
        across = at / max(len(moments) - 1, 1)
        up = (figure - levels[0]) / (levels[-1] - levels[0])
        x, y = LEFT + across * (RIGHT - LEFT), BOTTOM - up * (BOTTOM - TOP)
        return Point(round(x, 1), round(y, 1), str(label))

    def trace(figures: Series) -> Trace:
        points = [point(at, each, each) for at, each in enumerate(figures) if each is not None]
        path = "M" + " ".join(f"{p.x:g},{p.y:g}" for p in points) if points else ""
        return Trace(path, points, ", ".join(p.label for p in points))

    # Dates are longer than round numbers, and only the two ends have room for one.
    room = MOST_TICKS if all(len(moment) <= len("Start") for moment in moments) else 2
    stride = max(ceil((len(moments) - 1) / (room - 1)), 1)
    ticked = [at for at in range(len(moments) - 1, -1, -stride) if at >= stride or at == 0]
    return Chart(
        {warband: trace(figures) for warband, figures in series.items()},
        [point(0, level, level) for level in levels],
        [point(at, levels[0], moments[at]) for at in sorted({0, *ticked}) if moments],
    )


@dataclass(frozen=True, slots=True)
class Record:
    """One warband's battles with another. Neither beat the other in a level one."""

    won: int = 0
    level: int = 0
    lost: int = 0

    @property
    def fought(self) -> int:
        return self.won + self.level + self.lost

    @property
    def standing(self) -> str:
        return "ahead" if self.won > self.lost else "behind" if self.won < self.lost else "level"

    @property
    def words(self) -> str:
        parts = {"won": self.won, "level in": self.level, "lost": self.lost}
        return listed(f"{verb} {times}" for verb, times in parts.items() if times)

    def plus(self, won: bool, other_won: bool, times: int) -> "Record":
        return Record(
            self.won + times * (won and not other_won),
            self.level + times * (won == other_won),
            self.lost + times * (other_won and not won),
        )


@dataclass(frozen=True, slots=True)
class Mark:
    x: int
    opponent: int
    record: Record
    shape: str
    baseline: float


@dataclass(frozen=True, slots=True)
class GridRow:
    warband: int
    # Where its own column is.
    x: int
    marks: Sequence[Mark]
    # Also with opponents that have no column.
    records: Mapping[int, Record]


def grid(records: Mapping[int, Mapping[int, Record]]) -> list[GridRow]:
    """Who has fought whom, with the columns in the order of the rows."""
    columns = {warband: at * CELL for at, warband in enumerate(records)}
    return [
        GridRow(
            warband,
            columns[warband],
            [
                Mark(columns[opponent], opponent, record, *SHAPES[record.standing])
                for opponent, record in own.items()
                if opponent in columns
            ],
            own,
        )
        for warband, own in records.items()
    ]
