"""Finds the tables among a sheet's rows, and what each of their columns holds."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from scenarios.rules.roster import STATS
from warbands.rules.importers.draft import LISTS, kind_of
from warbands.rules.importers.figures import STAT_NAMES
from warbands.rules.importers.files import Row
from warbands.rules.importers.headings import Headings, is_total
from warbands.rules.importers.phrases import Passage
from warbands.rules.importers.words import key, vocabulary, whole_number

COLUMNS = vocabulary(
    {
        "name": "name, warrior name, model name, hero name, group name, character name, nom, "
        "nombre, hero, heroes, henchmen, hired swords, unit name, who, character",
        "type": "type, warrior type, warrior, unit, unit type, model type, troop, troop type, "
        "class, typ, tipo, model",
        "kind": "kind, category, section, role, hero/henchman, hero or henchman, art",
        "count": "count, qty, quantity, number, no, nr, num, #, ##, models, size, group size, "
        "amount, number of models, no of models, how many, anzahl",
        "xp": "xp, exp, experience, experience points, total xp, current xp, erfahrung, ep",
        "equipment": "equipment, gear, wargear, items, kit, weapons, armour, weapons and armour, "
        "melee weapons, missile weapons, misc, other equipment, ausrüstung, équipement",
        "skills": "skills, abilities, skills and spells, special rules, fertigkeiten",
        "spells": "spells, prayers, magic, spells and prayers",
        "injuries": "injuries, serious injuries, conditions, mutations",
        "flags": "flags, tags",
        "marks": "marks",
        "base_rating": "base rating",
        "upkeep": "upkeep",
        "rating": "rating",
        "cost": "cost, total cost, price, gc, points, pts, kosten, gold each, cost each, total",
        **STAT_NAMES,
    }
)
# “Weapon 1”, “Skill 2”.
COLUMNS |= {f"{way}{n}": held for way, held in COLUMNS.items() if held in LISTS for n in range(10)}
_MAY_NUMBER_ROWS = {key(heading) for heading in ("no", "nr", "num", "#", "number")}
_SOME_XP = re.compile(r"\b(?:xp|exp|experience)\b", re.IGNORECASE)
_TICKS = {
    **dict.fromkeys(("0", "-", "no", "n", "false"), 0),
    **dict.fromkeys(("1", "x", "✓", "✔", "yes", "y", "true"), 1),
    "2": 2,
}
Scan = Callable[[str], Passage]


@dataclass(slots=True)
class SheetTable:
    # It has no cells if the table has no headings.
    head: Row
    columns: dict[int, str]
    rows: list[Row] = field(default_factory=list)
    of_warriors: bool = False
    # It stands above the warriors' table, so a type in it is only a key or a remark.
    beside_warriors: bool = False
    # What had to be guessed about its columns.
    guesses: dict[int, str] = field(default_factory=dict)

    @property
    def headings(self) -> Headings:
        return Headings(self.head, self.columns)

    @property
    def body(self) -> list[Row]:
        rows = [row for row in self.rows if not any(map(is_total, row.filled[:2]))]
        return [row for row in rows if row.filled[1:]] or rows

    @property
    def cells(self) -> dict[int, list[str]]:
        """What is filled in, column by column."""
        found: dict[int, list[str]] = {}
        for row in self.body:
            for place, cell in enumerate(row.cells):
                if cell:
                    found.setdefault(place, []).append(cell)
        return dict(sorted(found.items()))

    @property
    def of_profiles(self) -> bool:
        """A bare row of M, WS, BS belongs to the warrior above it."""
        meanings = set(self.columns.values())
        return len(meanings) > 2 and meanings <= set(STATS)

    def heading(self, place: int) -> str:
        return self.head.cells[place] if place < len(self.head.cells) else ""


def could_head(cells: Sequence[str]) -> bool:
    """Two known headings, one of which could not be a warrior's type or kind."""
    known = [cells[place] for place in Headings.of(Row(0, cells), COLUMNS).columns]
    return len(known) >= 2 and not all(kind_of(cell) or key(cell) == "warrior" for cell in known)


def tables_of(rows: Sequence[Row], scan: Scan) -> Iterator[SheetTable]:
    tables = [SheetTable(Row(0, ()), {})]
    for row in rows:
        if _heads(row, scan) or _ends(tables[-1], row, scan):
            tables.append(SheetTable(row, dict(Headings.of(row, COLUMNS).columns)))
        else:
            tables[-1].rows.append(row)
    for table in tables[1:]:
        _interpret(table, scan)
    if not any(table.of_warriors for table in tables):
        _interpret(tables[0], scan)
    tables[0].beside_warriors = any(table.of_warriors for table in tables[1:])
    yield from tables


def _heads(row: Row, scan: Scan) -> bool:
    if not could_head(row.cells):
        return False
    known = [key(cell) in COLUMNS and not names_warrior(scan(cell)) for cell in row.filled]
    values = row.filled[1::2] if row.filled[3:] and not any(known[1::2]) else ()
    others = [cell for cell in row.filled if key(cell) not in COLUMNS]
    named = any(names_warrior(scan(cell)) for cell in (*values, *others))
    # “Name | Odo | Type | Captain” is a form, not a table.
    return not named or any(map(all, pairwise(known))) or (sum(known) > 2 and any(known[1::2]))


def _ends(table: SheetTable, row: Row, scan: Scan) -> bool:
    """Words where figures should be are another table's headings, even if we know none of them."""
    values = table.headings.values(row)
    figures = [cell for meaning in ("count", "xp", "cost") for cell in values.get(meaning, ())]
    worded = sum(bool(re.fullmatch(r"[^\W\d][^\d]*", cell)) for cell in figures) > 1
    numbered = any(whole_number(cell) is not None for cell in row.filled)
    return worded and not numbered and not any(names_warrior(scan(c)) for c in row.filled[:2])


