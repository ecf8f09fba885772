"""The dice that come before hiring: the search for a Dramatis Persona, and winning him over.

Each roll is a deal of its own, so the hiring can be taken back without rolling again.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Change, Kind
from scenarios.rules.describe import counted, listed
from scenarios.rules.dice import D6, TWO_D6, Dice
from scenarios.rules.procedure import Line, Procedure, ask, roll, together
from scenarios.rules.questions import Option, Pick, PickMany
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters
from warbands.rules.dealing import recruiting, terms, wages
from warbands.rules.dealing.searching import away
from warbands.rules.dealing.shop import Deal, Order, Shop
from warbands.rules.entries import HiredSword
from warbands.rules.traits import from_gear

SEARCH = "mordheim/dramatis-personae"
APPROACH = "mordheim/hiring-roll"

# What a D6 must reach, by how far the next enemy's rating is above the warband's.
_UNDERDOG = {"6": "50 to 99", "5": "100 to 149", "4": "150 to 199", "3": "200 or more"}


def seekers(roster: Roster) -> list[Member]:
    """Those who still have their search, whether for a rare item or for a person."""
    return [hero for hero in roster.heroes if hero.count(Kind.MARK, counters.SEARCH)]


def _initiative(roster: Roster, hero: Member) -> int:
    return hero.stat("I") + from_gear(hero, roster)["I"]


def chance(roster: Roster, heroes: Sequence[Member]) -> float:
    """That any of them rolls under his Initiative."""
    return 1 - prod(1 - min(max(_initiative(roster, hero) - 1, 0), 6) / 6 for hero in heroes)


def seek(shop: Shop, order: Order) -> Procedure[Deal]:
    """The order's warrior goes alone. Without one, the player is asked who goes."""
    sword, roster = recruiting.hireling(shop, order.name), shop.roster
    terms.insist_on_a_place(shop, sword)
    if terms.next_step(shop, sword) != "seek":
        raise Stale(f"{sword.name} needs no search now.")
    able = seekers(roster) or (list(roster.heroes) if shop.override else [])
    able = [hero for hero in able if order.warrior in (None, hero.number)]
    if not able:
        raise Refusal("No hero has a search left: each gets one by ending a battle standing.")
    sent = yield from _sent(roster, sword, able)
    found = yield from together(_look(shop, sword, hero) for hero in sent)
    changes = [change for _, made in found for change in made]
    finders = [hero.name for hero, (luck, _) in zip(sent, found, strict=True) if luck]
    changes += shop.mark(counters.FOUND + sword.name, bool(finders), SEARCH)
    if finders:
        summary = f"{finders[0]} finds {sword.name}"
        yield Line(f"{sword.name} is found, and can be had until the next battle.")
    else:
        names = listed(hero.name for hero in sent)
        summary = f"{names} {'fails' if len(sent) == 1 else 'fail'} to find {sword.name}"
        yield Line(f"{sword.name} is not to be found.")
    return shop.logged(Deal(summary, changes))


def _sent(roster: Roster, sword: HiredSword, able: list[Member]) -> Procedure[list[Member]]:
    best = max(able, key=lambda hero: _initiative(roster, hero))
    options = [
        Option(
            str(hero.number),
            hero.name,
            f"Initiative {_initiative(roster, hero)}: {chance(roster, [hero]):.0%}",
        )
        for hero in able
    ]
    question = PickMany(
        key="seekers",
        prompt=f"Who looks for {sword.name}?",
        help="Each gives up a search for a rare item. One success is enough.",
        options=[replace(option, hint="") for option in options] if sword.easily_found else options,
        counts=range(1, len(able) + 1),
        default=[str(best.number)],
    )
    picked = (yield from ask(question)) if len(able) > 1 else question.default
    return [hero for hero in able if str(hero.number) in picked]


def _look(shop: Shop, sword: HiredSword, hero: Member) -> Procedure[tuple[bool, list[Change]]]:
    changes = shop.mark(counters.SEARCH, -hero.count(Kind.MARK, counters.SEARCH), SEARCH, hero)
    if sword.easily_found:
        return True, changes
    initiative = _initiative(shop.roster, hero)
    prompt = f"{sword.name}: needs less than {initiative}"
    rolled = yield from roll(f"warrior-{hero.number}/seek", prompt, D6, heading=hero.name)
    found = rolled.total < initiative
    text = f"{hero.name} {'finds' if found else 'fails to find'} {sword.name}"
    text += f": {rolled.total} against Initiative {initiative}"
    yield Line(f"{text}.", rolled.faces)
    return found, [*changes, shop.change(Kind.NOTE, SEARCH, hero, text=text, dice=rolled.faces)]


def approach(shop: Shop, order: Order) -> Procedure[Deal]:
    """Whatever roll he needs before he can be paid. It is made once between battles."""
    sword = recruiting.hireling(shop, order.name)
    terms.insist_on_a_place(shop, sword)
    if (step := terms.next_step(shop, sword)) != "approach":
        raise Stale(f"{sword.name} {'must be found first' if step == 'seek' else 'needs no roll'}.")
    if sword.built_by:
        return (yield from _build(shop, sword))
    if sword.fee_at_stake:
        fee = wages.fee(shop, sword)
        shop.insist(shop.roster.gold >= fee.gold, f"The summoning costs {fee}, come what may.")
    willing, changes = yield from (_summon if sword.summoned else _persuade)(shop, sword)
    mark = counters.WILLING if willing else counters.DECLINED
    changes += shop.mark(mark + sword.name, 1, APPROACH)
    # Taking the search back then takes this back with it.
    found = shop.roster.count(Kind.MARK, counters.FOUND + sword.name)
    changes += shop.mark(counters.FOUND + sword.name, -found, APPROACH)
    if willing and sword.fee_dice:
        changes += yield from _name_a_price(shop, sword)
    summary = f"{sword.name} {'will' if willing else 'will not'} join {shop.roster.name}"
    yield Line(f"{summary}.")
    return shop.logged(Deal(summary, changes))


