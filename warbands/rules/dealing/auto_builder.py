"""Gives sensible orders at random: a suggested warband, and trading for the demo."""

from collections.abc import Callable, Iterator
from random import Random

from scenarios.rules.changes import Change, Kind
from scenarios.rules.procedure import replay, server_dice
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Member
from warbands.rules import catalogue, counters, limits
from warbands.rules.dealing import (
    gear,
    mutations,
    prices,
    searching,
    seeking,
    starting_choices,
    terms,
)
from warbands.rules.dealing.orders import dealing
from warbands.rules.dealing.recruiting import not_for_hire
from warbands.rules.dealing.shop import Deal, Order, Shop
from warbands.rules.employment import Employer
from warbands.rules.entries import HiredSword, WarriorType
from warbands.rules.leadership import must_hire

# The shop is read afresh after every order, whether or not it was refused.
Current = Callable[[], Shop]

HEROES_SHARE = 0.6
DEAREST_WEAPON = 25
GOLD_FOR_A_GROUP = 60
RICH = 120


def worth_suggesting(shop: Shop) -> bool:
    """Only a type that we know has warriors to suggest."""
    known = catalogue.warband_of(shop.roster) is not None
    return known and shop.starting and _has_room(shop) and shop.roster.gold >= GOLD_FOR_A_GROUP


def suggest(shop: Shop, rng: Random) -> Deal:
    """Spends what gold is left on a legal warband, as one deal."""
    if not shop.starting:
        raise Refusal("A warband can be suggested only before its first battle.")
    changes: list[Change] = []

    def now() -> Shop:
        return shop

    for order in mustering(now, rng):
        try:
            deal = replay(dealing(shop, order), {}, server_dice(rng)).outcome
        except Refusal:
            continue
        if deal:
            changes += deal.changes
            shop = shop.after(deal.changes)
    if not changes:
        raise Refusal("There is no room or gold left for anything more.")
    return Deal(f"{shop.roster.name} takes the suggested warriors", changes)


def mustering(now: Current, rng: Random) -> Iterator[Order]:
    band = catalogue.warband_of(now().roster)
    if band is None:
        return
    if band.tribes and not catalogue.tribe(now().roster):
        yield Order("tribe", name=rng.choice(band.tribes).name)
    kept_back = now().roster.gold * (1 - HEROES_SHARE)
    for member in now().roster.members:
        yield from _kitting_out(now, member, rng)
    yield from _making_up_numbers(now)
    heroes = [row for row in band.warriors if row.kind == "hero" for _ in range(row.most or 1)]
    for known in rng.sample(heroes, len(heroes)):
        few = limits.size(now().roster, now().rules) < limits.FEWEST_MODELS - 1
        if now().roster.gold - known.cost >= kept_back and not (few and known.cost > kept_back):
            yield from _hiring(now, known, rng)
    for _ in range(5):
        yield from _new_group(now, rng)


def _making_up_numbers(now: Current) -> Iterator[Order]:
    for known in limits.too_few(now().roster):
        short = known.least - limits.fielded(now().roster)[known.name]
        at_once = known.largest_group if known.kind == "henchman" else 1
        for hired in range(0, short, at_once):
            yield Order("recruit", name=known.name, count=min(short - hired, at_once))


def _hiring(now: Current, known: WarriorType, rng: Random) -> Iterator[Order]:
    before = len(now().roster.members)
    yield Order("hire" if isinstance(known, HiredSword) else "recruit", name=known.name)
    if len(now().roster.members) > before:
        yield from _kitting_out(now, now().roster.members[-1], rng)


def _new_group(now: Current, rng: Random) -> Iterator[Order]:
    roster, band = now().roster, catalogue.warband_of(now().roster)
    share = roster.gold // max(limits.FEWEST_MODELS - limits.size(roster, now().rules), 1)
    henchmen = [w for w in (band.warriors if band else ()) if w.kind == "henchman"]
    affordable = [
        known
        for known in henchmen
        if known.cost <= share
        and not not_for_hire(now(), known)
        and (not known.needs or limits.has_any(roster, known.needs))
    ]
    if affordable:
        # The plain soldiers, who have no limit, make up most of a warband.
        weights = [1 if known.most else 3 for known in affordable]
        yield from _hiring(now, rng.choices(affordable, weights)[0], rng)
    if len(now().roster.members) > len(roster.members):
        for _ in range(rng.randint(1, 3)):
            yield Order("reinforce", now().roster.members[-1].number)


def _kitting_out(now: Current, member: Member, rng: Random) -> Iterator[Order]:
    shop, known = now(), catalogue.type_of(now().roster, member)
    if marks := starting_choices.open_marks(shop, member):
        yield Order("mark", member.number, rng.choice(marks))
    if known and known.mutations == "must" and not member.held(Kind.CONDITION):
        every = mutations.open_mutations(shop, member)
        cheapest = sorted(every, key=lambda name: every[name].price)[:3]
        yield Order("mutate", member.number, rng.choice(cheapest))
    for _ in range(now().member(member.number).count(Kind.MARK, counters.SPELLS_TO_LEARN)):
        yield Order("learn", member.number)
    if any(gear.spare(shop.roster, member, name) for name in member.held(Kind.ITEM)):
        return
    listed = [shop.item(name) for name in gear.equipment_list(shop.roster, member) or ()]
    cheap = [item for item in listed if prices.price(shop, item, member).plus <= DEAREST_WEAPON]
    for category, odds in (("melee", 1), ("missile", 0.4), ("armour", 0.3)):
        choice = [item for item in cheap if item.category == category]
        if choice and rng.random() < odds:
            yield Order("buy", member.number, rng.choice(choice).name)


