"""Forms that set a warband up, give orders, and enter what we don't ship."""

import re
from typing import Any, cast

from django import forms

from scenarios.rules.changes import Kind
from scenarios.rules.dice import Dice
from scenarios.rules.roster import STATS, Member
from warbands.models.rosters import COLOURS, EMBLEMS
from warbands.rules import catalogue
from warbands.rules.dealing.market import HIGHEST_RATING
from warbands.rules.dealing.orders import VERBS
from warbands.rules.dealing.shop import MOST_COPIES, MOST_MODELS, Order, Override
from warbands.rules.entries.tags import racial_maxima
from warbands.rules.ruleset import MOST_GOLD

LONGEST_NAME = 60
LONGEST_REASON = 200
MOST_XP = 999
MOST_BOUGHT = 10
HIGHEST_STAT = 20
OTHER = "other"

KINDS = [("hero", "Hero"), ("henchman", "Henchmen"), ("hired", "Hired sword")]
FLAGS = {
    "leader": "Leader",
    "wizard": "Wizard",
    "priest": "Priest",
    "large": "Large",
    "no-xp": "Gains no experience",
}

_ORDER = re.compile(r"([a-z-]{1,12})\|([0-9]{0,9})\|([0-9]{1,3})\|([^\x00-\x1f]{0,80})")


class Words(forms.CharField):
    """One line of printable text."""

    def __init__(self, max_length: int = LONGEST_NAME, options: str = "", **rest: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off"} | ({"list": options} if options else {}))
        super().__init__(max_length=max_length, **{"widget": widget, **rest})

    def to_python(self, value: object) -> str:
        text = " ".join((super().to_python(value) or "").split())
        return "".join(letter for letter in text if letter.isprintable())


class Characteristic(forms.Field):
    """A number, or dice for one that is random."""

    widget = forms.TextInput({"autocomplete": "off", "maxlength": 6})

    def to_python(self, value: Any) -> int | str | None:
        if value in self.empty_values:
            return None
        try:
            dice = Dice.parse(str(value)[:12])
        except ValueError:
            dice = None
        if dice is None or max(map(abs, dice.totals())) > HIGHEST_STAT:
            raise forms.ValidationError(f"Give a number up to {HIGHEST_STAT}, or dice like 2D6.")
        return str(dice) if dice.count else dice.plus


def written(order: Order) -> str:
    """As the value of a button."""
    return f"{order.verb}|{order.warrior or ''}|{order.count}|{order.name}"


class OverrideForm(forms.Form):
    because = Words(LONGEST_REASON, label="Reason for overriding", required=False)
    at_price = forms.IntegerField(
        label="Price, if not the usual", required=False, min_value=0, max_value=MOST_GOLD
    )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("at_price") is not None and not self.cleaned_data.get("because"):
            self.add_error("because", "Give a reason for the price. It goes in the log.")
        return self.cleaned_data

    @property
    def override(self) -> Override | None:
        reason = self.cleaned_data["because"]
        return Override(reason, self.cleaned_data["at_price"]) if reason else None


class OrderForm(OverrideForm):
    order = forms.CharField(widget=forms.HiddenInput)

    def clean_order(self) -> Order:
        found = _ORDER.fullmatch(self.cleaned_data["order"])
        if not found or found[1] not in VERBS:
            raise forms.ValidationError("That is not an order that can be given here.")
        most = MOST_COPIES if found[1] in ("sell", "stow") else MOST_BOUGHT
        if not 1 <= int(found[3]) <= most:
            raise forms.ValidationError(f"One order can be for 1 to {most}.")
        return Order(found[1], int(found[2]) if found[2] else None, found[4], int(found[3]))


def _types(within: catalogue.Within) -> list[tuple[str, str]]:
    return [
        *((band.name, band.name) for band in catalogue.warband_types(within)),
        (OTHER, "Another type"),
    ]


def _races() -> list[tuple[str, str]]:
    races = racial_maxima()
    return [("", "None"), *((race, race.replace("-", " ").title()) for race in races)]


class StartForm(forms.Form):
    name = Words(label="Name")
    type = forms.ChoiceField(label="Type", required=False, widget=forms.RadioSelect)
    other = Words(label="Another type", required=False)
    rating = forms.IntegerField(
        label="Rating", required=False, min_value=0, max_value=HIGHEST_RATING
    )
    keep = forms.ChoiceField(
        choices=[(way, way) for way in ("new", "copy", "paper")],
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Tap one of the buttons."),
    )
    because = Words(LONGEST_REASON, label="Reason for allowing a banned type", required=False)

    def __init__(self, *args: Any, within: catalogue.Within = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        cast(forms.ChoiceField, self.fields["type"]).choices = _types(within)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("type") in (OTHER, ""):
            data["type"] = data.get("other", "")
        if data.get("keep") == "paper" and data.get("rating", 0) is None:
            self.add_error("rating", "Give the rating from your sheet.")
        elif data.get("keep") != "paper" and data.get("type") == "":
            self.add_error("type", "Pick a type, or name another.")
        return data


class HeraldryForm(forms.Form):
    name = Words(label="Name")
    colour = forms.TypedChoiceField(choices=[(n, n) for n in range(COLOURS)], coerce=int)
    emblem = forms.ChoiceField(choices=[(emblem, emblem) for emblem in EMBLEMS])


class ProfileFields(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {stat: Characteristic(label=stat, required=False) for stat in STATS}

    @property
    def profile(self) -> list[forms.BoundField]:
        return [self[stat] for stat in STATS]


class CustomWarriorForm(ProfileFields, OverrideForm):
    type = Words(label="Type", help_text="As its list names it, such as Pit King.")
    name = Words(label="Name", required=False)
    kind = forms.ChoiceField(label="Kind", choices=KINDS, initial="hero", widget=forms.RadioSelect)
    models = forms.IntegerField(label="Models", initial=1, min_value=1, max_value=MOST_MODELS)
    cost = forms.IntegerField(label="Cost of each", initial=0, min_value=0, max_value=MOST_GOLD)
    xp = forms.IntegerField(label="Experience", initial=0, min_value=0, max_value=MOST_XP)
    tags = forms.MultipleChoiceField(
        label="Flags", choices=FLAGS.items(), required=False, widget=forms.CheckboxSelectMultiple
    )
    race = forms.ChoiceField(label="Racial maxima", choices=_races, required=False)
    upkeep = forms.IntegerField(label="Upkeep", required=False, min_value=0, max_value=MOST_GOLD)
    base_rating = forms.IntegerField(
        label="Rating before experience",
        help_text="For a hired sword. Others count 5, or 20 if large.",
        required=False,
        min_value=0,
        max_value=HIGHEST_RATING,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = dict(zip(STATS, (4, 3, 3, 3, 3, 1, 3, 1, 7), strict=True))

    @property
    def member(self) -> Member:
        data = self.cleaned_data
        tags = dict.fromkeys(filter(None, [*data["tags"], data["race"]]), 1)
        return Member(
            number=-1,
            name=data["name"] or data["type"],
            type=data["type"],
            kind=data["kind"],
            models=data["models"],
            xp=data["xp"],
            profile={stat: data[stat] for stat in STATS if data[stat] is not None},
            base_rating=data["base_rating"],
            holdings={Kind.TAG: tags} if tags else {},
        )


class CustomItemForm(OverrideForm):
    name = Words(label="Item", options="items")
    price = forms.IntegerField(label="Price of each", initial=0, min_value=0, max_value=MOST_GOLD)
    count = forms.IntegerField(label="How many", initial=1, min_value=1, max_value=MOST_BOUGHT)
