"""What is settled as a warband is founded or a warrior hired: tribe, Mark, mutations, spells."""

from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import D6
from scenarios.rules.procedure import Line, Procedure, roll
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Member
from warbands.rules import catalogue, counters
from warbands.rules.dealing.equipping import REFUND
from warbands.rules.dealing.shop import Deal, Order, Shop
from warbands.rules.traits import traits

MUTATION = "mordheim/mutation"
MAGIC = "mordheim/starting-spell"
FOUNDING = "mordheim/founding"


def choose_tribe(shop: Shop, order: Order) -> Deal:
    band, old = catalogue.warband_type(shop.roster.type), catalogue.tribe(shop.roster)
    new = next((row for row in (band.tribes if band else ()) if row.name == order.name), None)
    if new is None or new == old:
        raise Refusal(f"“{order.name}” is not another tribe that this warband could be.")
    shop.insist(shop.starting or not old, "A warband keeps its tribe after its first battle.")
    changes = [
        shop.change(Kind.TAG, FOUNDING, name=tribe.tag, amount=amount, text="Tribe")
        for tribe, amount in ((old, -1), (new, 1))
        if tribe
    ]
    return shop.settle(Deal(f"{shop.roster.name} is of the {new.name} tribe", changes))


def take_mark(shop: Shop, order: Order) -> Deal:
    member = shop.member(order.warrior)
    if order.name not in open_marks(shop, member):
        raise Refusal(f"{member.name} can't take “{order.name}”.")
    mark = catalogue.lore().marks[order.name]
    changes = [
        shop.change(Kind.CONDITION, FOUNDING, member, name=order.name, amount=1),
        *shop.mark(counters.SPELLS_TO_LEARN, mark.spells, FOUNDING, member),
    ]
    if not mark.magic and member.tagged("wizard"):
        changes.append(shop.change(Kind.TAG, FOUNDING, member, name="wizard", amount=-1))
    return shop.settle(Deal(f"{member.name} takes the {order.name}", changes))


def open_marks(shop: Shop, member: Member) -> tuple[str, ...]:
    known = catalogue.type_of(shop.roster, member)
    return (
        known.marks if known and member.held(Kind.CONDITION).keys().isdisjoint(known.marks) else ()
    )


def _mutations_of(member: Member) -> int:
    return sum(member.count(Kind.CONDITION, name) for name in catalogue.lore().mutations)


def may_mutate(shop: Shop, member: Member) -> bool:
    known = catalogue.type_of(shop.roster, member)
    fresh = shop.building or member.count(Kind.MARK, counters.JUST_HIRED) > 0
    overdue = known is not None and known.mutations == "must" and not _mutations_of(member)
    by_skill = traits(shop.roster, member).mutations * member.count(Kind.SKILL, "Mutant")
    by_type = bool(known and known.mutations) and fresh
    return by_type or overdue or by_skill > member.count(Kind.MARK, counters.MUTATIONS_BOUGHT)


def mutate(shop: Shop, order: Order) -> Deal:
    """His first costs its price, and each later one double."""
    member, mutation = shop.member(order.warrior), catalogue.lore().mutations.get(order.name)
    if mutation is None:
        raise Refusal(f"“{order.name}” is not a mutation that can be bought.")
    shop.insist(may_mutate(shop, member), "Mutations are bought as a Mutant or Possessed is hired.")
    gold = mutation.price * (2 if _mutations_of(member) else 1)
    changes = [
        *_mutation(shop, member, order.name, 1, MUTATION),
        *shop.pay(gold, MUTATION, order.name, member, order.name),
        *shop.mark(counters.MUTATIONS_BOUGHT, not shop.building, MUTATION, member),
    ]
    return shop.settle(Deal(f"{member.name} mutates: {order.name}", changes))


def unmutate(shop: Shop, order: Order) -> Deal:
    member = shop.member(order.warrior)
    has = member.count(Kind.CONDITION, order.name)
    if not (shop.building and has and order.name in catalogue.lore().mutations):
        raise Stale(f"{member.name} has no “{order.name}” that can be put back.")
    gold = shop.paid.get((member.number, order.name), 0) // has
    changes = [
        *_mutation(shop, member, order.name, -1, REFUND),
        *shop.pay(-gold, REFUND, f"{order.name}, put back", member, order.name),
    ]
    return shop.settle(Deal(f"{member.name} puts back {order.name}", changes))


def _mutation(shop: Shop, member: Member, name: str, amount: int, rule: str) -> list[Change]:
    stats = catalogue.lore().mutations[name].stats
    return [
        shop.change(Kind.CONDITION, rule, member, name=name, amount=amount),
        *(
            shop.change(Kind.STAT, rule, member, name=stat, amount=by * amount, text=name)
            for stat, by in stats.items()
        ),
    ]


def learn(shop: Shop, order: Order) -> Procedure[Deal]:
    """A starting spell: the one named, for a real die or a free choice, or else rolled."""
    member = shop.member(order.warrior)
    spells = list(catalogue.spell_list(shop.roster, member) or ())
    unknown = [spell for spell in spells if not member.count(Kind.SPELL, spell)]
    if not member.count(Kind.MARK, counters.SPELLS_TO_LEARN) or not unknown:
        raise Stale(f"{member.name} has no starting spell left to learn.")
    if order.name and order.name not in unknown:
        raise Refusal(f"{member.name} can't learn “{order.name}”.")
    spell, faces = order.name, list[int]()
    while spell not in unknown:
        rolled = yield from roll(f"spell-{len(faces) + 1}", "Starting spell", D6)
        faces += rolled.faces
        spell = spells[rolled.total - 1]
        yield Line(
            f"{spell}{'' if spell in unknown else ', which is known: roll again'}.", rolled.faces
        )
    changes = [
        shop.change(Kind.SPELL, MAGIC, member, name=spell, amount=1, dice=tuple(faces)),
        *shop.mark(counters.SPELLS_TO_LEARN, -1, MAGIC, member),
    ]
    return Deal(f"{member.name} learns {spell}", changes)
