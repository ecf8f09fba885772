"""The preselected answers, which are also what finishing a draw automatically takes."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from zlib import crc32

from campaign.rounds.rules.values import Entrant
from scenarios.rules.scenario import Scenario

# With this many left, every way of pairing them is weighed. Before that a fresh opponent is
# nearly always to be had, and cannot yet force a rematch on others.
LOOKAHEAD = 12
# What is unwelcome, and by how much.
REMATCH, STRAIGHT_REMATCH, THREE_WAY_AGAIN = 4, 2, 9


def staleness(one: Entrant, other: Entrant) -> int:
    again = other.number in one.last_met
    return REMATCH * one.met.get(other.number, 0) ** 2 + STRAIGHT_REMATCH * again


def suggest_opponent(picker: Entrant, others: Sequence[Entrant]) -> Entrant:
    """`others` are all who still need a battle, in the order that they would pick."""
    if len(others) < LOOKAHEAD:
        return _looking_ahead([picker, *others])
    if len(others) % 2 == 0:
        # Three will be left over: take out of their way those who have had their share.
        return min(others, key=lambda other: (staleness(picker, other), -other.crowds))
    fresh = next((other for other in others if other.number not in picker.met), None)
    return fresh or min(others, key=lambda other: staleness(picker, other))


def _looking_ahead(entrants: Sequence[Entrant]) -> Entrant:
    fewest = min(entrant.crowds for entrant in entrants)

    @cache
    def best(left: tuple[int, ...]) -> tuple[int, int]:
        """The least that pairing these can cost, and whom the first of them then picks."""
        if len(left) <= 3:
            last = [entrants[index] for index in left]
            crowding = sum(each.crowds - fewest for each in last) if len(last) == 3 else 0
            rematches = sum(staleness(*pair) for pair in combinations(last, 2))
            return rematches + THREE_WAY_AGAIN * crowding, left[1]
        first, *rest = left
        costs = []
        for other in rest:
            after, _ = best(tuple(index for index in rest if index != other))
            costs.append((staleness(entrants[first], entrants[other]) + after, other))
            if not costs[-1][0]:
                break
        return min(costs)

    return entrants[best(tuple(range(len(entrants))))[1]]


def suggest_guests(sides: Sequence[Entrant], free: Sequence[Entrant], count: int) -> list[Entrant]:
    def cost(guest: Entrant) -> int:
        return THREE_WAY_AGAIN * guest.crowds + sum(staleness(side, guest) for side in sides)

    return sorted(free, key=cost)[:count] if count else []


def suggest_scenario(
    scenarios: Sequence[Scenario], sides: Sequence[Entrant], earned: Sequence[str], seed: int
) -> Scenario:
    """One that needs nobody else and that they have played least; an earned one before others."""

    def cost(scenario: Scenario) -> tuple[bool, int, bool, int]:
        return (
            not scenario.seats(len(sides)),
            sum(side.played.get(scenario.slug, 0) for side in sides),
            scenario.slug not in earned,
            crc32(str(seed * sides[0].number).encode() + scenario.slug.encode()),
        )

    return min(scenarios, key=cost)


def next_bye(entrants: Sequence[Entrant]) -> Entrant:
    """It rotates: whoever has had fewest, and among those the lowest in the standings."""
    return min(entrants, key=lambda each: (each.byes, each.cp, each.rating, -each.number))
