"""A league table has already counted the games that led to it.

Past games always post their CP, so that the charts can follow them. While a table's figure stands
for a warband, one more entry takes off whatever they have paid since that figure was given.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from campaign.core.rules.past_result import COUNTED, PAID
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Roster
from warbands.models import Entry

TABLE = "import/league-table"
# In a table's entry: the CP of past games that the warband had as the figure was given.
PAST_CP = "past"
_KINDS = (Kind.CP, Kind.NOTE)


class Counted:
    """What past games and league tables have paid, by warband."""

    def __init__(self, state: CampaignState) -> None:
        self.paid: Counter[int] = Counter()
        self.taken_off: Counter[int] = Counter()
        # Only for the warbands that have a table's figure.
        self.within_table: dict[int, int] = {}
        entries = state.campaign.ledger.entries.standing().order_by("number")
        for entry in entries.filter(kind__in=_KINDS, rule__in=(PAID, COUNTED, TABLE)):
            if entry.rule == TABLE:
                stated = entry.data.get(PAST_CP)
                self.within_table[entry.warband] = stated if type(stated) is int else 0
            else:
                (self.paid if entry.rule == PAID else self.taken_off)[entry.warband] += entry.amount

    def net(self, warband: int) -> int:
        return self.paid[warband] + self.taken_off[warband]

    def due(self, warbands: Collection[int]) -> list[Change]:
        amounts = {n: self.within_table.get(n, self.paid[n]) - self.net(n) for n in warbands}
        return [
            Change(warband=n, kind=Kind.CP, amount=amount, rule=COUNTED, text=self._why(n))
            for n, amount in amounts.items()
            if amount
        ]

    def _why(self, warband: int) -> str:
        if warband in self.within_table:
            return "The league table has counted the past games"
        return "With no league table, the past games count"

    def brought_forward(self, roster: Roster, cp: int, text: str) -> list[Change]:
        """A table's figure. One that changes nothing is noted, as it still counts the games."""
        if cp == roster.cp and roster.number in self.within_table:
            return []
        return [
            Change(
                warband=roster.number,
                kind=Kind.NOTE if cp == roster.cp else Kind.CP,
                amount=cp - roster.cp,
                rule=TABLE,
                text=f"{text}: {cp} CP, as before" if cp == roster.cp else text,
                data={PAST_CP: self.net(roster.number)},
            )
        ]


def count_once(writer: CampaignWriter) -> None:
    """After a table or a past game has been corrected, voided or undone."""
    ledger = writer.ledger_writer
    touched = {e.warband for e in ledger.entries if e.kind in _KINDS and _moves_the_count(e)}
    if touched and (due := Counted(writer).due(sorted(touched))):
        ledger.post("CP of past games are counted once", due, undoable=False)


def _moves_the_count(entry: Entry) -> bool:
    """Counting reads the whole ledger, which the undo of anything else must not pay for."""
    if entry.undoes is None:
        return entry.rule == PAID
    while entry.undoes:
        entry = entry.undoes
    return entry.rule in (PAID, COUNTED, TABLE)


def counted_already(
    state: CampaignState, going: Sequence[Entry], coming: Sequence[Change]
) -> list[Change]:
    """What `count_once` will post once these entries have given way to these changes."""
    moved = [(e.warband, -e.amount) for e in going if e.kind in _KINDS and e.rule == PAID]
    moved += [(c.warband, c.amount) for c in coming if c.kind in _KINDS and c.rule == PAID]
    if not moved:
        return []
    counted = Counted(state)
    for warband, amount in moved:
        counted.paid[warband] += amount
    return counted.due(sorted({warband for warband, _ in moved}))
