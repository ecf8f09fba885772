"""Buying mutations, and putting them back. Each after a warrior's first costs double."""

from collections import Counter
from collections.abc import Iterator, Mapping

from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Member
from warbands.rules import catalogue, counters
from warbands.rules.dealing.equipping import REFUND
from warbands.rules.dealing.shop import Deal, Order, Shop
from warbands.rules.dealing.starting_choices import may_mutate, mutations_of
from warbands.rules.entries import Mutation

MUTATION = "mordheim/mutation"


def open_mutations(shop: Shop, member: Member) -> Mapping[str, Mutation]:
    known, every = catalogue.type_of(shop.roster, member), catalogue.lore(shop.roster).mutations
    had = mutations_of(shop, member)
    if any(every[name].alone or (known and known.mutations == "one") for name in +had):
        return {}
    if known and known.mutates_from:
        return {name: every[name] for name in known.mutates_from}
    tags = catalogue.tags_of(shop.roster, member) | member.held(Kind.CONDITION).keys()
    return {name: mutation for name, mutation in every.items() if mutation.open_to(tags)}


def mutate(shop: Shop, order: Order) -> Deal:
    member = shop.member(order.warrior)
    mutation = catalogue.lore(shop.roster).mutations.get(order.name)
    if mutation is None:
        raise Refusal(f"“{order.name}” is not a mutation that can be bought.")
    shop.insist(
        may_mutate(shop, member), "Mutations are bought as a warrior who may have them is hired."
    )
    shop.insist(
        order.name in open_mutations(shop, member), f"{order.name} is not open to {member.name}."
    )
    gold = mutation.price * (2 if mutations_of(shop, member) else 1)
    changes = [
        *_mutation(shop, member, order.name, 1, MUTATION),
        *shop.pay(gold, MUTATION, order.name, member, order.name),
        *shop.mark(counters.MUTATIONS_BOUGHT, not shop.building, MUTATION, member),
    ]
    return shop.settle(Deal(f"{member.name} mutates: {order.name}", changes))


def unmutate(shop: Shop, order: Order) -> Deal:
    member = shop.member(order.warrior)
    if not (shop.building and mutations_of(shop, member)[order.name]):
        raise Stale(f"{member.name} has no “{order.name}” that can be put back.")
    changes = [
        *_mutation(shop, member, order.name, -1, REFUND),
        *_refunds(shop, member, order.name),
    ]
    return shop.settle(Deal(f"{member.name} puts back {order.name}", changes))


def _refunds(shop: Shop, member: Member, gone: str) -> Iterator[Change]:
    """He ends up paying what the rest cost. If his first goes, the dearest takes its place."""
    had = mutations_of(shop, member)
    kept = had - Counter([gone])
    price = {name: catalogue.lore(shop.roster).mutations[name].price for name in had}
    paid = {name: shop.paid.get((member.number, name), 0) for name in had}
    undoubled = [name for name in kept if paid[name] < 2 * price[name] * had[name]]
    first = max(sorted(undoubled or kept), key=price.__getitem__, default="")
    for name in dict.fromkeys(filter(None, (gone, first))):
        due = price[name] * (2 * kept[name] - (name == first))
        text = f"{name}, put back" if name == gone else f"{name}, now the first"
        yield from shop.pay(-max(paid[name] - due, 0), REFUND, text, member, name)


def _mutation(shop: Shop, member: Member, name: str, amount: int, rule: str) -> list[Change]:
    stats = catalogue.lore(shop.roster).mutations[name].stats
    return [
        shop.change(Kind.CONDITION, rule, member, name=name, amount=amount),
        *(
            shop.change(Kind.STAT, rule, member, name=stat, amount=by * amount, text=name)
            for stat, by in stats.items()
        ),
    ]
