"""What every dealing shares: the warband in the shop, its order, and the deal struck."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters, ledger_math
from warbands.rules.entries import Item
from warbands.rules.faults import newly_broken
from warbands.rules.ruleset import Ruleset
from warbands.rules.warrior_states import WarriorAction, WarriorState, refusal, state_of

# Past these not even an organiser can go, so that every page stays small.
MOST_MEMBERS = 60
MOST_MODELS = 30
MOST_COPIES = 999
MOST_NAMES = 200

# The gold that went on each warrior and item. The item "" is the warrior himself.
Paid = Mapping[tuple[int | None, str], int]


@dataclass(frozen=True, slots=True)
class Order:
    """What a player asks for. The verb decides what the rest mean."""

    verb: str
    warrior: int | None = None
    name: str = ""
    count: int = 1


@dataclass(frozen=True, slots=True)
class Deal:
    summary: str
    changes: Sequence[Change]

    @property
    def cost(self) -> int:
        return -sum(change.amount for change in self.changes if change.kind == Kind.GOLD)


@dataclass(frozen=True, slots=True)
class Override:
    """An organiser's word, which lifts every limit on one deal and may set its price."""

    reason: str
    gold: int | None = None


@dataclass(frozen=True)
class Shop:
    roster: Roster
    rules: Ruleset
    # Needed only while starting, when whatever is put back is refunded.
    paid: Paid = field(default_factory=dict)
    override: Override | None = None
    # Since the roster was begun. It ends the building even before the trading post is reached.
    fought: bool = False
    # By warrior: those who have fought a battle whose injuries are still to be rolled.
    in_battle: Mapping[int, WarriorState] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if catalogue.club_of(self.roster) is not self.rules.club:
            object.__setattr__(self, "roster", replace(self.roster, club=self.rules.club))

    @property
    def starting(self) -> bool:
        return self.roster.count(Kind.MARK, counters.STARTING) > 0 and not self.fought

    @property
    def copying(self) -> bool:
        return self.roster.count(Kind.MARK, counters.COPYING) > 0 and not self.fought

    @property
    def building(self) -> bool:
        return self.starting or self.copying

    @property
    def unlimited(self) -> bool:
        return self.copying or self.override is not None

    def insist(self, holds: object, sentence: str) -> None:
        """A rule that an organiser may override."""
        if not holds and not self.unlimited:
            raise Refusal(sentence)

    def forbids(self, member: Member, action: WarriorAction) -> str | None:
        return refusal(member, action, self.in_battle.get(member.number))

    def require(self, member: Member | None, action: WarriorAction) -> None:
        """Not even an organiser dismisses a captive, since that would leave his captor waiting."""
        if member is None or not (reason := self.forbids(member, action)):
            return
        held = action is WarriorAction.DISMISS and state_of(member) is WarriorState.CAPTIVE
        if held or not self.override:
            raise Refusal(reason)

    def member(self, number: int | None) -> Member:
        member = self.roster.member(number or 0)
        if member is None:
            raise Stale("That warrior is not in the warband now.")
        return member

    def holder(self, number: int | None) -> Member | None:
        """None stands for the stash."""
        return None if number is None else self.member(number)

    def item(self, name: str) -> Item:
        """One with no listed price has the price that this warband last paid, if any."""
        # Not validated: an order may name anything, and is refused for not being on sale.
        known = catalogue.item(name, self.rules) or Item.model_construct(name=name, category="misc")
        if known.price is None and (
            paid := self.roster.count(Kind.MARK, counters.LAST_PAID + name)
        ):
            return known.model_copy(update={"price": str(paid)})
        return known

    def change(self, kind: Kind, rule: str, member: Member | None = None, **rest: Any) -> Change:
        warrior = member.number if member else None
        return Change(warband=self.roster.number, warrior=warrior, kind=kind, rule=rule, **rest)

    def mark(self, name: str, amount: int, rule: str, member: Member | None = None) -> list[Change]:
        return (
            [self.change(Kind.MARK, rule, member, name=name, amount=int(amount))] if amount else []
        )

    def pay(
        self, gold: int, rule: str, text: str, member: Member | None = None, item: str = ""
    ) -> list[Change]:
        """A negative price is money back. A sheet that is being copied was paid for long ago."""
        if self.copying or not gold:
            return []
        return [self.change(Kind.GOLD, rule, member, amount=-gold, name=item, text=text)]

    def after(self, changes: Sequence[Change]) -> "Shop":
        paid = paid_in(changes)
        paid.update(self.paid)
        return replace(self, roster=ledger_math.applied(self.roster, changes), paid=paid)

    def settle(self, deal: Deal, *, keep_limits: bool = True) -> Deal:
        """The deal as it will be posted, if it is within the warband's means and limits."""
        after = ledger_math.applied(self.roster, deal.changes)
        within_bounds(after)
        if self.override:
            return self._overridden(deal, self.override)
        if (
            keep_limits
            and not self.copying
            and (fault := newly_broken(self.roster, after, self.rules))
        ):
            raise Refusal(fault.sentence)
        if deal.cost > max(self.roster.gold, 0):
            raise Refusal(f"That costs {deal.cost} gc, and the warband has {self.roster.gold} gc.")
        return deal

    def _overridden(self, deal: Deal, override: Override) -> Deal:
        changes = list(deal.changes)
        if override.gold is not None:
            subject = next((c for c in changes if c.kind == Kind.GOLD), changes[0])
            selling = deal.cost < 0 or (subject.kind == Kind.ITEM and subject.amount < 0)
            amount = override.gold if selling else -override.gold
            text = f"{subject.text or deal.summary}, at the organiser's price"
            changes = [change for change in changes if change.kind != Kind.GOLD]
            changes.append(replace(subject, kind=Kind.GOLD, amount=amount, text=text, data={}))
        return self.logged(Deal(deal.summary, changes))

    def logged(self, deal: Deal) -> Deal:
        if self.override is None:
            return deal
        return Deal(f"{deal.summary} (organiser's override: {self.override.reason})", deal.changes)


def paid_in(changes: Iterable[Change]) -> Counter[tuple[int | None, str]]:
    paid: Counter[tuple[int | None, str]] = Counter()
    for change in changes:
        if change.kind == Kind.GOLD:
            paid[change.warrior, change.name] -= change.amount
    return paid


def within_bounds(roster: Roster) -> None:
    if len(roster.members) > MOST_MEMBERS:
        raise Refusal(f"A roster holds {MOST_MEMBERS} heroes, groups and hired swords at most.")
    if any(member.models > MOST_MODELS for member in roster.members):
        raise Refusal(f"A roster holds groups of {MOST_MODELS} models at most.")
    for holder in (roster, *roster.members):
        if any(len(held) > MOST_NAMES for held in holder.holdings.values()):
            raise Refusal(
                f"{holder.name} can hold {MOST_NAMES} different things of a kind at most."
            )
        if any(count > MOST_COPIES for count in holder.held(Kind.ITEM).values()):
            raise Refusal(f"{holder.name} can hold {MOST_COPIES} of one item at most.")


def several(count: int, name: str) -> str:
    return name if count == 1 else f"{count} × {name}"