def names_warrior(passage: Passage) -> bool:
    short = len(passage.text.split()) <= 10
    return short and any("type" in phrase.senses for phrase in passage.phrases[:2])


def _interpret(table: SheetTable, scan: Scan) -> None:
    cells, columns = table.cells, table.columns
    if not table.head.cells and sum(len(row.filled) > 1 for row in table.rows) < 2:
        return
    _settle_model(table)
    free = [place for place in cells if columns.get(place, "name") in ("name", "type", "kind")]
    naming = {place: sum(names_warrior(scan(cell)) for cell in cells[place]) for place in free}
    best = max(free, key=lambda p: (naming[p], columns.get(p) == "type"), default=0)
    typed = [place for place, meaning in columns.items() if meaning == "type"]
    gear = sum(_lists(scan(cell), "equipment") for cell in cells.get(best, ()))
    if gear and _lists(scan(cells[best][0]), "equipment"):
        return
    named = naming.get(best, 0) > 0 and naming[best] * 3 >= len(cells[best]) - gear
    if not table.head.cells:
        named = named and naming[best] > 1 and not gear and not _has_labels(table, scan)
    elif table.of_profiles:
        return
    table.of_warriors = named or bool(typed and {"kind", "xp"} & set(columns.values()))
    if named and not any(naming.get(place) for place in typed):
        for place in typed:
            del columns[place]
        columns[best] = "type"
    for place in cells if table.of_warriors else ():
        if place not in columns:
            _guess_column(table, place, cells[place], scan)
        elif key(table.heading(place)) in _MAY_NUMBER_ROWS and _numbers_rows(table, place):
            columns[place] = "row"
            table.guesses[place] = "runs 1, 2, 3, so it is taken to number the rows"


def _settle_model(table: SheetTable) -> None:
    """“Model” heads words, and “Models” figures."""
    for place, cells in table.cells.items():
        if key(table.heading(place)) == "model" and not any(map(whole_number, cells)):
            table.columns[place] = "name" if "type" in table.columns.values() else "type"


def _ticks_gear(heading: str, cells: Sequence[str], scan: Scan) -> bool:
    """A column “Sword”, with a tick for each who has one."""
    phrases = scan(heading).phrases
    gear = len(phrases) == 1 and "equipment" in phrases[0].senses
    return gear and all(cell.lower() in _TICKS for cell in cells)


def _with_gear(row: Row, place: int, item: str) -> Row:
    cells = list(row.cells)
    if cells[place:] and cells[place].lower() in _TICKS and row.filled[1:]:
        cells[place] = ", ".join([item] * _TICKS[cells[place].lower()])
    return replace(row, cells=cells)


def _has_labels(table: SheetTable, scan: Scan) -> bool:
    labelled = [row for row in table.body if "label" in _first_senses(scan(row.filled[0]))]
    return len(labelled) * 3 > len(table.body)


def _first_senses(passage: Passage) -> Mapping[str, str]:
    return passage.phrases[0].senses if passage.phrases else {}


def _lists(passage: Passage, what: str) -> bool:
    return any(what in phrase.senses for phrase in passage.phrases) and not names_warrior(passage)


def _guess_column(table: SheetTable, place: int, cells: Sequence[str], scan: Scan) -> None:
    """By what is in it. Figures and names are only guessed in a table with no headings."""
    taken, bare = set(table.columns.values()), not table.head.cells
    numbers = [number for cell in cells if (number := whole_number(cell)) is not None]
    lists = ("equipment", "skills")
    listing = (w for w in lists if 2 * sum(_lists(scan(cell), w) for cell in cells) > len(cells))
    # One heading may span several columns.
    runs_on = table.columns.get(place - 1) in lists
    if _ticks_gear(table.heading(place), cells, scan):
        table.columns[place] = "equipment"
        table.rows = [_with_gear(row, place, table.heading(place)) for row in table.rows]
    elif all(map(kind_of, cells)) and "kind" not in taken:
        table.columns[place] = "kind" if len(cells) == len(table.body) else "section"
    elif (bare or table.heading(place) or runs_on) and (held := next(listing, "")):
        table.columns[place] = held
    elif numbers and "xp" not in taken and _SOME_XP.search(table.heading(place)):
        table.columns[place], table.guesses[place] = "xp", "is taken to hold experience"
    elif bare and 2 * len(numbers) > len(cells):
        meaning = _figures(numbers, cells) if not _numbers_rows(table, place) else "row"
        if meaning not in taken:
            table.columns[place] = meaning
            said = {"xp": "experience", "row": "row numbers"}.get(meaning, f"the {meaning}")
            table.guesses[place] = f"is taken to hold {said}"
    elif bare and "name" not in taken and place <= min(table.columns) + 1:
        table.columns[place] = "name"


def _figures(numbers: Sequence[int], cells: Sequence[str]) -> str:
    if any(re.search("xp", cell, re.IGNORECASE) for cell in cells) or min(numbers) == 0:
        return "xp"
    if min(numbers) >= 15:
        return "cost"
    return "count" if max(numbers) < 15 else "xp"


def _numbers_rows(table: SheetTable, place: int) -> bool:
    """They may start again under “Henchmen”."""
    runs: list[list[int]] = [[]]
    for row in table.rows:
        number = whole_number(row.cells[place]) if place < len(row.cells) else None
        if number is not None and not any(map(is_total, row.filled[:2])):
            runs[-1].append(number)
        elif kind_of(row.filled[0]):
            runs.append([])
    steps = [second - first for run in runs for first, second in pairwise(run)]
    return set(steps) == {1} and (place == 0 or len(steps) > 2)
