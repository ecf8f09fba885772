"""Every order that a player can give at the builder or the trading post, by its verb."""

from collections.abc import Callable, Mapping
from functools import partial

from scenarios.rules.procedure import Procedure, replay
from scenarios.rules.refusal import Refusal
from warbands.rules.dealing import (
    equipping,
    feeding,
    heirlooms,
    kits,
    mutations,
    recruiting,
    searching,
    seeking,
    starting_choices,
)
from warbands.rules.dealing.shop import Deal, Order, Shop
from warbands.rules.warrior_states import WarriorAction

VERBS: Mapping[str, Callable[[Shop, Order], Deal | Procedure[Deal]]] = {
    "recruit": recruiting.recruit,
    "hire": recruiting.hire,
    "barter": recruiting.barter,
    "seek": seeking.seek,
    "approach": seeking.approach,
    "kit": kits.change_kit,
    "reinforce": recruiting.reinforce,
    "dismiss": recruiting.dismiss,
    "lead": recruiting.make_leader,
    "feed": feeding.feed,
    "buy": equipping.buy,
    "heirloom": heirlooms.buy_heirloom,
    "buy-offer": equipping.buy_offer,
    "sell": equipping.sell,
    "stow": equipping.stow,
    "take": equipping.take,
    "tribe": starting_choices.choose_tribe,
    "mark": starting_choices.take_mark,
    "mutate": mutations.mutate,
    "unmutate": mutations.unmutate,
    "upgrade": starting_choices.upgrade,
    "undo-upgrade": starting_choices.undo_upgrade,
    "learn": starting_choices.learn,
    "search": searching.search,
    "ask-price": searching.ask_price,
    "haggle": searching.haggle,
    "veterans": searching.seek_veterans,
    "peddle": searching.peddle,
    "offer": partial(searching.peddle, may_refuse=True),
}
# What an order asks of the warrior whom it names. Those that send him to market ask `away`.
ASKS_OF_HIM = {
    **dict.fromkeys(("dismiss", "feed"), WarriorAction.DISMISS),
    **dict.fromkeys(
        ("buy", "heirloom", "take", "reinforce", "mutate", "upgrade"), WarriorAction.EQUIP
    ),
    **dict.fromkeys(
        ("sell", "stow", "kit", "unmutate", "undo-upgrade"), WarriorAction.PART_WITH_GEAR
    ),
}


def dealing(shop: Shop, order: Order) -> Procedure[Deal]:
    """Raises `Refusal` before it asks for any dice."""
    if shop.roster.paper:
        raise Refusal("A paper warband does its trading on its own sheet.")
    if action := ASKS_OF_HIM.get(order.verb):
        shop.require(shop.holder(order.warrior), action)
    deal = VERBS[order.verb](shop, order)
    return deal if isinstance(deal, Deal) else (yield from deal)


def preview(shop: Shop, order: Order) -> Deal | Refusal | None:
    """What the order would come to, or None if dice decide."""
    try:
        return replay(dealing(shop, order), {}).outcome
    except Refusal as refusal:
        return refusal
