"""Where the latest round stands, as the dashboard puts it."""

from functools import cached_property

from campaign.core.question_form import QuestionForm
from campaign.core.request import CampaignRequest
from campaign.models import Attendance, DrawSheet, Run, lookups
from campaign.rounds.actions.allowed import allowed
from campaign.rounds.actions.sheet import STAGE, Drawing
from campaign.rounds.rules.values import Bye, Pairing
from campaign.rounds.views.common import own_questions
from scenarios.rules.procedure import Line, Progress

# A roll-off of more warbands than this gets one button, and its dice stay on the round's page.
MOST_QUESTIONS = 3


class _Glimpse(Drawing):
    """Answers from what the dashboard has already fetched, to stay within its queries."""

    def __init__(
        self, request: CampaignRequest, sheet: DrawSheet, unseated: list[Attendance]
    ) -> None:
        super().__init__(request, sheet)
        self._unseated = unseated

    def begun(self) -> bool:
        return any(battle.round_id == self.round.pk for battle in self.state.battles_in_hand)

    def bye_given(self) -> bool:
        return any(row.bye and row.round_id == self.round.pk for row in self._unseated)


class RoundPanel:
    def __init__(self, request: CampaignRequest) -> None:
        self.request, self.round = request, request.latest_round
        self.sheet: DrawSheet | None = getattr(self.round, "sheet", None)
        self.allows = allowed(request, self.round)
        self.turns: list[Run] = [run for run in request.open_runs if run.stage == STAGE]

    @cached_property
    def _progress(self) -> Progress[list[Pairing | Bye]] | None:
        if not (self.sheet and self.turns):
            return None
        drawing = _Glimpse(self.request, self.sheet, self._resting)
        return drawing.replay(drawing.draw())

    @property
    def lines(self) -> list[Line]:
        """What has been picked and rolled towards the battle that is being drawn."""
        return self._progress.lines_so_far if self._progress else []

    @cached_property
    def form(self) -> QuestionForm:
        asked = self._progress.questions if self._progress else ()
        return QuestionForm(own_questions(self.request, asked))

    @property
    def crowded(self) -> bool:
        return len(self.form.questions) > MOST_QUESTIONS and self.form.has_dice

    @cached_property
    def owed(self) -> list[Attendance]:
        rows = lookups.owed(self.request.campaign.pk) if self.round else []
        return [row for row in rows if row.warband in self.request.playing]

    @cached_property
    def without_a_battle(self) -> list[int]:
        """In the open round."""
        if self.sheet is None:
            return []
        battles = (b for b in self.request.battles_in_hand if b.round_id == self.sheet.round_id)
        placed = {number for battle in battles for number in battle.warbands}
        return [number for number in self.request.playing if number not in placed]

    @cached_property
    def _resting(self) -> list[Attendance]:
        return lookups.resting(self.sheet.round_id) if self.sheet else []

    @property
    def resting(self) -> list[Attendance]:
        """The open round's absentees, and its bye."""
        rows = self._resting if self.without_a_battle else []
        return [row for row in rows if row.warband in self.request.playing]

    @cached_property
    def unplaced(self) -> list[int]:
        """Latecomers, and those whose battle has gone: they get nothing unless somebody acts."""
        waiting = self.sheet.pool if self.sheet and self.turns else ()
        placed = {*waiting, *(row.warband for row in self.resting)}
        return [number for number in self.without_a_battle if number not in placed]
