"""Finds a table's row of headings, and reads the rows under it by those headings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from warbands.rules.importers.files import Row
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.words import key, whole_number

_TOTALS = {key(word) for word in ("total", "grand total", "sum", "summe", "gesamt")}


@dataclass(frozen=True, slots=True)
class Headings:
    row: Row
    # What each column that we know holds, by its position.
    columns: Mapping[int, str]

    @classmethod
    def of(cls, row: Row, known: Mapping[str, str]) -> "Headings":
        """A row with a number in it has no headings."""
        if any(whole_number(cell) is not None for cell in row.filled):
            return cls(row, {})
        return cls(
            row,
            {
                place: meaning
                for place, cell in enumerate(row.cells)
                if cell and (meaning := known.get(key(cell)) or known.get(_bare(cell)))
            },
        )

    @property
    def meanings(self) -> set[str]:
        return set(self.columns.values())

    def values(self, row: Row) -> dict[str, list[str]]:
        """The row's filled cells by meaning. Several columns can hold equipment."""
        found: dict[str, list[str]] = {}
        for place, meaning in self.columns.items():
            if place < len(row.cells) and row.cells[place]:
                found.setdefault(meaning, []).append(row.cells[place])
        return found

    def unread(self, row: Row) -> list[Finding]:
        """The same finding for every row of an unknown column, so that it can be listed once."""
        found = []
        for place, cell in enumerate(row.cells):
            heading = self.row.cells[place] if place < len(self.row.cells) else ""
            if cell and place not in self.columns and heading:
                found.append(Finding(Doubt.LEFT_OUT, f"The column {quoted(heading)} is not read."))
            elif cell and place not in self.columns:
                text = f"{quoted(cell)} is under no heading."
                found.append(Finding(Doubt.LEFT_OUT, text, f"Row {row.number}"))
        return found


def _bare(heading: str) -> str:
    """“Cost (gc)” without its unit."""
    return key(re.sub(r"[(\[].*", "", heading))


def is_total(label: str) -> bool:
    return key(label) in _TOTALS


def skipped(row: Row) -> Finding:
    return Finding(Doubt.LEFT_OUT, f"{quoted(row.text)} is not read.", f"Row {row.number}")
