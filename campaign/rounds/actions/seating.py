"""Latecomers, leavers and the bye. None of these touches a battle that it need not."""

from collections.abc import Collection

from campaign.core.post_battle import PostBattle
from campaign.core.runs import open_before_battle
from campaign.core.writer import CampaignWriter
from campaign.models import Attendance, Battle
from campaign.objectives.rules.unlocks import siege_role
from campaign.rounds.actions.challenges import between, open_challenges
from campaign.rounds.actions.drawing import check_unplayed, refresh_rights, take_down
from campaign.rounds.actions.inputs import entrants_of, frozen, is_league
from campaign.rounds.actions.nights import check_not_made_up, check_playing
from campaign.rounds.actions.sheet import Drawing, advance, drawing_to_change, open_drawing
from scenarios.rules.refusal import Refusal, Stale


def seat_warband(
    writer: CampaignWriter, warband: int, *, battle: int | None = None, number: int | None = None
) -> None:
    """Finds a latecomer, or a warband left over, a place: in the draw, or in the given battle."""
    drawing, name = drawing_to_change(writer, number), _name(writer, warband)
    if drawing.round.sides.filter(warband=warband).exists():
        raise Stale(f"{name} already has a battle this round.")
    mark_present(writer, drawing, [warband])
    writer.log(f"{name} is to be seated in round {drawing.round.number}")
    if battle is not None:
        joined = _of_round(drawing, battle)
        check_unplayed(joined)
        if joined.rules.seats(len(joined.warbands) + 1):
            _join(writer, joined, warband)
        elif is_league(writer):
            raise Refusal(f"{joined.name} has no room for another warband.")
        else:
            take_down(writer, joined, f"it is drawn again with {name}")
            # These three are to play together, even under the house rule.
            drawing.sheet.no_bye = True
    draw_the_rest(writer, drawing)


def release_warband(
    writer: CampaignWriter, warband: int, *, catch_up: bool = False, number: int | None = None
) -> None:
    """The warband counts as absent. Its battle goes on without it where the scenario allows."""
    drawing, name = drawing_to_change(writer, number), _name(writer, warband)
    if not drawing.round.attendance.filter(warband=warband, present=True).exists():
        raise Stale(f"{name} is already absent this round.")
    writer.log(f"{name} is released from round {drawing.round.number}")
    _withdraw(writer, drawing, warband, catch_up)


def warband_left(writer: CampaignWriter, warband: int) -> None:
    """A player has left the campaign, or retired this warband. Battles with a report stand.

    Its catch-ups are kept, and are owed again if it comes back.
    """
    for run in open_challenges(writer):
        if warband in between(run):
            run.delete()
    pending = writer.campaign.battles.filter(state=Battle.State.PENDING, sides__warband=warband)
    for battle in pending.exclude(round__isnull=False, round__closed=None).exclude(definition=None):
        _drop_out(writer, battle, warband)
    if round := writer.campaign.rounds.filter(closed=None).first():
        played = round.sides.filter(warband=warband).exclude(battle__state=Battle.State.PENDING)
        if not played.exists():
            owed = round.attendance.filter(warband=warband, catch_up=True).exists()
            _withdraw(writer, open_drawing(writer), warband, owed)


def give_bye(writer: CampaignWriter, warband: int, *, number: int | None = None) -> None:
    drawing, name = drawing_to_change(writer, number), _name(writer, warband)
    if warband not in drawing.unseated():
        raise Stale(f"{name} is not waiting for a battle.")
    drawing.round.attendance.filter(warband=warband).update(bye=True)
    drawing.sheet.pool = [other for other in drawing.sheet.pool if other != warband]
    writer.log(f"{name} has the bye in round {drawing.round.number}")
    advance(writer, drawing)


