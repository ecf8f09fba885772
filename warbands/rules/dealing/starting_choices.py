"""What is settled as a warband is founded or a warrior hired: tribe, Mark, upgrade, spells."""

from collections import Counter

from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import D6
from scenarios.rules.procedure import Line, Procedure, roll
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Member
from warbands.rules import catalogue, counters
from warbands.rules.dealing.equipping import REFUND
from warbands.rules.dealing.shop import Deal, Order, Shop
from warbands.rules.entries import Upgrade
from warbands.rules.traits import special_rules

UPGRADE = "mordheim/upgrade"
MAGIC = "mordheim/starting-spell"
FOUNDING = "mordheim/founding"


def choose_tribe(shop: Shop, order: Order) -> Deal:
    band, old = catalogue.warband_of(shop.roster), catalogue.tribe(shop.roster)
    new = next((row for row in (band.tribes if band else ()) if row.name == order.name), None)
    if new is None or new == old:
        raise Refusal(f"“{order.name}” is not another tribe that this warband could be.")
    shop.insist(shop.starting or not old, "A warband keeps its tribe after its first battle.")
    # They were bought from the old tribe's list, at its prices.
    bought = [name for name in (old.items if old else ()) if shop.roster.owned(Kind.ITEM, name)]
    shop.insist(not bought, f"Put back each {' and '.join(bought)} first.")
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
    mark = catalogue.lore(shop.roster).marks[order.name]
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


def just_hired(shop: Shop, member: Member) -> bool:
    return shop.building or member.count(Kind.MARK, counters.JUST_HIRED) > 0


def mutations_of(shop: Shop, member: Member) -> Counter[str]:
    known = catalogue.lore(shop.roster).mutations
    return Counter({name: n for name, n in member.held(Kind.CONDITION).items() if name in known})


def may_mutate(shop: Shop, member: Member) -> bool:
    known = catalogue.type_of(shop.roster, member)
    overdue = known is not None and known.mutations == "must" and not mutations_of(shop, member)
    by_type = bool(known and known.mutations) and just_hired(shop, member)
    givers = special_rules(shop.roster, member).items()
    later = sum(rule.mutations * (member.count(Kind.SKILL, name) or 1) for name, rule in givers)
    return by_type or overdue or later > member.count(Kind.MARK, counters.MUTATIONS_BOUGHT)


def open_upgrades(shop: Shop, member: Member) -> tuple[Upgrade, ...]:
    known = catalogue.type_of(shop.roster, member)
    fresh = just_hired(shop, member) and not catalogue.upgrades_of(shop.roster, member)
    return known.upgrades if known and fresh else ()


def upgrade(shop: Shop, order: Order) -> Deal:
    member = shop.member(order.warrior)
    wanted = next((each for each in open_upgrades(shop, member) if each.name == order.name), None)
    if wanted is None:
        raise Refusal(f"{member.name} can't take “{order.name}”. One is bought on hiring.")
    changes = [
        *_upgraded(shop, member, wanted, 1, UPGRADE),
        *shop.mark(counters.SPELLS_TO_LEARN, bool(wanted.magic), UPGRADE, member),
        *shop.pay(wanted.price * member.models, UPGRADE, wanted.name, member, wanted.name),
    ]
    return shop.settle(Deal(f"{member.name} takes {wanted.name}", changes))


def undo_upgrade(shop: Shop, order: Order) -> Deal:
    member = shop.member(order.warrior)
    had = [each for each in catalogue.upgrades_of(shop.roster, member) if each.name == order.name]
    if not (shop.building and had):
        raise Stale(f"{member.name} has no “{order.name}” that can be put back.")
    gold = shop.paid.get((member.number, order.name), 0)
    changes = [
        *_upgraded(shop, member, had[0], -1, REFUND),
        *shop.pay(-gold, REFUND, f"{order.name}, put back", member, order.name),
    ]
    if had[0].magic:
        unrolled = member.count(Kind.MARK, counters.SPELLS_TO_LEARN)
        changes += shop.mark(counters.SPELLS_TO_LEARN, -unrolled, REFUND, member)
        for spell, times in member.held(Kind.SPELL).items():
            changes.append(shop.change(Kind.SPELL, REFUND, member, name=spell, amount=-times))
    return shop.settle(Deal(f"{member.name} puts back {order.name}", changes))


def _upgraded(shop: Shop, member: Member, bought: Upgrade, sign: int, rule: str) -> list[Change]:
    gains = [
        (Kind.CONDITION, bought.name, 1),
        *((Kind.TAG, tag, 1) for tag in bought.tags),
        *((Kind.STAT, stat, by) for stat, by in bought.stats.items()),
    ]
    return [shop.change(kind, rule, member, name=n, amount=by * sign) for kind, n, by in gains]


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
