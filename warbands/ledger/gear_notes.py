"""Gear is counted by the model, so undoing a model can move gear that no entry names."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Sum

from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Member, Roster
from warbands.models import Entry

# Of a note, whose `name` is the item.
RULE = "gear-with-model"


def gear_notes(entries: Sequence[Entry], rosters: Mapping[int, Roster]) -> Iterator[Change]:
    """A note for each item that comes or goes with a model whom these entries restore or remove."""
    models: Counter[int | None] = Counter()
    for entry in entries:
        if entry.kind in (Kind.MODELS, Kind.WARRIOR):
            models[entry.warrior] += entry.amount
    for entry in entries:
        member = rosters[entry.warband].member(entry.warrior or 0)
        if not (entry.undoes and member and models[member.number]):
            continue
        if entry.kind == Kind.WARRIOR and entry.amount < 0 and member.models <= 0:
            del models[member.number]
            for item in (name for name, held in member.held(Kind.ITEM).items() if held > 0):
                yield _note(entry, item, f"{item} goes with {member.name}, who never joined")
        elif entry.kind == Kind.MODELS and entry.amount > 0 and models[member.number] > 0:
            del models[member.number]
            yield from _armed_alike(entry, entry.undoes, member)


def _armed_alike(entry: Entry, left: Entry, group: Member) -> Iterator[Change]:
    since = Entry.objects.filter(
        ledger=entry.ledger_id,
        warrior=group.number,
        kind=Kind.ITEM,
        act__number__gt=left.act.number,
    ).exclude(undoes__act__number__lte=left.act.number)
    for item, amount in since.values_list("name").annotate(Sum("amount")).order_by("name"):
        back = f"One of {group.name} is back, and armed like the rest"
        if amount > 0:
            yield _note(entry, item, f"{back}: nobody has paid for the {item}")
        elif amount < 0:
            yield _note(entry, item, f"{back}: the {item} is missing")


def _note(entry: Entry, item: str, text: str) -> Change:
    return Change(
        warband=entry.warband,
        warrior=entry.warrior,
        kind=Kind.NOTE,
        name=item,
        rule=RULE,
        text=text,
    )
