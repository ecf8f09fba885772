"""From an uploaded file or pasted text to rows of cells. A file's content decides its kind."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from scenarios.rules.refusal import Refusal
from warbands.rules.importers.words import tidy_lines

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 1000
MOST_CELLS = 5000
LONGEST_CELL = 4000
# A workbook is read as one full rectangle, however few of its cells hold anything.
WIDEST_SPAN = 500_000

# What Western spreadsheet programs write. Left open, the guess turns Brünhild into Br³nhild.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_FOREIGN = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"SQLite format": "a database",
}
# Excel's hint, a chat's code fence, and the rule under a Markdown table's headings.
_FRAMING = re.compile(r"(?m)^(sep=.|```\w*|(?=[^\n]*\|)[ |:]*-[-|: ]*)(?=\r?$)")
_DAMAGED = "The file is damaged or incomplete. Save it again and retry."
_TOO_BIG = "The sheet is too big: the limits are 1,000 rows and 5,000 filled cells."


@dataclass(frozen=True, slots=True)
class Row:
    # As the spreadsheet program numbers it.
    number: int
    cells: Sequence[str]
    indented: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


@dataclass(frozen=True, slots=True)
class Worksheet:
    name: str
    rows: Sequence[Row]


def refuse_oversized(size: int, unpacked: bool = False) -> None:
    if size > MOST_BYTES:
        state = "Unpacked, the file" if unpacked else "The file"
        raise Refusal(f"{state} is larger than the limit of 5 MB.")


def zipped(data: bytes | str) -> bool:
    return isinstance(data, bytes) and data.startswith(b"PK\x03\x04")


def unpacked(data: bytes) -> dict[str, bytes]:
    refuse_oversized(len(data))
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            refuse_oversized(sum(part.file_size for part in packed.infolist()), unpacked=True)
            return {part.filename: packed.read(part) for part in packed.infolist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise Refusal(_DAMAGED) from error


def text_of(data: bytes | str) -> str:
    # Here, so that a server carries it only once a file needs it.
    import charset_normalizer

    refuse_oversized(len(data))
    if isinstance(data, bytes):
        for signature, kind in _FOREIGN.items():
            if data.startswith(signature):
                raise Refusal(f"This is {kind}. Save it as CSV or XLSX, or paste its text.")
        decoded = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
        if decoded is None or zipped(data):
            raise Refusal("This file is not text that we can read. Save it as UTF-8 and retry.")
        data = str(decoded)
    if not data.strip():
        raise Refusal("There is nothing to read: the file is empty.")
    return data.replace("\x00", "")


def xml_of(data: bytes | str) -> Element:
    try:
        return ElementTree.fromstring(data, forbid_dtd=True)
    except (ParseError, DefusedXmlException, LookupError, ValueError) as error:
        raise Refusal(f"The file is damaged: its XML can't be read ({error}).") from error


def sheets_of(data: bytes | str) -> list[Worksheet]:
    """The sheets that hold anything. Text is one sheet without a name."""
    if isinstance(data, bytes) and zipped(data):
        return [sheet for sheet in _workbook(data) if sheet.rows]
    return [Worksheet("", _sniffed(text_of(data)))]


def _sniffed(text: str) -> list[Row]:
    # Here, so that a server carries it only once a file needs it.
    import clevercsv

    sample = _FRAMING.sub("", text[:4000])
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(",;\t|"))
    return split_at(text, (dialect and dialect.delimiter) or ",")


def split_at(text: str, separator: str) -> list[Row]:
    if text.count("\n") + text.count("\r") > 20 * MOST_ROWS:
        raise Refusal(_TOO_BIG)
    # Cells copied from a spreadsheet leave their quotation marks unescaped.
    reader = csv.reader(
        io.StringIO(unframed(text), newline=None),
        delimiter=separator,
        skipinitialspace=True,
        strict=separator in ",;",
    )
    rows: list[list[str]] = []
    try:
        rows.extend(reader)
    except csv.Error as error:
        raise Refusal(
            f"Row {len(rows) + 1} can't be read: it has a stray quotation mark or a very long cell."
        ) from error
    return rows_of(rows)


def unframed(text: str) -> str:
    """Blanks what is not content, so that rows keep their numbers."""
    return _FRAMING.sub("", text)


def rows_of(values: Iterable[Sequence[object]]) -> list[Row]:
    rows: list[Row] = []
    filled = 0
    for number, row in enumerate(values, 1):
        used = len(row) - row.count("")
        filled += used
        if filled > MOST_CELLS or (used and len(rows) >= MOST_ROWS):
            raise Refusal(_TOO_BIG)
        if used and any(cells := [_cell(value, number) if value != "" else "" for value in row]):
            rows.append(Row(number, cells))
    return rows


def _cell(value: object, row: int) -> str:
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)
    if len(text) > LONGEST_CELL:
        raise Refusal(f"Row {row} has a cell of more than {LONGEST_CELL:,} characters.")
    # Our own exports put an apostrophe before what a spreadsheet would run as a formula.
    if re.match(r"'[-@+=|%]", text):
        text = text[1:].replace("\\|", "|")
    return tidy_lines(text)


def _workbook(data: bytes) -> list[Worksheet]:
    # Here, so that a server carries it only once a file needs it.
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    parts = unpacked(data)
    if "content.xml" not in parts and "xl/workbook.xml" not in parts:
        raise Refusal("This zip file is neither a spreadsheet nor a BattleScribe roster.")
    if _ods_span(parts) + _xlsx_span(parts) > WIDEST_SPAN:
        raise Refusal("The workbook has cells far below or beside its table. Delete them first.")
    try:
        book = CalamineWorkbook.from_filelike(_with_errors_as_text(parts))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        return [
            Worksheet(name, rows_of(book.get_sheet_by_name(name).to_python(skip_empty_area=False)))
            for name in shown
        ]
    except CalamineError as error:
        raise Refusal("The file is damaged, or is a document and not a spreadsheet.") from error


def _with_errors_as_text(parts: Mapping[str, bytes]) -> io.BytesIO:
    """calamine reads an XLSX cell such as #REF! as empty, which would pass for 0."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        for name, content in parts.items():
            packed.writestr(name or "-", re.sub(rb'(<c [^<>]{0,60})t="e"', rb'\1t="str"', content))
    file.seek(0)
    return file


def _xlsx_span(parts: Mapping[str, bytes]) -> int:
    span = 0
    for name, content in parts.items():
        if name.startswith("xl/worksheets/"):
            filled = re.findall(rb'\br="([A-Z]{1,3})(\d{1,9})"[^<>]{0,200}(?<!/)>', content)
            width = max((_column(letters) for letters, _ in filled), default=0)
            span += width * max((int(row) for _, row in filled), default=0)
    return span


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_span(parts: Mapping[str, bytes]) -> int:
    if "content.xml" not in parts:
        return 0
    span = 0
    for table in xml_of(parts["content.xml"]).iterfind(".//{*}table"):
        rows = table.findall(".//{*}table-row")
        span += _reach(rows, "rows") * max((_reach(row, "columns") for row in rows), default=0)
    return span


def _reach(elements: Iterable[Element], what: str) -> int:
    """How many ODS rows or columns there are up to the last that holds a value."""
    passed = reach = 0
    for element in elements:
        repeats = next((n for name, n in element.items() if name.endswith(f"{what}-repeated")), "")
        passed += int(repeats[:12]) if repeats.isdecimal() else 1
        if any(name.endswith("value-type") for part in element.iter() for name in part.attrib):
            reach = passed
    return reach
