"""What a Warmaster army can be made of, in either edition's figures."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Edition = Literal["original", "revolution"]
EDITIONS: Mapping[Edition, str] = {
    "original": "Original (Warmaster Armies)",
    "revolution": "Warmaster Revolution",
}
CHARACTERS = ("General", "Hero", "Wizard")


class Figures(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Troop(Figures):
    """A line of an army list: a unit, a character, a mount or an added stand."""

    name: str
    type: str
    attack: str
    points: int
    hits: int = 0
    armour: int = 0
    command: int = 0
    stands: int = 0
    least: int = 0
    most: int | None = None
    mounts: tuple[str, ...] = ()
    attachments: tuple[str, ...] = ()
    # Takes a Wizard's items without being one.
    casts: bool = False
    note: str = ""

    @property
    def character(self) -> bool:
        return self.type in CHARACTERS

    def bounds(self, limit: int) -> tuple[int, int | None]:
        """The fewest and the most in an army of this agreed size."""
        if self.type == "General":
            return 1, 1
        thousands = limit // 1000
        most = None if self.most is None else self.most * max(thousands, 1)
        return self.least * thousands, most


class MagicItem(Figures):
    name: str
    bearers: tuple[str, ...]
    points: int
    effect: str
    by_armour: Mapping[int, int] = {}
    by_hits: Mapping[int, int] = {}
    # Only a campaign can grant it.
    prize: bool = False

    def price(self, troop: Troop) -> int | None:
        """None when this troop can't carry it."""
        if troop.type not in self.bearers and not (troop.casts and "Wizard" in self.bearers):
            return None
        if self.by_armour:
            return self.by_armour.get(troop.armour)
        return self.by_hits.get(troop.hits) if self.by_hits else self.points


class Faction(Figures):
    """One army's list. Each mapping goes by name, in the list's order."""

    slug: str
    name: str
    troops: Mapping[str, Troop]
    # Mounts and added stands.
    upgrades: Mapping[str, Troop]
    items: Mapping[str, MagicItem]


@cache
def factions(edition: Edition = "original") -> Mapping[str, Faction]:
    path = files("warbands") / "data" / "warmaster.toml"
    data = tomllib.loads(path.read_text(encoding="utf-8"))

    def by_name(rows: list[dict[str, Any]]) -> dict[str, Any]:
        return {
            row["name"]: {k: v for k, v in row.items() if k not in EDITIONS} | row.get(edition, {})
            for row in rows
        }

    return {
        row["slug"]: Faction(
            slug=row["slug"],
            name=row["name"],
            troops=by_name(row["troops"]),
            upgrades=by_name(row["upgrades"]),
            items=by_name(data["items"]),
        )
        for row in data["factions"]
    }
