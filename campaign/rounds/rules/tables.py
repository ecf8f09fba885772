"""The Progress, Scenario and territory tables."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from scenarios.rules.dice import D6, TWO_D6


class Setting(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    standard: tuple[str, ...]
    # In a chooser's list until the organiser says otherwise.
    added: tuple[str, ...] = ()
    table: Mapping[int, str]


class Tables(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    overrides: Mapping[str, str]
    btb: Setting
    league: Setting
    progress: Mapping[int, Literal["least-cp", "table", "most-cp"]]
    territory: Mapping[int, tuple[str, ...]]

    @model_validator(mode="after")
    def _cover_every_roll(self) -> Self:
        for rows, dice in (
            (self.progress, D6),
            (self.btb.table, TWO_D6),
            (self.league.table, TWO_D6),
            (self.territory, TWO_D6),
        ):
            if sorted(rows) != dice.totals():
                raise ValueError(f"Rows {sorted(rows)} are not the totals of {dice}.")
        return self


@cache
def tables() -> Tables:
    text = files("campaign").joinpath("data/selection.toml").read_text(encoding="utf-8")
    return Tables.model_validate(tomllib.loads(text))
