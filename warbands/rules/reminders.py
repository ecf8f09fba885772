"""The special rules that the ledger can't apply, told to the player where they come up."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Outcome
from scenarios.rules.describe import listed
from scenarios.rules.procedure import Line, Procedure
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue
from warbands.rules.entries import Borne, SpecialRule
from warbands.rules.entries.special_rules import Step
from warbands.rules.experience import advances_owed
from warbands.rules.ruleset import Ruleset
from warbands.rules.traits import items_of

StageProcedure = Callable[[Aftermath, Ruleset], Procedure[Outcome]]


def reminders_at(step: Step, roster: Roster, members: Iterable[Member]) -> list[str]:
    """The warband's own, and then those of these members, each said once."""
    bearers: dict[SpecialRule, list[str]] = {
        rule: [] for rule in _of_warband(roster) if rule.step == step
    }
    for member in members:
        for rule in _of_member(roster, member):
            if rule.step == step:
                bearers.setdefault(rule, []).append(member.name)
    return [
        f"{rule.name}{f' ({listed(names)})' if names else ''}: {rule.summary}"
        for rule, names in bearers.items()
    ]


def _of_warband(roster: Roster) -> list[SpecialRule]:
    """Only a vehicle goes to a battle from the stash, but anything in it may serve afterwards."""
    stash = items_of(roster, roster).values()
    used = (i for i in stash if i.category == "vehicle" or i.step in ("exploration", "trading"))
    return [*catalogue.rules_of(roster), *_as_rules(used)]


def _of_member(roster: Roster, member: Member) -> list[SpecialRule]:
    named = {name: None for item in items_of(member, roster).values() for name in item.rules}
    return [
        *catalogue.rules_of(roster, member),
        *_as_rules(catalogue.borne(roster, member)),
        *(catalogue.weapon_rules(roster)[name] for name in named),
    ]


def _as_rules(entries: Iterable[Borne]) -> list[SpecialRule]:
    return [SpecialRule(name=e.name, summary=e.summary, step=e.step) for e in entries if e.step]


def reminding(step: Step) -> Callable[[StageProcedure], StageProcedure]:
    """Makes a stage open with the reminders for this step."""

    def decorate(stage: StageProcedure) -> StageProcedure:
        @wraps(stage)
        def reminded(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
            concerned = _concerned(step, after)
            if concerned or step not in ("injuries", "advances"):
                for text in reminders_at(step, after.roster, concerned):
                    yield Line(f"To do by hand. {text}")
            return (yield from stage(after, rules))

        return reminded

    return decorate


def _concerned(step: Step, after: Aftermath) -> Sequence[Member]:
    if step == "injuries":
        return [member for member in after.fought if after.facts.out_of_action.get(member.number)]
    if step == "advances":
        return [member for member in after.roster.members if advances_owed(member)]
    return after.fought
