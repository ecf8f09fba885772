"""A monster whose upkeep can't be paid may be fed lesser warriors instead."""

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Member
from warbands.rules import catalogue, counters
from warbands.rules.dealing.recruiting import leaving
from warbands.rules.dealing.shop import Deal, Order, Shop

FEEDING = "mordheim/feeding"
# On the monster: how many it has eaten at this visit.
EATEN = counters.VISIT + "eaten"


def eater_of(shop: Shop, meal: Member) -> tuple[Member, int] | None:
    """Who would go unpaid and would eat one of these, and how many more he needs."""
    roster = shop.roster
    if roster.gold >= roster.owned(Kind.MARK, counters.UPKEEP_DUE):
        return None
    for member in roster.members:
        known = catalogue.type_of(roster, member)
        diet = known.eats if known and member.count(Kind.MARK, counters.UPKEEP_DUE) else None
        if diet and meal.kind == "henchman" and catalogue.type_name(roster, meal) in diet.of:
            return member, diet.most * member.models - member.count(Kind.MARK, EATEN)
    return None


def feed(shop: Shop, order: Order) -> Deal:
    """One model at a time, so that they may come from different groups."""
    meal = shop.member(order.warrior)
    if (found := eater_of(shop, meal)) is None:
        raise Refusal(f"Nobody is going hungry who would eat {meal.name}.")
    eater, wanted = found
    due = eater.count(Kind.MARK, counters.UPKEEP_DUE)
    changes = [
        *leaving(shop, meal, f"Fed to {eater.name}"),
        *shop.mark(EATEN, 1, FEEDING, eater),
        *shop.mark(counters.UPKEEP_DUE, -due if wanted <= 1 else 0, FEEDING, eater),
    ]
    return shop.settle(Deal(f"{eater.name} eats one of {meal.name}", changes), keep_limits=False)
