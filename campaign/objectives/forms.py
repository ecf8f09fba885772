from typing import Any

from django import forms

from scenarios.rules.scenario import TERRITORIES

LONGEST_NOTE = 2000


class RestartForm(forms.Form):
    name = forms.CharField(label="The new warband’s name", max_length=60)
    d3 = forms.TypedChoiceField(
        label="Your D3",
        choices=[("", "Roll for me"), (1, "1"), (2, "2"), (3, "3")],
        coerce=int,
        empty_value=None,
        required=False,
        initial="",
        widget=forms.RadioSelect,
    )


class TerritoryNotesForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for slug, name in TERRITORIES.items():
            self.fields[slug] = forms.CharField(
                label=name,
                required=False,
                max_length=LONGEST_NOTE,
                widget=forms.Textarea({"rows": 3}),
            )
