from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from campaign.core.state import CampaignState
from campaign.trees.rules.tree import Tree
from warbands.rules.warmaster.army import MOST_UNITS


def _players(
    state: CampaignState, numbers: Sequence[int], free: Sequence[int]
) -> list[tuple[int, str]]:
    """Those without a pair come first."""
    seats, choices = state.seats, []
    for number in sorted(numbers, key=lambda number: number not in free):
        army, player = state.warbands[number].name, seats[number].player
        name = army if army == player else f"{player}: {army}"
        choices.append((number, name if number in free else f"{name} (has a pair)"))
    return choices


def _side_field(tree: Tree, label: str) -> forms.ChoiceField:
    choices = [(slug, side.name) for slug, side in tree.sides.items()]
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect)


class PairForm(forms.Form):
    """One field for each side of the tree."""

    def __init__(
        self, data: Mapping[str, Any] | None, state: CampaignState, tree: Tree, free: Sequence[int]
    ) -> None:
        choices = _players(state, state.playing, free)
        likely = dict(zip(tree.sides, (number for number, _ in choices), strict=False))
        super().__init__(data, initial=likely)
        for slug, side in tree.sides.items():
            self.fields[slug] = forms.TypedChoiceField(label=side.name, choices=choices, coerce=int)


class ReplaceForm(forms.Form):
    def __init__(
        self,
        data: Mapping[str, Any] | None,
        state: CampaignState,
        tree: Tree,
        others: Sequence[int],
        free: Sequence[int],
    ) -> None:
        super().__init__(data, prefix="replace")
        self.fields["side"] = _side_field(tree, "Which side changes hands?")
        self.fields["warband"] = forms.TypedChoiceField(
            label="Who takes it over?",
            help_text="The newcomer inherits the army. Battles already fought keep their players.",
            choices=_players(state, others, free),
            coerce=int,
        )


class ConcedeForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, tree: Tree) -> None:
        super().__init__(data, prefix="concede")
        self.fields["side"] = _side_field(tree, "Who concedes?")
        self.fields["war"] = forms.BooleanField(
            label="Every battle that is left, not just this one", required=False
        )


class ElsewhereForm(forms.Form):
    units = forms.IntegerField(
        label="How many units does it have?",
        help_text="Leave out characters and Salamanders. This gives the break point.",
        min_value=1,
        max_value=MOST_UNITS,
    )


class HandInForm(forms.Form):
    excuse = forms.CharField(
        label="Why is it allowed?",
        help_text="This goes in the log, which the opponent can read.",
        max_length=200,
        required=False,
    )
