"""A roster as it was written, all in text: what a file gives, and what the preview mends."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, field

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from warbands.rules.importers.findings import Doubt, Finding
from warbands.rules.importers.words import key, tidy, vocabulary

MOST_LINES = 60
MOST_TEXT = 40_000

LISTS = {
    "equipment": Kind.ITEM,
    "skills": Kind.SKILL,
    "spells": Kind.SPELL,
    "injuries": Kind.CONDITION,
}
KINDS = vocabulary(
    {
        "hero": "hero, heroes, heros, heroine, promoted, character, leader, held, helden, "
        "lad's got talent, the lad's got talent",
        "henchman": "henchman, henchwoman, henchman group, hench, group, gefolgsleute, gefolge",
        "hired": "hired, hired sword, hireling, dramatis personae, söldner",
    }
)


@dataclass(slots=True, kw_only=True)
class Line:
    """A hero, a hired sword or a henchman group."""

    name: str = ""
    type: str = ""
    kind: str = ""
    count: str = ""
    xp: str = ""
    # Today's characteristics from M to Ld, with "-" for one that isn't given.
    profile: str = ""
    # Lists; see `pieces`.
    equipment: str = ""
    skills: str = ""
    spells: str = ""
    injuries: str = ""
    flags: str = ""
    marks: str = ""
    # What a hired sword adds to the rating besides his experience.
    base_rating: str = ""
    upkeep: str = ""


@dataclass(frozen=True, slots=True)
class RosterColumn:
    """A column of the warriors' table, for the player to say what it holds."""

    key: str
    heading: str
    examples: str
    # A field of Line, a characteristic, "cost", "rating", "section" or "row". Empty if unread.
    meaning: str


@dataclass(slots=True, kw_only=True)
class Draft:
    name: str = ""
    type: str = ""
    gold: str = ""
    shards: str = ""
    stash: str = ""
    lines: list[Line] = field(default_factory=list)
    # The file's own totals: models, heroes, xp, cost, rating.
    stated: dict[str, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    columns: list[RosterColumn] = field(default_factory=list)

    def give(self, what: str, figure: int, where: str) -> None:
        """The treasury or a total. The last one holds."""
        if what not in ("gold", "shards"):
            self.stated[what] = figure
            return
        if (earlier := getattr(self, what)) not in ("", str(figure)):
            text = f"There are two figures for the {what}; we take {figure}, not {earlier}."
            self.findings.append(Finding(Doubt.GUESSED, text, where))
        setattr(self, what, str(figure))

    def add(self, line: Line) -> None:
        if len(self.lines) >= MOST_LINES:
            raise Refusal(f"A roster may have at most {MOST_LINES} heroes and groups.")
        self.lines.append(line)

    @property
    def length(self) -> int:
        return sum(len(text) for line in self.lines for text in astuple(line)) + len(self.stash)


def kind_of(written: str) -> str:
    return KINDS.get(key(written), "")


@dataclass(frozen=True, slots=True)
class Piece:
    """One entry of a list."""

    name: str
    count: int = 1
    # Written in quotation marks, so it is taken as it stands.
    literal: bool = False


_QUOTED = r'"(?:[^"]|"")+"'
_ENTRY = re.compile(
    rf"\s*(?:(?:\d{{1,4}} ?[x×] )?{_QUOTED}(?=\s*(?:[,;\n]|$))|(?:\([^()\n]*\)|[^,;\n])+)"
)
_COUNTS = (
    re.compile(r"(?P<count>\d{1,4})(?: ?[x×*] | ?× ?|x(?=[A-Z])| )(?P<name>.+)"),
    re.compile(r"(?P<name>.+?) \(?[x×*] ?(?P<count>\d{1,4})\)?", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) ?\((?P<count>\d{1,2})x?\)"),
)

_PRICE = re.compile(
    r" ?[(\[](?:free|1st free|\+?\d{1,4} ?(?:gcs?|gold|crowns|pts?)\.?(?: each)?)[)\]]$"
    r"| (?:[-–@=] ?)?\d{1,4} ?gcs?$",
    re.IGNORECASE,
)


def pieces(text: str) -> Iterator[Piece]:
    """Reads “Sword, 2x dagger; Bow x2”, with commas in brackets or quotation marks left alone."""
    for entry in filter(None, map(tidy, _ENTRY.findall(text))):
        entry = _PRICE.sub("", entry) or entry
        counted = next(filter(None, (pattern.fullmatch(entry) for pattern in _COUNTS)), None)
        name, literal = unquoted(counted["name"] if counted else entry)
        if literal or name.casefold() not in ("-", "–", "—", "none", "n/a", "nothing"):
            yield Piece(name, int(counted["count"]) if counted else 1, literal)


def unquoted(written: str) -> tuple[str, bool]:
    if re.fullmatch(_QUOTED, written):
        return written[1:-1].replace('""', '"'), True
    return written, False


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def listed(entries: Iterable[Piece]) -> str:
    """The text that `pieces` reads back as these entries."""
    written = []
    for entry in entries:
        plain = not entry.literal and list(pieces(entry.name)) == [Piece(entry.name)]
        plain = plain and '"' not in entry.name and entry.name.count("(") == entry.name.count(")")
        name = entry.name if plain else in_quotes(entry.name)
        written.append(name if entry.count == 1 else f"{entry.count}x {name}")
    return ", ".join(written)
