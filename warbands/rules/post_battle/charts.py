"""The post-battle charts, read once."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

from pydantic import model_validator

from scenarios.rules.reading import Data, validated
from scenarios.rules.tables import Row, Tables, check_named
from warbands.rules.ruleset import Setting

SETS = {str(face) * count for face in range(1, 7) for count in range(2, 7)}


class Injuries(Data):
    best_first: tuple[str, ...]
    ring: Row
    tables: Tables

    def hero_row(self, total: int, setting: Setting) -> Row:
        in_the_ring = setting == "btb" and self.ring.covers(total)
        return self.ring if in_the_ring else self.tables["hero"].row(total)

    def badness(self, row: Row) -> int:
        """Above 0 for a result that does harm."""
        if row is self.ring:
            row = self.tables["hero"].row(row.spans()[0].start)
        return self.best_first.index(row.name) - self.best_first.index("Full Recovery")


class Advances(Data):
    hero: tuple[int, ...]
    henchman: tuple[int, ...]
    underdog: tuple[int, ...]
    tables: Tables


class Income(Data):
    sizes: tuple[int, ...]
    prices: tuple[tuple[int, ...], ...]


class Exploration(Data):
    locations: dict[str, Row]
    tables: Tables

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if odd := SETS ^ set(self.locations):
            raise ValueError(f"Each set of dice needs one location: see {', '.join(sorted(odd))}.")
        for dice, location in self.locations.items():
            check_named(location.effects, self.tables, ("locations", dice, "effects"))
        return self


@dataclass(frozen=True)
class Charts:
    """Those that some battle was played under."""

    injuries: Injuries
    advances: Advances
    income: Income
    exploration: Exploration

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> Self:
        """From what `chart_data` gave at the time."""
        return cls(
            validated(Injuries, data["injuries"]),
            validated(Advances, data["advances"]),
            validated(Income, data["income"]),
            validated(Exploration, data["exploration"]),
        )


_kept: ContextVar[Charts | None] = ContextVar("kept_charts", default=None)


@contextmanager
def under_charts(charts: Charts | None) -> Iterator[None]:
    """Inside it, every rule reads these in place of the shipped ones."""
    token = _kept.set(charts)
    try:
        yield
    finally:
        _kept.reset(token)


def chart_data(setting: Setting) -> dict[str, Any]:
    """The shipped charts as JSON, for a battle to keep."""
    shared = {name: _data(name) for name in ("injuries", "advances", "income")}
    return {**shared, "exploration": _data(f"exploration-{setting}")}


@cache
def _data(name: str) -> dict[str, Any]:
    path = files("warbands") / "data" / "post-battle" / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8"))


@cache
def _shipped(setting: Setting) -> Charts:
    return Charts.of(chart_data(setting))


def injury_chart() -> Injuries:
    return (_kept.get() or _shipped("mordheim")).injuries


def advance_chart() -> Advances:
    return (_kept.get() or _shipped("mordheim")).advances


def income_chart() -> Income:
    return (_kept.get() or _shipped("mordheim")).income


def exploration_chart(setting: Setting) -> Exploration:
    return (_kept.get() or _shipped(setting)).exploration
