"""Whatever a player types: things that we don't ship, and adjustments with a reason."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Holder, Member
from warbands.rules import catalogue, counters, ledger_math, marks
from warbands.rules.dealing import prices
from warbands.rules.dealing.equipping import BUY, may_spend
from warbands.rules.dealing.recruiting import RECRUIT, enlist, next_number
from warbands.rules.dealing.shop import Deal, Shop, several, within_bounds
from warbands.rules.employment import Employer
from warbands.rules.entries import HiredSword, Item
from warbands.rules.naming import old_names
from warbands.rules.warrior_states import WarriorAction, WarriorState, state_of

BY_HAND = "by-hand"
# Well short of the marks that a warband can hold, so that renaming never crowds the others out.
MOST_OLD_NAMES = 100
FIGURES = {"gold": Kind.GOLD, "shards": Kind.SHARDS, "cp": Kind.CP, "typed_rating": Kind.RATING}
FIGURES |= {"xp": Kind.XP, "models": Kind.MODELS}


def recruit_custom(shop: Shop, member: Member, cost: int, upkeep: int = 0) -> Deal:
    shipped = catalogue.type_of(shop.roster, member)
    if isinstance(shipped, HiredSword):
        shop.insist(not shop.rules.bans(shipped), f"{shipped.name} is banned in this campaign.")
        shop.insist(
            Employer(shop.roster).places(shipped), f"{shipped.name} won't join this warband."
        )
    # Unofficial hired swords come in several printings, so one may be entered on other terms.
    unofficial = isinstance(shipped, HiredSword) and shipped.grade not in (None, "1a")
    if shipped and not (unofficial or shop.unlimited):
        raise Refusal(f"{shipped.name} is on the list already, so hire from there.")
    if member.kind != "henchman" and member.models != 1:
        raise Refusal("Only henchmen come in groups.")
    may_spend(shop)
    counts = {counters.COST: cost, counters.UPKEEP: upkeep, marks.STARTING_XP: member.xp}
    holdings = {**member.holdings, Kind.MARK: {mark: n for mark, n in counts.items() if n}}
    member = replace(member, number=next_number(shop), holdings=holdings)
    if shop.copying or not (cp := prices.fee_in_cp(shop.roster, member)):
        return enlist(shop, member, cost)
    shop.insist(shop.roster.cp >= cp, f"{member.type} costs {cp} CP, and the warband has too few.")
    fee = shop.change(Kind.CP, RECRUIT, amount=-cp, text=f"The fee of {member.type}")
    return enlist(shop, member, 0, fee)


def buy_custom(shop: Shop, warrior: int | None, name: str, each: int, count: int = 1) -> Deal:
    """The warband remembers the price, for matching a recruit's gear and for selling it."""
    member, shipped = shop.holder(warrior), catalogue.item(name, shop.rules)
    shop.require(member, WarriorAction.EQUIP)
    # A find that has no listed price, such as a Fire Bomb, is bought like a custom item.
    unpriced = shipped is None or _unpriced(shipped)
    # A custom type isn't offered other warbands' own gear, but may still have a right to it.
    foreign = shipped and shipped.exclusive and catalogue.warband_of(shop.roster) is None
    if shipped:
        banned = shipped.name in shop.rules.banned_items
        shop.insist(not banned, f"{shipped.name} is banned in this campaign.")
        advice = f"{shipped.name} is in the catalogue, so buy it from the list."
        shop.insist(unpriced or foreign, prices.not_on_sale(shop, shipped) or advice)
    name = shipped.name if shipped else name
    may_spend(shop)
    copies = count * (member.models if member else 1)
    changes = [
        shop.change(Kind.ITEM, BUY, member, name=name, amount=count, text="Entered by hand"),
        *shop.pay(each * copies, BUY, several(copies, name), member, name),
    ]
    if unpriced:
        changes += shop.mark(
            counters.LAST_PAID + name,
            each - shop.roster.count(Kind.MARK, counters.LAST_PAID + name),
            BUY,
        )
    who = (member or shop.roster).name
    return shop.settle(Deal(f"{who} buys {several(copies, name)}", changes))


def _unpriced(item: Item) -> bool:
    worth = item.price or item.sells_for or item.kept
    return not worth


@dataclass(frozen=True, kw_only=True)
class Adjustment:
    """How a warband or one member is to stand. Whatever is left out stays as it is."""

    warrior: int | None = None
    reason: str = ""
    # Gold, experience and the rest of `FIGURES`; also name, type and kind.
    particulars: Mapping[str, int | str] = field(default_factory=dict)
    # Dice, such as "2D6", make a characteristic random.
    stats: Mapping[str, int | str] = field(default_factory=dict)
    counts: Mapping[tuple[Kind, str], int] = field(default_factory=dict)


