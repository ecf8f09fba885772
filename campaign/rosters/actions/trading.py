"""Dealings at the builder and the trading post. Each is an act that its player can take back."""

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet, Sum

from campaign.core.runs import answer_run
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Run
from campaign.rosters.actions.casualties import awaiting_injuries
from scenarios.rules.changes import Change, Kind
from scenarios.rules.procedure import Line, likely_answers, replay, server_dice
from scenarios.rules.questions import Answers
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Member
from warbands.models import Act, Entry
from warbands.rules import counters
from warbands.rules.dealing import auto_builder, by_hand, market
from warbands.rules.dealing.equipping import REFUND
from warbands.rules.dealing.orders import dealing
from warbands.rules.dealing.shop import Deal, Order, Override, Paid, Shop
from warbands.rules.post_battle.succession import succession

TRADING = "trading"
# These need not wait for the trading post, though a warrior's own state may forbid them.
AT_ANY_TIME = ("dismiss", "learn", "mark")


def entries_of(state: CampaignState, warband: int) -> QuerySet[Entry]:
    return Entry.objects.standing().filter(ledger_id=state.campaign.ledger_id, warband=warband)


def founding_act(state: CampaignState, warband: int) -> Act | None:
    """The act that began a roster, for as long as its first trading post is still to come."""
    begun = (counters.STARTING, counters.COPYING)
    if not any(state.rosters[warband].count(Kind.MARK, mark) for mark in begun):
        return None
    entries = entries_of(state, warband).filter(kind=Kind.MARK, name__in=begun, amount__gt=0)
    entry = entries.select_related("act").order_by("number").last()
    return entry.act if entry else None


def fought_since(state: CampaignState, warband: int, act: int = 0) -> bool:
    fought = state.campaign.battles.filter(sides__warband=warband, act__number__gt=act)
    # A past game was fought before anything here, whenever it was brought in.
    return fought.exclude(kind=Battle.Kind.PAST).exists()


def shop_of(
    state: CampaignState, warband: int, override: Override | None = None, *, priced: bool = True
) -> Shop:
    """Without `priced`, it saves the queries that only a deal needs."""
    founding = founding_act(state, warband)
    fought = founding is None or fought_since(state, warband, founding.number)
    paid = {} if fought or not priced else _paid(state, warband)
    in_battle = awaiting_injuries(state, warband) if priced else {}
    roster = state.with_former_names(state.rosters[warband]) if priced else state.rosters[warband]
    return Shop(roster, state.rules, paid, override, fought, in_battle)


def _paid(state: CampaignState, warband: int) -> Paid:
    gold = entries_of(state, warband).filter(kind=Kind.GOLD).values_list("warrior", "name")
    return {(warrior, item): -total for warrior, item, total in gold.annotate(Sum("amount"))}


def _open_steps(state: CampaignState, warband: int) -> QuerySet[Run]:
    return state.campaign.runs.filter(
        warband=warband, state=Run.State.OPEN, battle__state=Battle.State.CONFIRMED
    ).select_related("battle")


def step_before_trading(state: CampaignState, warband: int) -> Run | None:
    earlier = state.format.order[: state.format.order.index(TRADING)]
    return _open_steps(state, warband).filter(stage__in=earlier).first()


def open_visit(state: CampaignState, warband: int) -> Run | None:
    return _open_steps(state, warband).filter(stage=TRADING).first()


def _open_shop(
    writer: CampaignWriter, warband: int, override: Override | None, verb: str = ""
) -> Shop:
    if override and not writer.organiser:
        raise Refusal("Only the organiser can override a limit or a price.")
    shop = shop_of(writer, warband, override)
    if shop.roster.paper:
        raise Refusal("A paper warband does its trading on its own sheet.")
    if not (shop.building or override or verb in AT_ANY_TIME) and (
        step := step_before_trading(writer, warband)
    ):
        raise Refusal(f"The trading post opens after the other steps of {step.battle}.")
    return shop


def give_order(
    writer: CampaignWriter,
    warband: int,
    order: Order,
    dice: Answers | None = None,
    override: Override | None = None,
) -> int:
    """The server rolls whatever dice are not given. Returns the act's number."""
    shop = _open_shop(writer, warband, override, order.verb)
    progress = replay(dealing(shop, order), dice or {}, likely_answers(writer.rng))
    assert progress.outcome is not None
    return _strike(writer, shop, progress.outcome, progress.lines)


def recruit_by_hand(
    writer: CampaignWriter,
    warband: int,
    member: Member,
    cost: int,
    upkeep: int = 0,
    override: Override | None = None,
) -> int:
    shop = _open_shop(writer, warband, override)
    return _strike(writer, shop, by_hand.recruit_custom(shop, member, cost, upkeep))


def buy_by_hand(
    writer: CampaignWriter, warband: int, order: Order, price: int, override: Override | None = None
) -> int:
    shop = _open_shop(writer, warband, override)
    deal = by_hand.buy_custom(shop, order.warrior, order.name, price, order.count)
    return _strike(writer, shop, deal)


def suggest_warband(writer: CampaignWriter, warband: int) -> int:
    shop = _open_shop(writer, warband, None)
    return _strike(writer, shop, auto_builder.suggest(shop, writer.rng))


def finish_trading(writer: CampaignWriter, warband: int) -> int:
    """Pays the upkeep, and returns the battle whose visit this was."""
    visit = open_visit(writer, warband)
    if visit is None or visit.battle is None:
        raise Stale("This visit to the trading post is already finished.")
    answer_run(writer, visit.battle.number, warband, TRADING, market.FINISHED)
    return visit.battle.number


def _strike(writer: CampaignWriter, shop: Shop, deal: Deal, lines: Iterable[Line] = ()) -> int:
    warband = shop.roster.number
    needs = list(Act.objects.filter(pk__in=_builds_on(writer, warband, deal.changes)))
    if shop.building and (founding := founding_act(writer, warband)):
        needs.append(founding)
    owner = None if shop.override else warband
    heir, why = successor(writer, shop, deal.changes)
    changes, lines = [*deal.changes, *heir], [*lines, *why]
    return writer.post(deal.summary, changes, owner=owner, needs=needs, lines=lines).number


def successor(
    writer: CampaignWriter, shop: Shop, changes: Sequence[Change]
) -> tuple[list[Change], list[Line]]:
    """Who leads, if these changes take the leader off a roster that has been to battle."""
    leader = shop.roster.leader
    gone = leader and any(
        (change.kind, change.warrior) == (Kind.MODELS, leader.number) for change in changes
    )
    if shop.building or not gone:
        return [], []
    progress = replay(succession(shop.roster, changes), {}, server_dice(writer.rng))
    return list(progress.outcome or ()), progress.lines


def _builds_on(writer: CampaignWriter, warband: int, changes: Sequence[Change]) -> set[int]:
    """The player's own acts (by id) that this one uses up: a find, a roll, or what is refunded."""
    own = entries_of(writer, warband).filter(act__battle=None, act__undoable=True)
    needed = set()
    for change in changes:
        if change.kind == Kind.MARK and change.amount < 0:
            gave = own.filter(
                kind=Kind.MARK, warrior=change.warrior, name=change.name, amount__gt=0
            )
            needed |= set(gave.order_by("-number").values_list("act_id", flat=True)[:1])
    refunded = Q(pk__in=())
    for change in changes:
        if change.rule == REFUND and change.kind == Kind.GOLD:
            refunded |= Q(warrior=change.warrior, name=change.name)
    return needed | set(own.filter(refunded, kind=Kind.GOLD).values_list("act_id", flat=True))
