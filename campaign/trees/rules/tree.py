"""A campaign tree's file: two sides, battles that branch on who wins, and endings."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from warbands.rules.warmaster.troops import factions

FOLDER = Path(__file__).parents[2] / "data" / "trees"


class Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class TreeSide(Data):
    # A plural: "The Lizardmen win."
    name: str
    army: str


class Prize(Data):
    """What the war is about. It passes to each battle's winner."""

    name: str
    item: str = ""
    starts_with: str


class Rule(Data):
    title: str
    lines: tuple[str, ...]
    ruling: str = ""


class Reserve(Data):
    points: int
    # The D6 score needed on each turn. On the turn after the last, it arrives unrolled.
    arrives_on: tuple[int, ...]


class Force(Data):
    limit: int = Field(gt=0)
    role: str = ""
    barred: tuple[str, ...] = ()
    barred_because: str = ""
    # Applies only while this side holds the prize.
    prize: Literal["must", "may", "no"] = "no"
    reserve: Reserve | None = None
    cut_to: int | None = None
    # The battle whose army is offered as the cut.
    offer: str = ""
    equipment: tuple[str, ...] = ()


class Wagons(Data):
    side: str
    count: Annotated[int, Field(gt=0)] | Literal["break-point"]


class ByWagon(Data):
    by: Literal["wagon"]


class ByPoints(Data):
    by: Literal["points"]


class Aim(Data):
    """One side wins by achieving something; the other, by preventing it."""

    side: str
    ask: str
    help: str = ""
    rule: str
    met: str
    unmet: str


class ByFact(Aim):
    by: Literal["fact"]


class ByCount(Aim):
    by: Literal["count"]
    at_least: int
    most: int


class Part(Data):
    slug: str
    name: str
    points: int
    most: int = 1


class ByGround(Data):
    by: Literal["ground"]
    parts: tuple[Part, ...]
    ties: str
    help: str = ""


class Node(Data):
    name: str
    story: str = ""
    # Where each side's win leads: a battle or an ending.
    next: Mapping[str, str]
    draw: str | None = None
    forces: Mapping[str, Force]
    victory: ByWagon | ByPoints | ByFact | ByCount | ByGround = Field(discriminator="by")
    wagons: Wagons | None = None
    # Rolled for when not given.
    turns: int | None = None
    setup: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    # The players may say that a beaten holder got away with the prize.
    holder_may_keep: bool = False
    # False when it is fought for something else, and the prize stays where it is.
    moves_prize: bool = True

    @property
    def branches(self) -> tuple[str, ...]:
        return (*self.next.values(), *([self.draw] if self.draw else []))


class Ending(Data):
    name: str
    # Its label in the drawing, line by line.
    short: tuple[str, ...] = ()
    side: str | None = None
    worth: int = 0


class Tree(Data):
    name: str
    credit: str = ""
    start: str
    sides: Mapping[str, TreeSide] = Field(min_length=2, max_length=2)
    prize: Prize | None = None
    rules: Mapping[str, Rule] = {}
    nodes: Mapping[str, Node]
    endings: Mapping[str, Ending]

    def other(self, side: str) -> str:
        return next(slug for slug in self.sides if slug != side)

    def side_name(self, side: str) -> str:
        return self.sides[side].name

    def title(self, node: str) -> str:
        return f"{node}: {self.nodes[node].name}"

    def reachable(self, place: str) -> set[str]:
        """This battle or ending, and all that can follow it."""
        branches = self.nodes[place].branches if place in self.nodes else ()
        return {place}.union(*(self.reachable(branch) for branch in branches))

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if fault := next(_faults(self), None):
            raise ValueError(fault)
        return self


def _faults(tree: Tree) -> Iterator[str]:
    if tree.start not in tree.nodes:
        yield f"The start, {tree.start}, is not a battle."
    for name in tree.nodes.keys() & tree.endings.keys():
        yield f"{name} is both a battle and an ending."
    yield from _side_faults(tree)
    for slug, node in tree.nodes.items():
        yield from (f"Battle {slug} {fault}" for fault in _node_faults(tree, node))
    try:
        TopologicalSorter({slug: node.branches for slug, node in tree.nodes.items()}).prepare()
    except CycleError as cycle:
        yield f"The tree runs in a circle: {', '.join(cycle.args[1])}."
    for name in sorted({*tree.nodes, *tree.endings} - tree.reachable(tree.start)):
        yield f"Nothing leads to {name}."


def _side_faults(tree: Tree) -> Iterator[str]:
    for side in tree.sides.values():
        if side.army not in factions():
            yield f"There is no army list called {side.army}."
        elif tree.prize and tree.prize.item not in ("", *factions()[side.army].items):
            yield f"There is no magic item called {tree.prize.item}."
    named = [ending.side for ending in tree.endings.values()]
    named.append(tree.prize.starts_with if tree.prize else None)
    for node in tree.nodes.values():
        named += [getattr(part, "side", None) for part in (node.victory, node.wagons)]
        named.append(getattr(node.victory, "ties", None))
    yield from (f"{name} is not a side." for name in named if name and name not in tree.sides)


def _node_faults(tree: Tree, node: Node) -> Iterator[str]:
    if not node.next.keys() == node.forces.keys() == tree.sides.keys():
        yield "needs a branch and a force for each side."
    for branch in node.branches:
        if branch not in tree.nodes and branch not in tree.endings:
            yield f"leads to {branch}, which is neither a battle nor an ending."
    if isinstance(node.victory, ByPoints) != bool(node.draw):
        yield "needs a branch for a draw if, and only if, victory points decide it."
    if isinstance(node.victory, ByWagon) != bool(node.wagons) or (node.wagons and not tree.prize):
        yield "needs wagons and a prize if, and only if, a wagon decides it."
    yield from (f"uses the unknown rule {rule}." for rule in node.rules if rule not in tree.rules)
    for force in node.forces.values():
        if force.offer and force.offer not in tree.nodes:
            yield f"offers the army of {force.offer}, which is not a battle."


def read_tree(text: str) -> Tree:
    return Tree.model_validate(tomllib.loads(text))


@cache
def trees() -> Mapping[str, Tree]:
    files = sorted(FOLDER.glob("*.toml"))
    return {path.stem: read_tree(path.read_text(encoding="utf-8")) for path in files}
