"""Reads a Warmaster list: the Army Selector's text, or one typed by hand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from scenarios.rules.refusal import Refusal
from warbands.rules.importers.files import text_of
from warbands.rules.importers.findings import Doubt, Finding, compared, quoted
from warbands.rules.importers.words import Match, Names, key, stems, tidy, whole_number
from warbands.rules.warmaster.army import MOST_UNITS, Army, Unit, break_point, points, unit_count
from warbands.rules.warmaster.troops import EDITIONS, Edition, Faction, factions

LONGEST_LIST = 20_000

_ALIASES = {
    "Spears": "Spearmen",
    "Bowmen": "Archers",
    "Mage": "Wizard",
    "Ellyrian Reavers": "Reavers",
    "Repeater Bolt Thrower": "Elven Bolt Thrower",
    "Slann Mage Priest": "Slann Mage Palanquin",
    "Saurus Warriors": "Saurus",
    "Dispel Scroll": "Scroll of Dispelling",
}
_VERSIONS: dict[str, Edition] = {
    key("Warmaster Armies"): "original",
    key("Warmaster Revolution"): "revolution",
}
_POINTS = r"(?P<points>\d[\d,.]{0,6}) ?(?:pts?|points?)\b\.?"
_FOOTER = re.compile(r"(?P<points>\d{1,6}) - (?P<units>\d{1,3})/(?P<break>\d{1,3})")
_TOTAL = re.compile(r"total\b\W*(?P<points>\d[\d,.]{0,6}) ?(?:pts?|points?)?\.?", re.IGNORECASE)
_BREAK = re.compile(r"(?:break ?point|bp)\W*(?P<break>\d{1,3})", re.IGNORECASE)
_PRICE = re.compile(
    rf"^\d{{2,5}} [-–] (?=\D|\d+ )|[(\[]\d{{1,5}}[)\]]|[-–=:@]? ?{_POINTS}|[-–=:@] ?\d{{2,5}}$",
    re.IGNORECASE,
)
_JOINS = re.compile(r"([,;()\[\]+&]|\b(?:with|on an?|on|riding|and)\b|\bw/)", re.IGNORECASE)
_COUNTED = (
    re.compile(r"(?P<count>\d{1,4}) ?(?:[x×*]|units? of\b)? ?(?P<name>\D+)", re.IGNORECASE),
    re.compile(r"(?P<name>\D+?) ?(?:\b[x×*]|[×*:])? ?(?P<count>\d{1,4})x?", re.IGNORECASE),
)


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
    lines = [tidy(line) for line in text.splitlines()]
    readings = {
        slug: _Reader(faction, edition).read(lines) for slug, faction in factions(edition).items()
    }
    best = max(readings.values(), key=lambda r: (len(r.units), r.faction.slug == side))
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
        self.troops = Names(faction.troops, _ALIASES)
        self.kit = Names([*faction.upgrades, *faction.items], _ALIASES)
        self.stated: dict[str, int | None] = {}
        # Where in the list the units of the last entry are: what follows is theirs.
        self.last = range(0)
        self.reserve = False
        self.where = ""

    def read(self, lines: list[str]) -> ArmyReading:
        for number, line in enumerate(lines, 1):
            self.where = f"Line {number}"
            if key(line) and not line.startswith("```") and not self._read_heading(line):
                self._read_entries(line)
        reading = self.reading
        reading.findings += self._points_compared()
        reading.findings += compared("the units", self.stated.get("units"), reading.unit_count)
        reading.findings += compared(
            "the break point", self.stated.get("break"), reading.break_point
        )
        return reading

    def _points_compared(self) -> list[Finding]:
        stated, ours = self.stated.get("points"), self.reading.points
        if stated and stated % 500 == 0 and ours < stated:
            text = f"The list says {stated:,} points, which may be its limit; we count {ours:,}."
            return [Finding(Doubt.DIFFERS, text)]
        return compared("the points", stated, ours)

    def _read_heading(self, line: str) -> bool:
        totals = _FOOTER.fullmatch(line) or _TOTAL.fullmatch(line) or _BREAK.fullmatch(line)
        priced = re.search(_POINTS, line, re.IGNORECASE)
        rest = key(line.replace(priced[0], "") if priced else line)
        if totals:
            self.stated |= {name: whole_number(n) for name, n in totals.groupdict().items()}
        elif rest in ("", key(self.faction.name), key(f"{self.faction.name} army")):
            self.stated["points"] = whole_number(priced["points"]) if priced else None
        elif rest in _VERSIONS:
            if _VERSIONS[rest] != self.edition:
                text = f"The list was built with {line}; we price it by {EDITIONS[self.edition]}."
                self._note(Doubt.DIFFERS, text)
        elif rest in (key("reserve"), key("main force")):
            self.reserve = rest == key("reserve")
        else:
            return False
        return True

    def _read_entries(self, line: str) -> None:
        entries = list(_entries(line))
        if not self.reading.units and not self.reading.name and self._is_title(line, entries):
            self.reading.name = line
            return
        for count, written, joined in entries:
            troop, kit = self._troop(written), self.kit.meant(written)
            if kit and (not troop or (joined and self._fits(kit.name, written))):
                self._equip(kit, written, count)
            elif troop:
                self._add(troop, written, 1 if count is None else count)
            else:
                if not joined:
                    self.last = range(0)
                self._note(Doubt.UNKNOWN, f"{quoted(written)} is not in the army list; left out.")

    def _is_title(self, line: str, entries: list[tuple[int | None, str, bool]]) -> bool:
        counted = re.search(r"^\W*\d+ ?x? |(?:\b[xX]|×) ?\d{1,2}\b", line)
        return not counted and not any(self._troop(written) for _, written, _ in entries)

    def _troop(self, written: str) -> Match | None:
        """“High Elf Spearmen” are Spearmen."""
        words = [word for word in stems(written) if word not in stems(self.faction.name)]
        return self.troops.meant(written) or self.troops.exact(" ".join(words))

    def _fits(self, name: str, written: str) -> bool:
        """Tells the mount “Chariot” from the unit “Chariots”."""
        if not self.last or (written in self.faction.troops and written.endswith("s")):
            return False
        troop = self.faction.troops[self.reading.units[self.last[0]].troop]
        return name in (*troop.mounts, *troop.attachments)

    def _add(self, troop: Match, written: str, count: int) -> None:
        units = self.reading.units
        if len(units) + count > MOST_UNITS:
            raise Refusal(f"{self.where}: an army may have at most {MOST_UNITS} units.")
        self._note_guess(troop, written)
        self.last = range(len(units), len(units) + count)
        units += [Unit(number=n + 1, troop=troop.name, reserve=self.reserve) for n in self.last]

    def _equip(self, kit: Match, written: str, count: int | None) -> None:
        units, slot = self.reading.units, self._slot(kit.name)
        free = [place for place in self.last if not getattr(units[place], slot)]
        # "2 Skinks with Salamanders" is a stand each, but an army has one of a magic item.
        wanted = count if count is not None else 1 if slot == "item" else max(len(free), 1)
        self._note_guess(kit, written)
        for place in free[:wanted]:
            units[place] = replace(units[place], **{slot: kit.name})  # type: ignore[arg-type]
        if wanted > len(free):
            self._note(Doubt.LEFT_OUT, f"No unit before {quoted(written)} is free to take it.")

    def _slot(self, name: str) -> str:
        if name in self.faction.items:
            return "item"
        attached = any(name in troop.attachments for troop in self.faction.troops.values())
        return "attached" if attached else "mount"

    def _note_guess(self, match: Match, written: str) -> None:
        if not match.sure:
            self._note(Doubt.GUESSED, f"{quoted(written)} is read as {match.name}.")

    def _note(self, doubt: Doubt, text: str) -> None:
        self.reading.findings.append(Finding(doubt, text, self.where))


def _entries(line: str) -> Iterator[tuple[int | None, str, bool]]:
    """Each count and name on a line, and whether it hangs on the entry before."""
    joined, bracketed = line.startswith(("-", "–", "+")), False
    line = re.sub(r"\((x ?\d{1,2}|\d{1,2} ?x)\)", r"\1", line)
    for place, part in enumerate(_JOINS.split(_PRICE.sub(" ", line))):
        if place % 2:
            bracketed = part in "([" or (bracketed and part not in ")]")
            joined = bracketed or part.casefold() not in (",", ";", "and", "&", ")", "]")
        elif key(entry := part.strip(" -–—•*·:.")):
            counted = next(filter(None, (pattern.fullmatch(entry) for pattern in _COUNTED)), None)
            if counted:
                yield int(counted["count"]), counted["name"].strip(" -–:"), joined
            else:
                yield None, entry, joined
