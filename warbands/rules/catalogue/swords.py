"""Looks up hired swords."""

from collections.abc import Mapping
from functools import cache

from warbands.rules.catalogue.within import Within, club_of, with_own
from warbands.rules.entries import HiredSword
from warbands.rules.entries.basics import DATA, by_name, read_data


@cache
def _shipped() -> tuple[HiredSword, ...]:
    return tuple(HiredSword(**row) for row in read_data(DATA / "hired-swords.toml")["hired_swords"])


@cache
def _shipped_by_name() -> Mapping[str, HiredSword]:
    return by_name(_shipped())


def hired_swords(within: Within = None) -> tuple[HiredSword, ...]:
    return with_own(_shipped(), club_of(within).hired_swords)


def hired_sword(name: str, within: Within = None) -> HiredSword | None:
    key = name.casefold()
    return club_of(within).hired_swords_by_name.get(key) or _shipped_by_name().get(key)
