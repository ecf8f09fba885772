"""What must hold of a roster's history, even where its entries add up."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scenarios.rules.changes import Kind
from scenarios.rules.describe import counted, listed
from scenarios.rules.roster import Member, Roster
from warbands.ledger import gear_notes
from warbands.models import Entry
from warbands.rules import marks
from warbands.rules.dealing.by_hand import BY_HAND
from warbands.rules.dealing.equipping import MOVE
from warbands.rules.experience import advances_ahead
from warbands.rules.importers.replacing import RULE as IMPORTED
from warbands.rules.ledger_math import UNDO


class RuleCheck:
    """One warband's. Give it each act in turn, and then ask for its `breaches`."""

    def __init__(self) -> None:
        self.unearned: Counter[int] = Counter()
        # By warrior and item: what is wrong.
        self.unexplained: dict[tuple[int | None, str], str] = {}
        # The act in which a group lost a model, by its entry's id and by its battle and group.
        self.losses: dict[object, int] = {}
        # By warrior: the act in which his gear changed, the item, and how many.
        self.gear: dict[int, list[tuple[int, str, int]]] = {}
        self.gear_acts: dict[int, int] = {}

    def add(self, entries: Sequence[Entry], before: Roster, after: Roster) -> None:
        self._advances(entries, before, after)
        self._moves(entries, after)
        for entry in entries:
            if entry.kind == Kind.ITEM:
                self._item(entry)
        for entry in entries:
            member = after.member(entry.warrior or 0)
            if member and entry.kind in (Kind.MODELS, Kind.WARRIOR):
                self._models(entry, member)
            elif entry.rule == gear_notes.RULE:
                self.unexplained.pop((entry.warrior, entry.name), None)
            elif entry.rule == BY_HAND and entry.kind in (Kind.ITEM, Kind.GOLD):
                self._forget(item=entry.name)

    def breaches(self, roster: Roster) -> Iterator[str]:
        living = [member for member in roster.members if member.models > 0]
        if len(leaders := [member.name for member in living if member.tagged("leader")]) > 1:
            yield f"it has {len(leaders)} leaders: {listed(leaders)}"
        for member in living:
            if unearned := self.unearned[member.number]:
                yield f"{member.name} took {counted(unearned, 'advance')} not yet earned"
        yield from self.unexplained.values()

    def _advances(self, entries: Sequence[Entry], before: Roster, after: Roster) -> None:
        """Losing experience may leave him ahead. Taking an advance never may."""
        taken: Counter[int | None] = Counter()
        for entry in entries:
            advance = (entry.kind, entry.name) == (Kind.MARK, marks.ADVANCES)
            if advance and entry.rule not in (UNDO, IMPORTED):
                taken[entry.warrior] += entry.amount
        for number in {entry.warrior for entry in entries if entry.warrior}:
            was, now = before.member(number), after.member(number)
            if was and now and (taken[number] or self.unearned[number]):
                ahead = advances_ahead(now)
                more = max(min(taken[number], ahead - advances_ahead(was)), 0)
                self.unearned[number] = min(self.unearned[number] + more, ahead)

    def _moves(self, entries: Sequence[Entry], after: Roster) -> None:
        moved: Counter[str] = Counter()
        for entry in entries:
            if (entry.kind, entry.rule) == (Kind.ITEM, MOVE) and entry.act.battle is None:
                member = after.member(entry.warrior or 0)
                moved[entry.name] += entry.amount * (member.models if member else 1)
        for item in (item for item, surplus in moved.items() if surplus):
            act = entries[0].act.number
            self.unexplained[None, item] = f"act {act} moves {item}, but not as many as it takes"

    def _item(self, entry: Entry) -> None:
        if not entry.rule:
            fault = f"entry {entry.number} gives no reason for its {entry.name}"
            self.unexplained[entry.warrior, entry.name] = fault
        if entry.warrior:
            # An undo belongs where its entry does: it gives back, or takes back, that same gear.
            act = self.gear_acts.get(entry.undoes_id or 0, entry.act.number)
            self.gear_acts[entry.pk] = act
            self.gear.setdefault(entry.warrior, []).append((act, entry.name, entry.amount))

    def _models(self, entry: Entry, member: Member) -> None:
        act, battle = entry.act.number, (entry.act.battle, member.number)
        if entry.kind == Kind.WARRIOR:
            self._forget(warrior=member.number)
            kept = member.held(Kind.ITEM) if entry.amount < 0 and member.models <= 0 else {}
            for item in (name for name, held in kept.items() if held > 0):
                fault = f"{item} vanished with {member.name} in act {act}"
                self.unexplained[member.number, item] = fault
        elif entry.amount < 0:
            self.losses[entry.pk] = act
            if entry.act.battle:
                self.losses.setdefault(battle, act)
            self._forget(warrior=member.number)
        elif left := self.losses.get(entry.undoes_id or battle):
            since: Counter[str] = Counter()
            for when, item, amount in self.gear.get(member.number, ()):
                since[item] += amount if when > left else 0
            for item in (item for item, amount in since.items() if amount):
                fault = "with" if since[item] > 0 else "without"
                fault = f"one of {member.name} came back in act {act} {fault} a {item}, unexplained"
                self.unexplained[member.number, item] = fault

    def _forget(self, *, warrior: int | None = None, item: str = "") -> None:
        """With neither, everything: the gold has been put right by hand."""
        self.unexplained = {
            (who, what): fault
            for (who, what), fault in self.unexplained.items()
            if (warrior and who != warrior) or (item and what != item)
        }
