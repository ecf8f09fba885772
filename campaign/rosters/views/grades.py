"""Long lists of warband types and hired swords are shown a grade at a time."""

from collections.abc import Iterable
from itertools import groupby
from typing import TypeVar

from campaign.rosters.forms.house_rules import GRADES
from warbands.rules.entries import HiredSword, WarbandType

Graded = TypeVar("Graded", bound=WarbandType | HiredSword)


def by_grade(entries: Iterable[Graded]) -> list[tuple[str, list[Graded]]]:
    """Under their headings, by name. Those with no grade are the club's own, and come first."""
    ordered = sorted(entries, key=lambda row: (row.grade or "", row.name.removeprefix("The ")))
    groups = groupby(ordered, lambda row: row.grade)
    return [(GRADES[grade] if grade else "The club's own", list(rows)) for grade, rows in groups]
