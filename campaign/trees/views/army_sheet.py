"""A Warmaster list laid out for its page: each line of the army list, with its units."""

from dataclasses import dataclass

from warbands.rules.warmaster.army import (
    Army,
    Unit,
    break_point,
    cost,
    in_list_order,
    points,
    unit_count,
)
from warbands.rules.warmaster.drafting import must_stay
from warbands.rules.warmaster.muster import Muster, Problem, left_behind, problems, veteran_points
from warbands.rules.warmaster.troops import Troop


@dataclass(frozen=True, slots=True)
class UnitRow:
    unit: Unit
    points: int
    veteran: bool = False
    problems: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class TroopRow:
    troop: Troop
    allowance: str
    barred: str
    units: list[UnitRow]
    problems: list[str]
    can_add: bool
    can_remove: bool


class ArmySheet:
    def __init__(self, army: Army, muster: Muster) -> None:
        faction = muster.faction
        self.muster = muster
        self.army = in_list_order(army, faction)
        self.problems: list[Problem] = problems(army, muster)
        self.points = points(army, faction)
        self.left = muster.limit - self.points
        self.units = unit_count(army, faction)
        self.break_point = break_point(self.units)
        self.reserve = points((unit for unit in army if unit.reserve), faction)
        self.kept = veteran_points(army, muster)
        self.general_problems = [p.text for p in self.problems if not (p.unit or p.troop)]
        self.cut = [UnitRow(unit, cost(unit, faction)) for unit in left_behind(army, muster)]

    @property
    def rows(self) -> list[UnitRow]:
        return [self._unit(unit) for unit in self.army]

    @property
    def sections(self) -> list[tuple[str, list[TroopRow]]]:
        rows = [self._troop(troop) for troop in self.muster.faction.troops.values()]
        return [
            ("Characters", [row for row in rows if row.troop.character]),
            ("Units", [row for row in rows if not row.troop.character]),
        ]

    def _unit(self, unit: Unit) -> UnitRow:
        own = tuple(problem.text for problem in self.problems if problem.unit == unit.number)
        return UnitRow(unit, cost(unit, self.muster.faction), bool(self.muster.veteran(unit)), own)

    def _troop(self, troop: Troop) -> TroopRow:
        units = [unit for unit in self.army if unit.troop == troop.name]
        barred = self.muster.bar(troop)
        return TroopRow(
            troop=troop,
            allowance=_allowance(*troop.bounds(self.muster.limit)),
            barred=barred,
            units=[self._unit(unit) for unit in units],
            problems=[problem.text for problem in self.problems if problem.troop == troop.name],
            can_add=not barred,
            can_remove=not all(must_stay(unit, self.muster) for unit in units),
        )


def _allowance(least: int, most: int | None) -> str:
    if least == most:
        return f"exactly {least}"
    if most is None:
        return f"at least {least}" if least else "any number"
    return f"{least} to {most}" if least else f"up to {most}"
