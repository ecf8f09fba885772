"""The post-battle charts, read once."""

from functools import cache
from importlib.resources import files
from typing import Self

from pydantic import model_validator

from scenarios.rules.reading import Data, Model, read_toml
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


def _read(model: type[Model], name: str) -> Model:
    path = files("warbands") / "data" / "post-battle" / f"{name}.toml"
    return read_toml(model, path.read_text("utf-8"))


@cache
def injury_chart() -> Injuries:
    return _read(Injuries, "injuries")


@cache
def advance_chart() -> Advances:
    return _read(Advances, "advances")


@cache
def income_chart() -> Income:
    return _read(Income, "income")


@cache
def exploration_chart(setting: Setting) -> Exploration:
    return _read(Exploration, f"exploration-{setting}")
