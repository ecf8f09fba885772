"""The changes that turn a warband's roster into one that was read from a file."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import STATS, Member, Roster
from warbands.rules import counters, marks
from warbands.rules.founding import type_tags
from warbands.rules.ledger_math import setting

RULE = "import/roster"
TEXT = "Imported"

_CARRIED = (Kind.ITEM, Kind.SKILL, Kind.SPELL, Kind.CONDITION, Kind.TAG)


def replacing(old: Roster, new: Roster) -> list[Change]:
    """CP, rights and achievements are the campaign's, and stay as they are."""
    change = partial(Change, warband=old.number, rule=RULE, text=TEXT)
    particulars = {"name": new.name or old.name, "type": new.type or old.type, "paper": False}
    changes = [
        setting(old, old.number, particular, value, RULE, TEXT)
        for particular, value in particulars.items()
        if getattr(old, particular) != value
    ]
    figures = [
        *retagging(old, new.type or old.type, RULE),
        change(kind=Kind.GOLD, amount=new.gold - old.gold),
        change(kind=Kind.SHARDS, amount=new.shards - old.shards),
        # Whatever was being built or copied is complete now, and nothing of it is refunded.
        *(
            change(kind=Kind.MARK, name=mark, amount=-old.count(Kind.MARK, mark))
            for mark in (counters.STARTING, counters.COPYING)
        ),
        *(
            change(kind=Kind.ITEM, name=name, amount=amount)
            for name, amount in _differences(old.held(Kind.ITEM), new.held(Kind.ITEM))
        ),
    ]
    for before, after in paired(old, new):
        if before and after:
            figures += _updating(old.number, before, after)
        elif before:
            gone = "Not on the imported roster"
            figures.append(
                change(kind=Kind.MODELS, warrior=before.number, amount=-before.models, text=gone)
            )
        elif after:
            figures += after.enlist(old.number, RULE, TEXT)
    # A mark with a text would be shown on the receipt.
    figures = [replace(c, text="") if c.kind == Kind.MARK else c for c in figures]
    return changes + [figure for figure in figures if figure.amount]


def retagging(old: Roster, new_type: str, rule: str) -> list[Change]:
    """Swaps the old type's tags for the new one's."""
    if new_type == old.type:
        return []
    lost = {tag.name: tag for tag in type_tags(old.number, old.type, old)}
    gained = {tag.name: tag for tag in type_tags(old.number, new_type, old)}
    return [
        *(
            replace(tag, amount=-1, rule=rule)
            for name, tag in lost.items()
            if name not in gained and old.tagged(name)
        ),
        *(replace(tag, rule=rule) for name, tag in gained.items() if not old.tagged(name)),
    ]


def paired(old: Roster, new: Roster) -> list[tuple[Member | None, Member | None]]:
    """Whoever has the same name, type and kind on both is one warrior, and keeps his career."""
    left = list(old.members)
    pairs: list[tuple[Member | None, Member | None]] = []
    for member in new.members:
        same = next((other for other in left if _identity(other) == _identity(member)), None)
        if same:
            left.remove(same)
        pairs.append((same, member))
    return [*((member, None) for member in left), *pairs]


def _identity(member: Member) -> tuple[str, str, str, int | None]:
    return member.name.casefold(), member.type.casefold(), member.kind, member.base_rating


def _updating(warband: int, old: Member, new: Member) -> Iterator[Change]:
    change = partial(Change, warband=warband, warrior=old.number, rule=RULE, text=TEXT)
    yield change(kind=Kind.MODELS, amount=new.models - old.models)
    yield change(kind=Kind.XP, amount=new.xp - old.xp)
    for stat in STATS:
        if stat in new.profile:
            yield change(kind=Kind.STAT, name=stat, amount=new.stat(stat) - old.stat(stat))
    for kind in _CARRIED:
        for name, amount in _differences(old.held(kind), new.held(kind)):
            yield change(kind=kind, name=name, amount=amount)
    for name, amount in _differences(old.held(Kind.MARK), _marks(old, new)):
        yield change(kind=Kind.MARK, name=name, amount=amount)


def _marks(old: Member, new: Member) -> dict[str, int]:
    """What he is owed comes from the file. The rest, such as games to miss, stays."""
    owed: tuple[str, ...] = (marks.STARTING_XP, marks.ADVANCES, counters.SPELLS_TO_LEARN)
    if new.count(Kind.MARK, counters.UPKEEP):
        owed += (counters.UPKEEP,)
    return {**old.held(Kind.MARK), **{name: new.count(Kind.MARK, name) for name in owed}}


def _differences(old: Mapping[str, int], new: Mapping[str, int]) -> Iterable[tuple[str, int]]:
    return ((name, new.get(name, 0) - old.get(name, 0)) for name in {**old, **new})
