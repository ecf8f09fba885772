"""What a warband brings into the next season: its warriors, gear and treasury, but not its CP."""

from collections.abc import Mapping
from dataclasses import replace

from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import counters, marks
from warbands.rules.importers.replacing import replacing, retagging
from warbands.rules.ledger_math import setting

RULE = "season/veterans"
TEXT = "Carried over from last season"

# Of a warband's own marks. The rest belong to a visit, a battle or an objective.
_LASTING = (marks.REROLLS, marks.SHIFTS, marks.FOUND, counters.RARE_BONUS, counters.HAS_HIRED)
_OVER_BY_THEN = (counters.VISIT, counters.UPKEEP_DUE, marks.CAPTIVE, GAMES_TO_MISS)


def veteran(roster: Roster, from_objectives: Mapping[str, int]) -> Roster:
    """Between seasons debts are forgotten, captives come home and the wounded get well."""
    held = {
        name: count - from_objectives.get(name, 0)
        for name, count in roster.held(Kind.MARK).items()
        if name.startswith(_LASTING)
    }
    return Roster(
        number=roster.number,
        name=roster.name,
        type=roster.type,
        paper=roster.paper,
        typed_rating=roster.typed_rating,
        gold=max(roster.gold, 0),
        shards=max(roster.shards, 0),
        holdings={
            Kind.ITEM: dict(roster.held(Kind.ITEM)),
            Kind.MARK: {name: count for name, count in held.items() if count > 0},
        },
        members=tuple(_rested(member, -at) for at, member in enumerate(roster.members, 1)),
    )


def _rested(member: Member, number: int) -> Member:
    kept = {n: c for n, c in member.held(Kind.MARK).items() if not n.startswith(_OVER_BY_THEN)}
    return replace(member, number=number, holdings={**member.holdings, Kind.MARK: kept})


def has_a_career(roster: Roster) -> bool:
    return bool(roster.members or roster.typed_rating or (roster.paper and roster.type))


def carrying_over(blank: Roster, veterans: Roster) -> list[Change]:
    number = blank.number
    if veterans.paper:
        particulars = {"name": veterans.name, "type": veterans.type}
        more = veterans.typed_rating - blank.typed_rating
        changes = [
            *(setting(blank, number, what, value, RULE) for what, value in particulars.items()),
            *retagging(blank, veterans.type, RULE),
            Change(warband=number, kind=Kind.RATING, amount=more, rule=RULE, text=TEXT),
        ]
    else:
        changes = [replace(c, text=c.text and TEXT) for c in replacing(blank, veterans)]
    return changes + [
        Change(warband=number, kind=Kind.MARK, name=name, amount=count, rule=RULE)
        for name, count in veterans.held(Kind.MARK).items()
    ]
