"""The one item that some warriors buy at half price as they are hired."""

from scenarios.rules.changes import Kind
from scenarios.rules.procedure import Procedure
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Member
from warbands.rules import catalogue
from warbands.rules.dealing import gear, prices
from warbands.rules.dealing.equipping import BUY, HEIRLOOM, may_spend, purchase
from warbands.rules.dealing.shop import Deal, Order, Shop
from warbands.rules.dealing.starting_choices import just_hired


def on_offer(shop: Shop, member: Member) -> dict[str, int]:
    """From his own list, with what each would cost him."""
    known = catalogue.type_of(shop.roster, member)
    has_one = any(mark.startswith(HEIRLOOM) for mark in member.held(Kind.MARK))
    if not (known and known.half_price and just_hired(shop, member)) or has_one or shop.copying:
        return {}
    listed = map(shop.item, gear.equipment_list(shop.roster, member) or ())
    return {
        item.name: prices.price(shop, item, member).plus // 2
        for item in listed
        if not item.labels.isdisjoint(known.half_price) and not prices.not_on_sale(shop, item)
    }


def buy_heirloom(shop: Shop, order: Order) -> Procedure[Deal]:
    member = shop.member(order.warrior)
    if (gold := on_offer(shop, member).get(order.name)) is None:
        raise Refusal(f"{member.name} can't buy “{order.name}” at half price now.")
    may_spend(shop)
    kept = shop.mark(HEIRLOOM + order.name, 1, BUY, member)
    return (yield from purchase(shop, shop.item(order.name), member, 1, gold, *kept))
