"""The demo's game nights: who comes, what is drawn, and how it goes."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from random import Random

from campaign.battles.actions.results import confirm_result, report_result
from campaign.core.runs import answer_run
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter, acting
from campaign.demo.answers import as_a_player
from campaign.demo.warbands import trade_at_random
from campaign.models import Attendance, Campaign, Run
from campaign.rosters.actions.between_battles import errands_of, run_errand
from campaign.rosters.actions.trading import TRADING, finish_trading
from campaign.rounds.actions.by_hand import add_battle, open_to, set_round_battle
from campaign.rounds.actions.drawing import finish_draw
from campaign.rounds.actions.nights import close_round, start_round
from campaign.season.actions.ending import reopen_campaign
from scenarios.rules.scenario import Scenario

ABSENCE = 0.15
CATCH_UP = 0.3
# The chance, after each battle, that a warband gets round to an errand that isn't pressing.
WHIM = {"trading-post": 1.0, "intrigue": 0.5, "haven": 0.3, "assassination": 0.3, "bounty": 0.1}


class Club:
    def __init__(
        self, campaign: Campaign, organiser: str, rng: Random, scenario: Scenario | None
    ) -> None:
        self.campaign = campaign
        self.organiser = organiser
        self.rng = rng
        # When there is one, every battle is set to it by hand.
        self.scenario = scenario
        self.players = {
            number: seat.player for number, seat in CampaignState(campaign).seats.items()
        }

    def organising(self) -> AbstractContextManager[CampaignWriter]:
        return acting(self.campaign, self.organiser, rng=self.rng)

    def playing(self, warband: int) -> AbstractContextManager[CampaignWriter]:
        return acting(self.campaign, self.players[warband], organiser=False, rng=self.rng)

    def play_round(self) -> None:
        for battle, warbands in self._draw():
            self._fight(battle, warbands)
        with self.organising() as writer:
            close_round(writer)
            catch_ups = [] if writer.campaign.ended else self._arrange_catch_ups(writer)
        for battle, warbands in catch_ups:
            self._fight(battle, warbands)

    def begin_round(self) -> None:
        """One battle is over, one waits for its confirmation, and the rest are being played."""
        battles = self._draw()
        for battle, warbands in battles[2:3]:
            self._fight(battle, warbands)
        for battle, warbands in battles[1:2]:
            self._report(battle, warbands[0])

    def _draw(self) -> list[tuple[int, list[int]]]:
        with self.organising() as writer:
            if writer.campaign.ended:
                reopen_campaign(writer)
            present = self._attendance(writer.playing)
            if self.scenario:
                tables = _tables(self.scenario, present, self.rng)
                start_round(writer, [warband for table in tables for warband in table])
                for table in tables:
                    set_round_battle(writer, self.scenario.slug, table)
            else:
                owed = [
                    n for n in writer.playing if n not in present and self.rng.random() < CATCH_UP
                ]
                start_round(writer, present, catch_ups=owed)
                finish_draw(writer, as_a_player(self.rng))
            return [
                (b.number, b.warbands) for b in writer.campaign.battles.unsettled().with_sides()
            ]

    def _attendance(self, warbands: Sequence[int]) -> list[int]:
        """In a random order. All come to one night in three, or Siege! would wait for ever."""
        present = self.rng.sample(warbands, len(warbands))
        if self.rng.random() < 1 / 3 or (self.scenario and self.scenario.everyone):
            return present
        absent = sum(self.rng.random() < ABSENCE for _ in warbands)
        return present[: max(len(present) - absent, self.scenario.fewest if self.scenario else 2)]

    def _arrange_catch_ups(self, writer: CampaignWriter) -> list[tuple[int, list[int]]]:
        owed = list(Attendance.objects.owed(writer.campaign).values_list("warband", flat=True))
        arranged = []
        for warband in owed:
            slug = self.rng.choice([each.slug for each in open_to(writer, False) if each.seats(2)])
            pair = [warband, self.rng.choice([n for n in writer.playing if n != warband])]
            arranged.append((add_battle(writer, slug, pair, catching_up=[warband]), pair))
        return arranged

    def _report(self, battle: int, reporter: int) -> None:
        with self.playing(reporter) as writer:
            step = writer.format.result_step(writer, writer.battle(battle), None)
            report_result(writer, battle, reporter, as_a_player(self.rng)(step, {}))

    def _fight(self, battle: int, warbands: Sequence[int]) -> None:
        reporter, confirmer, *rest = self.rng.sample(warbands, len(warbands))
        self._report(battle, reporter)
        with self.playing(confirmer) as writer:
            confirm_result(writer, battle, confirmer)
            _see_it_through(writer, battle, confirmer)
        for warband in (*rest, reporter):
            with self.playing(warband) as writer:
                _see_it_through(writer, battle, warband)
        # One side's rolls can leave another with something to claim or decide.
        while run := self.campaign.runs.filter(battle__number=battle, state=Run.State.OPEN).first():
            assert run.warband
            with self.playing(run.warband) as writer:
                _answer_all(writer, battle, run.warband)


def _tables(scenario: Scenario, present: Sequence[int], rng: Random) -> list[list[int]]:
    """Whoever is left over when the tables are full goes home."""
    if scenario.everyone:
        return [list(present)]
    waiting, tables = list(present), []
    while sizes := [n for n in range(2, min(len(waiting), 4) + 1) if scenario.seats(n)]:
        size = rng.choice([n for n in sizes if len(waiting) - n != 1] or sizes)
        tables.append([waiting.pop() for _ in range(size)])
    return tables


def _see_it_through(writer: CampaignWriter, battle: int, warband: int) -> None:
    _answer_all(writer, battle, warband)
    for slug, errand in errands_of(writer, warband).items():
        wished = errand.pressing or writer.rng.random() < WHIM.get(slug, 0)
        if wished and slug in errands_of(writer, warband):
            run_errand(writer, warband, slug, {}, auto_answerer=as_a_player(writer.rng))


def _answer_all(writer: CampaignWriter, battle: int, warband: int) -> None:
    waiting = writer.campaign.runs.filter(
        battle__number=battle, warband=warband, state=Run.State.OPEN
    )
    while run := waiting.only("stage", "subject").first():
        if run.stage == TRADING:
            trade_at_random(writer, warband)
            finish_trading(writer, warband)
        else:
            auto_answerer = as_a_player(writer.rng)
            answer_run(
                writer,
                battle,
                warband,
                run.stage,
                {},
                subject=run.subject,
                auto_answerer=auto_answerer,
            )
