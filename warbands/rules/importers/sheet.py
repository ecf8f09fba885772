"""Reads a Mordheim roster from the rows of a spreadsheet."""

import re
from collections.abc import Iterator, Mapping, Sequence

from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import STATS
from warbands.rules.importers.draft import Draft, Line, kind_of
from warbands.rules.importers.files import Row, Worksheet
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.headings import Headings, is_total, skipped
from warbands.rules.importers.words import key, tidy, vocabulary, whole_number

COLUMNS = vocabulary(
    {
        "name": "name, warrior name, model name, hero name, group name, character name, nom, "
        "nombre, heroes, henchmen, hired swords",
        "type": "type, warrior type, warrior, unit, unit type, model type, troop, troop type, "
        "class, typ, tipo",
        "kind": "kind, category, section, role, hero/henchman, hero or henchman, art",
        "count": "count, qty, quantity, number, no, num, #, models, size, group size, amount, "
        "number of models, no of models, anzahl",
        "xp": "xp, exp, experience, experience points, total xp, current xp, erfahrung, ep",
        "equipment": "equipment, gear, wargear, items, kit, weapons, armour, weapons and armour, "
        "weapon 1, weapon 2, weapon 3, item 1, item 2, item 3, "
        "melee weapons, missile weapons, misc, other equipment, ausrüstung, équipement",
        "skills": "skills, abilities, skills and spells, fertigkeiten",
        "spells": "spells, prayers, magic, spells and prayers",
        "injuries": "injuries, serious injuries, conditions, mutations",
        "flags": "flags, tags",
        "marks": "marks",
        "base_rating": "base rating",
        "rating": "rating",
        "cost": "cost, total cost, price, gc, points, pts, kosten",
        "M": "m, move, movement",
        "WS": "ws, weapon skill",
        "BS": "bs, ballistic skill",
        "S": "s, str, strength",
        "T": "t, toughness",
        "W": "w, wounds",
        "I": "i, initiative",
        "A": "a, attacks",
        "Ld": "ld, leadership",
    }
)
# What a sheet says of the whole warband, above or below its table.
LABELS = vocabulary(
    {
        "name": "warband, warband name, name",
        "type": "warband type, type, faction, race",
        "gold": "gold, gold crowns, treasury, gc, crowns, gold remaining",
        "shards": "wyrdstone, shards, wyrdstone shards",
        "stash": "stash, stored equipment",
        "rating": "rating, warband rating, total rating",
        "models": "models, members, total models",
        "xp": "total experience, total xp",
        "cost": "total cost, cost, warband cost",
    }
)
_WORDS = ("name", "type", "stash")
_LISTS = ("equipment", "skills", "spells", "injuries", "flags", "marks")
_SINGLES = ("name", "type", "kind", "count", "xp", "base_rating")
_TOTALLED = {"count": "models", "xp": "xp", "cost": "cost", "rating": "rating"}


def read_sheets(sheets: Sequence[Worksheet]) -> Draft:
    """Reads the first sheet with headings, and any that is named Heroes, Henchmen and so on."""
    tables = [(sheet, first) for sheet in sheets if (first := _first_headings(sheet))]
    if not tables:
        raise Refusal(
            "No row of headings was found. A roster needs one, such as "
            "Name, Type, Kind, Count, XP, Equipment."
        )
    draft = Draft()
    read = [tables[0], *(table for table in tables[1:] if kind_of(table[0].name))]
    for sheet, headings in read:
        _read_table(sheet, headings, draft)
    for sheet in sheets:
        if not any(sheet is table for table, _ in read):
            text = f"The sheet {quoted(sheet.name)} is not read."
            draft.findings.append(Finding(Doubt.LEFT_OUT, text))
    if not draft.lines:
        raise Refusal("There are no warriors under the row of headings.")
    draft.findings = list(dict.fromkeys(draft.findings))
    return draft


def _first_headings(sheet: Worksheet) -> Headings | None:
    """Two headings can be a coincidence, so a row with more is preferred."""
    every = (Headings.of(row, COLUMNS) for row in sheet.rows[:50])
    found = [h for h in every if len(h.meanings) >= 2 and h.meanings & {"name", "type"}]
    return max(found, key=lambda headings: min(len(headings.meanings), 3), default=None)


def _read_table(sheet: Worksheet, headings: Headings, draft: Draft) -> None:
    section, first = kind_of(sheet.name), headings.row.number
    for row in sheet.rows:
        again = Headings.of(row, COLUMNS)
        if row.number == first or (row.number > first and _replaces(again, headings, row)):
            headings, section = again, _section(row.filled[0]) or section
        elif _opens_section(row, headings):
            section = _section(row.filled[0])
            draft.findings += [skipped(Row(row.number, row.filled[1:]))] if row.filled[1:] else []
        elif row.number < first:
            _read_preamble(row, draft)
        else:
            _read_row(row, headings, section, draft)


