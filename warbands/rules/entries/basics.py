"""What every kind of entry is made of, and how its file is read."""

import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

from scenarios.rules.dice import Dice
from scenarios.rules.reading import Model, Unreadable, validated
from scenarios.rules.roster import STATS

DATA = Path(__file__).parents[2] / "data" / "mordheim"

MOST_GOLD = 100_000
COMMON = 0
RAREST = 20

Category = Literal["melee", "missile", "armour", "misc", "animal", "mount", "vehicle"]
Grade = Literal["1a", "1b", "1c"]


def payable(written: str) -> str:
    dice = Dice.parse(written)
    if dice.tens_and_units or not 0 <= dice.totals()[0] <= dice.totals()[-1] <= MOST_GOLD:
        raise ValueError(f"“{written}” is not a price from 0 to {MOST_GOLD:,} gc.")
    return written


def _characteristics(written: object) -> dict[str, int | str]:
    if not isinstance(written, str) or len(written.split()) != len(STATS):
        raise ValueError(f"A profile is nine figures: {' '.join(STATS)}.")
    return dict(zip(STATS, map(_figure, written.split()), strict=True))


def _figure(written: str) -> int | str:
    if written != "-":
        Dice.parse(written)
    return int(written) if written.isdecimal() else written


def _in_a_row(profile: Mapping[str, int | str]) -> str:
    return " ".join(str(profile[stat]) for stat in STATS)


def _a_stat(name: str) -> str:
    if name not in STATS:
        raise ValueError(f"“{name}” is not one of {', '.join(STATS)}.")
    return name


Name = Annotated[str, Field(min_length=1, max_length=60)]
Summary = Annotated[str, Field(max_length=600)]
Gold = Annotated[int, Field(ge=0, le=MOST_GOLD)]
Count = Annotated[int, Field(ge=0, le=99)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Stat = Annotated[str, AfterValidator(_a_stat)]
# "15" or "30+3D6".
Price = Annotated[str, BeforeValidator(str), AfterValidator(payable)]
Rarity = Annotated[int, Field(ge=COMMON, le=RAREST)]
Profile = Annotated[
    Mapping[str, int | str], BeforeValidator(_characteristics), PlainSerializer(_in_a_row)
]
Maxima = Annotated[Mapping[str, int], BeforeValidator(_characteristics), PlainSerializer(_in_a_row)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Named(Frozen):
    name: Name
    # Former and other names. One that has been stored stays here for good.
    also: tuple[Name, ...] = ()


N = TypeVar("N", bound=Named)


def by_name(entries: Iterable[N]) -> dict[str, N]:
    """Under each of their names, in lower case. Nobody's alias hides another's own name."""
    rows = list(entries)
    aliases = {name.casefold(): row for row in rows for name in row.also}
    return aliases | {row.name.casefold(): row for row in rows}


def read_data(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_entry(model: type[Model], path: Path) -> Model:
    try:
        return validated(model, read_data(path))
    except Unreadable as error:
        raise Unreadable([((path.name, *at), text) for at, text in error.faults]) from None


def read_rows(model: type[Model], rows: Mapping[str, Any], **shared: Any) -> tuple[Model, ...]:
    """A table of entries, each under its name."""
    entries = []
    for name, row in rows.items():
        try:
            entries.append(validated(model, {"name": name, **shared, **row}))
        except Unreadable as error:
            raise Unreadable([((name, *at), text) for at, text in error.faults]) from None
    return tuple(entries)
