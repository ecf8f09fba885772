"""Taking up an objective, changing it, and giving it up."""

from collections.abc import Iterator

from campaign.objectives.rules import track
from campaign.objectives.rules.between_battles import Errand
from campaign.objectives.rules.book import (
    OBJECTIVE_TAG,
    Objective,
    objective_of,
    objectives_for,
    open_to,
    people_of,
    pursued_by,
)
from campaign.objectives.rules.earning import dues
from campaign.objectives.rules.holdings import mark, points
from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import Dice
from scenarios.rules.procedure import Procedure, ask, roll
from scenarios.rules.questions import Option, Pick
from scenarios.rules.roster import Roster
from warbands.rules.ledger_math import applied

CHOOSE = "objective"
RULE = "btb/objective"
CHANGING = "Changing costs D6 CP. Achievements follow the new objective and the CP that remain."
PRICE = Dice.parse("-D6")


def errand(roster: Roster, *, overruled: bool = False) -> Errand:
    first = pursued_by(roster) is None
    return Errand(
        CHOOSE,
        "Objective",
        "Choose your objective" if first else "Change objective",
        lambda roster, others: choices(roster, overruled=overruled),
        lambda roster, others: choose_objective(roster, overruled=overruled),
        # Until it has a type, there is no telling what is open to it.
        pressing=first and bool(roster.type),
    )


def choices(roster: Roster, *, overruled: bool = False) -> list[Objective]:
    """An organiser may overrule the list, so the rest follow those that are open."""
    usual = open_to(roster)
    rest = [each for each in objectives_for(people_of(roster)).values() if each not in usual]
    offered = usual + rest if overruled else usual
    return [each for each in offered if each.slug != objective_of(roster)]


def choose_objective(roster: Roster, *, overruled: bool = False) -> Procedure[list[Change]]:
    offered = {each.slug: each for each in choices(roster, overruled=overruled)}
    usual, unusual = open_to(roster), f"Not usually open to {roster.type}. "
    changing = pursued_by(roster) is not None and roster.cp > 0
    picked = yield from ask(
        Pick(
            key="objective",
            prompt="What is the warband after?",
            help=CHANGING if changing else "",
            options=[
                Option(each.slug, each.name, ("" if each in usual else unusual) + each.summary)
                for each in offered.values()
            ],
            default=next(iter(offered)) if len(offered) == 1 else None,
        )
    )
    paid = []
    if changing:
        rolled = yield from roll("price", "CP lost for changing objective", PRICE)
        paid = [
            points(roster, rolled.total, "btb/changed-objective", "Changed objective", rolled.faces)
        ]
    given_up = list(give_up(roster))
    return [*given_up, *paid, *take_up(applied(roster, given_up), offered[picked])]


def take_up(roster: Roster, objective: Objective) -> Iterator[Change]:
    """What the warband had done before it had this objective earns nothing."""
    tag = _tag(roster, objective, 1, f"Takes up {objective.name}")
    yield tag
    yield from track.passed_unpaid(applied(roster, [tag]), objective, RULE)


def give_up(roster: Roster) -> Iterator[Change]:
    objective = pursued_by(roster)
    if not objective:
        return
    yield from (mark(roster, due.mark, RULE, amount=-1) for due in dues(roster))
    yield from track.forfeits(roster, objective, RULE)
    yield _tag(roster, objective, -1, f"Gives up {objective.name}")


def _tag(roster: Roster, objective: Objective, amount: int, text: str) -> Change:
    name = OBJECTIVE_TAG + objective.slug
    return Change(
        warband=roster.number, kind=Kind.TAG, name=name, amount=amount, rule=RULE, text=text
    )
