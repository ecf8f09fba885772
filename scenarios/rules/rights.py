"""A warband's say in what it plays next. The ledger counts each right under its name."""

from dataclasses import dataclass
from typing import Literal, cast

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Roster

RightKind = Literal[
    "force",  # must play the scenario next (steps 1 and 2); spent
    "play",  # may call the scenario (steps 1 and 2); spent
    "always",  # the same, but never spent
    "choose",  # may choose a standard scenario, or the one named (step 3); spent when used
    "next",  # the same, but for the next game only
    "unlock",  # the scenario joins this warband's list whenever it chooses; never spent
    "replace",  # may play the scenario in place of one that the table gave; never spent
    "most-cp",  # counts as having most CP on its next Progress roll of 4+; spent
    "yield",  # its next opponent chooses the scenario; spent
]


@dataclass(frozen=True, slots=True)
class Right:
    kind: RightKind
    scenario: str = ""
    # The only warband that it can be used against.
    against: int | None = None

    @property
    def name(self) -> str:
        return f"{self.kind}:{self.scenario}:{self.against or ''}".rstrip(":")

    @staticmethod
    def named(name: str) -> "Right":
        kind, scenario, against, *_ = [*name.split(":"), "", ""]
        return Right(cast(RightKind, kind), scenario, int(against) if against else None)


def rights_of(roster: Roster) -> list[Right]:
    return [Right.named(name) for name in roster.held(Kind.RIGHT)]
