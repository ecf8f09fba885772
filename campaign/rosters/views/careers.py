"""Each warrior's career, and the memorial to the fallen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404, HttpResponse

from campaign.core.format import Feature
from campaign.core.receipts import Gain
from campaign.core.request import Access, CampaignRequest, page
from campaign.models import Battle, Run, Side
from campaign.rosters.actions.notes import warriors_notes
from campaign.rosters.views.sheets import Card, roster_of
from scenarios.rules.battle import GAMES_TO_MISS, Facts
from scenarios.rules.changes import Kind
from warbands.ledger.rosters import members_by_warband
from warbands.models import Entry, Ledger, Warrior
from warbands.rules.dealing.equipping import REFUND
from warbands.rules.dealing.recruiting import DISMISSAL
from warbands.rules.post_battle import advances

BATTLES_A_PAGE = 40
FALLEN_A_PAGE = 40
LATEST_BY_HAND = 20


@dataclass(frozen=True, slots=True)
class Outing:
    """One battle, as one warrior lived it."""

    side: Side
    absent: bool
    kills: int
    fell: int
    gains: Sequence[Gain]


@page(Access.READER)
def career(request: CampaignRequest, warrior: int) -> HttpResponse:
    found = members_by_warband(request.campaign.ledger.warriors.filter(number=warrior))
    if not found:
        raise Http404
    [(number, [member])] = found.items()
    sides = Side.objects.filter(
        battle__campaign=request.campaign,
        battle__state=Battle.State.CONFIRMED,
        warband=number,
        fielded__has_key=str(warrior),
    ).select_related("battle")
    shown = Paginator(sides.order_by("-battle__number"), BATTLES_A_PAGE)
    battles = shown.get_page(request.http.GET.get("page"))
    outings = _outings(request, list(battles), warrior)
    own = request.campaign.ledger.entries.standing().filter(warrior=warrior).order_by("-number")
    between = own.filter(act__battle=None).exclude(kind__in=(Kind.MARK, Kind.GOLD, Kind.ITEM))
    return request.show(
        "rosters/career.html",
        warband=request.warband(number),
        card=Card(member, roster_of(request, number), request.rules),
        own=request.acts_for(number) and member.models > 0,
        notes=warriors_notes(request, number).get(warrior),
        writes=request.acts_for(number),
        page=battles,
        outings=outings,
        fought=sum(not outing.absent for outing in outings),
        kills=sum(outing.kills for outing in outings),
        falls=sum(outing.fell for outing in outings),
        between=[Gain(entry.change, "") for entry in _by_act(between[:LATEST_BY_HAND])],
    )


def _by_act(entries: Iterable[Entry]) -> list[Entry]:
    """The latest act first, but each read from its start."""
    return sorted(entries, key=lambda entry: (-entry.act_id, entry.number))


def _outings(request: CampaignRequest, sides: Sequence[Side], warrior: int) -> list[Outing]:
    tallies = Run.objects.filter(
        battle__in=[side.battle_id for side in sides],
        warband__in={side.warband for side in sides},
        stage="tally",
        state=Run.State.DONE,
    )
    told = {pk: Facts(**facts) for pk, facts in tallies.values_list("battle", "facts")}
    entries = (
        request.campaign.ledger.entries.standing()
        .filter(warrior=warrior, act__battle__in=[side.battle.number for side in sides])
        .filter(~Q(kind=Kind.MARK) | Q(name=GAMES_TO_MISS, amount__gt=0))
        .select_related("act")
        .order_by("number")
    )
    gains = [(entry.act.battle, Gain(entry.change, "")) for entry in entries]
    return [
        Outing(
            side,
            warrior in (facts := told.get(side.battle_id, Facts())).absent,
            facts.kills.get(warrior, 0),
            facts.out_of_action.get(warrior, 0),
            [gain for battle, gain in gains if battle == side.battle.number],
        )
        for side in sides
    ]


def deaths_in(ledger: Ledger) -> QuerySet[Entry]:
    # A henchman who becomes a hero leaves his group too, and is enlisted in the next entry.
    promoted = Entry.objects.filter(
        ledger=ledger, number=OuterRef("number") + 1, kind=Kind.WARRIOR, rule=advances.RULE
    )
    return (
        ledger.entries.standing()
        .filter(~Exists(promoted), kind=Kind.MODELS, amount__lt=0)
        .exclude(rule__in=(REFUND, DISMISSAL, "import/roster"))
        .select_related("act")
    )


@page(Access.READER)
def memorial(request: CampaignRequest) -> HttpResponse:
    request.needs(Feature.ROSTERS)
    ledger = request.campaign.ledger
    deaths = deaths_in(ledger).order_by("-number")
    shown = Paginator(deaths, FALLEN_A_PAGE).get_page(request.http.GET.get("page"))
    warriors = Warrior.objects.filter(ledger=ledger, number__in={death.warrior for death in shown})
    battles = request.campaign.battles.filter(number__in={death.act.battle for death in shown})
    return request.show(
        "rosters/memorial.html",
        page=shown,
        warriors={warrior.number: warrior for warrior in warriors},
        battles=dict(battles.values_list("number", "name")),
    )
