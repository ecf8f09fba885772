"""How a correction kept purchases when it undid a battle's acts."""

from collections import Counter
from collections.abc import Iterable

from scenarios.rules.changes import Kind
from warbands.models import Act


def detach_dealings(acts: Iterable[Act]) -> dict[Act, list[Act]]:
    """Lets a battle's acts be undone without the dealings that need them. See `reattach`."""
    dealings = Act.objects.filter(battle=None, undone_by=None, undoable=True)
    found = {act: list(dealings.filter(needs=act)) for act in acts}
    for act, own in found.items():
        for dealing in own:
            dealing.needs.remove(act)
    return {act: own for act, own in found.items() if own}


def reattach(dealings: Iterable[Act], old: Act, new: Act | None) -> bool:
    """Whether the dealings can stand, on a replay that gave all that the old act did."""
    stands = new is not None and _supplies(old) <= _supplies(new)
    for dealing in dealings:
        dealing.needs.add(new if new and stands else old)
    return stands


def _supplies(act: Act) -> Counter[tuple[int, int | None, str, str]]:
    """The warriors and items that an act gave."""
    given: Counter[tuple[int, int | None, str, str]] = Counter()
    for entry in act.entries.filter(kind__in=(Kind.WARRIOR, Kind.ITEM), amount__gt=0):
        given[entry.warband, entry.warrior, entry.kind, entry.name] += entry.amount
    return given
