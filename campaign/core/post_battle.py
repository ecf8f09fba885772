"""One warband's post-battle sequence: its runs, and the inputs that they are replayed on."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet, Sum

from campaign.core.roster_as_of import RosterAsOf, roster_as_of
from campaign.core.state import CampaignState
from campaign.models import Battle, Report, Run, lookups
from scenarios.rules.battle import Aftermath, Contender, Facts
from scenarios.rules.changes import Kind, Outcome
from scenarios.rules.procedure import AutoAnswerer, Progress, replay
from scenarios.rules.questions import Answers
from scenarios.rules.roster import Roster
from warbands.ledger.rosters import members_by_warband
from warbands.models import Entry, Warrior


class PostBattle:
    def __init__(
        self, state: CampaignState, battle: Battle, warband: int, report: Answers | None = None
    ) -> None:
        self.state = state
        self.battle = battle
        self.warband = warband
        self.side = battle.side(warband)
        if report is not None:
            self.report = report

    @cached_property
    def report(self) -> Answers:
        accepted = lookups.standing_report(self.battle, Report.State.ACCEPTED)
        return accepted.answers if accepted else {}

    @cached_property
    def runs(self) -> dict[tuple[str, str], Run]:
        found = lookups.runs_of_side(self.battle.pk, self.warband)
        return {(run.stage, run.subject): run for run in found}

    def run(self, stage: str, subject: str = "") -> Run:
        """The stored run, or an unsaved one: a stage with nothing to say leaves no trace."""
        return self.runs.get((stage, subject)) or Run(
            campaign=self.state.campaign,
            battle=self.battle,
            warband=self.warband,
            stage=stage,
            subject=subject,
            label=self.state.format.stages[stage].label,
        )

    def in_sequence(self, state: Run.State) -> list[Run]:
        found = (self.runs.get((stage, "")) for stage in self.state.format.order)
        return [run for run in found if run and run.state == state]

    @property
    def current(self) -> Run | None:
        return next(iter(self.in_sequence(Run.State.OPEN)), None)

    @cached_property
    def as_of(self) -> RosterAsOf | None:
        return roster_as_of(self.state, self.battle, self.warband, self.runs)

    def progress(self, run: Run, auto_answerer: AutoAnswerer | None = None) -> Progress[Outcome]:
        procedure = self.state.format.stages[run.stage].procedure(
            self.aftermath(run), self.state.rules
        )
        return replay(procedure, run.answers, auto_answerer)

    def aftermath(self, run: Run | None = None) -> Aftermath:
        state, side = self.state, self.side
        known = {
            name: fact
            for done in self.in_sequence(Run.State.DONE)
            for name, fact in done.facts.items()
        }
        facts = Facts.model_validate(known)
        past = None if run and self.state.format.stages[run.stage].stands_alone else self.as_of
        roster, latecomers = (past.roster(), set()) if past else self._as_fielded()
        return Aftermath(
            scenario=self.battle.rules,
            side=Contender(roster=roster, role=side.role, rating=side.rating),
            enemies=tuple(
                enemy
                for enemy in state.contenders(self.battle)
                if enemy.roster.number != side.warband
            ),
            verdict=self.battle.verdict,
            report=self.report,
            facts=facts.model_copy(update={"absent": tuple(sorted({*facts.absent, *latecomers}))}),
            territory=self.battle.territory,
            others=tuple(state.rosters[n] for n in state.playing if n != side.warband),
            departed=tuple(
                state.rosters[n] for n in sorted(state.rosters.keys() - {*state.playing})
            ),
            earns_cp=side.earns_cp,
            inputs=run.inputs if run else {},
        )

    def _as_fielded(self) -> tuple[Roster, set[int]]:
        """Today's roster, seen from this battle, and the members who have only joined since.

        The sequence may be finished late, or corrected, when other battles have come and gone.
        """
        roster = self.state.rosters[self.warband]
        fielded = {int(warrior): models for warrior, models in (self.side.fielded or {}).items()}
        today = {member.number: member.models for member in roster.members}
        if self.side.fielded is None or today == fielded:
            return roster, set()
        ledger = self.state.campaign.ledger_id
        for warrior, moved in _models_moved(ledger, self.battle.number, self.warband):
            fielded[warrior or 0] = fielded.get(warrior or 0, 0) + moved
        members = list(roster.members)
        if fallen := [n for n, models in fielded.items() if models > 0 and n not in today]:
            rows = Warrior.objects.filter(ledger_id=ledger, number__in=fallen)
            members += members_by_warband(rows)[self.warband]
        seen = (replace(m, models=fielded.get(m.number, m.models)) for m in members)
        standing = sorted((m for m in seen if m.models > 0), key=lambda member: member.number)
        return replace(roster, members=tuple(standing)), today.keys() - fielded.keys()


def _models_moved(ledger: int, battle: int, warband: int) -> QuerySet[Entry, tuple[Any, ...]]:
    moves = Entry.objects.filter(
        act__ledger_id=ledger,
        act__battle=battle,
        warband=warband,
        kind__in=(Kind.MODELS, Kind.WARRIOR),
    )
    return moves.values_list("warrior").annotate(Sum("amount"))
