"""Mending what was read from a roster."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms

from campaign.files.forms import Memo
from scenarios.rules.roster import STATS
from warbands.rules.importers.draft import MOST_LINES, Draft, Line, RosterColumn
from warbands.rules.importers.files import LONGEST_CELL

MEANINGS = {
    "": "Not read",
    "name": "Name",
    "type": "Type",
    "kind": "Kind: hero, henchman or hired",
    "section": "Kind, also for the rows below",
    "count": "Number of models",
    "xp": "Experience",
    "equipment": "Equipment",
    "skills": "Skills",
    "spells": "Spells and prayers",
    "injuries": "Injuries and mutations",
    "cost": "Cost",
    "rating": "Rating",
    "upkeep": "Upkeep",
    "base_rating": "Base rating",
    "row": "Row numbers",
    "flags": "Flags",
    "marks": "Marks, from our own download",
    **{stat: stat for stat in STATS},
}
COLUMN = "column-"


class ColumnsForm(forms.Form):
    def __init__(self, columns: Sequence[RosterColumn]) -> None:
        super().__init__()
        self.unread = any(not column.meaning for column in columns)
        for column in columns:
            self.fields[COLUMN + column.key] = forms.ChoiceField(
                label=column.heading,
                help_text=column.examples,
                choices=MEANINGS,
                initial=column.meaning,
                required=False,
            )


def reassigned(sent: Mapping[str, Any], columns: Sequence[RosterColumn]) -> dict[str, str]:
    """By key, the columns that now hold something else."""
    said = ((column, sent.get(COLUMN + column.key)) for column in columns)
    return {c.key: str(now) for c, now in said if now in MEANINGS and now != c.meaning}


def _written(label: str, help_text: str = "", **attrs: Any) -> forms.CharField:
    """Any text will do here: the reader says what is wrong with it."""
    widget = forms.Textarea(attrs) if "rows" in attrs else forms.TextInput(attrs)
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=LONGEST_CELL, widget=widget
    )


class WarbandForm(forms.Form):
    name = _written("Warband’s name")
    type = _written("Type of warband", list="warband-types")
    gold = _written("Gold", inputmode="numeric")
    shards = _written("Wyrdstone", inputmode="numeric")
    stash = _written("Stash", rows=2)


class LineForm(forms.Form):
    KINDS = (("hero", "Hero"), ("henchman", "Henchmen"), ("hired", "Hired"))

    name = _written("Name")
    type = _written("Type", list="warrior-types")
    kind = forms.CharField(required=False, max_length=100, widget=forms.RadioSelect(choices=KINDS))
    count = _written("Models", inputmode="numeric", placeholder="1")
    xp = _written("Experience", inputmode="numeric")
    equipment = _written("Equipment", 'A name in "quotation marks" stays as it is.', rows=3)
    profile = _written("Profile", f"{' '.join(STATS)}. Blank means the type’s.")
    skills = _written("Skills")
    spells = _written("Spells and prayers")
    injuries = _written("Injuries and mutations")
    flags = _written("Flags", "Such as leader, wizard or large.")
    base_rating = _written("Base rating", "Besides experience.", inputmode="numeric")
    upkeep = _written("Upkeep", "In gc, after each battle.", inputmode="numeric")
    marks = forms.CharField(required=False, max_length=LONGEST_CELL, widget=forms.HiddenInput)
    omit = forms.BooleanField(label="Leave out", required=False)

    @property
    def details(self) -> list[forms.BoundField]:
        """The fields that few players need."""
        return [self[name] for name in ("profile", "skills", "spells", "injuries", "flags")]


LineForms = forms.formset_factory(
    LineForm, extra=0, max_num=MOST_LINES, absolute_max=MOST_LINES, validate_max=True
)


def mended(whole: Mapping[str, Any], lines: Iterable[Mapping[str, Any]], memo: Memo) -> Draft:
    kept = [
        Line(**{name: value for name, value in line.items() if name != "omit"})
        for line in lines
        if not line.get("omit")
    ]
    return Draft(**whole, lines=kept, stated=memo.stated, findings=memo.findings)
