"""One warband's post-battle sequence: its runs, and the inputs that they are replayed on."""

from dataclasses import replace
from functools import cached_property

from django.db.models import Sum

from campaign.core.aftermath import Result, aftermath, as_fielded, played
from campaign.core.corrections.past import Past
from campaign.core.corrections.replaying import ResultReplay, SideReplay, mending_of
from campaign.core.state import CampaignState
from campaign.models import Battle, Run, lookups
from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Kind, Outcome
from scenarios.rules.procedure import AutoAnswerer, Progress
from scenarios.rules.questions import Answers
from scenarios.rules.roster import Roster
from warbands.ledger.history import with_fallen
from warbands.models import Entry


class PostBattle:
    def __init__(
        self, state: CampaignState, battle: Battle, warband: int, report: Answers | None = None
    ) -> None:
        self.state = state
        self.battle = battle
        self.warband = warband
        self.side = battle.side(warband)
        if report is not None and not self.side.played_as:
            self.report = report

    @cached_property
    def report(self) -> Answers:
        return (self.side.played_as or {}).get("answers") or Result.of(self.battle).answers

    @property
    def result(self) -> Result:
        """The one that its posted stages follow."""
        stored = self.side.played_as
        return Result.read(stored) if stored else Result(self.report, self.battle.verdict)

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

    def is_mending(self, run: Run) -> bool:
        """Whether this run's answers go to a replay, which posts nothing until it is whole."""
        stage = self.state.format.stages[run.stage]
        in_turn = run.stage in self.state.format.order and not stage.before_battle
        return bool(self.side.mending) and in_turn

    def replayed(self, auto_answerer: AutoAnswerer | None = None) -> SideReplay:
        past, accepted = Past(self.state, self.battle), Result.of(self.battle)
        paid, mending = ResultReplay(past, accepted, accepted), mending_of(past, self.side)
        return SideReplay(paid, self.side, self.result, mending, auto_answerer)

    @cached_property
    def _as_it_was(self) -> dict[str, Aftermath]:
        return self.replayed().inputs

    def progress(self, run: Run, auto_answerer: AutoAnswerer | None = None) -> Progress[Outcome]:
        stage, rules = self.state.format.stages[run.stage], self.state.rules_of(self.battle)
        return played(stage, self.aftermath(run), rules, run.answers, auto_answerer)

    def aftermath(self, run: Run | None = None) -> Aftermath:
        if run and self.is_mending(run) and run.stage in self._as_it_was:
            return self._as_it_was[run.stage]
        known = {
            name: fact
            for done in self.in_sequence(Run.State.DONE)
            for name, fact in done.facts.items()
        }
        after = aftermath(self.state, self.battle, self._as_fielded(), self.result, known)
        return replace(after, inputs=run.inputs) if run else after

    def _as_fielded(self) -> tuple[Roster, set[int]]:
        """The sequence may be finished late, when other battles have come and gone."""
        roster = self.state.rosters[self.warband]
        fielded = {int(warrior): models for warrior, models in (self.side.fielded or {}).items()}
        if self.side.fielded is None or fielded == {m.number: m.models for m in roster.members}:
            return roster, set()
        ledger = self.state.campaign.ledger_id
        moves = Entry.objects.filter(
            act__ledger_id=ledger,
            act__battle=self.battle.number,
            warband=self.warband,
            kind__in=(Kind.MODELS, Kind.WARRIOR),
        )
        moved = {
            n or 0: models for n, models in moves.values_list("warrior").annotate(Sum("amount"))
        }
        alive = (n for n in (*fielded, *moved) if fielded.get(n, 0) + moved.get(n, 0) > 0)
        rosters = with_fallen(ledger, {self.warband: roster}, alive)
        return as_fielded(rosters[self.warband], self.side, moved)
