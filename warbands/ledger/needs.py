"""Which acts an act builds on, and so what must be undone before what."""

from collections.abc import Iterable, Sequence

from django.db.models import IntegerField, Q
from django.db.models.functions import Coalesce

from scenarios.rules.changes import Change, Kind
from warbands.models import Act, Entry, Ledger

_SOURCE = Coalesce("amends_id", "act_id", output_field=IntegerField())


def needed_by_choice(ledger: Ledger, changes: Sequence[Change]) -> set[int]:
    """The acts (by id) that supplied the warriors and items that a player's own dealings use.

    A battle's consequences get no such links, because undo never reaches into a later battle.
    """
    warriors = {c.warrior for c in changes if c.warrior and c.warrior > 0}
    resized = {c.warrior for c in changes if c.kind == Kind.MODELS}
    taken = [c for c in changes if c.kind == Kind.ITEM and c.amount < 0]
    if not warriors and not taken:
        return set()
    standing = Entry.objects.filter(ledger=ledger).standing()
    # A group's gear is paid for by the model, so its size and its gear depend on each other.
    dealings = Q(kind=Kind.MODELS) | Q(kind=Kind.ITEM, warrior__in=resized)
    about_warriors = standing.filter(
        Q(kind=Kind.WARRIOR) | Q(dealings, act__battle=None), warrior__in=warriors
    )
    needed = set(about_warriors.values_list(_SOURCE, flat=True))
    for change in taken:
        history = standing.filter(
            warband=change.warband, warrior=change.warrior, kind=Kind.ITEM, name=change.name
        )
        needed |= _suppliers(history.order_by("-number").values_list(_SOURCE, "amount"), change)
    return needed


def _suppliers(newest_first: Iterable[tuple[int, int]], taken: Change) -> set[int]:
    """Items are alike, so the last to come is the first to go."""
    wanted, gone, suppliers = -taken.amount, 0, set()
    for act, amount in newest_first:
        gone -= amount
        if gone < 0:
            suppliers.add(act)
            wanted, gone = wanted + gone, 0
        if wanted <= 0:
            break
    return suppliers


def with_dependants(acts: Iterable[Act]) -> list[Act]:
    """The acts and all that still stand on them, newest first."""
    found = {act.pk: act for act in acts}
    newest = list(found)
    while newest:
        dependants = Act.objects.filter(needs__in=newest, undone_by=None, undoable=True)
        more = {act.pk: act for act in dependants if act.pk not in found}
        found |= more
        newest = list(more)
    return sorted(found.values(), key=lambda act: -act.number)
