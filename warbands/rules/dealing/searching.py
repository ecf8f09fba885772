"""The dice of the trading post: rarity, prices, haggling and veterans.

Each roll is a deal of its own, so a purchase can be taken back without rolling again.
"""

from dataclasses import replace
from itertools import product

from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import D6, TWO_D6, Dice
from scenarios.rules.procedure import Line, Procedure, ask, roll
from scenarios.rules.questions import Option, Pick
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Member
from warbands.rules import catalogue, counters
from warbands.rules.dealing import prices
from warbands.rules.dealing.equipping import SELL, parted_with
from warbands.rules.dealing.shop import Deal, Order, Shop
from warbands.rules.entries import Item
from warbands.rules.traits import traits
from warbands.rules.warrior_states import WarriorAction, may

RARITY = "mordheim/rarity"
PRICE = "mordheim/price"
HAGGLE = "mordheim/haggle"
VETERANS = "mordheim/veterans"

# What the seller's D6 makes of the price, in halves.
_HALVES = (1, 1, 2, 2, 3, 3)


def needed(shop: Shop, hero: Member, item: Item) -> int:
    """On the dice alone, his bonuses taken off."""
    bonus = sum(prices.rarity_bonuses(shop, hero, item).values())
    return prices.rarity(shop.roster, item, hero) - bonus


def _dice(shop: Shop, hero: Member) -> Dice:
    return Dice(2 + traits(shop.roster, hero).rarity_dice)


def _best_two(faces: tuple[int, ...]) -> int:
    return sum(sorted(faces)[-2:])


def chance(shop: Shop, hero: Member, item: Item) -> float:
    if item.hunted:
        return min(max(hero.stat("S"), 0), 6) / 6
    rolls, target = (
        list(product(range(1, 7), repeat=_dice(shop, hero).count)),
        needed(shop, hero, item),
    )
    return sum(_best_two(faces) >= target for faces in rolls) / len(rolls)


def _spend(shop: Shop, member: Member | None, mark: str, rule: str, refusal: str) -> list[Change]:
    has = (member or shop.roster).count(Kind.MARK, mark)
    shop.insist(has, refusal)
    return shop.mark(mark, -min(has, 1), rule, member)


def _spend_search(shop: Shop, hero: Member) -> list[Change]:
    refusal = f"{hero.name} has no rarity roll: a hero gets one by ending a battle standing."
    spent = _spend(shop, hero, counters.SEARCH, RARITY, refusal)
    shop.require(hero, WarriorAction.SEARCH)
    return spent


def _on_sale(shop: Shop, name: str) -> Item:
    item = shop.item(name)
    reason = prices.not_on_sale(shop, item)
    shop.insist(not reason, reason or "")
    return item


def search(shop: Shop, order: Order) -> Procedure[Deal]:
    hero, item = shop.member(order.warrior), _on_sale(shop, order.name)
    if not prices.is_rare(shop.roster, item, hero):
        raise Refusal(f"{item.name} is common, and needs no search.")
    changes = [*_spend_search(shop, hero), *shop.mark(counters.SOUGHT_RARE_ITEM, 1, RARITY)]
    if item.paid_to_seek:
        _may_summon(shop, hero, item)
    if item.hunted:
        prompt = f"{item.name}: needs {hero.stat('S')} or less"
        rolled = yield from roll("rarity", prompt, D6, heading=hero.name)
        found, how = (
            rolled.total <= hero.stat("S"),
            f"{rolled.total} against Strength {hero.stat('S')}",
        )
    else:
        target = needed(shop, hero, item)
        prompt = f"{item.name}: needs {target} or more"
        rolled = yield from roll("rarity", prompt, _dice(shop, hero), heading=hero.name)
        bonuses = prices.rarity_bonuses(shop, hero, item).items()
        added = "".join(f", {bonus:+} for {source}" for source, bonus in bonuses)
        found = _best_two(rolled.faces) >= target
        rarity = prices.rarity(shop.roster, item, hero)
        how = f"{_best_two(rolled.faces)}{added}, against Rare {rarity}"
    summary = f"{hero.name} {'finds' if found else 'fails to find'} {item.name}"
    yield Line(f"{summary}: {how}.", rolled.faces)
    changes.append(
        shop.change(Kind.NOTE, RARITY, hero, text=f"{summary}: {how}", dice=rolled.faces)
    )
    if found:
        changes += yield from _asking_price(shop, item, hero)
        if item.on_finding:
            summary += f". {item.on_finding.removesuffix('.')}"
    elif item.paid_to_seek:
        changes += yield from _paid_in_vain(shop, item, hero)
    return shop.settle(Deal(summary, changes), keep_limits=False)


def _may_summon(shop: Shop, hero: Member, item: Item) -> None:
    """The gold is needed first, or a failure would be refused once its dice were seen."""
    his = item.open_to(catalogue.tags_of(shop.roster, hero))
    shop.insist(his, f"{item.name} is not open to {hero.name}.")
    most, gold = prices.price(shop, item).totals()[-1], shop.roster.gold
    sentence = f"{item.name} costs up to {most} gc, found or not, and the warband has {gold} gc."
    shop.insist(gold >= most, sentence)


def _paid_in_vain(shop: Shop, item: Item, hero: Member) -> Procedure[list[Change]]:
    dice = prices.price(shop, item)
    rolled = yield from roll("price", f"The price of {item.name}: {dice} gc", dice)
    yield Line(f"The attempt costs {rolled.total} gc all the same.", rolled.faces)
    paid = shop.pay(rolled.total, PRICE, f"{item.name}, sought in vain", hero)
    return [replace(change, dice=rolled.faces) for change in paid]


