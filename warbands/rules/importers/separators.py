"""Rows from a roster's text, which may be a table with any separator, typed lines, or both."""

import csv
import re
from collections.abc import Iterator, Sequence

from scenarios.rules.refusal import Refusal
from warbands.rules.importers.figures import FIGURES, STAT_FIGURE
from warbands.rules.importers.files import Row, rows_of, split_at, unframed
from warbands.rules.importers.tables import could_head

MOST_CHARACTERS = 100_000
_CHUNK = re.compile(r"\S+(?: \S+)*")
_FIGURE = re.compile(rf"{STAT_FIGURE}|\d{{3}}|\d\+|-")


def refuse_lengthy(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        limit = f"{MOST_CHARACTERS:,} characters"
        raise Refusal(f"This is longer than the limit of {limit}. Send only the roster.")


def roster_rows_of(text: str) -> list[Row]:
    refuse_lengthy(len(text))
    lines = unframed(text).splitlines()
    for separator in "\t|;,":
        if any(separator in line and could_head(_cells(line, separator)) for line in lines):
            return split_at(_barred(text) if separator == "|" else text, separator)
    for separator in "\t|;,":
        if _is_grid(lines, separator):
            return split_at(text, separator)
    rows = rows_of(_aligned(lines))
    return [Row(row.number, row.cells, lines[row.number - 1][0].isspace()) for row in rows]


def _barred(text: str) -> str:
    """A row of a Markdown table may lack its first bar."""
    return re.sub(r"(?m)^ *\|?(?=.*\|)", "|", text) if re.search(r"(?m)^\|", text) else text


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line[:4000]], delimiter=separator))]


def _is_grid(lines: Sequence[str], separator: str) -> bool:
    """Most lines have as many cells as each other, and not as a list in a sentence has."""
    rows = [_cells(line, separator) for line in lines if line.strip()]
    widths = [len(row) for row in rows]
    usual = max(sorted(set(widths)), key=widths.count, default=0)
    spaced = separator in ";," and not any(re.search(rf"{separator}\S", line) for line in lines)
    indents = not any(separator in line.strip() for line in lines)
    return usual > 1 and not (spaced or indents) and widths.count(usual) * 4 >= len(rows) * 3


def _aligned(lines: Sequence[str]) -> Iterator[list[str]]:
    """Columns that only spaces keep apart, as a web page or a fixed-width export gives them."""
    starts: list[int] = []
    width = 0
    for line in lines:
        chunks = list(_CHUNK.finditer(line))
        letters = re.search(FIGURES["letters"], line, re.IGNORECASE)
        if letters and (first := re.match(r"(?i)\s*(unit name|name|type|unit)\b", line)):
            cells = [first[1], *line[first.end() :].split()]
            starts, width = [], len(cells)
        elif could_head([chunk[0] for chunk in chunks]):
            starts, width = [chunk.start() for chunk in chunks][:40], 0
            cells = [chunk[0] for chunk in chunks]
        elif width and _ends_in_figures(line.split(), width - 1):
            cells = line.rsplit(maxsplit=width - 1)
        elif starts and chunks[1:]:
            cells = [""] * len(starts)
            for chunk in chunks:
                nearest = starts.index(min(starts, key=lambda start: abs(start - chunk.start())))
                cells[nearest] += f" {chunk[0]}"
        else:
            cells = [re.sub(r"\s{3,}|\t", " | ", line.strip())]
        yield cells


def _ends_in_figures(words: Sequence[str], figures: int) -> bool:
    found = sum(bool(_FIGURE.fullmatch(word)) for word in words[-figures:])
    return len(words) > figures and found >= figures - 1