def adjust(shop: Shop, wanted: Adjustment) -> Deal:
    member = shop.holder(wanted.warrior)
    holder = member or shop.roster
    changes = [*_particulars(shop, member, wanted), *_stats(shop, member, wanted.stats)]
    for (kind, name), count in wanted.counts.items():
        if by := count - holder.count(kind, name):
            changes.append(shop.change(kind, BY_HAND, member, name=name, amount=by))
    if not changes:
        raise Refusal("Nothing was changed.")
    renaming = all(change.kind == Kind.SET and change.name == "name" for change in changes)
    if not (wanted.reason or shop.copying or renaming):
        raise Refusal("Give a reason. It goes in the log, for everyone to see.")
    changes = [replace(change, text=wanted.reason) for change in changes]
    changes += _following(shop, member, changes)
    after = ledger_math.applied(shop.roster, changes)
    within_bounds(after)
    adjusted = after.member(wanted.warrior or 0)
    if adjusted and adjusted.kind != "henchman" and adjusted.models > 1:
        raise Refusal("Only henchmen come in groups.")
    if renaming:
        return Deal(f"{holder.name} is renamed {changes[0].data['to']}", changes)
    return Deal(f"{holder.name} is adjusted by hand: {wanted.reason}".removesuffix(": "), changes)


def spare_casualties(shop: Shop, changes: Iterable[Change], *, organiser: bool) -> None:
    """Nothing typed or imported takes a warrior or his gear ahead of his injury roll or captor.

    An organiser may put anything right, short of removing a captive.
    """
    for change in changes:
        member = shop.roster.member(change.warrior or 0)
        if member is None or change.amount >= 0:
            continue
        if change.kind == Kind.MODELS:
            if not organiser or state_of(member) is WarriorState.CAPTIVE:
                shop.require(member, WarriorAction.DISMISS)
        elif change.kind == Kind.ITEM and not organiser:
            shop.require(member, WarriorAction.PART_WITH_GEAR)


def _particulars(shop: Shop, member: Member | None, wanted: Adjustment) -> Iterator[Change]:
    holder: Holder = member or shop.roster
    for particular, value in wanted.particulars.items():
        old = getattr(holder, particular)
        if value != old and particular in FIGURES:
            yield shop.change(FIGURES[particular], BY_HAND, member, amount=value - old)
        elif value != old:
            yield ledger_math.setting(holder, shop.roster.number, particular, value, BY_HAND)


def _stats(shop: Shop, member: Member | None, stats: Mapping[str, int | str]) -> Iterator[Change]:
    if member is None:
        return
    profile = dict(member.profile)
    for stat, value in stats.items():
        if isinstance(value, str):
            profile[stat] = value
        elif not isinstance(profile.get(stat), int):
            profile[stat] = value - member.count(Kind.STAT, stat)
        elif by := value - member.stat(stat):
            yield shop.change(Kind.STAT, BY_HAND, member, name=stat, amount=by)
    if profile != member.profile:
        yield ledger_math.setting(member, shop.roster.number, "profile", profile, BY_HAND)


def _following(shop: Shop, member: Member | None, changes: list[Change]) -> list[Change]:
    """A new leader replaces the old; what is copied from a sheet is owed nothing further."""
    following = []
    for change in changes:
        leader = shop.roster.leader
        if (change.kind, change.name, change.amount) == (Kind.TAG, "leader", 1) and leader:
            following.append(replace(change, warrior=leader.number, amount=-1))
        if member and (change.kind, change.name) == (Kind.SET, "name"):
            known = old_names(shop.roster)
            if member.name not in known and len(known) < MOST_OLD_NAMES:
                following += shop.mark(counters.OLD_NAME + member.name, 1, BY_HAND)
        if shop.copying and member:
            for mark, count in _copied(member, change).items():
                following += shop.mark(mark, count - member.count(Kind.MARK, mark), BY_HAND, member)
    return following


def _copied(member: Member, change: Change) -> dict[str, int]:
    """The marks that he would have if he had come by it here."""
    if change.kind == Kind.XP:
        return {marks.STARTING_XP: member.xp + change.amount}
    if change.kind == Kind.STAT and member.kind == "henchman":
        return {
            marks.RAISED + change.name: member.count(Kind.STAT, change.name) + change.amount > 0
        }
    if change.kind == Kind.SPELL and not member.count(Kind.SPELL, change.name):
        return {
            counters.SPELLS_TO_LEARN: max(member.count(Kind.MARK, counters.SPELLS_TO_LEARN) - 1, 0)
        }
    return {}
