"""The chronicle's sentences. The past tense suits a warband's name, singular or plural."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from scenarios.rules.describe import counted, listed, sentence
from warbands.rules.dealing.shop import several
from warbands.rules.experience import underdog_bonus

MEETINGS = ("met", "crossed swords with", "faced", "ran into")
LOSSES = ("buried", "mourned", "lost")
HAULS = ("came away with", "carried home", "gathered")
VERDICT = re.compile(r" (?:wins?|(share) the win)(?=:| by | on |\.$)")
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(slots=True, kw_only=True)
class SideSummary:
    """How one side fared in a battle and after it."""

    name: str
    warband: int = 0
    won: bool = False
    rating: int = 0
    # Heroes and hired swords by name; henchmen by their group's name, with how many.
    dead: list[str] = field(default_factory=list)
    dead_henchmen: dict[str, int] = field(default_factory=dict)
    shards: int = 0
    gold: int = 0
    items: dict[str, int] = field(default_factory=dict)
    place: str = ""
    promoted: list[str] = field(default_factory=list)
    achieved: list[str] = field(default_factory=list)

    @property
    def toll(self) -> int:
        return len(self.dead) + sum(self.dead_henchmen.values())

    @property
    def fallen(self) -> list[str]:
        return [*self.dead, *(f"{spelt(n)} of {name}" for name, n in self.dead_henchmen.items())]

    @property
    def haul(self) -> list[str]:
        return [
            *([counted(self.shards, "shard")] if self.shards else []),
            *([f"{self.gold} gc"] if self.gold else []),
            *(several(count, name) for name, count in self.items.items() if count > 0),
        ]


@dataclass(frozen=True, slots=True, kw_only=True)
class Fight:
    number: int
    name: str
    sides: Sequence[SideSummary]
    territory: str = ""
    # The verdict, once the result is confirmed.
    outcome: str = ""
    # What a campaign tree makes of the result.
    sequel: Sequence[str] = ()
    # The players' own report.
    story: str = ""

    @property
    def paragraphs(self) -> list[str]:
        if not self.outcome:
            names = listed(side.name for side in self.sides)
            return [f"{names} await their result{self._where}."]
        battle = [self._meeting(), in_the_past(self.outcome), *self._upset()]
        after = [said for at, side in enumerate(self.sides) for said in self._after(side, at)]
        return [" ".join(said) for said in (battle, [*after, *self.sequel]) if said]

    @property
    def _where(self) -> str:
        return f" in the {self.territory}" if self.territory else ""

    def _meeting(self) -> str:
        first, *others = (side.name for side in self.sides)
        if len(others) == 1:
            return _stop(f"{first} {_varied(MEETINGS, self.number)} {others[0]}{self._where}")
        crowd = f"{spelt(len(self.sides)).capitalize()} warbands met{self._where}"
        return _stop(f"{crowd}: {listed([first, *others])}")

    def _upset(self) -> Iterator[str]:
        winners = [side.rating for side in self.sides if side.won]
        beaten = max((side.rating for side in self.sides if not side.won), default=0)
        if len(winners) == 1 and winners[0] and underdog_bonus(winners[0], beaten):
            yield f"It was an upset, at a rating of {winners[0]} against {beaten}."

    def _after(self, side: SideSummary, at: int) -> Iterator[str]:
        turn = self.number + at
        deeds = [
            side.fallen and f"{_varied(LOSSES, turn)} {listed(side.fallen)}",
            side.place and f"came upon the {side.place.removeprefix('The ')}",
            side.haul and f"{_varied(HAULS, turn)} {listed(side.haul)}",
            side.promoted and f"raised {listed(side.promoted)} from the ranks",
            side.achieved and f"achieved {listed(f'“{deed}”' for deed in side.achieved)}",
        ]
        done = [deed for deed in deeds if isinstance(deed, str) and deed]
        for first in range(0, len(done), 2):
            subject = "They also" if first else side.name
            yield _stop(f"{subject} {', and '.join(done[first : first + 2])}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Chapter:
    title: str
    fights: Sequence[Fight]
    date: str = ""
    round: int | None = None
    bye: Sequence[str] = ()
    absent: Sequence[str] = ()
    # Names with their CP, best first, as the chapter began and as it ended.
    before: Sequence[tuple[str, int]] = ()
    after: Sequence[tuple[str, int]] = ()
    # Said in place of who leads, where there is no CP.
    score: str = ""

    @property
    def opening(self) -> str:
        fought = sum(bool(fight.outcome) for fight in self.fights)
        waiting = len(self.fights) - fought
        toll = sum(side.toll for fight in self.fights for side in fight.sides)
        said = []
        if fought:
            cost = f", and {_are(toll, 'warrior', 'died', 'died')}" if toll else ""
            said.append(sentence(f"{_are(fought, 'battle', 'was', 'were')} fought{cost}"))
        if waiting:
            noun = "other" if fought else "battle"
            said.append(sentence(f"{_are(waiting, noun, 'awaits', 'await')} a result"))
        said = said or ["No battle has been joined yet."]
        if self.bye:
            said.append(f"{listed(self.bye)} had the bye.")
        if self.absent:
            said.append(f"{listed(self.absent)} stayed away.")
        return " ".join(said)

    @property
    def closing(self) -> str:
        leaders = _leaders(self.after)
        if not leaders:
            return self.score
        top = self.after[0][1]
        if len(leaders) > 1:
            who = (
                listed(leaders) if len(leaders) <= 3 else f"{spelt(len(leaders)).title()} warbands"
            )
            return f"{who} shared the lead on {top} CP."
        verb = "kept" if _leaders(self.before) == leaders else "took"
        ahead = "".join(f", {top - cp} ahead of {name}" for name, cp in self.after[1:2])
        return _stop(f"{leaders[0]} {verb} the lead with {top} CP{ahead}")

    def summary(self, campaign: str) -> str:
        """Plain text for a club's chat."""
        heading = f"{campaign}: {self.title}" + (f" ({self.date})" if self.date else "")
        results = [
            f"• {fight.name}: {' v '.join(side.name for side in fight.sides)}. "
            + (in_the_past(fight.outcome) or "No result yet.")
            for fight in self.fights
        ]
        fallen = [
            f"• {side.name}: {listed(side.fallen)}"
            for fight in self.fights
            for side in fight.sides
            if side.fallen
        ]
        places: dict[int, int] = {}
        table = [
            f"{places.setdefault(cp, at)}. {name}, {cp} CP"
            for at, (name, cp) in enumerate(self.after, start=1)
        ]
        parts: Mapping[str, list[str]] = {
            heading: [self.opening],
            "Results": results,
            "The fallen": fallen,
            "Standings": table or list(filter(None, [self.score])),
        }
        return "\n\n".join("\n".join([title, *lines]) for title, lines in parts.items() if lines)


def in_the_past(verdict: str) -> str:
    if verdict.startswith(("A draw.", "A draw:")):
        return f"It was a{verdict[1:]}"
    return VERDICT.sub(lambda verb: " shared the win" if verb[1] else " won", verdict, count=1)


def spelt(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else str(number)


def _are(number: int, noun: str, one: str, many: str) -> str:
    return f"one {noun} {one}" if number == 1 else f"{spelt(number)} {noun}s {many}"


def _leaders(table: Sequence[tuple[str, int]]) -> list[str]:
    return [name for name, cp in table if cp and cp == table[0][1]]


def _varied(words: Sequence[str], turn: int) -> str:
    return words[turn % len(words)]


def _stop(text: str) -> str:
    """Ends a sentence that may begin with a name, whose case is its owner's business."""
    return text if text.endswith((".", "!", "?")) else f"{text}."
