"""What is earned only once may have been earned again while its battle was void."""

from itertools import takewhile

from campaign.core.writer import CampaignWriter
from campaign.objectives.rules import track
from campaign.objectives.rules.holdings import EARNED
from scenarios.rules.changes import Kind
from warbands.models import Entry


def take_back_repeats(writer: CampaignWriter) -> None:
    """When an undo brings back the first, the later one goes."""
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


def _is_earned_once(entry: Entry) -> bool:
    return entry.kind == Kind.ACHIEVEMENT or (
        entry.kind == Kind.MARK and entry.name.startswith(EARNED)
    )


def _given_with(entry: Entry, after: list[Entry]) -> list[Entry]:
    if entry.kind == Kind.MARK:
        return [paid for paid in after[:1] if paid.rule == entry.rule]
    return list(takewhile(lambda e: e.rule == track.RULE and e.kind != Kind.ACHIEVEMENT, after))
