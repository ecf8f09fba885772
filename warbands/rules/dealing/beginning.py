"""How a warband is kept: on paper, built here from nothing, or copied from a sheet."""

from scenarios.rules.changes import Change, Kind
from scenarios.rules.procedure import replay
from scenarios.rules.refusal import Refusal, Stale
from warbands.rules import catalogue, counters, ledger_math
from warbands.rules.dealing.market import RATING
from warbands.rules.dealing.orders import dealing
from warbands.rules.dealing.shop import Deal, Order, Shop
from warbands.rules.dealing.starting_choices import FOUNDING
from warbands.rules.founding import starting_gold, type_tags


def _declared(shop: Shop, name: str, type_name: str) -> list[Change]:
    """Its name, and its type with the tags that go with that."""
    roster, band = shop.roster, catalogue.warband_type(type_name, shop.rules)
    if not roster.paper:
        raise Stale(f"{roster.name} already has a roster here.")
    type_name = band.name if band else type_name
    changes = [
        ledger_math.setting(roster, roster.number, particular, value, FOUNDING)
        for particular, value in (("name", name), ("type", type_name))
        if value != getattr(roster, particular)
    ]
    if type_name != roster.type:
        shop.insist(not shop.rules.bans(band), f"{type_name} are banned here.")
    old = {
        tag.name
        for tag in type_tags(roster.number, roster.type, shop.rules)
        if roster.tagged(tag.name)
    }
    new = type_tags(roster.number, type_name, shop.rules)
    lost = sorted(old - {tag.name for tag in new})
    changes += [shop.change(Kind.TAG, FOUNDING, name=tag, amount=-1) for tag in lost]
    return changes + [tag for tag in new if not roster.tagged(tag.name)]


def keep_on_paper(shop: Shop, name: str, type_name: str, rating: int) -> Deal:
    changes = _declared(shop, name, type_name)
    if rise := rating - shop.roster.typed_rating:
        changes.append(shop.change(Kind.RATING, RATING, amount=rise, text=f"Rating: {rating}"))
    return Deal(f"{name} is kept on paper, at a rating of {rating}", changes)


def begin_roster(shop: Shop, name: str, type_name: str, *, copying: bool = False) -> Deal:
    """With what it must have: its leader, and a caravan's wagon."""
    roster, band = shop.roster, catalogue.warband_type(type_name, shop.rules)
    changes = [
        *_declared(shop, name, type_name),
        ledger_math.setting(roster, roster.number, "paper", False, FOUNDING),
        *shop.mark(counters.COPYING if copying else counters.STARTING, 1, FOUNDING),
    ]
    if copying:
        return Deal(f"{name} is entered from its sheet", changes)
    shop.insist(not shop.fought, f"{name} has fought already, so enter it mid-career.")
    gold = starting_gold(type_name, shop.rules) - roster.gold
    changes += shop.pay(-gold, FOUNDING, "Starting gold")
    orders = [Order("recruit", name=band.leader.name)] if band else []
    orders += [Order("buy", name=band.needs_item)] if band and band.needs_item else []
    for order in orders:
        begun = Shop(ledger_math.applied(roster, changes), shop.rules)
        try:
            deal = replay(dealing(begun, order), {}).outcome
        except Refusal:
            continue  # House rules left too little gold; the builder says what is missing.
        changes += deal.changes if deal else ()
    return Deal(f"{name} is founded", changes)


def finish_copying(shop: Shop) -> Deal:
    if not shop.copying:
        raise Stale(f"{shop.roster.name} is not being entered now.")
    return Deal(f"{shop.roster.name} has been entered", shop.mark(counters.COPYING, -1, FOUNDING))
