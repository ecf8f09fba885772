"""Hiring warriors, adding to groups, and letting them go."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Member
from warbands.rules import catalogue, counters, limits
from warbands.rules.dealing import gear, prices, terms, wages
from warbands.rules.dealing.equipping import REFUND, may_spend, parted_with, why_not_for_sale
from warbands.rules.dealing.shop import Deal, Order, Shop, several
from warbands.rules.entries import HiredSword, WarriorType
from warbands.rules.founding import as_member, new_member, suggested_name
from warbands.rules.leadership import has_one, must_hire
from warbands.rules.traits import with_his_warband

RECRUIT = terms.RULE
DISMISSAL = "mordheim/dismissal"


def next_number(shop: Shop) -> int:
    """Negative, until the ledger gives him his own."""
    return min([0, *(member.number for member in shop.roster.members)]) - 1


def recruit(shop: Shop, order: Order) -> Deal:
    """A hero, a hired sword, or a new group of `count` models."""
    roster = shop.roster
    known = catalogue.warrior_type(roster.type, order.name, roster)
    if known is None and catalogue.hired_sword(order.name, roster):
        return hire(shop, order)
    if known is None:
        raise Refusal(f"This warband has no warrior called “{order.name}”. Enter one by hand.")
    if known.kind != "henchman" and order.count != 1:
        raise Refusal(f"A {known.name} is hired alone.")
    name = suggested_name(roster, known)
    member = new_member(roster.type, known.name, next_number(shop), name, order.count, roster)
    if member.tagged("leader") and not shop.building:
        return enlist(shop, member, known.cost, *_takes_over(shop, known))
    if _comes_to_lead(shop, known):
        tags = {**member.held(Kind.TAG), "leader": 1}
        member = replace(member, holdings={**member.holdings, Kind.TAG: tags})
    if known is not must_hire(roster):
        _may_hire(shop, known)
    return enlist(shop, member, prices.fee(roster, known))


def hireling(shop: Shop, name: str) -> HiredSword:
    if (sword := catalogue.hired_sword(name, shop.roster)) is None:
        raise Refusal(f"There is no hired sword called “{name}”. Enter one by hand.")
    return sword


def hire(shop: Shop, order: Order) -> Deal:
    """A hired sword or Dramatis Persona, even where one of the warband's types has his name."""
    sword = hireling(shop, order.name)
    if order.count != 1:
        raise Refusal(f"A {sword.name} is hired alone.")
    return signed_on(shop, sword, wages.fee(shop, sword).gold, *terms.met(shop, sword))


def barter(shop: Shop, order: Order) -> Deal:
    """He takes an item from the stash in place of his fee."""
    sword = hireling(shop, order.name)
    if not sword.barter:
        raise Refusal(f"{sword.name} takes nothing in place of the fee.")
    given = replace(parted_with(shop, None, sword.barter, 1, RECRUIT), text=f"To {sword.name}")
    return signed_on(shop, sword, 0, given, *terms.met(shop, sword, bartered=True))


def signed_on(shop: Shop, sword: HiredSword, gold: int, *also: Change) -> Deal:
    may_spend(shop)
    name = suggested_name(shop.roster, sword)
    return enlist(shop, replace(as_member(sword), number=next_number(shop), name=name), gold, *also)


def not_for_hire(shop: Shop, known: WarriorType) -> str | None:
    if "not-for-hire" in known.tags:
        return f"No {known.name} can be hired; one joins only as a captive or a find."
    if shop.roster.count(Kind.MARK, counters.HAS_HIRED + known.name):
        return f"A warband hires only one {known.name} in its life."
    return None


def _may_hire(shop: Shop, known: WarriorType | None) -> None:
    may_spend(shop)
    if known is None:
        return
    reason = not_for_hire(shop, known)
    shop.insist(not reason, reason or "")
    if not shop.building and (short := limits.too_few(shop.roster)) and known not in short:
        shop.insist(False, f"{short[0].name}: make them up to {short[0].least} first.")


def _comes_to_lead(shop: Shop, known: WarriorType) -> bool:
    band = catalogue.warband_of(shop.roster)
    if band is None or shop.roster.leader or known.kind != "hero" or "never-leader" in known.tags:
        return False
    return band.picks_its_leader or (known is must_hire(shop.roster) and not shop.building)


def may_be_made_leader(shop: Shop, member: Member) -> bool:
    band = catalogue.warband_of(shop.roster)
    able = member.kind == "hero" and not (member.tagged("leader") or member.tagged("never-leader"))
    return able and shop.building and band is not None and band.picks_its_leader


