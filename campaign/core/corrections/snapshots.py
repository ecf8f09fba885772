"""A battle's rows as JSON, so that undoing a correction or a void can put them back."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Model

from campaign.models import Battle, Report, Run

_SIDE = ("won", "rating", "fielded", "played_as", "mending")
_RUN = ("label", "state", "inputs", "answers", "drafts", "facts", "lines", "as_of")
_RUN_KEY = ("warband", "stage", "subject")
_EVENT = ("number", "author", "lines", "shift", "undoes")


def snapshot(battle: Battle, *, events: bool = False) -> dict[str, Any]:
    """Acts are named by their numbers, and reports by their order."""
    return {
        **_fields(battle, ("number", "state", "outcome")),
        "act": battle.act and battle.act.number,
        "reports": [report.state for report in battle.reports.all()],
        "sides": {str(side.warband): _fields(side, _SIDE) for side in battle.sides.all()},
        "runs": [
            {
                **_fields(run, (*_RUN_KEY, *_RUN)),
                "act": run.act and run.act.number,
                "cause": run.cause and run.cause.number,
            }
            for run in battle.runs.select_related("act", "cause")
        ],
        "events": [
            {**_fields(event, _EVENT), "at": event.at.isoformat()}
            for event in (battle.events.all() if events else ())
        ],
    }


def restore_reports(battle: Battle, was: Mapping[str, Any]) -> None:
    battle.reports.update(state=Report.State.REPLACED)
    for report, state in zip(battle.reports.all(), was["reports"], strict=False):
        if state != Report.State.REPLACED:
            report.state = state
            report.save(update_fields=["state"])


def restore(battle: Battle, was: Mapping[str, Any]) -> None:
    """Dice rolled since are kept with their runs, so that correcting again buys no new roll."""
    named = {was["act"], *(run[link] for run in was["runs"] for link in ("act", "cause"))}
    acts = {
        act.number: act for act in battle.campaign.ledger.acts.filter(number__in=named - {None})
    }
    restore_reports(battle, was)
    battle.state, battle.outcome, battle.act = was["state"], was["outcome"], acts.get(was["act"])
    battle.version += 1
    battle.save()
    for side in battle.sides.all():
        _set(side, was["sides"].get(str(side.warband), {}), _SIDE)
        side.round_id = battle.round_id
        side.save()
    battle.runs.all().shelve()
    runs = {tuple(_fields(run, _RUN_KEY).values()): run for run in battle.runs.all()}
    for stored in was["runs"]:
        key = {name: stored[name] for name in _RUN_KEY}
        run = runs.get(tuple(key.values())) or Run(campaign=battle.campaign, battle=battle, **key)
        _set(run, {**stored, "answers": {**run.answers, **stored["answers"]}}, _RUN)
        run.act, run.cause = acts.get(stored["act"]), acts.get(stored["cause"])
        run.save()
    if was["events"]:
        battle.events.all().delete()
        for event in was["events"]:
            battle.events.create(**{name: event[name] for name in (*_EVENT, "at")})


def _fields(row: Model, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _set(row: Model, values: Mapping[str, Any], names: tuple[str, ...]) -> None:
    for name in values.keys() & names:
        setattr(row, name, values[name])
