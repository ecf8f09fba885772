"""Reads a Mordheim roster from rows: by their columns in a table, and by their words elsewhere."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import STATS
from warbands.rules.importers.draft import LISTS, Draft, Line, RosterColumn, kind_of, unquoted
from warbands.rules.importers.figures import HIS, TOTALS
from warbands.rules.importers.files import Row, Worksheet
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.headings import is_total
from warbands.rules.importers.lexicon import Lexicon
from warbands.rules.importers.namesakes import in_context
from warbands.rules.importers.numbering import count_in_name, with_numbering_marked
from warbands.rules.importers.phrases import Passage, passage_of
from warbands.rules.importers.separators import refuse_lengthy
from warbands.rules.importers.sideways import upright
from warbands.rules.importers.tables import SheetTable, names_warrior, tables_of
from warbands.rules.importers.typed import Gatherer
from warbands.rules.importers.words import key, tidy, vocabulary, whole_number
from warbands.rules.ruleset import Ruleset

# What a sheet says of the whole warband, with its value in the next cell.
LABELS = TOTALS | vocabulary(
    {
        "name": "warband, warband name",
        "type": "warband type, faction",
        "stash": "stash, stored equipment",
    }
)
NO_WARRIORS = (
    "There are no warriors here: nothing names a type that we know, such as a captain or a "
    "zombie. For types of your own, use a table with the headings Name, Type, Kind, Count, XP."
)
_LISTS = (*LISTS, "flags", "marks")
_SINGLES = ("name", "type", "kind", "count", "xp", "base_rating", "upkeep")
_TOTALLED = {"count": "models", "xp": "xp", "cost": "cost", "rating": "rating"}
_LIKELY_SHEETS = {key(name) for name in ("roster", "warband", "warband roster")}


def read_sheets(
    sheets: Sequence[Worksheet],
    lexicon: Lexicon | None = None,
    columns: Mapping[str, str] | None = None,
) -> Draft:
    """Reads the first sheet that names warriors, and any called Heroes, Henchmen and so on.

    `columns` are what the player says that columns hold, by `Column.key`.
    """
    refuse_lengthy(sum(len(cell) for sheet in sheets for row in sheet.rows for cell in row.cells))
    reader = _SheetReader(lexicon or Lexicon(Ruleset()), sheets, columns or {})
    unread = []
    for number, sheet in sorted(enumerate(sheets), key=lambda pair: _unlikely(pair[1])):
        wanted = kind_of(sheet.name) or not reader.gatherer.draft.lines
        if wanted and (len(sheets) == 1 or reader.finds_warriors(sheet)):
            reader.read(number, sheet)
        else:
            unread.append(Finding(Doubt.LEFT_OUT, f"The sheet {quoted(sheet.name)} is not read."))
    draft = reader.latest()
    if not draft.columns:
        _refuse_if_no_list(draft, reader.lexicon)
    if not draft.lines:
        raise Refusal(NO_WARRIORS)
    draft.findings = list(dict.fromkeys([*draft.findings, *unread]))
    return draft


def _refuse_if_no_list(draft: Draft, lexicon: Lexicon) -> None:
    """A battle report names warriors too."""
    if not any(lexicon.warrior(line.type) or lexicon.guess(line.type) for line in draft.lines):
        raise Refusal(NO_WARRIORS)
    types = [lexicon.warrior(line.type) for line in draft.lines]
    led = any(known and "leader" in known.tags for known in types)
    unread = len({f.where for f in draft.findings if f.doubt == Doubt.LEFT_OUT})
    if not led and unread > 3 * len(types) + 3:
        raise Refusal("This mentions warriors, but we can't find a roster in it. Send only that.")


def _unlikely(sheet: Worksheet) -> bool:
    return key(sheet.name) not in _LIKELY_SHEETS and not kind_of(sheet.name)


def _text(row: Row) -> str:
    return " | ".join(row.filled).replace("\n", ", ")


class _SheetReader:
    def __init__(
        self, lexicon: Lexicon, sheets: Sequence[Worksheet], chosen: Mapping[str, str]
    ) -> None:
        self.lexicon, self.chosen = lexicon, chosen
        self.scan = cache(
            lambda text: in_context(passage_of(text.replace("\n", ", "), lexicon), lexicon)
        )
        self.gatherer = Gatherer(lexicon, [self.scan(_text(r)) for s in sheets for r in s.rows])
        self.columns: list[RosterColumn] = []
        # Each row, under the number of the draft that it went into.
        self.read_into: dict[int, list[Row]] = {}

    def finds_warriors(self, sheet: Worksheet) -> bool:
        trial = _SheetReader(self.lexicon, (), {})
        trial.scan = self.scan
        trial.read(0, sheet)
        return bool(trial.gatherer.draft.lines)

    def latest(self) -> Draft:
        """Of a campaign log's rosters, the last that is more than a mention of a warrior or two."""
        drafts = self.gatherer.drafts
        longest = max(len(draft.lines) for draft in drafts)
        last = max(n for n, draft in enumerate(drafts) if 2 * len(draft.lines) >= longest)
        draft = replace(drafts[last], columns=self.columns)
        if drafts[1:]:
            text = f"There seem to be {len(drafts)} rosters here. We read the one that starts here."
            draft.findings.append(Finding(Doubt.GUESSED, text, _where(self.read_into[last][0])))
        for number, rows in self.read_into.items():
            if number != last:
                draft.findings += [
                    Finding(Doubt.LEFT_OUT, f"{quoted(row.text, 200)} is not read.", _where(row))
                    for row in rows
                    if _where(row) not in self.gatherer.title_rows
                ]
        return draft

    def read(self, number: int, sheet: Worksheet) -> None:
        self.gatherer.open_section(kind_of(sheet.name))
        rows = with_numbering_marked(list(upright(sheet.rows, self.scan)), self.scan, self.lexicon)
        for table in tables_of(rows, self.scan):
            self._read_headings(table, f"{number}-{table.head.number}")
            for row, following in zip(table.rows, [*table.rows[1:], None], strict=False):
                self.gatherer.where = _where(row)
                self._read_row(row, table, following)
                self.read_into.setdefault(len(self.gatherer.drafts) - 1, []).append(row)

    def _read_headings(self, table: SheetTable, prefix: str) -> None:
        gatherer = self.gatherer
        gatherer.where = ""
        if not table.of_warriors:
            if _is_foreign(table):
                gatherer.where = _where(table.head)
                gatherer.open_section("")
                gatherer.skip(table.head.text)
            return
        # A column “Character” holds the henchmen too.
        if table.head.filled and key(table.head.filled[0]) != key("character"):
            gatherer.section = _section(table.head.filled[0]) or gatherer.section
        for place, cells in table.cells.items():
            name, heading = f"{prefix}-{place}", table.heading(place) or f"Column {place + 1}"
            if name in self.chosen:
                table.columns[place] = self.chosen[name]
            elif place in table.guesses:
                gatherer.note(Doubt.GUESSED, f"{quoted(heading)} {table.guesses[place]}.")
            meaning = table.columns.get(place) or ""
            table.columns = {at: held for at, held in table.columns.items() if held}
            self.columns.append(
                RosterColumn(name, heading[:60], ", ".join(cells[:3])[:60], meaning)
            )

    def _read_row(self, row: Row, table: SheetTable, following: Row | None) -> None:
        gatherer = self.gatherer
        sums = {phrase.kind for phrase in self.scan(_text(row)).phrases} == {"total"}
        sums = sums and not is_total(row.filled[0])
        values = table.headings.values(row) if table.of_warriors and not sums else {}
        # Even a hero who is called Total has a kind.
        certain = "type" in values and kind_of(values.get("kind", [""])[0])
        typed = certain or any(names_warrior(self.scan(cell)) for cell in values.get("type", ()))
        if _is_rule(row) or (not certain and self._read_labels(row, table)):
            return
        if values and not typed and any(map(is_total, row.filled[:2])):
            self._read_totals(values)
        elif not typed and table.of_warriors and _opens_section(row, values):
            gatherer.open_section(_section(row.filled[0]))
            if row.filled[1:]:
                gatherer.skip(", ".join(row.filled[1:]))
        elif values and gatherer.entry and all(meaning in _LISTS for meaning in values):
            # A long list of equipment runs on in the rows below.
            _fill(gatherer.entry.line, values)
            gatherer.draft.findings += table.headings.unread(row)
        elif row.filled[1:] and values.keys() & {"type", "name"}:
            self._read_warrior(values)
            gatherer.draft.findings += table.headings.unread(row)
        elif (row.filled[1:] and (values or self._is_other(row, table))) or _is_aside(row, table):
            gatherer.skip(row.text)
        else:
            passage = self._passage(row)
            gatherer.read(passage, self._passage(following) if following else None)
            if not passage.phrases and re.search(r"\w", row.text):
                gatherer.skip(row.text)

    def _is_other(self, row: Row, table: SheetTable) -> bool:
        phrases = self.scan(_text(row)).phrases
        typed = any("type" in p.senses and "band" not in p.senses for p in phrases)
        return _is_foreign(table) or (table.beside_warriors and typed)

    def _read_totals(self, values: Mapping[str, list[str]]) -> None:
        for column, total in _TOTALLED.items():
            if (figure := whole_number(values.get(column, [""])[-1])) is not None:
                self.gatherer.draft.stated[total] = figure

    def _passage(self, row: Row) -> Passage:
        passage = self.scan(_text(row))
        return replace(passage, shape=" " * (row.indented or not row.cells[0]) + passage.shape)

    def _read_warrior(self, values: Mapping[str, list[str]]) -> None:
        gatherer = self.gatherer
        written = values.get("type", [""])[-1]
        passage = self.scan(written)
        literal = not written or unquoted(written)[1]
        only_priced = not values.keys() - {"type", "cost", "count"}
        if "section" in values:
            gatherer.section = kind_of(values["section"][0])
        if not literal and gatherer.entry and only_priced and _lists_gear(passage):
            gatherer.take(passage)
            return
        line = Line(kind=gatherer.section)
        _fill(line, values)
        line.name = _unmarked(line.name)
        count_in_name(line, self.lexicon)
        for meaning in _SINGLES:
            for cell in values.get(meaning, [])[:-1]:
                gatherer.note(
                    Doubt.LEFT_OUT, f"Two columns give the {meaning}; {quoted(cell)} is not read."
                )
        if any(stat in values for stat in STATS):
            line.profile = " ".join("".join(values.get(stat, ["-"])[0].split()) for stat in STATS)
        if literal or self.lexicon.senses(key(written)):
            line.type = line.type if literal else _unmarked(line.type)
            gatherer.add(line)
        else:
            gatherer.add_described(line, passage)

    def _read_labels(self, row: Row, table: SheetTable) -> bool:
        """Reads “Gold” and “35” in two cells. False if the row starts otherwise."""
        pairs = list(_labelled(row.filled))
        # In a form, “Cost | 70” is the cost of the warrior above.
        his = self.gatherer.entry and not table.of_warriors and key(row.filled[0]) in HIS
        if his or is_total(row.filled[0]) or not any(label for label, _ in pairs):
            return False
        if not pairs[0][0] and self.gatherer.draft.lines:
            return False
        draft = self.gatherer.draft
        for label, value in pairs:
            if not label:
                self.gatherer.skip(value)
            elif label == "stash":
                draft.stash = ", ".join(filter(None, [draft.stash, *value.splitlines()]))
            elif label in ("name", "type"):
                setattr(draft, label, tidy(value))
            else:
                draft.give(label, whole_number(value) or 0, self.gatherer.where)
        return True


