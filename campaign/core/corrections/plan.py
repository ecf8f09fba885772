"""What a corrected result changes: worked out once, and then either shown or posted."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from campaign.core.aftermath import Result
from campaign.core.corrections.amendment import Amendment
from campaign.core.corrections.differences import Difference
from campaign.core.corrections.mending import post_amendment, wait
from campaign.core.corrections.past import Past
from campaign.core.corrections.replaying import ResultReplay, SideReplay, mending_of
from campaign.core.preview import Preview, foreseen, net_of
from campaign.core.runs import go_on, open_follow_ups
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Side
from scenarios.rules.changes import Change
from scenarios.rules.describe import listed
from scenarios.rules.procedure import random_answers
from warbands.ledger.history import with_changes
from warbands.models import Act
from warbands.rules.ledger_math import opposite

# Of a side's open questions, a preview names this many.
MOST_NAMED = 4
# What a waiting side gets with each of so many random sets of answers is shown as certain.
TRIES = 4


class CorrectionPlan:
    """Making one reads the campaign, and takes no lock."""

    def __init__(
        self, state: CampaignState, battle: Battle, new: Result, *, winner_only: bool = False
    ) -> None:
        self.state, self.battle, self.old, self.new = state, battle, Result.of(battle), new
        self.past = Past(state, battle)
        paid = ResultReplay(self.past, self.old, new)
        self.sides = list(battle.sides.all()) if battle.definition_id else []
        self.replays = [
            SideReplay(paid, side, self._played_as(side), self._mending(side))
            for side in self.sides
        ]
        # Once one side has taken what the old result gave, both must, or both could be winners.
        self.held_back = winner_only and any(replay.differs for replay in self.replays)
        if self.held_back:
            self.replays = []
        whole = [replay for replay in self.replays if not replay.asking]
        self.amendment = Amendment(self.past, paid.difference, whole)

    @property
    def is_idle(self) -> bool:
        """The result is the same, and each side's stages follow it or are on their way to."""
        targets = [(side.mending or {}).get("result", side.played_as) for side in self.sides]
        behind = [Result.read(target) for target in targets if target and not self.held_back]
        return all(result.same_as(self.new) for result in (self.old, *behind))

    def preview(self) -> Preview:
        if self.is_idle:
            return foreseen(self.state, self.past.today, [])
        voided = self.state.format.voided_by(self.state, self.battle, self.new)
        struck = (f"{later} is {'void' if later.act_id else 'called off'}" for later in voided)
        changes = self.amendment.changes
        offset = self.state.format.offset(self.state, self.amendment.stale, changes)
        seen = foreseen(
            self.state,
            with_changes(self.amendment.rosters, offset),
            [*changes, *offset],
            undone=[act.summary for act in self.amendment.undone],
            posted=[f"{self.battle} is corrected. {self.new.verdict.reason}", *struck],
            waiting=list(self._waiting()),
            voided=[str(battle) for battle in voided],
            notes=list(self._notes()),
        )
        later = [change for replay in self.replays if replay.asking for change in _certain(replay)]
        return replace(seen, later=net_of(self.state, later))

    def post(self, writer: CampaignWriter, opened: Callable[[], Act]) -> None:
        """The caller has accepted the new report. `opened` makes the correction's act."""
        battle = self.battle
        for side in battle.sides.all():
            side.won = side.warband in self.new.verdict.winners
            if self.held_back:
                side.played_as = self._played_as(side).stored
            side.save()
        battle.outcome = self.new.verdict.reason
        battle.version += 1
        battle.save()
        act = post_amendment(writer, self.amendment, opened)
        for replay in self.replays:
            if replay.asking:
                replay.mending["correction"] = act.number
                wait(writer, replay)
        writer.format.confirmed(writer, battle)
        for replay in self.amendment.sides:
            open_follow_ups(writer, replay)
        for replay in self.amendment.sides:
            go_on(writer, replay)

    def _played_as(self, side: Side) -> Result:
        return Result.read(side.played_as) if side.played_as else self.old

    def _mending(self, side: Side) -> dict[str, object]:
        return {**mending_of(self.past, side), "result": self.new.stored}

    def _waiting(self) -> Iterator[str]:
        for replay in self.replays:
            name = self.state.names([replay.side.warband])
            if replay.asking:
                asked = replay.asking.progress.questions
                words = [", ".join(filter(None, (q.heading, q.prompt))) for q in asked]
                more = [f"{len(words) - MOST_NAMED} more"] if words[MOST_NAMED:] else []
                named = "; ".join(words[:MOST_NAMED] + more)
                yield f"{name}: {replay.asking.run.label} ({named})"
                continue
            for call in (call for stage in replay.stages for call in stage.opened):
                label = self.state.format.stages[call.stage].label
                yield f"{self.state.names([call.warband])}: {label}"

    def _notes(self) -> Iterator[str]:
        if waiting := [replay.side.warband for replay in self.replays if replay.asking]:
            yield (
                f"The roster of {self.state.names(waiting)} stays as it is until then. "
                "Later steps keep their dice."
            )
        stages, order = self.state.format.stages, self.state.format.order
        for side in self.sides if self.held_back else ():
            left = [
                stages[run.stage].title
                for run in self.past.runs
                if (run.warband, run.state) == (side.warband, run.State.OPEN)
                and run.stage in order
                and not (stages[run.stage].stands_alone and not stages[run.stage].before_battle)
            ]
            if left:
                won = side.warband in self._played_as(side).verdict.winners
                yield (
                    f"{self.state.names([side.warband])} has not finished ({listed(left)}), and "
                    f"goes on under the old result: {'with' if won else 'without'} the winner's "
                    "experience and rewards."
                )


def _certain(replay: SideReplay) -> list[Change]:
    """What a waiting side gains and loses however it answers, as far as its open stage."""
    tries = [replay.difference_if(random_answers(Random(seed))) for seed in range(TRIES)]
    known = [stage.difference for stage in replay.stages if stage.difference]
    stale = [entry for entry in tries[0].stale if all(entry in each.stale for each in tries)]
    fresh = [c for c in tries[0].fresh if not c.dice and all(c in each.fresh for each in tries)]
    # A figure that the dice also move has no certain amount.
    moved = {_figure(c) for each in tries for c in each.fresh if c not in fresh}
    going = [entry.change for each in (*known, Difference(stale)) for entry in each.stale]
    coming = [*(change for each in known for change in each.fresh), *fresh]
    return [c for c in (*map(opposite, going), *coming) if _figure(c) not in moved]


def _figure(change: Change) -> tuple[object, ...]:
    return change.warband, change.warrior, change.kind, change.name