def make_leader(shop: Shop, order: Order) -> Deal:
    member, old = shop.member(order.warrior), shop.roster.leader
    if not may_be_made_leader(shop, member):
        raise Refusal(f"{member.name} can't be made the leader.")
    changes = [
        shop.change(Kind.TAG, RECRUIT, hero, name="leader", amount=amount, text=text)
        for hero, amount, text in ((old, -1, "Steps down"), (member, 1, "Leads"))
        if hero
    ]
    return shop.settle(Deal(f"{member.name} leads {shop.roster.name}", changes))


def enlist(shop: Shop, member: Member, each: int, *also: Change) -> Deal:
    what = several(member.models, member.type or "warrior")
    who = what if member.name == what else f"{member.name} ({what})"
    changes = [
        *also,
        *member.enlist(shop.roster.number, RECRUIT, "Hired"),
        *shop.pay(each * member.models, RECRUIT, who, member),
        *shop.mark(counters.JUST_HIRED, not shop.building, RECRUIT, member),
        *shop.mark(counters.HAS_HIRED + member.type, member.tagged("hired-once"), RECRUIT),
    ]
    return shop.settle(Deal(f"{shop.roster.name} hires {who}", changes))


def _takes_over(shop: Shop, known: WarriorType) -> list[Change]:
    shop.insist(known.rehired, f"A new {known.name} can't be hired; a hero succeeds a dead leader.")
    waited = shop.roster.count(Kind.MARK, counters.LEADERLESS)
    absent = not has_one(shop.roster, known)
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
    known = catalogue.type_of(shop.roster, group)
    _may_hire(shop, known)
    base = known.cost if known else group.count(Kind.MARK, counters.COST)
    changes = [
        shop.change(Kind.MODELS, RECRUIT, group, amount=1, text="A recruit joins"),
        *shop.pay(base, RECRUIT, f"A recruit for {group.name}", group),
        *_matching_upgrades(shop, group),
        *_veteran(shop, group),
        *_matching_gear(shop, group),
    ]
    return shop.settle(Deal(f"A recruit joins {group.name}", changes))


def _matching_upgrades(shop: Shop, group: Member) -> Iterator[Change]:
    for each in catalogue.upgrades_of(shop.roster, group):
        yield from shop.pay(each.price, RECRUIT, f"The recruit's {each.name}", group, each.name)


def _veteran(shop: Shop, group: Member) -> list[Change]:
    if shop.building or not group.xp:
        return []
    pool = shop.roster.count(Kind.MARK, counters.VETERAN_POOL)
    unrolled = shop.roster.count(Kind.MARK, counters.VETERAN_ROLL)
    found = "Roll for veterans first." if unrolled else f"The veteran pool has {pool} left."
    taken = ceil(group.xp * (100 + with_his_warband(shop.roster, group).veteran_percent) / 100)
    shop.insist(pool >= taken, f"A recruit needs {taken} experience. {found}")
    gold = group.xp * prices.GOLD_PER_VETERAN_XP
    return [
        *shop.pay(gold, RECRUIT, f"The recruit's {group.xp} experience", group),
        *shop.mark(counters.VETERAN_POOL, -min(pool, taken), RECRUIT),
    ]


def _matching_gear(shop: Shop, group: Member) -> Iterator[Change]:
    """From the stash where it can be, and otherwise bought."""
    for name in group.held(Kind.ITEM):
        needed, item = gear.paid_for(shop.roster, group, name), shop.item(name)
        stored = 0 if shop.building else min(needed, shop.roster.count(Kind.ITEM, name))
        if stored:
            yield shop.change(Kind.ITEM, RECRUIT, name=name, amount=-stored, text="For the recruit")
        if needed > stored:
            reason = why_not_for_sale(shop, item, group)
            shop.insist(not reason, f"A recruit needs {name} from the stash. {reason}")
            each = prices.discounted(shop.roster, item, prices.price(shop, item, group).plus)
            yield from shop.pay(
                each * (needed - stored), RECRUIT, f"The recruit's {name}", group, name
            )


def dismiss(shop: Shop, order: Order) -> Deal:
    """One model. He leaves his gear behind or, while the warband is being built, is refunded."""
    member = shop.member(order.warrior)
    who = member.name if member.models == 1 else f"One of {member.name}"
    if shop.building:
        changes = [shop.change(Kind.MODELS, REFUND, member, amount=-1, text="Struck off")]
        hired = counters.HAS_HIRED + member.type
        changes += shop.mark(hired, -shop.roster.count(Kind.MARK, hired), REFUND)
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