def _replaces(again: Headings, headings: Headings, row: Row) -> bool:
    """Heroes and henchmen often have a row of headings each."""
    return row.cells == headings.row.cells or (
        len(again.meanings) >= 3
        and len(again.columns) * 4 >= len(row.filled) * 3
        and bool(again.meanings & {"name", "type"})
    )


def _opens_section(row: Row, headings: Headings) -> bool:
    """“Heroes”, perhaps with a remark beside it, but with no warrior's type or name."""
    values = headings.values(row)
    names = [*values.get("name", ()), *values.get("type", ())]
    return bool(_section(row.filled[0])) and names in ([], row.filled[:1])


def _section(cell: str) -> str:
    return kind_of(re.sub(r"\(.*", "", cell))


def _read_preamble(row: Row, draft: Draft) -> None:
    if _read_labels(row, draft):
        return
    title = tidy(row.text)
    if draft.name or len(row.filled) > 1 or re.match(r"#|.*: ", title):
        draft.findings.append(skipped(row))
    else:
        draft.name = title


def _read_row(row: Row, headings: Headings, section: str, draft: Draft) -> None:
    values = headings.values(row)
    # Even a hero who is called Total has a kind.
    certain = "type" in values and kind_of(values.get("kind", [""])[0])
    if not certain and _read_labels(row, draft):
        return
    if not certain and any(map(is_total, row.filled[:2])):
        _read_totals(values, draft)
    elif "type" in values or ("name" in values and len(values) > 1):
        draft.add(_line(values, headings, section, draft))
        draft.findings += headings.unread(row)
    elif draft.lines and values and all(meaning in _LISTS for meaning in values):
        # A long list of equipment runs on in the rows below.
        for meaning, cells in values.items():
            so_far = getattr(draft.lines[-1], meaning)
            setattr(draft.lines[-1], meaning, ", ".join(filter(None, [so_far, *cells])))
        draft.findings += headings.unread(row)
    else:
        draft.findings.append(skipped(row))


def _read_totals(values: Mapping[str, list[str]], draft: Draft) -> None:
    """The last totals row counts, since earlier ones are a section's."""
    for column, total in _TOTALLED.items():
        if (number := whole_number(values.get(column, [""])[0])) is not None:
            draft.stated[total] = number


def _line(values: Mapping[str, list[str]], headings: Headings, section: str, draft: Draft) -> Line:
    line = Line(kind=section)
    for meaning, cells in values.items():
        if meaning in _LISTS:
            setattr(line, meaning, ", ".join(cell.replace("\n", ", ") for cell in cells))
        elif meaning in _SINGLES:
            setattr(line, meaning, tidy(cells[-1]))
            for cell in cells[:-1]:
                text = f"Two columns give the {meaning}; {quoted(cell)} is not read."
                draft.findings.append(Finding(Doubt.LEFT_OUT, text, line.name))
    if any(stat in values for stat in STATS):
        line.profile = " ".join("".join(values.get(stat, ["-"])[0].split()) for stat in STATS)
    if "count" not in headings.meanings and (sized := _SIZED.fullmatch(line.type)):
        line.count, line.type = sized["before"] or sized["after"], sized["a"] or sized["b"]
    return line


_SIZED = re.compile(r"(?P<before>\d{1,2}) ?x? (?P<a>.+)|(?P<b>.+?) \(?x ?(?P<after>\d{1,2})\)?")


def _read_labels(row: Row, draft: Draft) -> bool:
    """Reads “Gold: 35”, or “Gold” and “35” in two cells. False if the row starts otherwise."""
    pairs = list(_labelled(row.filled))
    if not pairs[0][0]:
        return False
    for label, value in pairs:
        if not label:
            text = f"{quoted(value)} is not read."
            draft.findings.append(Finding(Doubt.LEFT_OUT, text, f"Row {row.number}"))
        elif label == "stash":
            draft.stash = ", ".join(filter(None, [draft.stash, *value.splitlines()]))
        elif label in ("name", "type", "gold", "shards"):
            setattr(draft, label, tidy(value))
        elif (number := whole_number(value)) is not None:
            draft.stated[label] = number
    return True


def _labelled(cells: list[str]) -> Iterator[tuple[str, str]]:
    """Each value with its label, which is empty where it has none."""
    place = 0
    while place < len(cells):
        written, _, value = cells[place].partition(":")
        label, width = LABELS.get(key(written), ""), 1
        if label and not value.strip() and place + 1 < len(cells):
            value, width = cells[place + 1], 2
        if label and value.strip() and (label in _WORDS or whole_number(value) is not None):
            yield label, value
            place += width
        else:
            yield "", cells[place]
            place += 1
