"""Tells a typed roster's line numbers from its counts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from warbands.rules.importers.draft import Line
from warbands.rules.importers.files import Row
from warbands.rules.importers.lexicon import Lexicon
from warbands.rules.importers.tables import Scan

_LEAD = re.compile(r"(\d\d?)(?: [-–—]|:)? (?=\D)")
_COUNT = re.compile(r"^(\d\d?) ?[x×] | \(?[x×] ?(\d\d?)\)?$| \((\d\d?)x?\)$")


def count_in_name(line: Line, lexicon: Lexicon) -> None:
    """A table with no column for it has a group's size in its name: “The Lads (3)”."""
    found = None if line.count or line.marks else _COUNT.search(line.name)
    known = lexicon.warrior(line.type) if found else None
    if found and known and known.kind == "henchman":
        line.count, line.name = found[found.lastindex or 0], line.name.replace(found[0], "")


def with_numbering_marked(rows: Sequence[Row], scan: Scan, lexicon: Lexicon) -> Sequence[Row]:
    """“1 Captain”, “2 Champion”, “3 Warriors x4” become “1. Captain” and so on."""
    typed = {n: row.cells[0] for n, row in enumerate(rows) if not row.cells[1:]}
    leads = {n: lead for n, text in typed.items() if (lead := _LEAD.match(text))}
    figures = [int(lead[1]) for lead in leads.values()]
    if not figures[2:] or figures != list(range(1, len(figures) + 1)):
        return rows
    rests = {n: typed[n][lead.end() :] for n, lead in leads.items()}
    if not any(_counts_nobody(int(leads[n][1]), rest, scan, lexicon) for n, rest in rests.items()):
        return rows
    return [
        replace(row, cells=[f"{leads[n][1]}. {rests[n]}"]) if n in leads else row
        for n, row in enumerate(rows)
    ]


def _counts_nobody(figure: int, rest: str, scan: Scan, lexicon: Lexicon) -> bool:
    """The line has a count of its own, or no warband may have so many."""
    phrases = scan(rest).phrases
    if not phrases or "type" not in phrases[0].senses:
        return False
    known = lexicon.warrior(phrases[0].text)
    return bool(phrases[0].count or (known and known.most and figure > known.most))
