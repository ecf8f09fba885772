"""Reads a Warmaster list: the Army Selector's text, or one typed by hand."""

import re
from dataclasses import dataclass, field

from scenarios.rules.refusal import Refusal
from warbands.rules.importers.army_lines import (
    Tie,
    entries_of,
    out_of_columns,
    without_numbering,
)
from warbands.rules.importers.army_units import Recruiter
from warbands.rules.importers.files import text_of
from warbands.rules.importers.findings import Doubt, Finding, compared, quoted
from warbands.rules.importers.words import key, tidy, vocabulary, whole_number
from warbands.rules.warmaster.army import Army, Unit, break_point, points, unit_count
from warbands.rules.warmaster.troops import EDITIONS, Edition, Faction, factions

LONGEST_LIST = 20_000
LONGEST_LINE = 2000

_VERSIONS: dict[str, Edition] = {
    key("Warmaster Armies"): "original",
    key("Warmaster Revolution"): "revolution",
}
_SECTIONS = vocabulary(
    {
        "reserve": "reserve, in reserve, reserve force",
        "main": "main force, main army, main",
        "kind": "characters, command, commanders, lords, units, troops, core, special, rare,"
        "infantry, cavalry, monsters, artillery, machines, war machines, magic items, army list,"
        "upgrades, additions, reinforcements, new units, warmaster, roster",
    }
)
_SUM = r"\d{1,2}[,.' ]\d{3}|\d{1,6}"
_POINTS = rf"(?<![\w,.])(?P<points>{_SUM})(?: ?/ ?(?:{_SUM}))? ?(?:pts?|points?)\b\.?"
_TOTALS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"^(?P<points>{_SUM})(?: [-–] (?P<units>\d{{1,3}})/(?P<break>\d{{1,3}})|(?<=\d{{3}}))$",
        r"\b(?:break ?point|bp)\W{0,4}(?P<break>\d{1,3})",
        r"\b(?:total )?units ?[:=] ?(?P<units>\d{1,3})",
        r"\b(?P<units>\d{1,3}) units",
        _POINTS,
        rf"\b(?:total(?: points| cost)?|points)\W{{0,4}}(?:(?P<units>\d\d?) )?(?P<points>{_SUM})"
        rf"(?: ?/ ?(?:{_SUM}))?",
        r"^(?P<points>\d{3,4}) ?/ ?\d{3,4}$",
        r"\btotal\b",
    )
]
_BULLET = re.compile(r"[-–—•*·>+]+ ?")


@dataclass(slots=True, kw_only=True)
class ArmyReading:
    faction: Faction
    name: str = ""
    units: list[Unit] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def army(self) -> Army:
        return tuple(self.units)

    @property
    def points(self) -> int:
        return points(self.units, self.faction)

    @property
    def unit_count(self) -> int:
        return unit_count(self.units, self.faction)

    @property
    def break_point(self) -> int:
        return break_point(self.unit_count)


def read_army(data: bytes | str, edition: Edition = "original", side: str = "") -> ArmyReading:
    """`side` is the slug of the army expected. Without it, the list is whichever fits best."""
    text = text_of(data)
    if len(text) > LONGEST_LIST:
        raise Refusal(f"An army list may have at most {LONGEST_LIST:,} characters.")
    lines = text.splitlines()
    if long := next((n for n, line in enumerate(lines, 1) if len(line) > LONGEST_LINE), None):
        raise Refusal(f"Line {long} has more than {LONGEST_LINE:,} characters. Write one a line.")
    readers = {slug: _Reader(faction, edition) for slug, faction in factions(edition).items()}
    readings = {slug: reader.read(lines) for slug, reader in readers.items()}
    best = readings[max(readers, key=lambda slug: (readers[slug].recruiter.fit, slug == side))]
    if not best.units:
        raise Refusal("No High Elf or Lizardman units were found. Write one a line: 2 Spearmen.")
    if side and best.faction.slug != side:
        expected = readings[side].faction.name
        raise Refusal(f"This is a list of {best.faction.name}, but this army is {expected}.")
    return best