def _where(row: Row) -> str:
    return f"Row {row.number}"


def _is_rule(row: Row) -> bool:
    """A line drawn across, as under a Markdown table's headings."""
    return all(re.fullmatch(r"[-=_:+*| ]+", cell) for cell in row.filled)


def _is_foreign(table: SheetTable) -> bool:
    """A table of something else, such as prices."""
    return bool(table.head.cells) and not (table.of_warriors or table.of_profiles)


def _is_aside(row: Row, table: SheetTable) -> bool:
    """Struck out, or far to the right of the warriors."""
    beside = table.of_warriors and not any(row.cells[: max(table.columns, default=0) + 1])
    return beside or "~~" in row.text


def _unmarked(cell: str) -> str:
    return re.sub(r"^(\*\*|__)(.+)\1$", r"\2", cell)


def _lists_gear(passage: Passage) -> bool:
    held = any(phrase.held_in for phrase in passage.phrases)
    return not names_warrior(passage) and (held or passage.shape[:1] in ("-", "+"))


def _section(cell: str) -> str:
    return kind_of(re.sub(r"\(.*|#", "", cell))


def _opens_section(row: Row, values: Mapping[str, list[str]]) -> bool:
    """“Heroes”, perhaps with a remark beside it, but with no warrior's type or name."""
    names = [*values.get("name", ()), *values.get("type", ())]
    return bool(_section(row.filled[0])) and names in ([], row.filled[:1])


def _fill(line: Line, values: Mapping[str, list[str]]) -> None:
    for meaning, cells in values.items():
        if meaning in _LISTS:
            lists = [
                getattr(line, meaning),
                *(re.sub(r"\n|<br ?/?>", ", ", cell) for cell in cells),
            ]
            setattr(line, meaning, ", ".join(filter(None, lists)))
        elif meaning in _SINGLES:
            setattr(line, meaning, tidy(cells[-1]))


def _labelled(cells: list[str]) -> Iterator[tuple[str, str]]:
    """Each value with its label, which is empty where it has none."""
    place = 0
    while place < len(cells):
        label, value = LABELS.get(key(cells[place]), ""), " ".join(cells[place + 1 : place + 2])
        if (
            label
            and value
            and (label in ("name", "type", "stash") or whole_number(value) is not None)
        ):
            yield label, value
            place += 2
        else:
            yield "", cells[place]
            place += 1
