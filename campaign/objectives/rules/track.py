"""The progress track: milestones that pay CP, and the achievements that CP bring."""

from collections.abc import Iterator

from campaign.objectives.rules import holdings
from campaign.objectives.rules.artefacts import gain_artefact
from campaign.objectives.rules.book import (
    Achievement,
    Earn,
    Objective,
    objective_of,
    objectives_for,
    people_of,
    power,
    pursued_by,
)
from campaign.objectives.rules.earning import earn_once
from campaign.objectives.rules.holdings import MOST_WAGONS, mark, marked
from campaign.objectives.rules.pending_changes import PendingChanges
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Roster
from warbands.rules.ledger_math import applied
from warbands.rules.post_battle import healing

RULE = "btb/achievement"
DAEMON_MOVEMENT = 8


def follow_track(pending: PendingChanges, warband: int) -> None:
    objective = pursued_by(pending[warband])
    if not objective:
        return
    for earn, subject in milestones(pending[warband], objective):
        pending.add(earn_once(pending[warband], earn, subject))
    pending.add(_expansion(pending[warband], objective))
    held = pending[warband].held(Kind.ACHIEVEMENT)
    for achievement in objective.achievements:
        if achievement.at <= pending[warband].cp and objective.key(achievement) not in held:
            _achieve(pending, warband, objective, achievement)
    pending.add(_daemonhood(pending[warband]))


def milestones(roster: Roster, objective: Objective) -> Iterator[tuple[Earn, str]]:
    """Every one that the warband has passed, paid or not."""
    if earn := objective.earn("leader-xp"):
        xp = holdings.leader_xp(roster)
        yield from ((earn, f"{step} experience") for step in earn.steps if step <= xp)
    if earn := objective.earn("cargo"):
        stored = holdings.cargo(roster)
        yield from ((earn, f"{n} {objective.cargo.name}") for n in earn.steps if n <= stored)


def passed_unpaid(roster: Roster, objective: Objective, rule: str) -> Iterator[Change]:
    """Ticks off the milestones that it has passed, so that they earn nothing."""
    for earn, subject in milestones(roster, objective):
        if not marked(roster, name := f"{holdings.EARNED}{earn.slug}:{subject}"):
            yield mark(roster, name, rule)
    if (more := holdings.wagons(roster) - marked(roster, MOST_WAGONS)) > 0:
        yield mark(roster, MOST_WAGONS, rule, amount=more)


def _expansion(roster: Roster, objective: Objective) -> Iterator[Change]:
    earn, most = objective.earn("wagon"), marked(roster, MOST_WAGONS)
    if earn and (owned := holdings.wagons(roster)) > most:
        yield mark(roster, MOST_WAGONS, RULE, amount=owned - most)
        for count in range(max(most, 1) + 1, owned + 1):
            yield from earn_once(roster, earn, f"{count} {objective.wagons.name}")


def _achieve(
    pending: PendingChanges, warband: int, objective: Objective, achievement: Achievement
) -> None:
    pending.add(_benefits(pending[warband], objective, achievement, 1, RULE))
    unclaimed = not holdings.was_found(holdings.LIBER, pending.everyone)
    sacked = any(marked(roster, holdings.PLAYED_FINALE) for roster in pending.everyone)
    if achievement.power == "liber" and unclaimed and not sacked:
        gain_artefact(pending, warband, holdings.LIBER, f"{achievement.name}: {holdings.LIBER}")


def forfeits(roster: Roster, objective: Objective, rule: str) -> Iterator[Change]:
    for achievement in reversed(objective.reached_by(roster)):
        taken = list(_benefits(roster, objective, achievement, -1, rule))
        roster = applied(roster, taken)
        yield from taken


def strays(roster: Roster) -> Iterator[Change]:
    """Achievements of an objective whose choosing has been undone."""
    others = {key.partition("/")[0] for key in roster.held(Kind.ACHIEVEMENT)}
    for slug in sorted(others - {objective_of(roster) or ""}):
        if objective := objectives_for(people_of(roster)).get(slug):
            yield from forfeits(roster, objective, RULE)


def _benefits(
    roster: Roster, objective: Objective, achievement: Achievement, sign: int, rule: str
) -> Iterator[Change]:
    """The achievement and all that it grants: given with a sign of 1, taken back with -1."""
    text = f"{achievement.name} ({achievement.at} CP)"
    yield Change(
        warband=roster.number,
        kind=Kind.ACHIEVEMENT,
        name=objective.key(achievement),
        amount=sign,
        rule=rule,
        text=f"{text}: {achievement.text}" if sign > 0 else f"{text} is given up",
    )
    for kind, granted in achievement.grants.items():
        for name, count in granted.items():
            amount = count if sign > 0 else -min(count, max(roster.count(kind, name), 0))
            if amount:
                yield Change(
                    warband=roster.number, kind=kind, name=name, amount=amount, rule=rule, text=text
                )
    if achievement.power == "stone" and sign > 0:
        sorcerer = next((m for m in roster.heroes if m.tagged("wizard")), None)
        if sorcerer or roster.paper:
            yield Change(
                warband=roster.number,
                warrior=sorcerer.number if sorcerer else None,
                kind=Kind.STAT if sorcerer else Kind.NOTE,
                name="M" if sorcerer else "",
                amount=-1 if sorcerer else 0,
                rule=rule,
                text=f"{achievement.name}: the Sorcerer loses 1 Movement",
            )


def _daemonhood(roster: Roster) -> list[Change]:
    if not power(roster, "daemonhood") or holdings.is_daemon_led(roster):
        return []
    bearer = roster if roster.paper else roster.leader
    if not bearer or not all(bearer.count(Kind.ITEM, name) for name in holdings.ARTEFACTS):
        return []
    rule, text = "btb/daemon-prince", "The four artefacts make the leader a Daemon Prince"
    leader = roster.leader

    def change(kind: Kind, name: str, amount: int) -> Change:
        warrior = leader.number if leader else None
        return Change(
            warband=roster.number,
            warrior=warrior,
            kind=kind,
            name=name,
            amount=amount,
            rule=rule,
            text=text,
        )

    crowned = change(Kind.TAG, holdings.DAEMON_PRINCE, 1)
    if not leader:
        profile = f"{text}: heal all injuries, and enter Movement 8, +1 Wound and flight"
        return [crowned, holdings.note(roster, rule, profile)]
    healed = [
        each
        for injury in healing.lasting_injuries(leader)
        for _ in range(leader.count(Kind.CONDITION, injury))
        for each in healing.heal(roster, leader, injury, rule, text)
    ]
    movement = leader.stat("M") + sum(
        c.amount for c in healed if (c.kind, c.name) == (Kind.STAT, "M")
    )
    return [
        crowned,
        *healed,
        change(Kind.STAT, "M", DAEMON_MOVEMENT - movement),
        change(Kind.STAT, "W", 1),
        change(Kind.CONDITION, "Daemon Prince", 1),
    ]
