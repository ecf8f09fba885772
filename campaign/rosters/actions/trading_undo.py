"""Keeps today's visit to the trading post clear of an old one that is undone or corrected."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from django.db.models import Exists, OuterRef

from campaign.core.writer import CampaignWriter
from campaign.models import Run
from scenarios.rules.changes import Change, Kind
from warbands.models import Entry
from warbands.rules import counters
from warbands.rules.dealing.market import MARKET


def keep_later_visits(writer: CampaignWriter) -> None:
    """A later visit has already cleared away what the undone one gave, and what it cleared."""
    entries = writer.ledger_writer.entries
    undone = [e.undoes for e in entries if e.undoes and _lasts_one_visit(e.undoes)]
    # What a correction clears away stays cleared: a later visit never saw a warrior who was dead.
    added = [e for e in entries if e.amends and e.amount > 0 and _lasts_one_visit(e)]
    for warband in sorted({entry.warband for entry in (*undone, *added)}):
        own = [entry for entry in (*undone, *added) if entry.warband == warband]
        visit = min((entry.amends or entry.act for entry in own), key=lambda act: act.number)
        visits = Run.objects.filter(warband=warband, stage="market", state=Run.State.DONE)
        # From the acts, so that only those since are read.
        since = writer.campaign.ledger.acts.filter(
            Exists(visits.filter(act=OuterRef("pk"))), number__gt=visit.number
        )
        if later := since.order_by("number").first():
            writer.ledger_writer.post(
                "The latest visit to the trading post stands",
                _netted(own, added),
                battle=visit.battle,
                needs=[later],
            )


def _netted(entries: Sequence[Entry], added: Sequence[Entry]) -> list[Change]:
    """Entry by entry, a count could dip below 0 on the way and be stopped there."""
    net: Counter[tuple[int | None, str]] = Counter()
    for entry in entries:
        net[entry.warrior, entry.name] += -entry.amount if entry in added else entry.amount
    mark = partial(Change, warband=entries[0].warband, kind=Kind.MARK, rule=MARKET)
    return [mark(warrior=who, name=name, amount=n) for (who, name), n in net.items() if n]


def _lasts_one_visit(entry: Entry) -> bool:
    passing = entry.name.startswith(counters.VISIT) or entry.name in (
        counters.STARTING,
        counters.COPYING,
    )
    return passing and (entry.kind, entry.rule) == (Kind.MARK, MARKET)
