"""Where objectives reach beyond the ledger: seats, territories and the campaign's end."""

from collections.abc import Mapping
from hashlib import sha256

from campaign.actions.ending import end_campaign, reopen_campaign
from campaign.actions.rounds.seating import warband_left
from campaign.actions.scribe import Scribe
from campaign.models import Battle, Run
from campaign.rules.objectives import choosing
from campaign.rules.objectives.follow import overdue
from campaign.rules.objectives.holdings import (
    CLEANSED,
    POST_OWNER,
    SUCCESSOR,
    VICTORY,
    mark,
    marked,
    points,
)
from campaign.rules.objectives.trading_post import second_claims
from scenarios.rules.changes import Kind
from scenarios.rules.dice import D3
from scenarios.rules.refusal import Refusal, Stale
from warbands.models import Entry, Warband

RESTART = "btb/restart"


def restart_warband(scribe: Scribe, warband: int, name: str, d3: int | None = None) -> int:
    """Retires the warband and gives its player a new one. Returns the new one's number."""
    seat = scribe.seats.get(warband)
    if seat is None:
        raise Stale("This warband has already been disbanded.")
    old = scribe.rosters[warband]
    if scribe.campaign.ended or (seat.left and not marked(old, CLEANSED)) or seat.removed:
        raise Refusal(f"{old.name} is no longer playing, so it can’t start again.")
    _refuse_loose_ends(scribe, warband)
    lowest = min((scribe.rosters[n].cp for n in scribe.playing if n != warband), default=0)
    d3 = d3 or D3.roll(scribe.rng)[0]
    new = scribe.ledger_writer.found(name).number
    why = f"Restarted: the lowest other CP ({lowest}) less D3 ({d3})"
    changes = [
        mark(old, SUCCESSOR, RESTART, f"Disbanded; {seat.player} starts again with {name}", new),
        points(scribe.rosters[new], max(lowest - d3, 0), RESTART, why, (d3,)),
    ]
    scribe.post(f"{old.name} disbands, and {name} takes its place", changes)
    return new


def _refuse_loose_ends(scribe: Scribe, warband: int) -> None:
    battles = scribe.campaign.battles
    if battle := battles.filter(state__in=Battle.UNSETTLED, sides__warband=warband).first():
        raise Refusal(f"{battle} is still open. Finish it, or have the organiser call it off.")
    if (
        run := scribe.campaign.runs.filter(warband=warband, state=Run.State.OPEN)
        .exclude(battle=None)
        .first()
    ):
        raise Refusal(f"“{run.label}” is still to do. Finish it first.")


def note_territories(scribe: Scribe, notes: Mapping[str, str], was: str) -> None:
    campaign = scribe.campaign
    notes = {territory: words for territory, words in notes.items() if words}
    if notes != campaign.territory_notes and was != notes_version(campaign.territory_notes):
        raise Stale("Another organiser has changed these notes. Save again to replace theirs.")
    campaign.territory_notes = notes
    campaign.save(update_fields=["territory_notes"])
    scribe.log("The notes on territories are changed")


def notes_version(notes: Mapping[str, str]) -> str:
    return sha256(ascii(sorted(notes.items())).encode()).hexdigest()


def settle_objectives(scribe: Scribe) -> None:
    """Brings seats and the campaign's end into line with what was just posted or undone."""
    for entry in _just_marked(scribe, CLEANSED, SUCCESSOR):
        _move_seat(scribe, entry)
    if not scribe.rules.objectives:
        dropped = [c for roster in scribe.rosters.values() for c in choosing.give_up(roster)]
        if dropped:
            scribe.ledger_writer.post("Objectives are switched off", dropped, undoable=False)
    _settle_trading_post(scribe)
    restored = {entry.warband for entry in scribe.ledger_writer.entries if entry.act.undoes_id}
    if due := overdue(scribe.rosters, scribe.playing, restored):
        scribe.ledger_writer.post("Objectives and artefacts are brought up to date", due)
    if scribe.campaign.ended or any(marked(r, VICTORY) for r in scribe.rosters.values()):
        _settle_victory(scribe)


def _settle_trading_post(scribe: Scribe) -> None:
    owners = _just_marked(scribe, POST_OWNER)
    reinstated = {entry.warband for entry in owners if entry.act.undoes_id and entry.amount > 0}
    playing = [scribe.rosters[number] for number in scribe.playing] if reinstated else []
    if lapsed := list(second_claims(playing, reinstated)):
        scribe.ledger_writer.post(
            "The Trading Post stays with its later owner", lapsed, undoable=False
        )


def _just_marked(scribe: Scribe, *names: str) -> list[Entry]:
    return [e for e in scribe.ledger_writer.entries if e.kind == Kind.MARK and e.name in names]


def _move_seat(scribe: Scribe, entry: Entry) -> None:
    old, heir = entry.warband, abs(entry.amount)
    if entry.name == CLEANSED:
        heir = old
    leaves, arrives = (old, heir) if entry.amount > 0 else (heir, old)
    seat = scribe.seats.get(leaves)
    if seat is None and entry.name == SUCCESSOR:
        raise Refusal("That warband has been restarted again since. Undo the later restart first.")
    if seat:
        # Django remembers the link on the warband that is left, and `scribe.seats` reads it there.
        Warband.seat.related.set_cached_value(scribe.warbands[leaves], None)
        seat.warband = scribe.warbands[arrives]
        seat.left = seat.removed or marked(scribe.rosters[arrives], CLEANSED) > 0
        seat.save()
        if leaves not in scribe.playing:
            warband_left(scribe, leaves)


def _settle_victory(scribe: Scribe) -> None:
    """Only the first victory ends the campaign, so an organiser who reopens it can play on."""
    campaign, moved = scribe.campaign, _just_marked(scribe, VICTORY)
    if not moved:
        return
    if campaign.ended and any(
        entry.amount < 0 and entry.text == campaign.ending for entry in moved
    ):
        reopen_campaign(scribe)
        moved = []
    standing = campaign.ledger.entries.standing().filter(kind=Kind.MARK, name=VICTORY, amount__gt=0)
    first = standing.order_by("number").first()
    if first and not campaign.ended and (not moved or first in moved):
        end_campaign(scribe, [first.warband], first.text)
