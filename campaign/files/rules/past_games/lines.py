"""What one line says of a game, before any name or date is settled."""

from dataclasses import dataclass, field

from campaign.files.rules.past_games.dates import TypedDate


@dataclass(slots=True)
class GameLine:
    number: int
    text: str
    round: int | None = None
    date: TypedDate | None = None
    scenario: str = ""
    # Each player under the name that `Vocabulary.player` gives.
    players: list[str] = field(default_factory=list)
    # Empty for a draw, and None where the line does not say.
    winners: list[str] | None = None
    cp: dict[str, int] = field(default_factory=dict)
    # Named as winners by a table, but not among that row's players.
    outsiders: list[str] = field(default_factory=list)
    story: str = ""
    unused: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def seat(self, *players: str) -> None:
        self.players = list(dict.fromkeys((*self.players, *players)))

    def decide(self, winners: list[str]) -> None:
        if self.winners is not None and set(self.winners) != set(winners):
            self.faults.append("It gives two different results.")
        self.winners = list(dict.fromkeys(winners))
        self.seat(*winners)

    def all_but(self, losers: list[str]) -> None:
        others = [player for player in self.players if player not in losers]
        if len(others) == 1:
            self.decide(others)

    def share_out(self, figures: list[int]) -> None:
        """CP that name no player: one figure each, or the winner's alone."""
        winners = self.winners or []
        if len(figures) == len(self.players):
            self.cp = dict(zip(self.players, figures, strict=True))
            if (
                len(figures) == 2
                and len(winners) == 1
                and self.cp.get(winners[0], 0) < max(figures)
            ):
                self.cp = dict(zip(self.players, reversed(figures), strict=True))
                self.guesses.append(f"The higher CP are taken as {winners[0]}’s, who won.")
        elif len(figures) == 1:
            self.cp = dict.fromkeys(winners or self.players, figures[0])
            whose = "the winner’s, and others get the CP for playing" if winners else "each side’s"
            self.guesses.append(f"A single figure of CP is taken as {whose}.")
        elif figures:
            self.faults.append(f"It has {len(figures)} figures of CP, not one for each player.")
