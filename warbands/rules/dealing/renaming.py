"""A new name for an item that a player typed, or that stands in for one from another book."""

from collections.abc import Iterator

from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters, ledger_math
from warbands.rules.dealing.shop import Deal, Shop, within_bounds

RULE = "by-hand/rename"
# A warband's mark, followed by the placeholder's name, ":" and the name that it was given.
STANDS_FOR = "stands-for:"


def may_rename(name: str, within: catalogue.Within) -> bool:
    known = catalogue.item(name, within)
    return known is None or known.to_be_named


def owned_as(roster: Roster, placeholder: str) -> int:
    """How many of them the warband has, whatever it has come to call them."""
    prefix = f"{STANDS_FOR}{placeholder}:"
    named = (
        min(count, roster.owned(Kind.ITEM, mark.removeprefix(prefix)))
        for mark, count in roster.held(Kind.MARK).items()
        if mark.startswith(prefix)
    )
    return roster.owned(Kind.ITEM, placeholder) + sum(named)


def rename_item(shop: Shop, warrior: int | None, old: str, new: str) -> Deal:
    """A typed name changes wherever the warband has it. Placeholders are named one at a time."""
    member, new = shop.holder(warrior), catalogue.spelt(Kind.ITEM, new, shop.rules)
    holder = member or shop.roster
    if not holder.count(Kind.ITEM, old):
        raise Stale(f"{holder.name} doesn't have {old} now.")
    if not may_rename(old, shop.rules):
        raise Refusal(f"{old} is in the catalogue, and keeps its name.")
    if new == old:
        raise Refusal(f"{old} is spelt that way already.")
    if catalogue.item(old, shop.rules):
        changes = list(_swapped(shop, member, old, new, 1))
        changes += shop.mark(f"{STANDS_FOR}{old}:{new}", member.models if member else 1, RULE)
    else:
        changes = [
            change
            for each in (None, *shop.roster.members)
            for change in _swapped(
                shop, each, old, new, (each or shop.roster).count(Kind.ITEM, old)
            )
        ]
        changes += _remembered(shop, old, new)
    within_bounds(ledger_math.applied(shop.roster, changes))
    return Deal(f"{shop.roster.name} renames {old} to {new}", changes)


def _swapped(shop: Shop, member: Member | None, old: str, new: str, count: int) -> Iterator[Change]:
    if not count:
        return
    text = f"{old} is renamed"
    # While the warband is being built, a refund looks for the gold under the item's name.
    gold = shop.paid.get((member.number if member else None, old), 0)
    for name, sign in ((old, -1), (new, 1)):
        yield shop.change(Kind.ITEM, RULE, member, name=name, amount=sign * count, text=text)
        if gold and not catalogue.item(old, shop.rules):
            yield shop.change(Kind.GOLD, RULE, member, name=name, amount=-sign * gold, text=text)


def _remembered(shop: Shop, old: str, new: str) -> Iterator[Change]:
    """Its price, and what it stands for."""
    held = shop.roster.held(Kind.MARK)
    for mark, count in held.items():
        stem = mark.removesuffix(old)
        stands_for = stem.startswith(STANDS_FOR) and stem.endswith(":") and stem != mark
        if stands_for or stem == counters.LAST_PAID:
            yield from shop.mark(mark, -count, RULE)
            replaced = 0 if stands_for else held.get(stem + new, 0)
            yield from shop.mark(stem + new, count - replaced, RULE)
