from collections.abc import Collection
from typing import Any, cast, get_args

from django import forms
from django.http import QueryDict

from campaign.rosters.forms.rosters import Words
from warbands.rules import catalogue
from warbands.rules.entries.basics import Grade
from warbands.rules.ruleset import COMMON, MOST_GOLD, RAREST, Ruleset, payable

CATEGORIES = {
    "melee": "Close combat weapons",
    "missile": "Missile weapons",
    "armour": "Armour",
    "misc": "Other equipment",
    "animal": "Animals",
    "mount": "Mounts",
    "vehicle": "Vehicles",
}
GRADES = {
    "1a": "Grade 1a: official",
    "1b": "Grade 1b: unofficial",
    "1c": "Grade 1c: experimental",
    "2a": "Grade 2a: made by fans",
}


def _types(within: catalogue.Within) -> list[tuple[str, str]]:
    names = [band.name for band in catalogue.warband_types(within)]
    names += [sword.name for sword in catalogue.hirelings(within)]
    return [(name, name) for name in names]


class GoldForm(forms.Form):
    gold = forms.IntegerField(
        label="Starting gold",
        help_text="Leave it empty for 500. A type that starts richer keeps its difference.",
        required=False,
        min_value=0,
        max_value=MOST_GOLD,
    )


class BansForm(forms.Form):
    banned = forms.MultipleChoiceField(
        label="Banned warbands and hired swords",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, within: catalogue.Within = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        cast(forms.ChoiceField, self.fields["banned"]).choices = _types(within)


class GradesForm(forms.Form):
    """It asks what is allowed. What is stored is the rest, so that by default everything is."""

    warbands = forms.MultipleChoiceField(
        label="Warband types",
        choices=[(grade, GRADES[grade]) for grade in get_args(Grade)],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    hired = forms.MultipleChoiceField(
        label="Hired swords and Dramatis Personae",
        choices=GRADES.items(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: QueryDict | None, rules: Ruleset) -> None:
        banned = {"warbands": rules.banned_warband_grades, "hired": rules.banned_hired_grades}
        super().__init__(data, prefix="grades")
        self.initial = {name: self._other_than(name, grades) for name, grades in banned.items()}

    def _other_than(self, name: str, grades: Collection[str]) -> list[str]:
        every = get_args(Grade) if name == "warbands" else GRADES
        return [grade for grade in every if grade not in grades]

    @property
    def banned(self) -> dict[str, list[str]]:
        return {name: self._other_than(name, ticked) for name, ticked in self.cleaned_data.items()}


class ItemRuleForm(forms.Form):
    name = Words(label="Item", options="items")
    price = Words(16, label="Price", required=False, help_text="Such as 25 or 30+3D6.")
    rarity = forms.IntegerField(
        label="Rarity", help_text="0 is common.", required=False, min_value=COMMON, max_value=RAREST
    )
    banned = forms.BooleanField(label="Banned", required=False)
    # An item that is known keeps its own.
    category = forms.ChoiceField(
        choices=CATEGORIES.items(), required=False, widget=forms.HiddenInput
    )

    def __init__(self, *args: Any, within: catalogue.Within = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.within = within

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.within and catalogue.item(name, self.within) is None:
            raise forms.ValidationError(f"There is no “{name}”. Add it to the club’s own first.")
        return name

    def clean_category(self) -> str:
        known = catalogue.item(self.cleaned_data.get("name", ""), self.within)
        return known.category if known else self.cleaned_data["category"] or "misc"

    def clean_price(self) -> str:
        price: str = self.cleaned_data["price"]
        try:
            return price and payable(price)
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from fault