class _Reader:
    def __init__(self, faction: Faction, edition: Edition) -> None:
        self.reading = ArmyReading(faction=faction)
        self.faction, self.edition = faction, edition
        self.recruiter = Recruiter(faction, self.reading.units, self.reading.findings)
        self.stated: dict[str, int | None] = {}
        # How far in the last unit's line began, and whether with a bullet.
        self.margin = (0, False)
        self.numbered = 0

    def read(self, lines: list[str]) -> ArmyReading:
        reading = self.reading
        typed = dict(enumerate(out_of_columns(lines, reading.findings), 1))
        plain = {n: tidy(re.sub(r"\*\*|__|```\w*", "", line)) for n, line in typed.items()}
        plain = {n: line for n, line in plain.items() if re.search(r"[^\W_]", line)}
        self._drop_bare_numbering(plain)
        for (number, line), after in zip(plain.items(), [*plain.values(), ""][1:], strict=True):
            self.recruiter.where = f"Line {number}"
            if "~~" in line:
                self.recruiter.note(Doubt.LEFT_OUT, f"{quoted(line)} is struck out.")
            elif not self._read_heading(line) and not self._read_title(line, after):
                self._read_entries(line, len(typed[number]) - len(typed[number].lstrip()))
        self.recruiter.finish()
        reading.findings += self._points_compared()
        reading.findings += compared("the units", self.stated.get("units"), reading.unit_count)
        reading.findings += compared(
            "the break point", self.stated.get("break"), reading.break_point
        )
        reading.findings = list(dict.fromkeys(reading.findings))
        return reading

    def _drop_bare_numbering(self, lines: dict[int, str]) -> None:
        """“1 General, 2 Wizard, 3 Spearmen” may be a numbered list, or may be counts."""
        leads = {n: lead for n, line in lines.items() if (lead := re.match(r"\d\d? ", line))}
        if not list(leads)[2:] or any(int(n[0]) != at for at, n in enumerate(leads.values(), 1)):
            return
        rests = {number: lines[number][lead.end() :] for number, lead in leads.items()}
        entries = [entry for rest in rests.values() for entry in entries_of(rest, Tie.NONE)[:1]]
        if len(leads) > 3 or any(entry.small for entry in entries):
            lines |= rests
            text = "The figures that run 1, 2, 3 are read as line numbers. For a count, write 2x."
        else:
            text = "The figures 1, 2, 3 are read as counts. For line numbers, write “2.”"
        self.reading.findings.append(Finding(Doubt.GUESSED, text))

    def _points_compared(self) -> list[Finding]:
        stated, ours = self.stated.get("points"), self.reading.points
        if stated and stated % 500 == 0 and ours < stated:
            text = f"The list says {stated:,} points, which may be its limit; we count {ours:,}."
            return [Finding(Doubt.DIFFERS, text)]
        return compared("the points", stated, ours)

    def _read_heading(self, line: str) -> bool:
        rest, stated = line, dict[str, int | None]()
        for pattern in _TOTALS:
            if found := pattern.search(rest):
                stated |= {name: whole_number(n) for name, n in found.groupdict().items() if n}
                rest = rest.replace(found[0], " ", 1)
        rest = key(rest.strip("# "))
        if rest == "" or self._names_the_army(rest):
            self.stated |= stated
        elif rest in _VERSIONS:
            if _VERSIONS[rest] != self.edition:
                text = f"The list was built with {line}; we price it by {EDITIONS[self.edition]}."
                self.recruiter.note(Doubt.DIFFERS, text)
        elif rest in _SECTIONS:
            self._begin(_SECTIONS[rest])
            if stated:
                self.recruiter.note(Doubt.LEFT_OUT, f"The figure in {quoted(line)} is not checked.")
        else:
            # “Heroes:” heads a part of the list, where “Hero” is one.
            return bool(re.fullmatch(r"(?i)#* ?(heroes:?|wizards:)|#+ wizards", line))
        return True

    def _names_the_army(self, words: str) -> bool:
        return words in {key(f"{self.faction.name} {tail}") for tail in ("", "army", "army list")}

    def _begin(self, section: str) -> None:
        if section != "kind":
            self.recruiter.reserve = section == "reserve"

    def _read_title(self, line: str, after: str) -> bool:
        """Only the first line can be the list's name."""
        if self.reading.units or self.reading.name or self.recruiter.fit:
            return False
        priced = re.search(_POINTS, line, re.IGNORECASE)
        name = tidy(line.replace(priced[0], "") if priced else line).removesuffix("()")
        name = re.sub(r"(?i)^(?:army )?name: ", "", name).strip("# -–,:")
        entries = entries_of(name, Tie.NONE)
        headed = self._names_the_army(key(re.sub(_POINTS, "", after, flags=re.IGNORECASE)))
        if any(entry.small for entry in entries) and not headed:
            return False
        if any(self.recruiter.knows(entry) for entry in entries) and not headed:
            return False
        self.reading.name = name
        if priced:
            self.stated["points"] = whole_number(priced["points"])
        if not headed and not line.startswith("#"):
            self.recruiter.note(Doubt.GUESSED, f"{quoted(name)} is read as the list’s name.")
        return True

    def _read_entries(self, line: str, indent: int) -> None:
        number, line = without_numbering(line)
        if number not in (None, 1, self.numbered + 1):
            text = f"“{number}.” is read as a line number. For a count, write {number}x."
            self.recruiter.note(Doubt.GUESSED, text)
        self.numbered = number or self.numbered
        label, _, rest = line.partition(":")
        if key(label) in _SECTIONS and rest:
            self._begin(_SECTIONS[key(label)])
            line = rest
        bullet = _BULLET.match(line)
        margin = (indent, bool(bullet))
        # A list that lines its prices up on the right indents the cheap units too.
        hangs = margin > self.margin and (bullet or not line[:1].isdecimal())
        tie = Tie.BY_LAYOUT if hangs or line.startswith("+") else Tie.NONE
        entries = entries_of(line[bullet.end() if bullet else 0 :], tie)
        if not entries:
            self.recruiter.note(Doubt.LEFT_OUT, f"{quoted(line)} is not read.")
        shared = re.search(r"(?i)\b(?:each|both|all) (?:on|with)\b", line)
        if shared and re.search(r" and | & ", line[: shared.start()]):
            text = f"What follows {quoted(shared[0])} goes only to the entry just before it."
            self.recruiter.note(Doubt.GUESSED, text)
        before = len(self.reading.units)
        self.recruiter.read(entries)
        if len(self.reading.units) > before:
            self.margin = margin if bullet else (0, False)
