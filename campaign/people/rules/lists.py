"""Reads a list of players, or the league table of a campaign that began elsewhere."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.people.rules.lines import LineReader, PlayerLine, PlayerList, pieces_of
from campaign.people.rules.names import Seated, player_meant, warband_meant
from campaign.people.rules.tables import heads_a_table, table_lines
from scenarios.rules.refusal import Refusal
from warbands.rules.catalogue import Within
from warbands.rules.importers import glossary
from warbands.rules.importers.files import MOST_ROWS, Row, sheets_of, split_at, text_of, zipped
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.headings import is_total
from warbands.rules.importers.words import tidy

MOST_PLAYERS = 200
LONGEST_LIST = 50_000
LONGEST_LINE = 2000

# A bullet, a place in the table, a box to tick, or the time of a chat message.
_BULLET = re.compile(
    r"\s*(?:(?:[-*+>–](?=\s)|[-•·▪◦]|[=#T]?\d{1,3}(?:[.)](?!\d)|st\b|nd\b|rd\b|th\b|=)[.:]?"
    r"|#\d{1,3}\b|\d{1,3}(?= +[^\W\d])|\[[ xX]?\]|\[[\d/.:, apmAPM-]{5,25}\])\s*){1,3}"
)
# Ticks, thumbs and medals, bold type, and the @ of a mention.
_TRIMMINGS = re.compile(r"[✅✔✓☑👍🥇🥈🥉🏆\ufe0f🏻-🏿]|\*\*|__|(?<!\S)@")
_RULE = re.compile(r"[-–—=_*+|:,; \t]*|```\w*|sep=.")
_TITLE = re.compile(
    r"^#+ |:$|"
    r"\b(?:league|standings?|campaign(?! p)|sign.?ups?|players|(?:round|week) \d|updated)\b",
    re.IGNORECASE,
)
_LAST_FIGURES = re.compile(r"(?<=[^\s\d,;|:-])(?: +\d{1,4}){1,9}$")


def read_players(
    data: bytes | str,
    within: Within = None,
    seated: Sequence[Seated] = (),
    objectives: bool = False,
) -> PlayerList:
    """`seated` are those already in the campaign, who are known however they are spelt.

    Without `objectives`, a line's objective is named as left out.
    """
    found = PlayerList()
    reader = LineReader(glossary.warband_types(within), seated, found.findings, objectives)
    for line in _in_workbook(data, reader) if zipped(data) else _in_text(text_of(data), reader):
        if len(found.lines) >= MOST_PLAYERS:
            raise Refusal(f"A list may have at most {MOST_PLAYERS} players.")
        _name_the_player(line, reader)
        _name_the_type(line, reader)
        found.lines.append(line)
    if not found.lines:
        raise Refusal("No players were found. Write one a line.")
    found.findings = list(dict.fromkeys(found.findings))
    return found


def _in_workbook(data: bytes | str, reader: LineReader) -> Iterator[PlayerLine]:
    sheets = sheets_of(data)
    if not sheets:
        return
    best = max(sheets, key=lambda sheet: _has_headings(sheet.rows))
    if _has_headings(best.rows):
        yield from table_lines(best.rows, reader)
    else:
        yield from _typed({row.number: "\t".join(row.filled) for row in best.rows}, reader)
    unread = (f"The sheet {quoted(sheet.name)} is not read." for sheet in sheets if sheet != best)
    reader.findings += [Finding(Doubt.LEFT_OUT, text) for text in unread]


def _in_text(text: str, reader: LineReader) -> Iterator[PlayerLine]:
    if len(text) > LONGEST_LIST:
        raise Refusal(f"A list of players may have at most {LONGEST_LIST:,} characters.")
    text = _TRIMMINGS.sub("", text)
    lines = {n: line for n, line in enumerate(text.splitlines(), 1) if not _RULE.fullmatch(line)}
    if len(lines) > MOST_ROWS:
        raise Refusal(f"A list may have at most {MOST_PLAYERS} players.")
    if long := next((n for n, line in lines.items() if len(line) > LONGEST_LINE), None):
        raise Refusal(f"Row {long} has more than {LONGEST_LINE:,} characters. Write one a line.")
    for separator in "\t|;,":
        if _has_headings(_parted(lines, f"[{separator}]"), columns=2):
            rows = [row for row in split_at(text, separator) if not _RULE.fullmatch(row.text)]
            if _has_headings(rows):
                return table_lines(rows, reader)
    if _has_headings(rows := _parted(lines, r" {2,}| [-–—/] "), columns=2):
        return table_lines(rows, reader)
    return _typed(lines, reader)


def _parted(lines: dict[int, str], separator: str) -> list[Row]:
    cells = {number: re.split(separator, line.strip(" ")) for number, line in lines.items()}
    rows = (Row(number, [tidy(cell) for cell in row]) for number, row in cells.items())
    return [row for row in rows if row.filled]


def _has_headings(rows: Sequence[Row], columns: int = 1) -> bool:
    return any(len(row.filled) >= columns and heads_a_table(row) for row in rows[:20])


def _typed(lines: dict[int, str], reader: LineReader) -> Iterator[PlayerLine]:
    bullets = {number: _BULLET.match(line) for number, line in lines.items()}
    texts = {n: line[b.end() if (b := bullets[n]) else 0 :].strip() for n, line in lines.items()}
    listed = [number for number, bullet in bullets.items() if bullet]
    names = {}
    for number, text in texts.items():
        reader.where = f"Row {number}"
        pieces = pieces_of(text)
        above = len(listed) > 1 and number < listed[0] and not pieces[1:]
        title = not bullets[number] and _TITLE.search(text) and _TITLE.search(_lead(text))
        if heads_a_table(Row(number, text.strip(":").split())) and not re.search(r" \w\b", text):
            if text.split()[1:]:
                reader.leave_out(text)
        elif pieces and (above or (title and texts.keys() - {number}) or is_total(pieces[0].text)):
            reader.leave_out(text)
        elif pieces:
            names[number] = text
    # “Tom 2” is a name, unless every line ends in a figure and their names differ without it.
    bare = {_LAST_FIGURES.sub("", text) for text in names.values()}
    scored = len(bare) == len(names) > 1 and bare.isdisjoint(names.values())
    for number, text in names.items():
        reader.where = f"Row {number}"
        if (last := _LAST_FIGURES.search(text)) and (scored or _ends_in_a_type(text, reader)):
            labelled = re.search(r"(?i)\b(cp|rating|wr|pts|points)$", text[: last.start()])
            text = text if labelled else text[: last.start()] + last[0].replace(" ", "\t")
        for part in _on_one_line(text, reader) if len(names) == 1 else [text]:
            if (line := reader.typed(re.sub(" {3,}", "\t", part))).player:
                yield line
            else:
                reader.leave_out(part)


def _lead(text: str) -> str:
    """A title is told by how it starts: “Anna - The Hanseatic League” is a player."""
    pieces = pieces_of(text)
    return pieces[0].text if pieces[1:] else text


def _ends_in_a_type(text: str, reader: LineReader) -> bool:
    words = _LAST_FIGURES.sub("", text).split()
    return any(reader.types.exact(" ".join(words[-length:])) for length in (1, 2, 3))


def _on_one_line(text: str, reader: LineReader) -> list[str]:
    """“Anna, Ben and Carl” are three players, but “Anna - Blood, Sweat and Tears” is one."""
    text = re.sub(r"(?i)^players: ", "", text)
    parts = [part.strip() for part in re.split(r"(?:[,;]| and | & )(?![^(]{0,200}\))", text)]
    parts = list(filter(None, parts))
    if not parts[1:] or re.search(r"[\t|\"]", text):
        return [text]
    dashed = [sum(not piece.bracketed for piece in pieces_of(part)) > 1 for part in parts]
    if any(dashed):
        return parts if all(dashed) else [text]
    for part in parts[1:]:
        band, kind = warband_meant(part, reader.seated), reader.type(part)
        named_so = re.match(r"(?i)the |\d|(cp|rating)\b", part) or (band and band.sure)
        if named_so or (kind and (kind.sure or not parts[2:])):
            return [text]
    if not parts[2:] and "," in text and "(" not in parts[1]:
        if " " in parts[1] and " " not in parts[0]:
            reader.note(Doubt.GUESSED, f"{quoted(parts[1])} is read as a warband, not a player.")
            return [text]
        reader.note(Doubt.GUESSED, f"{quoted(text)} is read as two players.")
    return parts


def _name_the_player(line: PlayerLine, reader: LineReader) -> None:
    """A seated warband's name says whose line it is, where the player's is missing or mistyped."""
    player = player_meant(line.player, reader.seated)
    band = warband_meant(line.warband or line.player, reader.seated)
    if band and band.sure and not (player and player.sure):
        if not (line.player and line.warband) or player == replace(band, sure=False):
            if line.player and line.warband:
                text = f"{quoted(line.player)} is read as {band.seated.player}."
                reader.note(Doubt.GUESSED, text)
            line.player, line.warband = band.seated.player, band.seated.warband
    elif not line.player:
        line.player = line.warband
        text = "Where no player is named, the warband's name stands in."
        reader.findings.append(Finding(Doubt.GUESSED, text))


def _name_the_type(line: PlayerLine, reader: LineReader) -> None:
    match = reader.types.meant(line.type)
    if line.type and match is None:
        reader.note(Doubt.UNKNOWN, f"{quoted(line.type)} is kept as a custom type of warband.")
    elif match and not match.sure:
        reader.note(Doubt.GUESSED, f"{quoted(line.type)} is read as {match.name}.")
    line.type = match.name if match else line.type
