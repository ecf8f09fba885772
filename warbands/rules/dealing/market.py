"""The stages around a visit to the trading post, and a paper warband's last step."""

from collections.abc import Iterator

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change, Kind, Outcome
from scenarios.rules.dice import Dice
from scenarios.rules.procedure import Line, Procedure, ask, roll
from scenarios.rules.questions import Number, Option, Pick
from scenarios.rules.roster import Member
from warbands.rules import catalogue, counters, marks
from warbands.rules.dealing import wages
from warbands.rules.dealing.recruiting import leaving
from warbands.rules.dealing.searching import away
from warbands.rules.dealing.shop import Shop
from warbands.rules.employment import sword_of
from warbands.rules.leadership import has_one
from warbands.rules.ruleset import Ruleset
from warbands.rules.traits import traits

MARKET = "mordheim/trading-post"
UPKEEP = "mordheim/upkeep"
RATING = "paper/rating"

HIGHEST_RATING = 9999
FINISHED = {"trading": "finished"}


def open_market(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    """Clears the last visit away, and notes what this one allows."""
    shop = Shop(after.roster, rules)
    if shop.roster.paper:
        return Outcome()
    luck = shop.roster.count(Kind.MARK, counters.RARE_BONUS_ONCE)
    changes = [
        *_leftovers(shop),
        *shop.mark(counters.VETERAN_ROLL, 1, MARKET),
        *shop.mark(counters.LUCK, luck, MARKET),
        *shop.mark(counters.LEADERLESS, _lacks_its_leader(shop), MARKET),
    ]
    seekers = [member for member in after.fought if _may_search(after, member)]
    for hero in seekers:
        searches = yield from _searches(shop, hero)
        changes += shop.mark(counters.SEARCH, searches, MARKET, hero)
        changes += shop.mark(counters.KILLS, after.facts.kills.get(hero.number, 0), MARKET, hero)
    for member in after.fought:
        if not member.count(Kind.MARK, marks.FREE_HIRE):
            changes += yield from _after_his_service(shop, after, member)
    yield Line(f"May look for a rare item: {', '.join(h.name for h in seekers) or 'nobody'}.")
    return Outcome(changes)


def _searches(shop: Shop, hero: Member) -> Procedure[int]:
    if not (more := traits(shop.roster, hero).more_searches):
        return 1
    key, prompt = f"warrior-{hero.number}/searches", "More rare items to look for"
    rolled = yield from roll(key, prompt, Dice.parse(more), heading=hero.name)
    yield Line(f"{hero.name} may make {rolled.total + 1} rarity rolls.", rolled.faces)
    return rolled.total + 1


def _after_his_service(shop: Shop, after: Aftermath, member: Member) -> Procedure[list[Change]]:
    """He is owed his upkeep, unless he came for the one battle."""
    sword = sword_of(shop.roster, member)
    if sword and sword.leaves and not member.count(Kind.MARK, marks.CAPTIVE):
        yield Line(f"{member.name} came for one battle, and moves on.", echo=True)
        wandered = shop.mark(counters.WANDERED + sword.name, sword.leaves == "wanders", MARKET)
        return [*leaving(shop, member, f"{member.name} moves on"), *wandered]
    if member.count(Kind.MARK, counters.UPKEEP_WAIVED):
        return []
    wage = wages.upkeep(shop, member, (enemy.roster for enemy in after.enemies))
    return wage.marked(shop, MARKET, member)


def _leftovers(shop: Shop) -> Iterator[Change]:
    over = (counters.STARTING, counters.COPYING, counters.RARE_BONUS_ONCE)
    for member in (None, *shop.roster.members):
        for mark, count in (member or shop.roster).held(Kind.MARK).items():
            if mark in over or mark.startswith(counters.VISIT):
                yield from shop.mark(mark, -count, MARKET, member)


def _lacks_its_leader(shop: Shop) -> bool:
    band = catalogue.warband_of(shop.roster)
    if band is None or not band.leader.rehired:
        return False
    return not has_one(shop.roster, band.leader)


def _may_search(after: Aftermath, member: Member) -> bool:
    standing = not after.facts.out_of_action.get(member.number) and not away(member)
    return member.kind == "hero" and standing and not traits(after.roster, member).no_rarity_roll


def trade(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    """Waits while the player deals, each deal an act of its own, and then pays the upkeep."""
    if after.roster.paper:
        return Outcome()
    finished = Option("finished", "Finished trading")
    yield from ask(Pick(key="trading", prompt="Trading", options=[finished], default="finished"))
    return Outcome(pay_upkeep(Shop(after.roster, rules)))


def pay_upkeep(shop: Shop) -> list[Change]:
    """In the order that they joined. Whoever can't be paid leaves."""
    changes: list[Change] = []
    for member in shop.roster.members:
        if not (wage := wages.due(member)):
            continue
        kept = min(member.models, wage.times_in(shop.after(changes).roster))
        changes += wage.marked(shop, UPKEEP, member, -1)
        changes += wage.paid(shop, UPKEEP, f"Upkeep for {member.name}", member, kept)
        for _ in range(member.models - kept):
            changes += leaving(shop, member, f"{member.name} leaves unpaid")
    return changes


def new_rating(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    roster = after.roster
    if not roster.paper:
        return Outcome()
    typed = yield from ask(
        Number(
            key="rating",
            prompt="New rating",
            help="Bring your sheet up to date first: injuries, experience, recruits.",
            most=HIGHEST_RATING,
            default=roster.typed_rating,
        )
    )
    change = Change(
        warband=roster.number,
        kind=Kind.RATING,
        rule=RATING,
        amount=typed - roster.typed_rating,
        text=f"New rating: {typed}",
    )
    return Outcome([change])