def mark_present(writer: CampaignWriter, drawing: Drawing, warbands: Collection[int]) -> None:
    """A warband that joined since the round began enters it with today's CP and rating."""
    check_playing(writer, warbands)
    rows = drawing.round.attendance.filter(warband__in=warbands)
    known = {row.warband: row for row in rows.select_related("battle")}
    for row in known.values():
        check_not_made_up(writer, row)
    rows.update(present=True, bye=False, catch_up=False, battle=None)
    if newcomers := [number for number in warbands if number not in known]:
        entrants = entrants_of(writer, newcomers)
        drawing.sheet.entrants += frozen(entrants)
        Attendance.objects.bulk_create(
            Attendance(
                round=drawing.round, warband=e.number, cp=e.cp, rating=e.rating, present=True
            )
            for e in entrants
        )
    if late := [number for number, row in known.items() if not row.present]:
        refresh_rights(drawing, late)


def draw_the_rest(writer: CampaignWriter, drawing: Drawing) -> None:
    """Puts everyone without a battle back in the draw, with the bye if that evens them up."""
    waiting = drawing.unseated()
    if not drawing.sheet.no_bye and len(waiting) % 2:
        drawing.round.attendance.filter(bye=True).update(bye=False)
        waiting = drawing.unseated()
    drawing.forget(set(waiting).symmetric_difference(drawing.pool))
    drawing.sheet.pool = waiting
    if drawing.round.sides.exists():
        drawing.sheet.finale = ""
    advance(writer, drawing)


def _withdraw(writer: CampaignWriter, drawing: Drawing, warband: int, catch_up: bool) -> None:
    if side := drawing.round.sides.filter(warband=warband).select_related("battle").first():
        check_unplayed(side.battle)
        _drop_out(writer, side.battle, warband)
    rows = drawing.round.attendance.filter(warband=warband)
    rows.update(present=False, bye=False, catch_up=catch_up)
    drawing.forget([warband])
    draw_the_rest(writer, drawing)


def _drop_out(writer: CampaignWriter, battle: Battle, warband: int) -> None:
    name, scenario, record = writer.warbands[warband].name, battle.rules, battle.selection or {}
    lone = scenario.first_role != "objective" and battle.side(warband).role in scenario.roles[:1]
    by_its_right = record.get("step", 4) < 4 and record["picker"] == warband
    if lone or by_its_right or not scenario.seats(len(battle.warbands) - 1):
        take_down(writer, battle, f"{name} is not playing")
        return
    acts = writer.campaign.ledger.acts.filter(battle=battle.number, owner=warband)
    writer.ledger_writer.undo(acts.filter(undoable=True, undone_by=None))
    battle.runs.filter(warband=warband).delete()
    battle.side(warband).delete()
    Attendance.objects.filter(battle=battle, warband=warband).update(battle=None)
    if warband in (record.get("picker"), record.get("opponent"), record.get("chooser")):
        battle.selection = None
    _amend(writer, battle, f"{name} drops out, and the others play on.", dropped=warband)


def _join(writer: CampaignWriter, battle: Battle, warband: int) -> None:
    roles, allegiance = battle.rules.roles, siege_role(writer.rosters[warband])
    role = allegiance if allegiance in roles else roles[1] if roles else ""
    rating = writer.rating(warband)
    battle.sides.create(warband=warband, round=battle.round, role=role, rating=rating)
    _amend(writer, battle, f"The organiser seats {writer.warbands[warband].name} here too.")
    open_before_battle(writer, PostBattle(writer, writer.battle(battle.number), warband, {}))


def _amend(writer: CampaignWriter, battle: Battle, reason: str, dropped: int | None = None) -> None:
    battle.reasons.append(reason)
    battle.version += 1
    battle.save()
    # With its side gone, owning this line is all that shows a dropped warband to have been there.
    said = f"{battle}. {reason}"
    writer.ledger_writer.post(said, battle=battle.number, owner=dropped, undoable=False)


def _of_round(drawing: Drawing, number: int) -> Battle:
    battle = drawing.round.battles.standing().filter(number=number).first()
    if battle is None:
        raise Stale(f"Battle {number} is not one of this round’s.")
    return battle


def _name(writer: CampaignWriter, warband: int) -> str:
    check_playing(writer, [warband])
    return writer.warbands[warband].name
