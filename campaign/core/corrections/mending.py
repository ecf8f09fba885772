"""Posts a replay's difference once it is whole. Until then the side's old entries stand."""

from collections.abc import Callable

from campaign.core.aftermath import Result
from campaign.core.corrections.amendment import Amendment
from campaign.core.corrections.replaying import Replayed, SideReplay
from campaign.core.writer import CampaignWriter
from campaign.models import Run
from warbands.models import Act


def wait(writer: CampaignWriter, replay: SideReplay) -> None:
    """Puts the open question to its player. A step that he had yet to take waits behind it."""
    _reserve_numbers(writer, replay)
    for replayed in replay.stages:
        run, asking = replayed.run, replayed is replay.asking
        if run.pk or asking or replayed.progress.asked:
            run.answers = {**run.answers, **replayed.progress.answers}
            _save(run, Run.State.OPEN if asking else Run.State.DONE)
    asked = replay.asking and replay.asking.run
    for run in replay.runs.values():
        if run.state == Run.State.OPEN and run is not asked:
            _save(run, Run.State.SHELVED if run.stage in replay.paused else Run.State.DONE)
    replay.side.played_as, replay.side.mending = replay.old.stored, replay.mending
    replay.side.save(update_fields=["played_as", "mending"])


def post_amendment(writer: CampaignWriter, amendment: Amendment, opened: Callable[[], Act]) -> Act:
    """`opened` makes the act that holds the difference."""
    ledger, battle = writer.ledger_writer, amendment.past.battle
    ledger.undo(amendment.undone)
    for replay in amendment.sides:
        _reserve_numbers(writer, replay)
        _conclude(writer, replay, Result.of(battle))
    act = opened()
    ledger.reverse(act, amendment.stale)
    for addition in amendment.additions:
        if earlier := addition.stage.run.act if addition.stage else amendment.past.act:
            ledger.amend(act, earlier, addition.changes)
    return act


def _conclude(writer: CampaignWriter, replay: SideReplay, accepted: Result) -> None:
    for replayed in replay.stages:
        _record(writer, replayed)
        Run.objects.filter(pk__in=[run.pk for run in replayed.dropped]).shelve()
    for run in replay.runs.values():
        if run.stage in replay.paused and run.state != Run.State.OPEN:
            _save(run, Run.State.OPEN)
        elif run.stage not in replay.paused and run.state == Run.State.OPEN:
            _save(run, Run.State.DONE)
    side = replay.side
    side.played_as, side.mending = None if replay.new.same_as(accepted) else replay.new.stored, None
    side.save(update_fields=["played_as", "mending"])


def _record(writer: CampaignWriter, replayed: Replayed) -> None:
    run, progress = replayed.run, replayed.progress
    assert progress.outcome is not None
    if replayed.difference:
        run.facts = dict(progress.outcome.facts)
    fresh = replayed.difference and replayed.difference.fresh
    if run.act is None and (progress.asked or fresh or replayed.opened):
        # It had nothing to say before. Its receipt and its follow-ups need an act to name.
        name, stage = writer.names([run.warband or 0]), writer.format.stages[run.stage]
        number = run.battle.number if run.battle else None
        run.act = writer.post(f"{name}: {stage.title}", battle=number, owner=run.warband)
        run.as_of = replayed.as_of
    if run.pk or run.act or run.facts:
        said = (line for line in progress.lines if line.text and not line.echo)
        run.lines = [{"text": line.text, "dice": list(line.dice)} for line in said]
        run.answers, run.drafts = {**run.answers, **progress.answers}, {}
        _save(run, Run.State.DONE)


def _reserve_numbers(writer: CampaignWriter, replay: SideReplay) -> None:
    ledger = writer.campaign.ledger
    ledger.last_warrior = max(ledger.last_warrior, replay.past.last_warrior)


def _save(run: Run, state: Run.State) -> None:
    run.state = state
    run.version += 1
    run.save()
