"""What is earned only once, when a correction or an undo changes how it came about."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from campaign.core.writer import CampaignWriter
from campaign.objectives.rules import track
from campaign.objectives.rules.book import pursued_by
from campaign.objectives.rules.holdings import EARNED
from scenarios.rules.changes import Kind
from scenarios.rules.roster import Roster
from warbands.models import Entry


def take_back_repeats(writer: CampaignWriter) -> None:
    """What was earned again while its battle was void goes, when an undo brings that back."""
    back = {
        (entry.warband, Kind(entry.kind), entry.name)
        for entry in writer.ledger_writer.entries
        if entry.undoes_id and entry.amount > 0 and _is_earned_once(entry)
    }
    repeats = []
    for warband, kind, name in sorted(back):
        if writer.rosters[warband].count(kind, name) > 1:
            own = writer.campaign.ledger.entries.standing().filter(warband=warband)
            again = own.filter(kind=kind, name=name, amount__gt=0).latest("number")
            after = own.filter(act=again.act_id, number__gt=again.number).order_by("number")
            repeats += [again, *_given_with(again, list(after))]
    if repeats:
        act = writer.ledger_writer.post("What was earned twice counts once", undoable=False)
        writer.ledger_writer.reverse(act, repeats)


def out_of_reach(
    before: Mapping[int, Roster], after: Mapping[int, Roster], entries: Sequence[Entry]
) -> Iterator[Entry]:
    """The achievements among these entries whose CP a correction takes away, with their gifts."""
    for at, entry in enumerate(entries):
        objective = entry.kind == Kind.ACHIEVEMENT and pursued_by(after[entry.warband])
        reached = objective.reached_by(after[entry.warband]) if objective else ()
        needs = next((a.at for a in reached if objective and objective.key(a) == entry.name), 0)
        if entry.amount > 0 and after[entry.warband].cp < needs <= before[entry.warband].cp:
            own = [later for later in entries[at + 1 :] if later.warband == entry.warband]
            yield from (entry, *_given_with(entry, own))


def _is_earned_once(entry: Entry) -> bool:
    return entry.kind == Kind.ACHIEVEMENT or (
        entry.kind == Kind.MARK and entry.name.startswith(EARNED)
    )


def _given_with(entry: Entry, after: list[Entry]) -> list[Entry]:
    if entry.kind == Kind.MARK:
        return [paid for paid in after[:1] if paid.rule == entry.rule]
    return list(takewhile(lambda e: e.rule == track.RULE and e.kind != Kind.ACHIEVEMENT, after))
