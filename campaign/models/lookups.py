"""The reads that nearly every request makes. Campaigns and battles are named by their ids."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models.battles import Battle, Report, Side
from campaign.models.campaigns import Campaign, Submission
from campaign.models.rounds import Attendance, Round
from campaign.models.runs import Run
from warbands.models import Ledger, Warband
from warbands.models.prepared import attach, first, prepared


@prepared
def campaign_for(slug: str, user: int) -> QuerySet[Campaign]:
    """With its ledger, and whether the user `organises` it."""
    organises = Campaign.organisers.through.objects.filter(campaign=OuterRef("pk"), user_id=user)
    found = Campaign.objects.filter(slug=slug).select_related("ledger")
    return found.annotate(organises=Exists(organises))


@prepared
def campaign(pk: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=pk)


@prepared
def locked_ledger(pk: int) -> QuerySet[Ledger]:
    return Ledger.objects.select_for_update().filter(pk=pk)


@prepared
def submission(campaign: int, key: str) -> QuerySet[Submission]:
    return Submission.objects.filter(campaign_id=campaign, key=key)


@prepared
def warbands(ledger: int) -> QuerySet[Warband]:
    return Warband.objects.filter(ledger_id=ledger).select_related("seat")


@prepared
def latest_round(campaign: int) -> QuerySet[Round]:
    return Round.objects.filter(campaign_id=campaign).select_related("sheet").reverse()[:1]


@prepared
def unseated(campaign: int, round: int) -> QuerySet[Attendance]:
    """Those absent from a round or given its bye, and every catch-up still owed."""
    resting = Attendance.objects.filter(Q(bye=True) | Q(present=False), round_id=round)
    owed = Attendance.objects.owed(Campaign(pk=campaign))
    either = resting.order_by().values("pk").union(owed.order_by().values("pk"), all=True)
    rows = Attendance.objects.filter(pk__in=either).select_related("round", "battle")
    return rows.order_by("round__number", "warband")


@prepared
def open_runs(campaign: int) -> QuerySet[Run]:
    waiting = Run.objects.filter(campaign_id=campaign, state=Run.State.OPEN)
    return waiting.select_related("battle").defer("inputs", "answers")


@prepared
def runs_in_state(battle: int, state: str) -> QuerySet[Run]:
    return Run.objects.filter(battle_id=battle, state=state)


@prepared
def runs_of_side(battle: int, warband: int) -> QuerySet[Run]:
    return Run.objects.filter(battle_id=battle, warband=warband).select_related("act")


@prepared
def open_reports(battles: list[int]) -> QuerySet[Report]:
    return Report.objects.filter(battle__in=battles, state=Report.State.OPEN)


def standing_report(battle: Battle, state: Report.State | None = None) -> Report | None:
    """The one that nothing has replaced; with `state`, only if it is in that state."""
    return first([found for found in _unreplaced(battle.pk) if state in (None, found.state)])


def battle(campaign: int, number: int) -> Battle | None:
    return first(with_sides(_battle(campaign, number)))


def battles_in_hand(campaign: int, round: int) -> list[Battle]:
    return with_sides(_in_hand(campaign, round))


def with_sides(battles: list[Battle]) -> list[Battle]:
    sides: dict[int, list[Side]] = {battle.pk: [] for battle in battles}
    for side in _sides(list(sides)):
        sides[side.battle_id].append(side)
    for battle in battles:
        attach(battle, "sides", sides[battle.pk])
    return battles


@prepared
def _unreplaced(battle: int) -> QuerySet[Report]:
    return Report.objects.filter(battle_id=battle).exclude(state=Report.State.REPLACED)


@prepared
def _battle(campaign: int, number: int) -> QuerySet[Battle]:
    return Battle.objects.filter(campaign_id=campaign, number=number).select_related("round")


@prepared
def _in_hand(campaign: int, round: int) -> QuerySet[Battle]:
    # A union finds each kind by an index, where OR would read every battle of the campaign.
    battles = Battle.objects.order_by().values("pk")
    waiting = Run.objects.filter(campaign_id=campaign, state=Run.State.OPEN).order_by()
    in_hand = battles.filter(campaign_id=campaign, state__in=Battle.UNSETTLED).union(
        battles.filter(round_id=round), waiting.values("battle"), all=True
    )
    return Battle.objects.standing().filter(pk__in=in_hand).select_related("round")


@prepared
def _sides(battles: list[int]) -> QuerySet[Side]:
    return Side.objects.filter(battle__in=battles)