def trading(now: Current, rng: Random) -> Iterator[Order]:
    """A visit to the trading post: heroes first, then gear, then the ranks."""
    if wanted := must_hire(now().roster):
        yield from _hiring(now, wanted, rng)
    yield from _making_up_numbers(now)
    yield from _replacing_heroes(now, rng)
    yield from _seeking_a_persona(now, rng)
    yield from _searching(now, rng)
    for name in list(now().roster.held(Kind.ITEM)):
        yield from _clearing_out(now, name, rng)
    groups = [member for member in now().roster.members if member.kind == "henchman"]
    if _has_room(now()) and groups:
        group = rng.choice(groups)
        if group.xp:
            yield Order("veterans")
        yield Order("reinforce", group.number)
    if _has_room(now()) and _spare_gold(now()) >= GOLD_FOR_A_GROUP:
        yield from _new_group(now, rng)
    swords = limits.hireable(now().roster, now().rules)
    if swords and _spare_gold(now()) >= 80 and rng.random() < 0.3:
        yield from _engaging(now, rng.choice(swords), rng)


def _engaging(now: Current, sword: HiredSword, rng: Random) -> Iterator[Order]:
    if terms.next_step(now(), sword) == "approach":
        yield Order("approach", name=sword.name)
    if terms.next_step(now(), sword) == "hire":
        yield from _hiring(now, sword, rng)


def _seeking_a_persona(now: Current, rng: Random) -> Iterator[Order]:
    seekers = seeking.seekers(now().roster)
    if not seekers or _spare_gold(now()) < RICH or rng.random() > 0.2:
        return
    employer, personae = Employer(now().roster), catalogue.dramatis_personae(now().rules)
    if willing := [row for row in personae if employer.has_room_for(row) and not row.aids_underdog]:
        sword = rng.choice(willing)
        if terms.next_step(now(), sword) == "seek":
            yield Order("seek", rng.choice(seekers).number, sword.name)
        yield from _engaging(now, sword, rng)


def _has_room(shop: Shop) -> bool:
    return limits.size(shop.roster, shop.rules) < limits.max_size(shop.roster)


def _spare_gold(shop: Shop) -> int:
    return shop.roster.gold - shop.roster.owned(Kind.MARK, counters.UPKEEP_DUE)


def _replacing_heroes(now: Current, rng: Random) -> Iterator[Order]:
    band = catalogue.warband_of(now().roster)
    for known in band.warriors if band else ():
        have = sum(member.type == known.name for member in now().roster.members)
        # Leaves enough for the mutation that he must have.
        affordable = _spare_gold(now()) >= known.cost + 35 * (known.mutations == "must")
        if known.kind == "hero" and have < (known.most or 1) and affordable:
            yield from _hiring(now, known, rng)


def _searching(now: Current, rng: Random) -> Iterator[Order]:
    seekers = [hero for hero in now().roster.heroes if hero.count(Kind.MARK, counters.SEARCH)]
    if not seekers or _spare_gold(now()) < 30:
        return
    shop, hero = now(), rng.choice(seekers)
    wanted = [
        item
        for item in prices.on_sale(shop)
        if prices.fixed_part(item) <= _spare_gold(shop)
        and item.category in ("misc", "vehicle", "mount", "animal")
        and prices.is_rare(shop.roster, item, hero)
    ]
    if wanted:
        item = rng.choice(wanted)
        yield Order("search", hero.number, item.name)
        if prices.offers(now().roster):
            for haggler in (h for h in shop.roster.heroes if searching.may_haggle(shop, h)):
                yield Order("haggle", haggler.number, item.name)
            yield Order("buy-offer", hero.number, item.name)


def _clearing_out(now: Current, name: str, rng: Random) -> Iterator[Order]:
    """Hands a stored item to a hero, or sells it if it is plain arms or treasure."""
    shop, item = now(), now().item(name)
    stored = shop.roster.count(Kind.ITEM, name)
    able = [
        hero
        for hero in shop.roster.heroes
        if not hero.count(Kind.ITEM, name)
        and not gear.unusable(shop.roster, hero, item, shop.rules)
    ]
    # Silks and victuals do their work in the stash.
    if able and item.price and not (item.traits.spent_on_sale or item.traits.ruined_with_leader):
        yield Order("take", rng.choice(able).number, name)
    left = now().roster.count(Kind.ITEM, name)
    if left == stored and (item.category in gear.ARMS or item.sells_for):
        yield Order("sell", name=name, count=left)
