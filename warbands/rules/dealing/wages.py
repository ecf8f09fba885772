"""What hirelings ask, to join and after each battle: gold, shards or campaign points."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from scenarios.rules.changes import Change, Kind
from scenarios.rules.describe import counted, listed
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters
from warbands.rules.dealing import prices
from warbands.rules.dealing.shop import Shop
from warbands.rules.employment import sword_of
from warbands.rules.entries import HiredSword
from warbands.rules.founding import as_member
from warbands.rules.ruleset import Ruleset

_KINDS = (Kind.GOLD, Kind.SHARDS, Kind.CP)
_DUE = (counters.UPKEEP_DUE, counters.UPKEEP_DUE_SHARDS, counters.UPKEEP_DUE_CP)


@dataclass(frozen=True, slots=True)
class Wage:
    gold: int = 0
    shards: int = 0
    cp: int = 0

    def __bool__(self) -> bool:
        return any(self)

    def __iter__(self) -> Iterator[int]:
        return iter((self.gold, self.shards, self.cp))

    def __str__(self) -> str:
        words = (f"{self.gold} gc", counted(self.shards, "shard"), f"{self.cp} CP")
        parts = [part for part, amount in zip(words, self, strict=True) if amount]
        return listed(parts) if parts else "nothing"

    def times_in(self, roster: Roster) -> int:
        """How often the warband could pay it."""
        purse = (roster.gold, roster.shards, roster.cp)
        return min(max(has, 0) // each for has, each in zip(purse, self, strict=True) if each)

    def paid(
        self, shop: Shop, rule: str, text: str, member: Member, times: int = 1
    ) -> list[Change]:
        """Gold is entered against the man, so that it can be refunded if he is struck off."""
        return [
            shop.change(
                kind, rule, member if kind == Kind.GOLD else None, amount=-each * times, text=text
            )
            for kind, each in zip(_KINDS, self, strict=True)
            if each * times
        ]

    def marked(self, shop: Shop, rule: str, member: Member, sign: int = 1) -> list[Change]:
        """As upkeep that is due to him."""
        owed = zip(_DUE, self, strict=True)
        return [change for mark, n in owed for change in shop.mark(mark, n * sign, rule, member)]


def due(member: Member) -> Wage:
    return Wage(*(member.count(Kind.MARK, mark) for mark in _DUE))


def _points(cp: int, rules: Ruleset) -> int:
    """Only Border Town Burning has campaign points to spend."""
    return cp if rules.setting == "btb" else 0


def fee(shop: Shop, sword: HiredSword) -> Wage:
    """With whatever has been rolled for it."""
    roster = shop.roster
    if cp := prices.fee_in_cp(roster, as_member(sword)):
        return Wage(cp=cp)
    gold = prices.fee(roster, sword) + roster.count(Kind.MARK, counters.FEE_ROLLED + sword.name)
    return Wage(gold, sword.shards, _points(sword.cp, shop.rules))


def asking(shop: Shop, sword: HiredSword) -> str:
    """His fee in words, with any dice that are still to be rolled."""
    wage = fee(shop, sword)
    if sword.fee_dice and not shop.roster.count(Kind.MARK, counters.FEE_ROLLED + sword.name):
        return str(wage).replace(" gc", f"+{sword.fee_dice} gc")
    return str(wage) if wage else "no fee"


def upkeep(shop: Shop, member: Member, enemies: Iterable[Roster] = ()) -> Wage:
    wage, sword = Wage(prices.upkeep(shop.roster, member)), sword_of(shop.roster, member)
    # One who was entered by hand keeps the terms that were typed for him.
    if sword is None or member.held(Kind.MARK).keys() & {counters.UPKEEP, counters.COST}:
        return wage
    foes = {tag for enemy in enemies for tag in catalogue.tags_of(enemy)}
    gold = min([wage.gold, *_for_tags(sword.upkeep_against, foes)])
    return replace(
        wage, gold=gold, shards=sword.upkeep_shards, cp=_points(sword.upkeep_cp, shop.rules)
    )


def _for_tags(figures: Mapping[str, int], tags: set[str]) -> list[int]:
    return [gold for tag, gold in figures.items() if tag in tags]


def stay(shop: Shop, sword: HiredSword) -> str:
    """How long he stays, and for what, in a few words."""
    if sword.leaves:
        return "one battle"
    wage = upkeep(shop, as_member(sword))
    return f"upkeep {wage}" if wage else "a hero" if sword.kind == "hero" else "no upkeep"
