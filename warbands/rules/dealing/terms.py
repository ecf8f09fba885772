"""What stands between a warband and a hireling: a search, a roll, his fee."""

from typing import Literal

from scenarios.rules.changes import Change, Kind
from warbands.rules import catalogue, counters
from warbands.rules.dealing import wages
from warbands.rules.dealing.shop import Shop
from warbands.rules.employment import Employer, employer_tags, shunned
from warbands.rules.entries import HiredSword

RULE = "mordheim/recruit"

Verb = Literal["seek", "approach", "hire"]


def _has(shop: Shop, mark: str, sword: HiredSword) -> int:
    return shop.roster.count(Kind.MARK, mark + sword.name)


def needs_roll(shop: Shop, sword: HiredSword) -> int:
    """What he must be rolled on a D6 to join, or 0."""
    return sword.joins_on and sword.joins_on * employer_tags(shop.roster).isdisjoint(sword.exempt)


def next_step(shop: Shop, sword: HiredSword) -> Verb:
    """The order that takes the warband nearer to having him."""
    if shop.copying or _has(shop, counters.WILLING, sword):
        return "hire"
    if sword.persona and not sword.summoned and not _has(shop, counters.FOUND, sword):
        return "seek"
    built = sword.built_by and not shop.building
    dice = sword.summoned or sword.aids_underdog or sword.fee_dice or needs_roll(shop, sword)
    return "approach" if built or dice else "hire"


def waiting(shop: Shop) -> list[HiredSword]:
    held = shop.roster.held(Kind.MARK)
    starts = (counters.FOUND, counters.WILLING)
    names = (mark.removeprefix(s) for mark in held for s in starts if mark.startswith(s))
    return list(filter(None, (catalogue.hired_sword(name, shop.roster) for name in names)))


def obstacle(shop: Shop, sword: HiredSword) -> str | None:
    """Why it is no use to try for him now. Limits that his joining would break are faults."""
    name = sword.name
    if shop.rules.bans(sword):
        return f"{name} is banned in this campaign."
    if shop.starting and (sword.persona or sword.summoned):
        return f"{name} can be sought only after a battle."
    if _has(shop, counters.WANDERED, sword):
        return f"{name} won't come back until the warband has fought another battle."
    if _has(shop, counters.DECLINED, sword):
        return f"{name} would not come, and can be tried again after the next battle."
    return None


def insist_on_a_place(shop: Shop, sword: HiredSword) -> None:
    """Before any dice, so that no search is wasted on one who would never join."""
    employer = Employer(shop.roster)
    reason = obstacle(shop, sword) or next(shunned(shop.roster, sword), None)
    shop.insist(employer.places(sword), f"{sword.name} won't join this warband.")
    shop.insist(employer.has_room_for(sword), f"The warband has {sword.name} already.")
    shop.insist(not reason, reason or "")


def met(shop: Shop, sword: HiredSword, *, bartered: bool = False) -> list[Change]:
    """What his joining takes from the warband, apart from gold."""
    reason, step = obstacle(shop, sword), next_step(shop, sword)
    shop.insist(not reason, reason or "")
    shop.insist(step != "seek", f"{sword.name} must be found first: send heroes after a battle.")
    shop.insist(step != "approach", f"{sword.name} joins only after a roll of the dice.")
    used = (counters.FOUND, counters.WILLING, counters.FEE_ROLLED)
    changes = [c for m in used for c in shop.mark(m + sword.name, -_has(shop, m, sword), RULE)]
    fee, text = wages.fee(shop, sword), f"The fee of {sword.name}"
    priced = shop.override is not None and shop.override.gold is not None
    for kind, asked, has in (
        (Kind.SHARDS, fee.shards, shop.roster.shards),
        (Kind.CP, fee.cp, shop.roster.cp),
    ):
        if asked and not (shop.copying or bartered or priced):
            shop.insist(has >= asked, f"{sword.name} asks {fee}, and the warband has too few.")
            paid = min(asked, max(has, 0))
            changes += [shop.change(kind, RULE, amount=-paid, text=text)] * bool(paid)
    return changes
