"""What rules hand to the ledger. Every change is a delta, so undoing it is negating it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Kind(StrEnum):
    # A warband's figures.
    GOLD = "gold"
    SHARDS = "shards"
    CP = "cp"
    RATING = "rating"  # what a paper warband typed
    # A warrior's figures. On a paper warband they name no warrior and are only to be copied.
    XP = "xp"
    MODELS = "models"  # at 0 the warrior is gone, though his gear stays with his record
    # Counted by `name`; the warband holds them when no warrior is named.
    ITEM = "item"  # for a group, what each model carries
    STAT = "stat"
    SKILL = "skill"
    SPELL = "spell"
    CONDITION = "condition"  # injuries, mutations, frenzy: shown on the roster
    TAG = "tag"  # leader, wizard, large, no-xp; for a warband good, chaotic and so on
    RIGHT = "right"  # named by `Right.name`
    ACHIEVEMENT = "achievement"
    MARK = "mark"  # any other count that rules keep, such as games to miss
    # `data` holds a new warrior's particulars. Within one act, a negative `warrior` number stands
    # for the one that the ledger will give him. See `Member.enlist`.
    WARRIOR = "warrior"
    # `name` is a particular (name, type, kind, paper); `data` is {"from": ..., "to": ...}.
    SET = "set"
    # A result that changes nothing, or an instruction for the player.
    NOTE = "note"


COUNTED = frozenset(
    {
        Kind.ITEM,
        Kind.STAT,
        Kind.SKILL,
        Kind.SPELL,
        Kind.CONDITION,
        Kind.TAG,
        Kind.RIGHT,
        Kind.ACHIEVEMENT,
        Kind.MARK,
    }
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    warband: int
    kind: Kind
    rule: str
    # The reason, as the receipt gives it: "Playdwarf, sold".
    text: str = ""
    amount: int = 0
    warrior: int | None = None
    name: str = ""
    # The table roll, then the dice for the amount.
    dice: tuple[int, ...] = ()
    data: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class FollowUp:
    """A run that blocks nothing, because it needs another warband's facts or consent."""

    stage: str
    warband: int
    # Tells apart several of one stage after one battle: "warrior-12".
    subject: str = ""
    inputs: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a post-battle stage returns."""

    changes: Sequence[Change] = ()
    # JSON for later stages; the keys are fields of `Facts`.
    facts: Mapping[str, Any] = field(default_factory=dict)
    follow_ups: Sequence[FollowUp] = ()
