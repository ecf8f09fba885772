"""The special rules that the books can't apply, told to the player where they come up."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Outcome
from scenarios.rules.describe import listed
from scenarios.rules.procedure import Line, Procedure
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue
from warbands.rules.entries import SpecialRule
from warbands.rules.entries.special_rules import Step
from warbands.rules.experience import advances_owed
from warbands.rules.ruleset import Ruleset

StageProcedure = Callable[[Aftermath, Ruleset], Procedure[Outcome]]


def reminders_at(step: Step, roster: Roster, members: Iterable[Member]) -> list[str]:
    """The warband's own, and then those of these members, each said once."""
    bearers: dict[SpecialRule, list[str]] = {
        rule: [] for rule in catalogue.rules_of(roster) if rule.step == step
    }
    for member in members:
        for rule in catalogue.rules_of(roster, member):
            if rule.step == step:
                bearers.setdefault(rule, []).append(member.name)
    return [
        f"{rule.name}{f' ({listed(names)})' if names else ''}: {rule.summary}"
        for rule, names in bearers.items()
    ]


def reminding(step: Step) -> Callable[[StageProcedure], StageProcedure]:
    """Makes a stage open with the reminders for this step."""

    def decorate(stage: StageProcedure) -> StageProcedure:
        @wraps(stage)
        def reminded(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
            concerned = _concerned(step, after)
            if concerned or step not in ("injuries", "advances"):
                for text in reminders_at(step, after.roster, concerned):
                    yield Line(text)
            return (yield from stage(after, rules))

        return reminded

    return decorate


def _concerned(step: Step, after: Aftermath) -> Sequence[Member]:
    if step == "injuries":
        return [member for member in after.fought if after.facts.out_of_action.get(member.number)]
    if step == "advances":
        return [member for member in after.roster.members if advances_owed(member)]
    return after.fought
