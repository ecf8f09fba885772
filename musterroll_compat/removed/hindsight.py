"""A corrected battle is replayed on each warband as it was then, not as it is today."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, reduce

from django.db.models import QuerySet

from campaign.core.format import format_named
from campaign.core.state import CampaignState
from campaign.models import Battle, Run
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Member, Roster
from warbands.models import Entry
from warbands.rules import ledger_math
from warbands.rules.experience import advances_owed

# In the first stage's inputs: the last act of the sequence, as it was first played.
AS_OF = "as_of"

# One warband's runs in one battle, by stage and subject.
Runs = Mapping[tuple[str, str], Run]


def pin(battle: Battle, runs: Runs) -> None:
    """Fixes the moment that a finished sequence is replayed from, however often it is corrected."""
    format = format_named(battle.campaign.format)
    first = runs.get((format.order[0], ""))
    chain = [
        r
        for r in runs.values()
        if r.stage in format.order and not format.stages[r.stage].stands_alone
    ]
    unfinished = any(run.state == Run.State.OPEN for run in (first, *chain) if run)
    if first and not unfinished and AS_OF not in first.inputs:
        acts = (battle.act, *(run.act for run in chain))
        first.inputs[AS_OF] = max(act.number for act in acts if act)
        first.save(update_fields=["inputs"])


def roster_as_of(
    state: CampaignState, battle: Battle, warband: int, runs: Runs
) -> "RosterAsOf | None":
    format = state.format
    first = runs.get((format.order[0], "")) if format.order else None
    if first is None or AS_OF not in first.inputs:
        return None
    dealings = [r.act_id for r in runs.values() if r.act_id and format.stages[r.stage].stands_alone]
    return RosterAsOf(state, battle.number, warband, first.inputs[AS_OF], dealings)


class RosterAsOf:
    """A warband up to an act, with what one battle has taken back and given since."""

    def __init__(
        self, state: CampaignState, battle: int, warband: int, act: int, but: Sequence[int]
    ) -> None:
        """`but` has the ids of the battle's acts that come after the replayed stages."""
        self.state, self.warband = state, warband
        own = Entry.objects.filter(ledger_id=state.campaign.ledger_id, warband=warband)
        self._before = own.filter(act__number__lte=act)
        self._of_battle = own.filter(act__battle=battle)
        self._since = self._of_battle.filter(act__number__gt=act).exclude(act__in=but)

    @cached_property
    def _then(self) -> Roster:
        return _after(
            Roster(number=self.warband, name="", club=self.state.rules.club), self._before
        )

    def roster(self) -> Roster:
        then, today = (
            ledger_math.living(_after(self._then, self._since)),
            self.state.rosters[self.warband],
        )
        members = tuple(_seen(member, self._then, today) for member in then.members)
        return replace(then, name=today.name, members=members)

    def with_old_numbers(self, changes: Sequence[Change]) -> list[Change]:
        """A warrior whom the battle gives again is the same one, with all he has earned since."""
        joined = self._of_battle.filter(kind=Kind.WARRIOR, amount__gt=0).order_by("number")
        here = set(joined.standing().values_list("warrior", flat=True))
        gone = {entry.warrior: entry.change for entry in joined if entry.warrior not in here}
        numbers = {}
        for new in (c for c in changes if c.kind == Kind.WARRIOR and c.warband == self.warband):
            alike = (n for n, old in gone.items() if (old.rule, old.data) == (new.rule, new.data))
            if (new.warrior or 0) < 0 and (number := next(alike, None)):
                numbers[new.warband, new.warrior] = gone.pop(number).warrior
        return [replace(c, warrior=numbers.get((c.warband, c.warrior), c.warrior)) for c in changes]


of_post_battle = property(lambda own: roster_as_of(own.state, own.battle, own.warband, own.runs))


def _after(roster: Roster, entries: QuerySet[Entry]) -> Roster:
    return reduce(
        ledger_math.written, (entry.change for entry in entries.order_by("number")), roster
    )


def _seen(member: Member, first_played: Roster, today: Roster) -> Member:
    """Experience that a correction adds earns no advance that he has taken in a later battle."""
    before, now = first_played.member(member.number), today.member(member.number)
    while before and now and member.xp > before.xp and advances_owed(member) > advances_owed(now):
        member = replace(member, xp=member.xp - 1)
    return replace(member, name=now.name) if now else member
