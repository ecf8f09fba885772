"""What the pages say about objectives: the track, the rights in hand, and a battle's briefing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from campaign.objectives.rules import holdings
from campaign.objectives.rules.book import (
    Achievement,
    Objective,
    may_ally,
    objectives_for,
    open_to,
    people_of,
    power,
    pursued_by,
    reached,
)
from campaign.objectives.rules.holdings import marked
from campaign.objectives.rules.specials import special
from campaign.objectives.rules.unlocks import hindrance
from campaign.objectives.rules.victory import heretics, still_to_rob
from scenarios.rules.changes import Kind
from scenarios.rules.describe import right_words
from scenarios.rules.rights import rights_of
from scenarios.rules.roster import Roster
from warbands.rules import catalogue

UNHARMED_BY_ARTEFACTS = ("marauders", "beastmen", "norse", "dark-elves", "undead", "chaos-dwarfs")


@dataclass(frozen=True, slots=True)
class Track:
    roster: Roster
    objective: Objective
    reached: Sequence[Achievement]

    @property
    def next(self) -> Achievement | None:
        return next((a for a in self.objective.achievements if a not in self.reached), None)

    @property
    def to_go(self) -> int:
        return self.next.at - self.roster.cp if self.next else 0

    @property
    def unusual(self) -> bool:
        return self.objective not in open_to(self.roster)

    @property
    def full(self) -> int:
        return self.objective.achievements[-1].at


def track_of(roster: Roster) -> Track | None:
    objective = pursued_by(roster)
    return Track(roster, objective, reached(roster)) if objective else None


def victory_so_far(roster: Roster, playing: Sequence[Roster]) -> str:
    """How near it is to the part of its victory that CP don't show."""
    objective = pursued_by(roster)
    match objective.victory if objective else None:
        case "ascension" | "burial":
            held = len(holdings.artefacts_of(roster))
            return f"It holds {held} of the {len(holdings.ARTEFACTS)} Chaos Artefacts."
        case "homecoming":
            wagon = "a wagon" if holdings.wagons(roster) else "no wagon"
            cargo = f"{holdings.cargo_worth(roster)} out of {holdings.FULL_CARGO}"
            return f"It has {wagon}, and a cargo of {cargo}."
        case "cabal":
            names = [objectives_for(None)[slug].name for slug in still_to_rob(roster, playing)]
            return f"Still to rob: {', '.join(names) or 'nobody'}."
        case "eradication":
            names = [heretic.name for heretic in heretics(roster, playing)]
            return f"Heretics still in the campaign: {', '.join(names) or 'none'}."
    return ""


@dataclass(frozen=True, slots=True)
class HeldRight:
    warband: int
    words: str
    count: int
    against: int | None
    hindrance: str | None


def rights_held(roster: Roster, playing: Sequence[Roster]) -> list[HeldRight]:
    return [
        HeldRight(
            roster.number,
            right_words(right),
            roster.count(Kind.RIGHT, right.name),
            right.against,
            hindrance(right, roster, playing),
        )
        for right in rights_of(roster)
    ]


def reminders(
    roster: Roster, enemies: Sequence[Roster], scenario: str
) -> Iterator[tuple[str, str]]:
    """The name and the words of each rule that this warband brings to this table."""
    objective = pursued_by(roster)
    earn = objective.earn("traces") if objective else None
    if earn and any(map(earn.against, enemies)):
        yield earn.name, earn.text
    for achievement in reached(roster):
        if achievement.on_table and any(map(achievement.against, enemies)):
            yield achievement.name, achievement.text
    if special(scenario).finale and (retribution := power(roster, "peasants")):
        yield (
            retribution.name,
            f"Raging Peasants who join the defence: {peasants(roster, enemies)}.",
        )
    yield from _burdens(roster)


def peasants(roster: Roster, enemies: Sequence[Roster]) -> int:
    """A Scion who took the town unawares scares one away for every 4 of his CP."""
    dread = max((enemy.cp for enemy in enemies if marked(enemy, holdings.HORDE_WON)), default=0)
    return max(0, roster.cp // 3 - dread // 4)


def _burdens(roster: Roster) -> Iterator[tuple[str, str]]:
    if holdings.is_daemon_led(roster):
        yield (
            "Daemon Prince",
            "The leader flies and is a Daemon. Out of action, it "
            "rolls for injury at once and drops the artefacts only on dying.",
        )
    for name in holdings.artefacts_of(roster):
        bearer = roster.member(holdings.bearer(roster, name) or 0)
        hardy = people_of(roster) in UNHARMED_BY_ARTEFACTS or (
            bearer and catalogue.type_tagged(roster, bearer, "unharmed-by-artefacts")
        )
        price = "" if hardy else " It brings stupidity and -4 Leadership."
        if bearer or roster.paper:
            who = bearer.name if bearer else "Its bearer"
            yield name, f"{who} drops it on going out of action.{price}"
    for number, gold in holdings.marked_under(roster, holdings.BOUNTY).items():
        if (hero := roster.member(int(number))) or roster.paper:
            yield (
                "Wanted!",
                f"{gold} gc to whoever puts {hero.name if hero else 'the leader'} out of action.",
            )
    if marked(roster, holdings.POST_WORK):
        yield "Trading Post", "Those who stayed to restore it miss this battle."


def alliance_bans(sides: Sequence[Roster]) -> list[tuple[Roster, Roster]]:
    """Two warbands alone at a table have nobody to ally against."""
    pairs = combinations(sides, 2) if len(sides) > 2 else ()
    return [(one, other) for one, other in pairs if not may_ally(one, other)]
