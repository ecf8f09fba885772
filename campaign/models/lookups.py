"""The reads that nearly every request makes. Campaigns and battles are named by their ids."""

from django.db.models import Exists, OuterRef, Q, prefetch_related_objects

from campaign.models.battles import Battle, Report
from campaign.models.campaigns import Campaign, Submission
from campaign.models.rounds import Attendance, Round
from campaign.models.runs import Run
from warbands.models import Ledger, Warband


def campaign_for(slug: str, user: int) -> list[Campaign]:
    """With its ledger, and whether the user `organises` it."""
    organises = Campaign.organisers.through.objects.filter(campaign=OuterRef("pk"), user_id=user)
    found = Campaign.objects.filter(slug=slug).select_related("ledger")
    return list(found.annotate(organises=Exists(organises)))


def campaign(pk: int) -> list[Campaign]:
    return list(Campaign.objects.filter(pk=pk))


def locked_ledger(pk: int) -> list[Ledger]:
    return list(Ledger.objects.select_for_update().filter(pk=pk))


def submission(campaign: int, key: str) -> list[Submission]:
    return list(Submission.objects.filter(campaign_id=campaign, key=key))


def warbands(ledger: int) -> list[Warband]:
    return list(Warband.objects.filter(ledger_id=ledger).select_related("seat"))


def latest_round(campaign: int) -> list[Round]:
    return list(Round.objects.filter(campaign_id=campaign).select_related("sheet").reverse()[:1])


def unseated(campaign: int, round: int) -> list[Attendance]:
    """Those absent from a round or given its bye, and every catch-up still owed."""
    resting = Attendance.objects.filter(Q(bye=True) | Q(present=False), round_id=round)
    owed = Attendance.objects.owed(Campaign(pk=campaign))
    either = resting.order_by().values("pk").union(owed.order_by().values("pk"), all=True)
    rows = Attendance.objects.filter(pk__in=either).select_related("round", "battle")
    return list(rows.order_by("round__number", "warband"))


def open_runs(campaign: int) -> list[Run]:
    waiting = Run.objects.filter(campaign_id=campaign, state=Run.State.OPEN)
    return list(waiting.select_related("battle").defer("inputs", "answers"))


def runs_in_state(battle: int, state: str) -> list[Run]:
    return list(Run.objects.filter(battle_id=battle, state=state))


def runs_of_side(battle: int, warband: int) -> list[Run]:
    return list(Run.objects.filter(battle_id=battle, warband=warband).select_related("act"))


def open_reports(battles: list[int]) -> list[Report]:
    return list(Report.objects.filter(battle__in=battles, state=Report.State.OPEN))


def standing_report(battle: Battle, state: Report.State | None = None) -> Report | None:
    """The one that nothing has replaced; with `state`, only if it is in that state."""
    unreplaced = battle.reports.exclude(state=Report.State.REPLACED)
    return next((found for found in unreplaced if state in (None, found.state)), None)


def battle(campaign: int, number: int) -> Battle | None:
    found = Battle.objects.filter(campaign_id=campaign, number=number).select_related("round")
    return next(iter(with_sides(list(found))), None)


def battles_in_hand(campaign: int, round: int) -> list[Battle]:
    # A union finds each kind by an index, where OR would read every battle of the campaign.
    battles = Battle.objects.order_by().values("pk")
    waiting = Run.objects.filter(campaign_id=campaign, state=Run.State.OPEN).order_by()
    in_hand = battles.filter(campaign_id=campaign, state__in=Battle.UNSETTLED).union(
        battles.filter(round_id=round), waiting.values("battle"), all=True
    )
    found = Battle.objects.standing().filter(pk__in=in_hand).select_related("round")
    return with_sides(list(found))


def with_sides(battles: list[Battle]) -> list[Battle]:
    prefetch_related_objects(battles, "sides")
    return battles
