"""Hiring warriors, adding to groups, and letting them go."""

from collections.abc import Iterator
from dataclasses import replace

from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Member
from warbands.rules import catalogue, counters
from warbands.rules.dealing import gear, prices
from warbands.rules.dealing.equipping import REFUND, may_spend, over_the_counter
from warbands.rules.dealing.shop import Deal, Order, Shop, several
from warbands.rules.entries import WarriorType
from warbands.rules.founding import new_member, suggested_name

RECRUIT = "mordheim/recruit"
DISMISSAL = "mordheim/dismissal"


def next_number(shop: Shop) -> int:
    """Negative, until the ledger gives him his own."""
    return min([0, *(member.number for member in shop.roster.members)]) - 1


def recruit(shop: Shop, order: Order) -> Deal:
    """A hero, a hired sword, or a new group of `count` models."""
    roster = shop.roster
    known = catalogue.warrior_type(roster.type, order.name) or catalogue.hired_sword(order.name)
    if known is None:
        raise Refusal(f"This warband has no warrior called “{order.name}”. Enter one by hand.")
    if known.kind != "henchman" and order.count != 1:
        raise Refusal(f"A {known.name} is hired alone.")
    name = suggested_name(roster, known)
    member = new_member(roster.type, known.name, next_number(shop), name, order.count)
    if member.tagged("leader") and not shop.building:
        return enlist(shop, member, known.cost, *_takes_over(shop, known))
    may_spend(shop)
    return enlist(shop, member, prices.fee(roster, known))


def enlist(shop: Shop, member: Member, each: int, *also: Change) -> Deal:
    what = several(member.models, member.type or "warrior")
    changes = [
        *also,
        *member.enlist(shop.roster.number, RECRUIT, "Hired"),
        *shop.pay(each * member.models, RECRUIT, f"{member.name} ({what})", member),
        *shop.mark(counters.JUST_HIRED, not shop.building, RECRUIT, member),
    ]
    return shop.settle(Deal(f"{shop.roster.name} hires {member.name} ({what})", changes))


def _takes_over(shop: Shop, known: WarriorType) -> list[Change]:
    shop.insist(known.rehired, f"A new {known.name} can't be hired; a hero succeeds a dead leader.")
    waited = shop.roster.count(Kind.MARK, counters.LEADERLESS)
    absent = all(member.type != known.name for member in shop.roster.members)
    if known.rehired == "may" and absent:
        shop.insist(waited > 1, f"A new {known.name} can be hired after the next battle.")
    leader = shop.roster.leader
    steps_down = shop.change(Kind.TAG, RECRUIT, leader, name="leader", amount=-1, text="Steps down")
    return [
        *([steps_down] if leader and absent else []),
        *shop.mark(counters.LEADERLESS, -waited, RECRUIT),
    ]


def reinforce(shop: Shop, order: Order) -> Deal:
    """One more model, armed like the rest and as experienced."""
    group = shop.member(order.warrior)
    if group.kind != "henchman":
        raise Refusal(f"{group.name} is not a henchman group.")
    may_spend(shop)
    known = catalogue.type_of(shop.roster, group)
    base = known.cost if known else group.count(Kind.MARK, counters.COST)
    changes = [
        shop.change(Kind.MODELS, RECRUIT, group, amount=1, text="A recruit joins"),
        *shop.pay(base, RECRUIT, f"A recruit for {group.name}", group),
        *_veteran(shop, group),
        *_matching_gear(shop, group),
    ]
    return shop.settle(Deal(f"A recruit joins {group.name}", changes))


def _veteran(shop: Shop, group: Member) -> list[Change]:
    if shop.building or not group.xp:
        return []
    pool = shop.roster.count(Kind.MARK, counters.VETERAN_POOL)
    unrolled = shop.roster.count(Kind.MARK, counters.VETERAN_ROLL)
    found = "Roll for veterans first." if unrolled else f"The veteran pool has {pool} left."
    shop.insist(pool >= group.xp, f"A recruit needs {group.xp} experience. {found}")
    gold = group.xp * prices.GOLD_PER_VETERAN_XP
    return [
        *shop.pay(gold, RECRUIT, f"The recruit's {group.xp} experience", group),
        *shop.mark(counters.VETERAN_POOL, -min(pool, group.xp), RECRUIT),
    ]


def _matching_gear(shop: Shop, group: Member) -> Iterator[Change]:
    """From the stash where it can be, and otherwise bought."""
    for name in group.held(Kind.ITEM):
        needed, item = gear.spare(shop.roster, group, name), shop.item(name)
        stored = 0 if shop.building else min(needed, shop.roster.count(Kind.ITEM, name))
        if stored:
            yield shop.change(Kind.ITEM, RECRUIT, name=name, amount=-stored, text="For the recruit")
        if needed > stored:
            reason = over_the_counter(shop, item, group)
            shop.insist(not reason, f"A recruit needs {name} from the stash. {reason}")
            each = prices.discounted(shop.roster, item, prices.price(shop, item).plus)
            yield from shop.pay(
                each * (needed - stored), RECRUIT, f"The recruit's {name}", group, name
            )


def dismiss(shop: Shop, order: Order) -> Deal:
    """One model. He leaves his gear behind or, while the warband is being built, is refunded."""
    member = shop.member(order.warrior)
    who = member.name if member.models == 1 else f"One of {member.name}"
    if shop.building:
        changes = [shop.change(Kind.MODELS, REFUND, member, amount=-1, text="Struck off")]
        for (warrior, item), gold in shop.paid.items():
            if warrior == member.number:
                text = f"{item or member.type}, put back"
                changes += shop.pay(-(gold // member.models), REFUND, text, member, item)
        return shop.settle(Deal(f"{who} is struck off", changes), keep_limits=False)
    shop.insist(not member.tagged("leader"), "The leader can't be dismissed.")
    return shop.settle(Deal(f"{who} is dismissed", leaving(shop, member)), keep_limits=False)


def leaving(shop: Shop, member: Member, text: str = "Dismissed") -> list[Change]:
    changes = []
    for name in member.held(Kind.ITEM) if member.kind != "hired" else ():
        if (left := gear.spare(shop.roster, member, name)) and not shop.item(name).earned:
            stored = shop.change(Kind.ITEM, DISMISSAL, name=name, amount=left)
            changes.append(replace(stored, text=f"Left by {member.name}"))
            if member.models == 1:
                changes.append(replace(stored, warrior=member.number, amount=-left))
    return [*changes, shop.change(Kind.MODELS, DISMISSAL, member, amount=-1, text=text)]