def ask_price(shop: Shop, order: Order) -> Procedure[Deal]:
    """For a common item whose price has dice. A priest asks where it is common only to him."""
    item = _on_sale(shop, order.name)
    if all(prices.is_rare(shop.roster, item, who) for who in (None, *shop.roster.heroes)):
        raise Refusal(f"{item.name} is rare, so a hero must find it after a battle.")
    if any(offer.item == item.name for offer in prices.offers(shop.roster)):
        raise Refusal(f"The price of {item.name} has been rolled, and stands until it is bought.")
    changes = yield from _asking_price(shop, item, None)
    return shop.settle(Deal(f"{shop.roster.name} asks the price of {item.name}", changes))


def _asking_price(shop: Shop, item: Item, seeker: Member | None) -> Procedure[list[Change]]:
    dice = prices.price(shop, item, seeker)
    rolled = yield from roll("price", f"The price of {item.name}: {dice} gc", dice)
    changes = shop.mark(prices.Offer(item.name, rolled.total).mark, 1, PRICE, seeker)
    if dice.count:
        text = f"{item.name} is on offer at {rolled.total} gc"
        yield Line(f"{text}.", rolled.faces)
        changes.append(shop.change(Kind.NOTE, PRICE, seeker, text=text, dice=rolled.faces))
    return changes


def may_haggle(shop: Shop, hero: Member) -> bool:
    spent = shop.building or hero.count(Kind.MARK, counters.HAS_HAGGLED)
    return traits(shop.roster, hero).haggle and not spent and not away(hero)


def away(hero: Member) -> bool:
    return not may(hero, WarriorAction.SEARCH)


def haggle(shop: Shop, order: Order) -> Procedure[Deal]:
    hero, item = shop.member(order.warrior), _on_sale(shop, order.name)
    shop.insist(may_haggle(shop, hero), f"{hero.name} can't haggle now.")
    changes = shop.mark(counters.HAS_HAGGLED, 1, HAGGLE, hero)
    rolled = yield from roll("haggle", f"Gold off {item.name}", TWO_D6, heading=hero.name)
    summary = f"{hero.name} haggles {rolled.total} gc off {item.name}"
    yield Line(f"{summary}.", rolled.faces)
    changes += shop.mark(counters.HAGGLED + item.name, rolled.total, HAGGLE)
    changes.append(shop.change(Kind.NOTE, HAGGLE, hero, text=summary, dice=rolled.faces))
    return shop.settle(Deal(summary, changes), keep_limits=False)


def seek_veterans(shop: Shop, order: Order) -> Procedure[Deal]:
    refusal = "Veterans are rolled for once after each battle."
    changes = _spend(shop, None, counters.VETERAN_ROLL, VETERANS, refusal)
    dice = Dice(2 + shop.roster.count(Kind.MARK, counters.VETERAN_DICE))
    rolled = yield from roll("veterans", "Experience among the veterans for hire", dice)
    summary = f"{shop.roster.name} finds veterans with {rolled.total} experience between them"
    yield Line(f"{summary}.", rolled.faces)
    changes += shop.mark(counters.VETERAN_POOL, rolled.total, VETERANS)
    changes.append(shop.change(Kind.NOTE, VETERANS, text=summary, dice=rolled.faces))
    return shop.settle(Deal(summary, changes), keep_limits=False)


def peddle(shop: Shop, order: Order, *, may_refuse: bool = False) -> Procedure[Deal]:
    """A hero gives up his rarity roll to sell a rare item from the stash."""
    hero, item = shop.member(order.warrior), shop.item(order.name)
    shop.insist(traits(shop.roster, hero).sells_rare_items, f"{hero.name} can't sell rare items.")
    shop.insist(item.rarity and item.price, f"{item.name} is not a rare item with a price.")
    changes, parting = [*_spend_search(shop, hero)], parted_with(shop, None, order.name, 1, SELL)
    bids = [prices.fixed_part(item) * halves // 2 for halves in _HALVES]
    least = (yield from _least_bid(hero, item, bids)) if may_refuse else 0
    prompt = f"{item.name}: 1-2 half its price, 3-4 all of it, 5-6 half as much again"
    rolled = yield from roll("sale", prompt, D6, heading=hero.name)
    score = min(rolled.total + traits(shop.roster, hero).sale_bonus, len(_HALVES))
    if (gold := bids[score - 1]) < least:
        text = f"{hero.name} turns down {gold} gc for {item.name}"
        yield Line(f"{text}.", rolled.faces)
        changes.append(shop.change(Kind.NOTE, SELL, hero, text=text, dice=rolled.faces))
        return shop.settle(Deal(text, changes), keep_limits=False)
    yield Line(f"{item.name} fetches {gold} gc.", rolled.faces)
    paid = shop.pay(-gold, SELL, f"{item.name}, sold by {hero.name}", item=item.name)
    changes += [parting, *(replace(change, dice=rolled.faces) for change in paid)]
    return shop.settle(Deal(f"{hero.name} sells {item.name}", changes), keep_limits=False)


def _least_bid(hero: Member, item: Item, bids: list[int]) -> Procedure[int]:
    """Asked before the roll, since a server roll finishes the deal."""
    question = Pick(
        key="least",
        prompt=f"What is the least that {hero.name} will take for {item.name}?",
        help="If the bid is lower, the item is kept and the rarity roll is spent.",
        options=[Option(str(bid), f"{bid} gc") for bid in dict.fromkeys(bids)],
        default=str(bids[0]),
    )
    return int((yield from ask(question)))
