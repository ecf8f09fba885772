"""The objectives and special scenarios as their data files give them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from scenarios.rules.changes import Kind
from scenarios.rules.library import shipped
from scenarios.rules.roster import Roster
from scenarios.rules.situation import keyed
from warbands.rules import catalogue
from warbands.rules.catalogue.tagging import ALIGNMENTS as ALIGNMENTS
from warbands.rules.ruleset import Frozen

OBJECTIVE_TAG = "objective:"

Trigger = Literal[
    "artefact-gained",
    "artefact-missed",
    "artefact-taken",
    "cargo",
    "hero-alone",
    "hero-dead",
    "hero-poisoned",
    "hero-poisoned-dead",
    "leader-out",
    "leader-xp",
    "post-restored",
    "report",
    "traces",
    "wagon",
]
Power = Literal[
    "alter-ego",
    "assassination",
    "bounty",
    "cleansing",
    "conclave",
    "daemonhood",
    "driver",
    "haven",
    "liber",
    "peasants",
    "reinforcements",
    "stone",
]


class People(Frozen):
    heretical: bool = False


class Foes(Frozen):
    """The warbands that fit any one of these."""

    objectives: tuple[str, ...] = ()
    peoples: tuple[str, ...] = ()
    heretical: bool = False

    def include(self, roster: Roster) -> bool:
        return (
            objective_of(roster) in self.objectives
            or people_of(roster) in self.peoples
            or (self.heretical and is_heretical(roster))
        )


class Earn(Frozen):
    slug: str
    name: str
    when: Trigger
    text: str
    cp: str = "1"
    # Anyone, when None.
    foes: Foes | None = None
    steps: tuple[int, ...] = ()

    @property
    def signed(self) -> str:
        return self.cp if self.cp.startswith("-") else f"+{self.cp}"

    def against(self, roster: Roster) -> bool:
        return self.foes is None or self.foes.include(roster)


class Achievement(Frozen):
    at: int
    name: str
    text: str
    # Shown in the briefing, when any of `foes` is at the table.
    on_table: bool = False
    foes: Foes | None = None
    grants: Mapping[Kind, Mapping[str, int]] = {}
    power: Power | None = None

    def against(self, roster: Roster) -> bool:
        return self.foes is None or self.foes.include(roster)


class Goods(Frozen):
    name: str = ""
    items: tuple[str, ...] = ()


class Objective(Frozen):
    slug: str
    name: str
    summary: str
    open_to: tuple[str, ...]
    never_allies: Foes = Foes()
    for_winning: int = 1
    # By scenario, dice in place of the point for winning.
    for_winning_in: Mapping[str, str] = {}
    victory: Literal["ascension", "duel", "burial", "homecoming", "cabal", "eradication"]
    cargo: Goods = Goods()
    wagons: Goods = Goods()
    earns: tuple[Earn, ...]
    achievements: tuple[Achievement, ...]

    @property
    def rolled_wins(self) -> list[tuple[str, str]]:
        return [(shipped()[slug].name, dice) for slug, dice in self.for_winning_in.items()]

    def earn(self, when: Trigger) -> Earn | None:
        return next((earn for earn in self.earns if earn.when == when), None)

    def reached_by(self, roster: Roster) -> list[Achievement]:
        return [a for a in self.achievements if roster.count(Kind.ACHIEVEMENT, self.key(a)) > 0]

    def key(self, achievement: Achievement) -> str:
        """The achievement's name in the ledger."""
        return f"{self.slug}/{achievement.at}"


class Variant(Frozen):
    of: str
    name: str
    open_to: tuple[str, ...]
    summary: str = ""
    cargo: Goods | None = None
    wagons: Goods | None = None
    earns: tuple[Earn, ...] = ()
    achievements: tuple[Achievement, ...] = ()

    def applied_to(self, base: Objective) -> Objective:
        earns = {earn.slug: earn for earn in (*base.earns, *self.earns)}
        achievements = {each.at: each for each in (*base.achievements, *self.achievements)}
        return base.model_copy(
            update={
                "name": f"{base.name} ({self.name})",
                "summary": self.summary or base.summary,
                "open_to": self.open_to,
                "cargo": self.cargo or base.cargo,
                "wagons": self.wagons or base.wagons,
                "earns": tuple(earns.values()),
                "achievements": tuple(achievements.values()),
            }
        )


class Book(Frozen):
    peoples: Mapping[str, People]
    objectives: tuple[Objective, ...]
    variants: tuple[Variant, ...]


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((files("campaign") / "data" / name).read_text(encoding="utf-8"))


@cache
def book() -> Book:
    return Book.model_validate(read_data("objectives.toml"))


@cache
def objectives_for(people: str | None) -> Mapping[str, Objective]:
    """All six, each as that people plays it."""
    found = {objective.slug: objective for objective in book().objectives}
    for variant in book().variants:
        if people in variant.open_to:
            found[variant.of] = variant.applied_to(found[variant.of])
    return found


def people_of(roster: Roster) -> str | None:
    """As its type's file says. Without one, only a tag or its very name can say."""
    if band := catalogue.warband_of(roster):
        return band.people or None
    named = (*roster.held(Kind.TAG), keyed(roster.type))
    return next((people for people in named if people in book().peoples), None)


def is_heretical(roster: Roster) -> bool:
    """Its tags decide. A custom type may have none, and then its people does."""
    if not (tags := catalogue.tags_of(roster)).isdisjoint(ALIGNMENTS):
        return "heretical" in tags
    people = people_of(roster)
    return people is not None and book().peoples[people].heretical


def objective_of(roster: Roster) -> str | None:
    held = roster.held(Kind.TAG)
    tags = (tag for tag in held if tag.startswith(OBJECTIVE_TAG) and held[tag] > 0)
    return next((tag.removeprefix(OBJECTIVE_TAG) for tag in tags), None)


def pursued_by(roster: Roster) -> Objective | None:
    return objectives_for(people_of(roster)).get(objective_of(roster) or "")


def open_to(roster: Roster) -> list[Objective]:
    """Those in its type's file, or else those of its people, or else any."""
    band, people = catalogue.warband_of(roster), people_of(roster)
    every = objectives_for(people).values()
    if band and band.objectives is not None:
        return [objective for objective in every if objective.slug in band.objectives]
    return [objective for objective in every if people is None or people in objective.open_to]


def reached(roster: Roster) -> list[Achievement]:
    objective = pursued_by(roster)
    if not objective:
        return []
    return objective.reached_by(roster)


def power(roster: Roster, name: Power) -> Achievement | None:
    objective = pursued_by(roster)
    if not objective or all(each.power != name for each in objective.achievements):
        return None
    return next((each for each in objective.reached_by(roster) if each.power == name), None)


def may_win(roster: Roster, victory: str) -> bool:
    """Its track is full, and this is how its objective wins."""
    objective = pursued_by(roster)
    if not objective or objective.victory != victory:
        return False
    return roster.count(Kind.ACHIEVEMENT, objective.key(objective.achievements[-1])) > 0


def may_ally(one: Roster, other: Roster) -> bool:
    """A ban on either side is enough."""
    return not any(
        (objective := pursued_by(a)) and objective.never_allies.include(b)
        for a, b in ((one, other), (other, one))
    )
