"""Between stored rows and the frozen rosters that rules read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields

from django.db.models import QuerySet

from scenarios.rules.roster import Member, Roster
from warbands.models import Warband, Warrior

MEMBER_FIELDS = [field.name for field in fields(Member)]
ROSTER_FIELDS = [field.name for field in fields(Roster) if field.name != "members"]


def members_by_warband(warriors: QuerySet[Warrior]) -> dict[int, list[Member]]:
    members = defaultdict(list)
    for row in warriors.values("warband", *MEMBER_FIELDS):
        members[row.pop("warband")].append(Member(**row))
    return members


def rosters_of(warbands: Iterable[Warband], *, fallen: bool = False) -> dict[int, Roster]:
    """The rosters of warbands of one ledger, by number, in one query."""
    warbands = list(warbands)
    if not warbands:
        return {}
    warriors = Warrior.objects.filter(
        ledger_id=warbands[0].ledger_id, warband__in=[warband.number for warband in warbands]
    )
    members = members_by_warband(warriors if fallen else warriors.filter(models__gt=0))
    return {
        warband.number: Roster(
            members=tuple(members[warband.number]),
            **{name: getattr(warband, name) for name in ROSTER_FIELDS},
        )
        for warband in warbands
    }
