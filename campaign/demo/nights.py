"""The demo's game nights: who comes, what is drawn, and how it goes."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from random import Random

from campaign.actions.battles import confirm_result, report_result
from campaign.actions.desk import Desk
from campaign.actions.ending import reopen_campaign
from campaign.actions.errands import errands_of, run_errand
from campaign.actions.rounds.by_hand import add_battle, open_to, set_round_battle
from campaign.actions.rounds.drawing import finish_draw
from campaign.actions.rounds.nights import close_round, start_round
from campaign.actions.runs import answer_run
from campaign.actions.scribe import Scribe, acting
from campaign.actions.trading import TRADING, finish_trading
from campaign.demo.answers import as_a_player
from campaign.demo.warbands import trade_at_random
from campaign.models import Attendance, Campaign, Run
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
        self.players = {number: seat.player for number, seat in Desk(campaign).seats.items()}

    def organising(self) -> AbstractContextManager[Scribe]:
        return acting(self.campaign, self.organiser, rng=self.rng)

    def playing(self, warband: int) -> AbstractContextManager[Scribe]:
        return acting(self.campaign, self.players[warband], organiser=False, rng=self.rng)

    def play_round(self) -> None:
        for battle, warbands in self._draw():
            self._fight(battle, warbands)
        with self.organising() as scribe:
            close_round(scribe)
            catch_ups = [] if scribe.campaign.ended else self._arrange_catch_ups(scribe)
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
        with self.organising() as scribe:
            if scribe.campaign.ended:
                reopen_campaign(scribe)
            present = self._attendance(scribe.playing)
            if self.scenario:
                tables = _tables(self.scenario, present, self.rng)
                start_round(scribe, [warband for table in tables for warband in table])
                for table in tables:
                    set_round_battle(scribe, self.scenario.slug, table)
            else:
                owed = [
                    n for n in scribe.playing if n not in present and self.rng.random() < CATCH_UP
                ]
                start_round(scribe, present, catch_ups=owed)
                finish_draw(scribe, as_a_player(self.rng))
            return [
                (b.number, b.warbands) for b in scribe.campaign.battles.unsettled().with_sides()
            ]

    def _attendance(self, warbands: Sequence[int]) -> list[int]:
        """In a random order. All come to one night in three, or Siege! would wait for ever."""
        present = self.rng.sample(warbands, len(warbands))
        if self.rng.random() < 1 / 3 or (self.scenario and self.scenario.everyone):
            return present
        absent = sum(self.rng.random() < ABSENCE for _ in warbands)
        return present[: max(len(present) - absent, self.scenario.fewest if self.scenario else 2)]

    def _arrange_catch_ups(self, scribe: Scribe) -> list[tuple[int, list[int]]]:
        owed = list(Attendance.objects.owed(scribe.campaign).values_list("warband", flat=True))
        arranged = []
        for warband in owed:
            slug = self.rng.choice([each.slug for each in open_to(scribe, False) if each.seats(2)])
            pair = [warband, self.rng.choice([n for n in scribe.playing if n != warband])]
            arranged.append((add_battle(scribe, slug, pair, catching_up=[warband]), pair))
        return arranged

    def _report(self, battle: int, reporter: int) -> None:
        with self.playing(reporter) as scribe:
            step = scribe.format.result_step(scribe, scribe.battle(battle), None)
            report_result(scribe, battle, reporter, as_a_player(self.rng)(step, {}))

    def _fight(self, battle: int, warbands: Sequence[int]) -> None:
        reporter, confirmer, *rest = self.rng.sample(warbands, len(warbands))
        self._report(battle, reporter)
        with self.playing(confirmer) as scribe:
            confirm_result(scribe, battle, confirmer)
            _see_it_through(scribe, battle, confirmer)
        for warband in (*rest, reporter):
            with self.playing(warband) as scribe:
                _see_it_through(scribe, battle, warband)
        # One side's rolls can leave another with something to claim or decide.
        while run := self.campaign.runs.filter(battle__number=battle, state=Run.State.OPEN).first():
            assert run.warband
            with self.playing(run.warband) as scribe:
                _answer_all(scribe, battle, run.warband)


def _tables(scenario: Scenario, present: Sequence[int], rng: Random) -> list[list[int]]:
    """Whoever is left over when the tables are full goes home."""
    if scenario.everyone:
        return [list(present)]
    waiting, tables = list(present), []
    while sizes := [n for n in range(2, min(len(waiting), 4) + 1) if scenario.seats(n)]:
        size = rng.choice([n for n in sizes if len(waiting) - n != 1] or sizes)
        tables.append([waiting.pop() for _ in range(size)])
    return tables


def _see_it_through(scribe: Scribe, battle: int, warband: int) -> None:
    _answer_all(scribe, battle, warband)
    for slug, errand in errands_of(scribe, warband).items():
        wished = errand.pressing or scribe.rng.random() < WHIM.get(slug, 0)
        if wished and slug in errands_of(scribe, warband):
            run_errand(scribe, warband, slug, {}, auto_answerer=as_a_player(scribe.rng))


def _answer_all(scribe: Scribe, battle: int, warband: int) -> None:
    waiting = scribe.campaign.runs.filter(
        battle__number=battle, warband=warband, state=Run.State.OPEN
    )
    while run := waiting.only("stage", "subject").first():
        if run.stage == TRADING:
            trade_at_random(scribe, warband)
            finish_trading(scribe, warband)
        else:
            auto_answerer = as_a_player(scribe.rng)
            answer_run(
                scribe,
                battle,
                warband,
                run.stage,
                {},
                subject=run.subject,
                auto_answerer=auto_answerer,
            )
