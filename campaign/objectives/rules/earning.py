"""Paying CP: at once when the amount is fixed, otherwise when its dice are rolled."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.objectives.rules import holdings
from campaign.objectives.rules.book import Earn, pursued_by
from campaign.objectives.rules.holdings import DUE, EARNED, mark, marked, points
from scenarios.rules.changes import Change
from scenarios.rules.dice import Dice
from scenarios.rules.procedure import Procedure, roll, together
from scenarios.rules.roster import Roster


def rule_of(earn: Earn) -> str:
    return f"btb/{earn.slug}"


def earn_once(roster: Roster, earn: Earn, subject: str) -> list[Change]:
    """For rules that can't ask: CP with dice are left owing, for the player to roll."""
    key = f"{earn.slug}:{subject}"
    if marked(roster, EARNED + key):
        return []
    dice, rule, text = Dice.parse(earn.cp), rule_of(earn), f"{earn.name}: {subject}"
    if dice.count:
        paid = mark(roster, DUE + key, rule, f"{text}. Roll {dice} for the CP")
    else:
        paid = points(roster, dice.plus, rule, text)
    return [mark(roster, EARNED + key, rule), paid]


def earn_now(roster: Roster, earn: Earn, key: str, subject: str) -> Procedure[list[Change]]:
    text = f"{earn.name}: {subject}"
    rolled = yield from roll(key, f"CP for {text}", Dice.parse(earn.cp))
    return [points(roster, rolled.total, rule_of(earn), text, rolled.faces)]


@dataclass(frozen=True, slots=True)
class Due:
    earn: Earn
    subject: str

    @property
    def mark(self) -> str:
        return f"{DUE}{self.earn.slug}:{self.subject}"


def dues(roster: Roster) -> Iterator[Due]:
    objective = pursued_by(roster)
    earns = {earn.slug: earn for earn in objective.earns} if objective else {}
    for key in holdings.marked_under(roster, DUE):
        slug, _, subject = key.partition(":")
        if slug in earns:
            yield Due(earns[slug], subject)


def roll_dues(roster: Roster) -> Procedure[list[Change]]:
    def pay(due: Due) -> Procedure[list[Change]]:
        paid = yield from earn_now(roster, due.earn, due.mark, due.subject)
        return [*paid, mark(roster, due.mark, rule_of(due.earn), amount=-1)]

    return flat((yield from together(map(pay, dues(roster)))))


def flat(parts: list[list[Change]]) -> list[Change]:
    return [change for part in parts for change in part]
