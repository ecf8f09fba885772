"""A warband as the rules see it: a frozen copy, with no database behind it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from scenarios.rules.changes import Change, Kind

STATS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")

WarriorKind = Literal["hero", "henchman", "hired"]
# Kind, then name, then how many. A count of 0 is never kept.
Holdings = Mapping[str, Mapping[str, int]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Holder:
    number: int
    name: str
    # The type's name as players write it. It need not be one that we ship.
    type: str = ""
    holdings: Holdings = field(default_factory=dict)

    def held(self, kind: Kind) -> Mapping[str, int]:
        return self.holdings.get(kind, {})

    def count(self, kind: Kind, name: str) -> int:
        return self.held(kind).get(name, 0)

    def tagged(self, tag: str) -> bool:
        return self.count(Kind.TAG, tag) > 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Member(Holder):
    """A hero, a hired sword or a whole henchman group."""

    kind: WarriorKind = "hero"
    models: int = 1
    xp: int = 0
    # As he joined; advances and injuries are STAT holdings. Text is dice, such as a Squig's 2D6.
    profile: Mapping[str, int | str] = field(default_factory=dict)
    # A hired sword's own figure; everyone else is rated by size.
    base_rating: int | None = None

    def stat(self, name: str) -> int:
        """Today's value; a random or missing characteristic starts from 0."""
        start = self.profile.get(name, 0)
        return (start if isinstance(start, int) else 0) + self.count(Kind.STAT, name)

    def enlist(self, warband: int, rule: str, text: str = "") -> list[Change]:
        """The changes that put this member on a roster. Give him a negative number."""
        change = partial(Change, warband=warband, warrior=self.number, rule=rule, text=text)
        particulars = {
            "type": self.type,
            "kind": self.kind,
            "profile": dict(self.profile),
            "base_rating": self.base_rating,
        }
        return [
            change(kind=Kind.WARRIOR, amount=self.models, name=self.name, data=particulars),
            *([change(kind=Kind.XP, amount=self.xp)] if self.xp else []),
            *(
                change(kind=Kind(kind), amount=count, name=name)
                for kind, held in self.holdings.items()
                for name, count in held.items()
            ),
        ]


@dataclass(frozen=True, slots=True, kw_only=True)
class Roster(Holder):
    """Its own ITEM holdings are the stash. `members` are the living, in the order they joined."""

    paper: bool = False
    typed_rating: int = 0
    gold: int = 0
    shards: int = 0
    cp: int = 0
    members: tuple[Member, ...] = ()
    # Of those who are dead or gone, so that no newcomer is given one.
    former_names: tuple[str, ...] = field(default=(), compare=False, repr=False)
    # The campaign's own types and items, which only `warbands` reads. It is no part of the ledger.
    club: Any = field(default=None, compare=False, repr=False)

    @property
    def heroes(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.kind == "hero")

    @property
    def leader(self) -> Member | None:
        return next((member for member in self.members if member.tagged("leader")), None)

    def member(self, number: int) -> Member | None:
        return next((member for member in self.members if member.number == number), None)

    def owned(self, kind: Kind, name: str) -> int:
        """How many the warband has anywhere: in its own keeping or on any model."""
        carried = sum(member.count(kind, name) * member.models for member in self.members)
        return self.count(kind, name) + carried
