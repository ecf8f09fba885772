"""What a confirmed result pays and changes, before anyone is asked anything."""

from collections.abc import Collection, Iterator, Mapping

from campaign.objectives.rules import holdings, trading_post
from campaign.objectives.rules.book import Objective, may_win, objective_of, pursued_by
from campaign.objectives.rules.holdings import mark, marked, note, points
from campaign.objectives.rules.pending_changes import PendingChanges
from campaign.objectives.rules.specials import special
from campaign.objectives.rules.victory import win
from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change, Kind
from scenarios.rules.report import Report
from scenarios.rules.rights import Right, rights_of
from scenarios.rules.roster import Roster

PLAYED = "btb/played"
WON = "btb/won"


def battle_points(after: Aftermath, objective: Objective) -> Iterator[Change]:
    """A win that pays dice is rolled in the objective's stage."""
    scenario = after.scenario
    yield points(after.roster, 1, PLAYED, f"Played {scenario.name}")
    if after.won and objective.for_winning and scenario.slug not in objective.for_winning_in:
        yield points(after.roster, objective.for_winning, WON, f"Won {scenario.name}")


def consequences(
    report: Report,
    winners: Collection[int],
    rosters: Mapping[int, Roster],
    playing: Collection[int],
) -> list[Change]:
    pending, rules = PendingChanges(rosters, playing), special(report.scenario.slug)
    for side in report.contenders:
        number = side.roster.number
        pending.add(trading_post.work_on(pending[number], pending.playing))
        pending.add(_sequel(report, pending[number], side.role, won=number in winners))
        pending.add(_closing(report, pending[number]))
        if number in winners:
            pending.add(_feats(report, pending[number], side.role))
    owner = holdings.post_owner(side.roster for side in report.contenders)
    if owner and rules.razes_post and report.happened(rules.razes_post):
        pending.add(trading_post.raze(owner))
    if rules.finale:
        pending.add(_finale(report, pending))
    return pending.changes


def _sequel(report: Report, roster: Roster, role: str, *, won: bool) -> Iterator[Change]:
    sequel = special(report.scenario.slug).sequel
    if not sequel or role != sequel.role or objective_of(roster) != sequel.objective:
        return
    rule = f"{report.scenario.slug}/sequel"
    right = sequel.won if won else sequel.lost
    if won:
        yield mark(roster, holdings.HORDE_WON, rule)
    if not roster.count(Kind.RIGHT, right):
        text = (
            "The town has no warning" if won else "The town is warned, so the horde bides its time"
        )
        yield Change(
            warband=roster.number, kind=Kind.RIGHT, name=right, amount=1, rule=rule, text=text
        )


def _closing(report: Report, roster: Roster) -> Iterator[Change]:
    # Every side keeps the mark, so that it outlasts any one of them leaving.
    closes = special(report.scenario.slug).closes
    if closes and (not closes.if_reported or report.happened(closes.if_reported)):
        yield mark(roster, holdings.CLOSED + closes.scenario, f"{report.scenario.slug}/closed")


def _feats(report: Report, roster: Roster, role: str) -> Iterator[Change]:
    rules = special(report.scenario.slug)
    if role and role == rules.homecoming and may_win(roster, "homecoming"):
        yield from win(roster, f"Journey Home: {roster.name} has brought its fortune home.")
    objective = pursued_by(roster)
    if role and role == rules.thief and objective and objective.victory == "cabal":
        for victim in (
            side.roster for side in report.contenders if side.roster.number != roster.number
        ):
            robbed = pursued_by(victim)
            if robbed and not marked(roster, holdings.ROBBED + robbed.slug):
                yield mark(roster, holdings.ROBBED + robbed.slug, "btb/cabal")
                yield note(roster, "btb/cabal", f"The cabal has robbed {robbed.name}")


def _finale(report: Report, pending: PendingChanges) -> Iterator[Change]:
    """The town is besieged once, so any other call for it lapses."""
    rule = f"{report.scenario.slug}/played"
    for side in report.contenders:
        yield mark(side.roster, holdings.PLAYED_FINALE, rule)
    for roster in pending.playing:
        for right in rights_of(roster):
            if right.scenario == report.scenario.slug:
                yield _lapsed(roster, right, rule, f"{report.scenario.name} has been fought")


def _lapsed(roster: Roster, right: Right, rule: str, text: str) -> Change:
    amount = -roster.count(Kind.RIGHT, right.name)
    return Change(
        warband=roster.number, kind=Kind.RIGHT, name=right.name, amount=amount, rule=rule, text=text
    )
