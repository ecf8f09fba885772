"""A league table that has headings: which column holds what."""

import re
from collections.abc import Iterator, Sequence

from campaign.people.rules.lines import ARMY_POINTS, LineReader, LineWithObjective, PlayerLine
from warbands.rules.importers.files import Row
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.headings import Headings, is_total, skipped
from warbands.rules.importers.words import tidy, vocabulary, whole_number

COLUMNS = vocabulary(
    {
        "player": "player, player name, owner, coach, member, who, spieler, joueur, first name",
        "surname": "surname, last name",
        "name": "name, general, commander",
        "warband": "warband, warband name, army, army name, team, gang, band, bande",
        "type": "type, warband type, army type, faction, race, list, playing, volk",
        "cp": "cp, campaign points, campaign pts, total cp, cp total, current cp",
        "points": "points, pts, score, total, total points, league points, punkte",
        "rating": "rating, warband rating, current rating, wr, wertung",
        "place": "#, place, pos, position, rank, no, nr, platz",
        "objective": "objective",
        # Only so that a row of them is known for headings.
        "other": "played, games, won, wins, lost, losses, drawn, draws, notes, email",
    }
)
_KEPT = ("player", "warband", "type", "cp", "rating")


def heads_a_table(row: Row) -> bool:
    headings = Headings.of(row, COLUMNS)
    mostly = len(headings.columns) >= min(2, len(row.filled)) or headings.columns.get(0) == "player"
    return mostly and bool(headings.meanings & {"player", "name", "warband"})


def table_lines(rows: Sequence[Row], reader: LineReader) -> Iterator[PlayerLine]:
    """A table may be in parts, such as divisions, each under its own headings."""
    starts = [place for place, row in enumerate(rows) if heads_a_table(row)]
    # “Players” alone above the real headings is a title.
    starts = [place for place in starts if rows[place].filled[1:]] or starts
    reader.findings += map(skipped, rows[: starts[0]])
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        body = rows[start + 1 : end]
        headings = _chosen(Headings.of(rows[start], COLUMNS), body, reader)
        full = sum(bool(row.filled[1:]) for row in body) > len(body) / 2
        for before, row in zip(rows[start:end], body, strict=False):
            reader.where = f"Row {row.number}"
            apart = row.number > before.number + 1 or len(row.text.split()) > 3
            if is_total(row.filled[0]) or (full and apart and not row.filled[1:]):
                reader.leave_out(row.text)
            elif (line := _under(headings, row, reader)).player or line.warband:
                reader.findings += headings.unread(row)
                yield line
            else:
                reader.leave_out(row.text)


def _chosen(headings: Headings, body: Sequence[Row], reader: LineReader) -> Headings:
    """One column for each meaning. The others are then named as not read."""

    def cells(place: int) -> list[str]:
        return [row.cells[place] for row in body if any(row.cells[place : place + 1])]

    def mostly_types(place: int) -> bool:
        return sum(bool(reader.type(cell)) for cell in cells(place)) * 2 > len(cells(place))

    places: dict[str, list[int]] = {}
    for place, meaning in headings.columns.items():
        places.setdefault(meaning, []).append(place)
    chosen = {meaning: found[0] for meaning, found in places.items() if meaning in _KEPT}
    bands = places.get("warband", [])
    if "type" not in chosen and (typed := [place for place in bands if mostly_types(place)]):
        chosen["type"] = typed[0]
        del chosen["warband"]
    spare = [place for place in (*bands, *places.get("name", ())) if place not in chosen.values()]
    if "player" not in chosen and "name" in places:
        spare.remove(chosen.setdefault("player", places["name"][0]))
    if spare:
        chosen.setdefault("warband", spare[0])
    scores = [
        place
        for place in places.get("points", ())
        if min((whole_number(cell) or 0 for cell in cells(place)), default=0) < ARMY_POINTS
    ]
    if scores and "cp" not in chosen:
        chosen["cp"] = scores[-1]
        if scores[1:]:
            text = f"The column {quoted(headings.row.cells[scores[-1]])} is read as CP."
            reader.findings.append(Finding(Doubt.GUESSED, text))
    others = ["place", "surname"] + ["objective"] * (reader.line is LineWithObjective)
    chosen |= {meaning: places[meaning][0] for meaning in others if meaning in places}
    return Headings(headings.row, {place: meaning for meaning, place in chosen.items()})


def _under(headings: Headings, row: Row, reader: LineReader) -> PlayerLine:
    values = {meaning: tidy(cells[0]) for meaning, cells in headings.values(row).items()}
    line = reader.line(**{k: v for k, v in values.items() if k in _KEPT and v.strip("-–—?")})
    line.player = re.sub(r"^\d{1,3}[.)] ", "", f"{line.player} {values.get('surname', '')}".strip())
    objective = values.get("objective", "").strip("-–—?")
    if objective and not reader.take_objective(objective, line):
        reader.leave_out(objective)
    if not line.type and reader.types.exact(line.warband):
        line.warband, line.type = "", line.warband
    for name in ("warband", "player"):
        bare, _, aside = getattr(line, name).removesuffix(")").partition(" (")
        if aside and not line.type and reader.type(aside):
            line.type = aside
            setattr(line, name, bare)
    return line