def _noted(shop: Shop, text: str, faces: tuple[int, ...]) -> Procedure[list[Change]]:
    yield Line(f"{text}.", faces)
    return [shop.change(Kind.NOTE, APPROACH, text=text, dice=faces)]


def _persuade(shop: Shop, sword: HiredSword) -> Procedure[tuple[bool, list[Change]]]:
    needed = terms.needs_roll(shop, sword)
    if sword.aids_underdog:
        question = Pick(
            key="underdog",
            prompt="How far is your next enemy's rating above yours?",
            help=f"If it is less than 50, {sword.name} won't come. Ask once you know your enemy.",
            options=[Option(face, gap, f"needs {face}+") for face, gap in _UNDERDOG.items()],
            default="6",
        )
        needed = int((yield from ask(question)))
    if not needed:
        return True, []
    rolled = yield from roll("consent", f"{sword.name}: needs {needed} or more", D6)
    text = f"{sword.name} is asked: {rolled.total} against {needed}+"
    return rolled.total >= needed, (yield from _noted(shop, text, rolled.faces))


def _name_a_price(shop: Shop, sword: HiredSword) -> Procedure[list[Change]]:
    dice = Dice.parse(sword.fee_dice or 0)
    rolled = yield from roll("fee", f"The fee of {sword.name}: {sword.cost} + {dice} gc", dice)
    text = f"{sword.name} asks {sword.cost + rolled.total} gc"
    noted = yield from _noted(shop, text, rolled.faces)
    return [*noted, *shop.mark(counters.FEE_ROLLED + sword.name, rolled.total, APPROACH)]


def _summon(shop: Shop, sword: HiredSword) -> Procedure[tuple[bool, list[Change]]]:
    casters = [m for m in shop.roster.members if m.tagged("wizard") or m.tagged("priest")]
    casters = [m for m in casters if not (away(m) or m.count(Kind.MARK, counters.JUST_HIRED))]
    if not casters:
        raise Refusal(f"Only a spellcaster who has fought for the warband can summon {sword.name}.")
    caster = max(casters, key=lambda member: member.stat("Ld"))
    leadership = caster.stat("Ld")
    prompt = f"Summoning {sword.name}: Leadership test on {leadership}"
    rolled = yield from roll("summoning", prompt, TWO_D6, heading=caster.name)
    botched = rolled.total in sword.botched_on
    passed = rolled.total <= leadership and not botched
    text = f"{caster.name} calls on {sword.name}: {rolled.total} against Leadership {leadership}"
    changes = yield from _noted(shop, text, rolled.faces)
    if botched:
        changes += yield from _visions(shop, caster)
    if sword.fee_at_stake and not passed:
        changes += shop.pay(wages.fee(shop, sword).gold, APPROACH, "A failed summoning")
    return passed, changes


def _visions(shop: Shop, caster: Member) -> Procedure[list[Change]]:
    toughness = caster.stat("T")
    prompt = f"The ritual goes wrong: Toughness test on {toughness}"
    rolled = yield from roll("visions", prompt, D6, heading=caster.name)
    shaken = rolled.total > min(toughness, 5)
    text = f"The ritual goes wrong, {'and' if shaken else 'but'} {caster.name} "
    text += "must miss a game" if shaken else "is unharmed"
    noted = yield from _noted(shop, text, rolled.faces)
    return [*noted, *shop.mark(GAMES_TO_MISS, shaken, APPROACH, caster)]


def _build(shop: Shop, sword: HiredSword) -> Procedure[Deal]:
    """It costs its builder Wounds, and the warband its searches."""
    roster = shop.roster
    builders = [m for m in roster.members if catalogue.type_name(roster, m) == sword.built_by]
    if not builders:
        raise Refusal(f"Only a {sword.built_by} can build a {sword.name}.")
    searched = roster.count(Kind.MARK, counters.SOUGHT_RARE_ITEM)
    shop.insist(not searched, f"A warband that has sought rare items can't build a {sword.name}.")
    gold = wages.fee(shop, sword).gold
    # Refused now, if at all, before the dice.
    recruiting.signed_on(shop, sword, gold)
    builder, dice = builders[0], Dice.parse(sword.builder_loses or 0)
    rolled = yield from roll("wounds", "Wounds lost for good", dice, heading=builder.name)
    lost = max(min(rolled.total, builder.stat("W") - 1), 0)
    text = f"Building the {sword.name} costs {builder.name} {counted(lost, 'Wound')}"
    cost = yield from _noted(shop, text, rolled.faces)
    if lost:
        cost.append(shop.change(Kind.STAT, APPROACH, builder, name="W", amount=-lost, text=text))
    for hero in seekers(roster):
        cost += shop.mark(counters.SEARCH, -hero.count(Kind.MARK, counters.SEARCH), APPROACH, hero)
    return recruiting.signed_on(shop, sword, gold, *cost)
