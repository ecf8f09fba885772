"""A hired sword who comes with a choice of arms."""

from collections import Counter
from collections.abc import Mapping

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Member
from warbands.rules.dealing.shop import Deal, Order, Shop, several
from warbands.rules.dealing.starting_choices import just_hired
from warbands.rules.employment import sword_of

KIT = "mordheim/gear"


def open_kits(shop: Shop, member: Member) -> dict[str, Mapping[str, int]]:
    """Those that he could change to, each named by what sets it apart."""
    sword = sword_of(shop.roster, member)
    if sword is None or not sword.kits or not just_hired(shop, member):
        return {}
    kits = (sword.gear, *sword.kits)
    shared = set.intersection(*(set(kit.items()) for kit in kits))
    return {
        ", ".join([several(n, name) for name, n in kit.items() if (name, n) not in shared][:2]): kit
        for kit in kits
        if kit != member.held(Kind.ITEM)
    }


def change_kit(shop: Shop, order: Order) -> Deal:
    member = shop.member(order.warrior)
    if (kit := open_kits(shop, member).get(order.name)) is None:
        raise Refusal(f"{member.name} can't take “{order.name}”. Arms are picked on joining.")
    swapped = Counter(kit)
    swapped.subtract(member.held(Kind.ITEM))
    changes = [
        shop.change(Kind.ITEM, KIT, member, name=name, amount=by, text="Choice of arms")
        for name, by in swapped.items()
        if by
    ]
    return shop.settle(Deal(f"{member.name} comes with {order.name}", changes))
