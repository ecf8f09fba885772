"""Rearranges tables that run across a sheet, so that each warrior has a row to himself."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from warbands.rules.importers.files import Row
from warbands.rules.importers.tables import COLUMNS, Scan, could_head, names_warrior
from warbands.rules.importers.words import key


def upright(rows: Sequence[Row], scan: Scan) -> Iterator[Row]:
    """Turns a table that has a column for each warrior."""
    for headed, run in groupby(_stacked(rows), lambda row: bool(_meaning(row))):
        for block in _blocks(list(run)):
            if headed and _is_sideways(block, scan):
                start = min(row.cells.index(row.filled[0]) for row in block)
                columns = zip_longest(*(row.cells[start:] for row in block), fillvalue="")
                yield from (Row(block[0].number, cells) for cells in columns if any(cells))
            else:
                yield from block


def _stacked(rows: Sequence[Row]) -> Sequence[Row]:
    """Henchmen who stand beside the heroes go under them."""
    for at, row in enumerate(rows):
        if gap := _gap(row.cells):
            left = (Row(r.number, r.cells[:gap]) for r in rows[at:])
            right = (Row(r.number, [*[""] * gap, *r.cells[gap:]]) for r in rows[at:])
            return [*rows[:at], *(r for r in (*left, *right) if r.filled)]
    return rows


def _gap(cells: Sequence[str]) -> int:
    """Where a second table's headings begin, after an empty column. 0 if there is none."""
    naming = [n for n, cell in enumerate(cells) if COLUMNS.get(key(cell)) in ("name", "type")]
    gap = next((n for n in naming[1:] if not cells[n - 1]), 0)
    return gap if could_head(cells[:gap]) and could_head(cells[gap:]) else 0


def _meaning(row: Row) -> str:
    return COLUMNS.get(key(row.filled[0]), "")


def _blocks(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """The henchmen may stand under the heroes, with the same headings again."""
    starts = [n for n, row in enumerate(rows) if row.filled[0] == rows[0].filled[0]]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        yield rows[start:end]


def _is_sideways(block: Sequence[Row], scan: Scan) -> bool:
    types = [row.filled[1:] for row in block if _meaning(row) in ("type", "name")]
    several = any(sum(names_warrior(scan(cell)) for cell in cells) > 1 for cells in types)
    # In a form, “Name | Odo | Type | Captain”, labels stand among the values.
    form = any(key(cell) in ("type", "name") for row in block for cell in row.filled[1:])
    return several and not form and len({_meaning(row) for row in block}) > 1
