"""Where the latest round stands, as the dashboard puts it."""

from functools import cached_property

from campaign.actions.rounds.sheet import STAGE, Drawing
from campaign.forms.questions import QuestionForm
from campaign.models import Attendance, DrawSheet, Run, lookups
from campaign.rules.selection.values import Bye, Pairing
from campaign.views.rounds.common import own_questions
from campaign.views.visit import Visit
from scenarios.rules.procedure import Line, Progress

# A roll-off of more warbands than this gets one button, and its dice stay on the round's page.
MOST_QUESTIONS = 3


class RoundPanel:
    def __init__(self, visit: Visit) -> None:
        self.visit, self.round = visit, visit.latest_round
        self.sheet: DrawSheet | None = getattr(self.round, "sheet", None)
        self.turns: list[Run] = [run for run in visit.open_runs if run.stage == STAGE]

    @cached_property
    def _progress(self) -> Progress[list[Pairing | Bye]] | None:
        if not (self.sheet and self.turns):
            return None
        drawing = Drawing(self.visit, self.sheet)
        return drawing.replay(drawing.draw())

    @property
    def lines(self) -> list[Line]:
        """What has been picked and rolled towards the battle that is being drawn."""
        return self._progress.lines if self._progress else []

    @cached_property
    def form(self) -> QuestionForm:
        asked = self._progress.questions if self._progress else ()
        return QuestionForm(own_questions(self.visit, asked))

    @property
    def crowded(self) -> bool:
        return len(self.form.questions) > MOST_QUESTIONS and self.form.has_dice

    @property
    def owed(self) -> list[Attendance]:
        return self.visit.catch_ups_owed

    @cached_property
    def unplaced(self) -> list[int]:
        """Latecomers, and those whose battle has gone: they get nothing unless somebody acts."""
        if self.sheet is None:
            return []
        round = self.sheet.round_id
        placed = {n for b in self.visit.battles_in_hand if b.round_id == round for n in b.warbands}
        placed.update(self.sheet.pool if self.turns else ())
        placed.update(lookups.resting(round))
        return [number for number in self.visit.playing if number not in placed]
