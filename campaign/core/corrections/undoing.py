"""Undoing a correction or a void."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet

from campaign.core.aftermath import Result
from campaign.core.corrections import snapshots
from campaign.core.corrections.plan import CorrectionPlan
from campaign.core.runs import carry_on_mending
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from campaign.models import Attendance, Battle, Correction, DrawSheet, Report, Side
from scenarios.rules.battle import Verdict
from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from warbands.ledger.needs import with_dependants
from warbands.models import Act, Entry
from warbands.rules.ledger_math import UNDO

_WITHOUT_A_REPORT = (Battle.State.VOID, Battle.State.PENDING)


def undo_correction(writer: CampaignWriter, correction: Correction) -> list[Act]:
    """Later corrections of the same battle go first. Returns the acts undone, newest first."""
    act = correction.act
    if Act.objects.filter(undoes=act).exists():
        raise Refusal(f"“{act.summary}” has already been undone.")
    if correction.is_void and correction.battle.state not in _WITHOUT_A_REPORT:
        raise Refusal(f"{correction.battle} has been reported again. Void that result first.")
    undone = []
    for each in going_with(correction):
        each.refresh_from_db()
        battle = writer.battle(each.battle.number)
        if has_moved_on(each):
            _correct_back(writer, battle, each)
        else:
            undone += _roll_back(writer, battle, each)
        undone.append(each.act)
    return undone


def going_with(correction: Correction) -> list[Correction]:
    """What undoing it undoes, newest first: any later corrections of its battle, and itself."""
    standing = correction.battle.corrections.filter(act__undone_by=None)
    later = standing.filter(act__number__gt=correction.act.number).order_by("-act__number")
    return [*(() if correction.is_void else later), correction]


def has_moved_on(correction: Correction) -> bool:
    """Whether players have posted or mended steps on top of it, which its undo must not lose."""
    if correction.is_void:
        return False
    battle, own = correction.battle, correction.acts
    since = _of_battle(battle).filter(number__gt=min(own)).exclude(number__in=own)
    entries = Entry.objects.filter(act__in=since)
    return (
        any(side.mending and not side.mending["correction"] for side in battle.sides.all())
        or entries.standing().exists()
        or entries.filter(undoes__isnull=False).exclude(undoes__act__in=since).exists()
        or since.filter(undoes__isnull=False).exclude(undoes__in=since).exists()
        or since.filter(run__isnull=False).exists()
    )


def plan_back(state: CampaignState, battle: Battle, correction: Correction) -> CorrectionPlan:
    """A correction to the result that stood before this one."""
    was = correction.before[0]
    report = list(battle.reports.all())[was["reports"].index(Report.State.ACCEPTED)]
    winners = tuple(n for n in battle.warbands if was["sides"][str(n)]["won"])
    old = Result(report.answers, Verdict(winners, was["outcome"]))
    return CorrectionPlan(state, battle, old, winner_only=correction.winner_only)


def _correct_back(writer: CampaignWriter, battle: Battle, correction: Correction) -> None:
    plan = plan_back(writer, battle, correction)
    snapshots.restore_reports(battle, correction.before[0])
    plan.post(writer, lambda: writer.ledger_writer.open_undo(correction.act))


def _roll_back(writer: CampaignWriter, battle: Battle, correction: Correction) -> list[Act]:
    """Takes back all that it posted, and lets all that it undid stand again."""
    ledger, all_acts = writer.ledger_writer, writer.campaign.ledger.acts
    if correction.is_void:
        _check_room(writer, battle)
        if correction.before[0]["act"] is None:
            _check_still_playing(writer, battle)
    # After a void, the battle may have been prepared for again.
    again = _of_battle(battle).filter(number__gt=correction.act.number, undoable=True)
    ours = [*correction.acts, *(act.number for act in (again if correction.is_void else ()))]
    acts = list(all_acts.filter(number__in=ours).order_by("number"))
    posted = Act.objects.filter(pk__in=[act.pk for act in acts], undoable=True, undone_by=None)
    entries = Entry.objects.filter(act__in=acts, undone_by=None)
    amended = {entry.source_id for entry in entries.standing().exclude(amends=None)}
    dealings = _dealings(correction, acts, amended)
    undone = ledger.undo([*dealings, *posted.exclude(pk=correction.act_id)])
    act = ledger.open_undo(correction.act)
    ledger.reverse(act, entries.standing().filter(Q(amends__isnull=False) | Q(act__undoable=True)))
    undos = entries.filter(rule=UNDO, undoes__isnull=False).exclude(undoes__act__in=acts)
    _reinstate(writer, act, list(undos.select_related("act")), acts)
    battles = [writer.battle(was["number"]) for was in correction.before]
    for each, was in zip(battles, correction.before, strict=True):
        snapshots.restore(each, was)
    writer.format.restored(writer, battles)
    for side in battles[0].sides.all():
        if side.mending:
            carry_on_mending(writer, battle.number, side.warband)
    return undone


def _reinstate(
    writer: CampaignWriter, act: Act, undos: Sequence[Entry], acts: Sequence[Act]
) -> None:
    """A battle's entries and a player's dealings come back in separate acts, as they were made."""
    ledger, own = writer.ledger_writer, {each.pk for each in acts}
    undoing = [each for each in acts if each.undoes_id and each.undoes_id not in own]
    ledger.reinstate(act, [entry for entry in undos if entry.act.battle], undoing)
    if dealings := [entry for entry in undos if not entry.act.battle]:
        restored = ledger.post("What was undone with it stands again", undoable=False)
        ledger.reinstate(restored, dealings, ())


def _dealings(correction: Correction, acts: Sequence[Act], amended: set[int]) -> list[Act]:
    """Those with a warrior or an item that only the correction gave."""
    added = Entry.objects.filter(act__in=acts, amends__isnull=False, amount__gt=0).standing()
    taken = Entry.objects.filter(act__in=acts, undoes__isnull=False, amount__lt=0)
    figure = ("warband", "warrior", "kind", "name")
    new = set(added.filter(kind__in=(Kind.WARRIOR, Kind.ITEM)).values_list(*figure))
    uses = Q(pk__in=())
    for warband, warrior, kind, name in new - set(taken.values_list(*figure)):
        used = Q(kind=kind, name=name, amount__lt=0) if kind == Kind.ITEM else Q()
        uses |= Q(used, warband=warband, warrior=warrior)
    since = Act.objects.filter(needs__in=amended, number__gt=min(correction.acts), battle=None)
    using = Entry.objects.filter(uses, act__in=since.filter(undoable=True, undone_by=None))
    return with_dependants(Act.objects.filter(pk__in=using.values("act")))


def _check_room(state: CampaignState, battle: Battle) -> None:
    seated = Side.objects.filter(round=battle.round_id, warband__in=battle.warbands)
    if battle.round_id and (other := seated.exclude(battle=battle).first()):
        name = state.names([other.warband])
        raise Refusal(
            f"{name} now has {other.battle} in that round. Call that off or void it first."
        )
    if battle.kind == Battle.Kind.DRAWN and battle.round is None:
        raise Refusal("Its round has been taken back since.")
    sheet = DrawSheet.objects.filter(round=battle.round_id).first()
    resting = Attendance.objects.filter(Q(present=False) | Q(bye=True), round=battle.round_id)
    elsewhere = {*(sheet.pool if sheet else ()), *resting.values_list("warband", flat=True)}
    if gone := [warband for warband in battle.warbands if warband in elsewhere]:
        raise Refusal(f"That round has been rearranged since, for {state.names(gone)}.")
    if battle.kind == Battle.Kind.CATCH_UP and not battle.makes_up_for.filter(catch_up=True):
        raise Refusal("The round that this catch-up was for has been made up in another way since.")


def _check_still_playing(state: CampaignState, battle: Battle) -> None:
    if gone := [warband for warband in battle.warbands if warband not in state.playing]:
        raise Refusal(f"That battle is still to be fought, and {state.names(gone)} has left since.")


def _of_battle(battle: Battle) -> QuerySet[Act]:
    return Act.objects.filter(ledger_id=battle.campaign.ledger_id, battle=battle.number)
