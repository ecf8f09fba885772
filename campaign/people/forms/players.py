from collections import Counter
from functools import cached_property
from typing import Any, cast

from django import forms

from campaign.core.name_field import LONGEST_NAME, NameField
from campaign.core.rules.versions import version_of
from campaign.core.state import CampaignState
from campaign.people.actions.seats import Newcomer, lowest_cp, seated_in
from campaign.people.rules import PlayerLine, PlayerList, read_players
from campaign.people.rules.names import Seated, player_meant
from scenarios.rules.refusal import Refusal
from warbands.rules.catalogue import Within
from warbands.rules.importers.findings import Doubt
from warbands.rules.importers.words import tidy

EXAMPLE = "Anna\nBen - The Ashen Hand\nCarl (Skaven)"


class PlayersField(forms.CharField):
    """A pasted list. `notes` then tells of whatever was guessed or left out."""

    widget = forms.Textarea({"rows": 5, "placeholder": EXAMPLE, "spellcheck": "false"})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=30_000, **options)
        self.notes: list[str] = []
        self.within: Within = None
        self.seated: list[Seated] = []
        self.found = PlayerList()

    def clean(self, value: Any) -> list[Newcomer]:
        text = super().clean(value)
        if not text:
            return []
        try:
            self.found = found = read_players(text, self.within, self.seated)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        counts = Counter(line.player.casefold() for line in found.lines)
        for line in found.lines:
            _check(line, counts[line.player.casefold()])
            if (meant := player_meant(line.player, self.seated)) and meant.sure:
                raise forms.ValidationError(
                    f"There is already a player called {meant.seated.player}. "
                    "If this is someone else, add an initial."
                )
        self.notes = [str(finding) for finding in found.findings[:5]]
        return [Newcomer(line.player, line.warband, line.type) for line in found.lines]


def _check(line: PlayerLine, times: int) -> None:
    longest = max(line.player, line.warband, line.type, key=len)
    if len(longest) > LONGEST_NAME:
        raise forms.ValidationError(f"“{longest[:30]}…” is longer than {LONGEST_NAME} characters.")
    if times > 1:
        raise forms.ValidationError(
            f"{line.player} is listed more than once. If they are different people, add an initial."
        )
    if line.cp or line.rating:
        raise forms.ValidationError(
            f"{line.player}’s line has figures. List only names here; the Players page can take "
            "over a league table with its CP and ratings."
        )


class ListsPlayers(forms.Form):
    """For a form with a `players` field. Its button sends `shown`: what the page has shown."""

    @property
    def _found(self) -> PlayerList:
        return cast(PlayersField, self.fields["players"]).found

    @property
    def shown(self) -> str:
        return str(version_of(ascii(self._found))) if self.as_read else "nothing"

    @cached_property
    def as_read(self) -> PlayerList | None:
        """The reading to check. Bare names, one a line, need no checking."""
        if not self.is_valid():
            return None
        found, typed = self._found, self.data.get("players", "").splitlines()
        if [line.player for line in found.lines] == [tidy(line) for line in typed if tidy(line)]:
            return None
        gravest_first = sorted(found.findings, key=lambda each: list(Doubt).index(each.doubt))
        return PlayerList(found.lines, gravest_first)

    def is_agreed(self) -> bool:
        """A program that posts the form sends no `shown`, and is asked nothing."""
        unseen = self.as_read and self.data.get("shown", self.shown) != self.shown
        return self.is_valid() and not unseen


class LateForm(forms.Form):
    """Asks for the latecomer's die only once it matters."""

    def __init__(self, data: Any, state: CampaignState) -> None:
        super().__init__(data)
        if lowest := lowest_cp(state):
            self.fields["d3"] = forms.TypedChoiceField(
                label="Latecomer’s D3",
                choices=[("", "Roll for me"), (1, "1"), (2, "2"), (3, "3")],
                coerce=int,
                empty_value=None,
                initial="",
                required=False,
                widget=forms.RadioSelect,
                help_text=f"A latecomer starts at the lowest other CP ({lowest}) less D3.",
            )


class AddPlayersForm(LateForm, ListsPlayers):
    players = PlayersField(label="Names, one a line")

    def __init__(self, data: Any, state: CampaignState) -> None:
        super().__init__(data, state)
        players = cast(PlayersField, self.fields["players"])
        players.within, players.seated = state.rules, seated_in(state)


class JoinForm(LateForm):
    player = NameField(label="Your name")
    warband = NameField(label="Your warband’s name", required=False, help_text="It can wait.")

    def __init__(self, data: Any, state: CampaignState) -> None:
        super().__init__(data, state)
        self.fields["warband"].label = f"Your {state.format.force}’s name"

    @property
    def newcomer(self) -> Newcomer:
        return Newcomer(self.cleaned_data["player"], self.cleaned_data["warband"])


class RenameForm(forms.Form):
    player = NameField(label="Player’s name")


def notes_of(form: forms.Form) -> list[str]:
    """What was guessed or left out, unless the page has shown it."""
    field = form.fields["players"]
    return field.notes if isinstance(field, PlayersField) and "shown" not in form.data else []
