"""Where objectives reach beyond the ledger: seats, territories and the campaign's end."""

from collections.abc import Mapping
from hashlib import sha256

from campaign.core.warband_names import check_name_is_free, check_name_is_still_free
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Run
from campaign.objectives.repeats import take_back_repeats
from campaign.objectives.rules import choosing
from campaign.objectives.rules.follow import overdue
from campaign.objectives.rules.holdings import (
    CLEANSED,
    POST_OWNER,
    SUCCESSOR,
    VICTORY,
    mark,
    marked,
    points,
)
from campaign.objectives.rules.trading_post import second_claims
from campaign.people.actions.seats import lowest_cp
from campaign.season.actions.ending import end_campaign, reopen_campaign
from scenarios.rules.changes import Kind
from scenarios.rules.dice import D3
from scenarios.rules.refusal import Refusal, Stale
from warbands.models import Entry, Warband
from warbands.rules.warrior_states import WarriorAction, refusal

RESTART = "btb/restart"


def restart_warband(writer: CampaignWriter, warband: int, name: str, d3: int | None = None) -> int:
    """Retires the warband and gives its player a new one. Returns the new one's number."""
    seat = writer.seats.get(warband)
    if seat is None:
        raise Stale("This warband has already been disbanded.")
    old = writer.rosters[warband]
    if writer.campaign.ended or (seat.left and not marked(old, CLEANSED)) or seat.removed:
        raise Refusal(f"{old.name} is no longer playing, so it can’t start again.")
    _refuse_loose_ends(writer, warband)
    check_name_is_free(writer, name, but=warband)
    lowest = lowest_cp(writer, but=warband)
    d3 = d3 or D3.roll(writer.rng)[0]
    new = writer.ledger_writer.found(name).number
    why = f"Restarted: the lowest other CP ({lowest}) less D3 ({d3})"
    changes = [
        mark(old, SUCCESSOR, RESTART, f"Disbanded; {seat.player} starts again with {name}", new),
        points(writer.rosters[new], max(lowest - d3, 0), RESTART, why, (d3,)),
    ]
    writer.post(f"{old.name} disbands, and {name} takes its place", changes)
    return new


def _refuse_loose_ends(writer: CampaignWriter, warband: int) -> None:
    battles = writer.campaign.battles
    if battle := battles.filter(state__in=Battle.UNSETTLED, sides__warband=warband).first():
        raise Refusal(f"{battle} is still open. Finish it, or have the organiser call it off.")
    if warband in writer.playing and (
        run := writer.campaign.runs.filter(warband=warband, state=Run.State.OPEN)
        .exclude(battle=None)
        .first()
    ):
        raise Refusal(f"“{run.label}” is still to do. Finish it first.")
    for member in writer.rosters[warband].members if warband in writer.playing else ():
        if reason := refusal(member, WarriorAction.DISMISS):
            raise Refusal(reason)


def note_territories(writer: CampaignWriter, notes: Mapping[str, str], was: str) -> None:
    campaign = writer.campaign
    notes = {territory: words for territory, words in notes.items() if words}
    if notes != campaign.territory_notes and was != notes_version(campaign.territory_notes):
        raise Stale("Another organiser has changed these notes. Save again to replace theirs.")
    campaign.territory_notes = notes
    campaign.save(update_fields=["territory_notes"])
    writer.log("The notes on territories are changed")


def notes_version(notes: Mapping[str, str]) -> str:
    return sha256(ascii(sorted(notes.items())).encode()).hexdigest()


def settle_objectives(writer: CampaignWriter) -> None:
    """Brings seats and the campaign's end into line with what was just posted or undone."""
    for entry in _just_marked(writer, CLEANSED, SUCCESSOR):
        _move_seat(writer, entry)
    if not writer.rules.objectives:
        dropped = [c for roster in writer.rosters.values() for c in choosing.give_up(roster)]
        if dropped:
            writer.ledger_writer.post("Objectives are switched off", dropped, undoable=False)
    _settle_trading_post(writer)
    take_back_repeats(writer)
    restored = {entry.warband for entry in writer.ledger_writer.entries if entry.undoes_id}
    if due := overdue(writer.rosters, writer.playing, restored):
        writer.ledger_writer.post("Objectives and artefacts are brought up to date", due)
    if writer.campaign.ended or any(marked(r, VICTORY) for r in writer.rosters.values()):
        _settle_victory(writer)


def _settle_trading_post(writer: CampaignWriter) -> None:
    owners = _just_marked(writer, POST_OWNER)
    reinstated = {entry.warband for entry in owners if entry.undoes_id and entry.amount > 0}
    playing = [writer.rosters[number] for number in writer.playing] if reinstated else []
    if lapsed := list(second_claims(playing, reinstated)):
        writer.ledger_writer.post(
            "The Trading Post stays with its later owner", lapsed, undoable=False
        )


def _just_marked(writer: CampaignWriter, *names: str) -> list[Entry]:
    return [e for e in writer.ledger_writer.entries if e.kind == Kind.MARK and e.name in names]


def _move_seat(writer: CampaignWriter, entry: Entry) -> None:
    old, heir = entry.warband, abs(entry.amount)
    if entry.name == CLEANSED:
        heir = old
    leaves, arrives = (old, heir) if entry.amount > 0 else (heir, old)
    seat = writer.seats.get(leaves)
    if seat is None and entry.name == SUCCESSOR:
        raise Refusal("That warband has been restarted again since. Undo the later restart first.")
    if seat:
        # Django remembers the link on the warband that is left, and `writer.seats` reads it there.
        Warband.seat.related.set_cached_value(writer.warbands[leaves], None)
        seat.warband = writer.warbands[arrives]
        seat.left = seat.removed or marked(writer.rosters[arrives], CLEANSED) > 0
        if leaves != arrives:
            # What others did to the warband that is left is no news of this one.
            seat.unseen = []
        seat.save()
        if entry.name == SUCCESSOR and entry.undoes_id:
            check_name_is_still_free(writer, arrives)
        if leaves not in writer.playing:
            writer.format.left(writer, leaves)


def _settle_victory(writer: CampaignWriter) -> None:
    """Only the first victory ends the campaign, so an organiser who reopens it can play on."""
    campaign, moved = writer.campaign, _just_marked(writer, VICTORY)
    if not moved:
        return
    if campaign.ended and any(
        entry.amount < 0 and entry.text == campaign.ending for entry in moved
    ):
        reopen_campaign(writer)
        moved = []
    standing = campaign.ledger.entries.standing().filter(kind=Kind.MARK, name=VICTORY, amount__gt=0)
    first = standing.order_by("number").first()
    # Undoing a void or a correction lets the first victory's own entry stand again.
    given = any(e == first or (first and e.undoes_id and e.text == first.text) for e in moved)
    if first and not campaign.ended and (not moved or given):
        end_campaign(writer, [first.warband], first.text)
