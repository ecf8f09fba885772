"""What somebody else has done to a player's warband, kept on their seat until they have seen it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import TYPE_CHECKING

from campaign.core.rules.past_result import COUNTED, PAID, PAID_ON_TOP
from campaign.models import Battle, Seat
from scenarios.rules.changes import Kind
from warbands.models import Entry

if TYPE_CHECKING:  # Every action ends here, so the writer imports this.
    from campaign.core.writer import CampaignWriter

MOST_KEPT = 100
FOUNDED = "founded"

# A warband's founding, and a tree's news of lists and wagons, which its battle's page shows.
CHANGE_NOTHING = (FOUNDED, "staff/army", "staff/wagon")


def tell_players(writer: CampaignWriter, own: Collection[int] | None) -> None:
    """`own` are the warbands of whoever acted. Without them, an act's owner is taken to have."""
    entries = [e for e in writer.ledger_writer.entries if _worth_telling(e)]
    acted = {act.owner for act in writer.ledger_writer.acts} if own is None else set(own)
    if own and not writer.organiser:
        # A player who starts again owns the new warband too.
        acted |= {e.warband for e in writer.ledger_writer.entries if e.rule == FOUNDED}
    # A player's own steps also run on by themselves, when another player's tap lets them.
    entries = [
        entry
        for entry in entries
        if entry.warband not in acted and (writer.organiser or entry.act.owner != entry.warband)
    ]
    if not entries:
        return
    unimported = _of_an_import_undone(writer, entries)
    entries = [entry for entry in entries if entry.undoes_id not in unimported]
    # Nobody needs telling that the battle which they have just fought has a result.
    results = {entry.act_id for entry in writer.ledger_writer.entries if entry.act.battle}
    confirmed = set(Battle.objects.filter(act__in=results).values_list("number", flat=True))
    # A void undoes a battle step by step, but is one piece of news.
    void = writer.last_correction
    told_as = dict.fromkeys(void.acts, void.act.number) if void and void.is_void else {}
    acts: dict[int, set[int]] = defaultdict(set)
    for entry in entries:
        if entry.act.battle not in confirmed or entry.undoes_id:
            acts[entry.warband].add(told_as.get(entry.act.number, entry.act.number))
    seats = {number: seat for number, seat in writer.seats.items() if number in acts}
    for number, seat in seats.items():
        seat.unseen = [*seat.unseen, *sorted(acts[number])][-MOST_KEPT:]
    Seat.objects.bulk_update(seats.values(), ["unseen"])


def _of_an_import_undone(writer: CampaignWriter, entries: Collection[Entry]) -> set[int]:
    """Past games came in untold, and go so. One that is only voided is still on the record."""
    undone = [entry.undoes_id for entry in entries if entry.undoes_id]
    past = Entry.objects.filter(pk__in=undone, rule__in=(PAID, PAID_ON_TOP, COUNTED))
    kept = writer.campaign.battles.values("number")
    return set(past.exclude(act__battle__in=kept).values_list("pk", flat=True))


def _worth_telling(entry: Entry) -> bool:
    # In an import, this only cancels the CP of past games, which nobody is told of either.
    if entry.rule == COUNTED and entry.act.undoable:
        return False
    bookkeeping = entry.kind == Kind.MARK and not entry.text
    return not bookkeeping and entry.rule not in CHANGE_NOTHING


def mark_seen(writer: CampaignWriter, warband: int, through: int) -> None:
    """Whatever came after the act that the page showed is still to be seen."""
    if seat := writer.seats.get(warband):
        seat.unseen = [act for act in seat.unseen if act > through]
        seat.save(update_fields=["unseen"])
