"""A Warmaster army as a value, and what it is worth."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import ceil

from warbands.rules.warmaster.troops import Faction, Troop

MOST_UNITS = 100
MOST_HONOURS = 8
LONGEST_NAME = 40
LONGEST_HONOUR = 80

# What a unit can be given, as fields of `Unit`.
KIT = ("mount", "attached", "item")


@dataclass(frozen=True, slots=True, kw_only=True)
class Unit:
    """One unit or one character. Its number stays with it from battle to battle."""

    number: int
    troop: str
    mount: str = ""
    # An added stand, such as Salamanders.
    attached: str = ""
    item: str = ""
    reserve: bool = False
    name: str = ""
    honours: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.troop})" if self.name else self.troop

    @property
    def kit(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.mount, self.attached, self.item)))

    def shared_with(self, other: "Unit") -> "Unit":
        """This unit, with only the kit that the other has too."""
        return replace(
            self,
            mount=self.mount if self.mount == other.mount else "",
            attached=self.attached if self.attached == other.attached else "",
            item=self.item if self.item == other.item else "",
        )


Army = tuple[Unit, ...]


def cost(unit: Unit, faction: Faction) -> int:
    """An item that its bearer can't carry is charged at its plain price."""
    troop = faction.troops[unit.troop]
    total = troop.points
    total += sum(faction.upgrades[name].points for name in (unit.mount, unit.attached) if name)
    if unit.item:
        item = faction.items[unit.item]
        total += item.price(troop) or item.points
    return total


def points(units: Iterable[Unit], faction: Faction) -> int:
    return sum(cost(unit, faction) for unit in units)


def unit_count(units: Iterable[Unit], faction: Faction) -> int:
    """Characters and added stands are not units."""
    return sum(not faction.troops[unit.troop].character for unit in units)


def break_point(units: int) -> int:
    return ceil(units / 2)


def can_be_halved(troop: Troop) -> bool:
    return troop.stands >= 3


def half_cost(unit: Unit, faction: Faction) -> int:
    """The victory points for cutting a unit to one stand: half, rounded up to a 5."""
    return ceil(cost(unit, faction) / 10) * 5


def in_list_order(units: Iterable[Unit], faction: Faction) -> Army:
    order = list(faction.troops)
    return tuple(sorted(units, key=lambda unit: (order.index(unit.troop), unit.number)))
