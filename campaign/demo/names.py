"""Names for the demo, none of them twice."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from random import Random
from string import ascii_uppercase

from campaign.objectives.rules.book import read_data
from warbands.rules.ruleset import Frozen


class Names(Frozen):
    players: tuple[str, ...]
    campaigns: Mapping[str, tuple[str, ...]]
    warbands: Mapping[str, tuple[str, ...]]
    parts: Mapping[str, tuple[str, ...]]


@cache
def names() -> Names:
    return Names.model_validate(read_data("demo-names.toml"))


def players(rng: Random) -> Iterator[str]:
    first = shuffled(names().players, rng)
    yield from first
    yield from (f"{name} {initial}." for initial, name in product(ascii_uppercase, first))


def warbands(types: Sequence[str], rng: Random) -> list[str]:
    parts = product(names().parts["first"], names().parts["second"])
    made_up = shuffled([f"The {first} {second}" for first, second in parts], rng)
    fitting = {kind: shuffled(own, rng) for kind, own in names().warbands.items()}
    return [(fitting.get(kind) or made_up).pop() for kind in types]


def shuffled(things: Sequence[str], rng: Random) -> list[str]:
    return rng.sample(things, len(things))
