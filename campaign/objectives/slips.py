"""Achievements stay when CP are lost in play. When the CP were a slip, they go too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from campaign.core.state import CampaignState
from campaign.objectives.rules import holdings, track
from campaign.objectives.rules.book import Achievement, Objective, pursued_by
from campaign.objectives.rules.slips import highest_cp
from scenarios.rules.changes import Change, Kind
from warbands.rules import ledger_math


def take_back_slips(state: CampaignState, changes: Sequence[Change]) -> list[Change]:
    """For changes that have just been posted."""
    taken: list[Change] = []
    for warband in {c.warband for c in changes if c.kind == Kind.CP and c.data.get("slip")}:
        if not (objective := pursued_by(state.rosters[warband])):
            continue
        entries = state.campaign.ledger.entries.standing().filter(warband=warband, kind=Kind.CP)
        highest = highest_cp([entry.change for entry in entries.order_by("number")])
        for achievement in reversed(objective.reached_by(state.rosters[warband])):
            if achievement.at > highest:
                for given in _given_with(state, warband, objective, achievement):
                    taken += _taken_back(state, taken, given, achievement)
    return taken


def _given_with(
    state: CampaignState, warband: int, objective: Objective, achievement: Achievement
) -> list[Change]:
    """Newest first: the achievement, and what its act went on to give because of it."""
    entries = state.campaign.ledger.entries.standing().order_by("number")
    key = objective.key(achievement)
    first = entries.filter(warband=warband, kind=Kind.ACHIEVEMENT, name=key, amount__gt=0).last()
    if first is None:
        return []
    later = entries.filter(act=first.act_id, number__gt=first.number)
    given = [first, *takewhile(lambda entry: entry.kind != Kind.ACHIEVEMENT, later)]
    if achievement.power != "liber":
        given = [entry for entry in given if (entry.warband, entry.rule) == (warband, track.RULE)]
    # The warband's own CP have just been typed.
    return [e.change for e in reversed(given) if (e.warband, e.kind) != (warband, Kind.CP)]


def _taken_back(
    state: CampaignState, so_far: Sequence[Change], given: Change, achievement: Achievement
) -> Iterator[Change]:
    """As much of it as is left."""
    roster = ledger_math.applied(state.rosters[given.warband], so_far)
    text = f"{achievement.name} ({achievement.at} CP) came by a slip"
    change = replace(given, amount=-given.amount, text=text, dice=())
    if given.kind == Kind.ITEM:
        change = replace(change, warrior=holdings.bearer(roster, given.name), amount=-1)
    if change.warrior and not roster.member(change.warrior):
        return
    held = ledger_math.available(roster, change)
    if amount := change.amount if held is None else max(change.amount, -held):
        yield replace(change, amount=amount)
