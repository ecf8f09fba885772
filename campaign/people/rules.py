"""Reads a list of players, or the league table of a campaign that began elsewhere."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from scenarios.rules.refusal import Refusal
from warbands.rules.catalogue import Within
from warbands.rules.importers import glossary
from warbands.rules.importers.files import Row, sheets_of, text_of, zipped
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.headings import Headings, is_total, skipped
from warbands.rules.importers.words import Names, tidy, vocabulary, whole_number

MOST_PLAYERS = 200
LONGEST_LIST = 50_000

# Bullets, numbering, and the ticks and thumbs of a sign-up list.
_TRIMMINGS = re.compile(r"^\s*(?:[-*•]\s|\d{1,3}[.)](?!\d))\s*|[✅✔✓☑👍\ufe0f🏻-🏿]")

COLUMNS = vocabulary(
    {
        "player": "player, player name, name, owner, general, coach, spieler",
        "warband": "warband, warband name, army, army name, team, gang, bande",
        "type": "type, warband type, faction, race, list",
        "cp": "cp, campaign points, points, pts, score, punkte",
        "rating": "rating, warband rating, wr, wertung",
        "place": "#, place, pos, position, rank, no",
    }
)


@dataclass(slots=True, kw_only=True)
class PlayerLine:
    """As written, so that the preview can show a figure that isn't one."""

    player: str = ""
    warband: str = ""
    type: str = ""
    cp: str = ""
    rating: str = ""


@dataclass(slots=True)
class PlayerList:
    lines: list[PlayerLine] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def read_players(data: bytes | str, within: Within = None) -> PlayerList:
    """Without headings, a line is a player, then any of his warband, its type, CP and rating."""
    sheets = sheets_of(data if zipped(data) else _with_separators(text_of(data)))
    rows = sheets[0].rows if sheets else []
    found, types = PlayerList(), glossary.warband_types(within)
    headings = next(filter(_heads_a_table, (Headings.of(row, COLUMNS) for row in rows[:20])), None)
    for row in rows:
        if headings and row.number <= headings.row.number:
            found.findings += [] if row is headings.row else [skipped(row)]
        elif is_total(row.filled[0]):
            found.findings.append(skipped(row))
        else:
            line = _under(headings, row, found) if headings else _by_position(row, found, types)
            _add(line, row, found, types)
    for sheet in sheets[1:]:
        text = f"The sheet {quoted(sheet.name)} is not read."
        found.findings.append(Finding(Doubt.LEFT_OUT, text))
    if not found.lines:
        raise Refusal("No players were found. Write one a line.")
    found.findings = list(dict.fromkeys(found.findings))
    return found


def _with_separators(text: str) -> str:
    """A list from a chat has bullets, and dashes or brackets for commas."""
    if len(text) > LONGEST_LIST:
        raise Refusal(f"A list of players may have at most {LONGEST_LIST:,} characters.")
    if re.search(r"[\t;|]", text):
        return text
    lines = [_TRIMMINGS.sub("", line) for line in text.strip().splitlines()]
    if (
        len(lines) == 1
        and len(text) < 2000
        and not re.search(r"\d|, the |^(player|name),", lines[0], re.IGNORECASE)
    ):
        lines = re.split(r"(?:,| and | & )(?![^(]*\))", lines[0])  # "Anna, Ben and Carl"
    marks = r" [-–—] |: | \((?=[^()]*\)$)|\)$"
    return "\n".join(line if "," in line else re.sub(marks, ",", line.strip()) for line in lines)


def _heads_a_table(headings: Headings) -> bool:
    mostly = len(headings.columns) >= min(2, len(headings.row.filled))
    return mostly and bool(headings.meanings & {"player", "warband"})


def _under(headings: Headings, row: Row, found: PlayerList) -> PlayerLine:
    values = headings.values(row)
    names = values.pop("player", [])
    line = PlayerLine(**{k: tidy(cells[0]) for k, cells in values.items() if k != "place"})
    line.player = tidy(names[0]) if names else ""
    if len(names) > 1 and not line.warband:  # "Player" and "Name"
        line.warband = tidy(names[1])
    found.findings += headings.unread(row)
    return line


def _by_position(row: Row, found: PlayerList, types: Names) -> PlayerLine:
    cells = [tidy(cell) for cell in row.filled]
    if len(cells) > 1 and whole_number(cells[0]) is not None:
        cells = cells[1:]  # The place in the table.
    words = [cell for cell in cells if whole_number(cell) is None]
    numbers = [cell for cell in cells if whole_number(cell) is not None]
    if len(numbers) > 2:
        raise Refusal(
            f"Row {row.number} has {len(numbers)} figures. Add a row of headings that names CP "
            "and Rating, so that we can tell them apart."
        )
    if len(words) == 2 and types.exact(words[1]):
        words.insert(1, "")
    if numbers:
        text = "With no headings, the figures are read as CP and then the rating."
        found.findings.append(Finding(Doubt.GUESSED, text))
    if words[3:]:
        text = f"{quoted(', '.join(words[3:]))} is not read."
        found.findings.append(Finding(Doubt.LEFT_OUT, text, f"Row {row.number}"))
    return PlayerLine(
        **_named(("player", "warband", "type"), words), **_named(("cp", "rating"), numbers)
    )


def _named(names: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    return dict(zip(names, cells, strict=False))


def _add(line: PlayerLine, row: Row, found: PlayerList, types: Names) -> None:
    if not line.player and not line.warband:
        found.findings.append(skipped(row))
        return
    if len(found.lines) >= MOST_PLAYERS:
        raise Refusal(f"A list may have at most {MOST_PLAYERS} players.")
    where = f"Row {row.number}"
    if not line.player:
        line.player = line.warband
        text = "Where no player is named, the warband's name stands in."
        found.findings.append(Finding(Doubt.GUESSED, text))
    match = types.meant(line.type)
    if line.type and match is None:
        text = f"{quoted(line.type)} is kept as a custom type of warband."
        found.findings.append(Finding(Doubt.UNKNOWN, text, where))
    elif match and not match.sure:
        text = f"{quoted(line.type)} is read as {match.name}."
        found.findings.append(Finding(Doubt.GUESSED, text, where))
    line.type = match.name if match else line.type
    found.lines.append(line)
