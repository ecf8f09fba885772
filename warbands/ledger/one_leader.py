"""A warband keeps one leader, whatever is undone, corrected or imported."""

from dataclasses import replace
from random import Random

from django.db.models import Max, Sum

from scenarios.rules.changes import Change, Kind
from scenarios.rules.procedure import replay, server_dice
from scenarios.rules.roster import Member, Roster
from warbands.models import Entry, Ledger
from warbands.rules import counters
from warbands.rules.ledger_math import MADE_GOOD
from warbands.rules.post_battle.succession import succession

RULE = "one-leader"
LEADER = "leader"


def one_leader(
    ledger: Ledger, before: Roster, after: Roster, recruits: set[int], rng: Random, *, undone: bool
) -> list[Change]:
    """`before` and `after` are one action apart, and the `recruits` were never seen before it."""
    if leaders := [member for member in after.members if member.tagged(LEADER)]:
        return _step_down(before, after, leaders, recruits)
    if not (lost := before.leader):
        return []
    if displaced := _displaced(ledger, after):
        text = f"{displaced.name} leads again in place of {lost.name}"
        return [_tag(after, displaced, 1 - displaced.count(Kind.TAG, LEADER), text)]
    building = any(after.count(Kind.MARK, mark) for mark in (counters.STARTING, counters.COPYING))
    if building or not undone or after.member(lost.number):
        return []
    leaves = Change(warband=after.number, warrior=lost.number, kind=Kind.MODELS, amount=-1, rule="")
    with_him = replace(after, members=(replace(lost, models=1), *after.members))
    heir = replay(succession(with_him, [leaves]), {}, server_dice(rng)).outcome or []
    return [change for change in heir if change.kind != Kind.NOTE]


def _step_down(
    before: Roster, after: Roster, leaders: list[Member], recruits: set[int]
) -> list[Change]:
    """One who has come back displaces whoever led meanwhile. A recruit displaces nobody."""
    led = {member.number for member in before.members if member.tagged(LEADER)}
    first = min(leaders, key=lambda member: (member.number in recruits, member.number in led))
    leads = "leads" if first.number in led | recruits else "leads again"
    changes = []
    for member in leaders:
        text = f"{first.name} {leads} in place of {member.name}" if member is not first else ""
        if surplus := member.count(Kind.TAG, LEADER) - (member is first):
            changes.append(_tag(after, member, -surplus, text or f"{first.name} already leads"))
    return changes


def _displaced(ledger: Ledger, roster: Roster) -> Member | None:
    """Who would still lead, had he not been made to step down here."""
    tags = Entry.objects.filter(
        ledger=ledger, warrior__in=[m.number for m in roster.members], kind=Kind.TAG, name=LEADER
    ).exclude(rule__in=(RULE, MADE_GOOD))
    owed = tags.values("warrior").annotate(held=Sum("amount"), last=Max("number"))
    latest = owed.filter(held__gt=0).order_by("-last").first()
    return roster.member(latest["warrior"] or 0) if latest else None


def _tag(roster: Roster, member: Member, amount: int, text: str) -> Change:
    return Change(
        warband=roster.number,
        warrior=member.number,
        kind=Kind.TAG,
        name=LEADER,
        amount=amount,
        rule=RULE,
        text=text,
    )
