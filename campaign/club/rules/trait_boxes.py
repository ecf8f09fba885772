"""Boxes for the traits that clubs often want. The rest can be written under “Anything else”."""

from campaign.club.rules.boxes import Key


def _number(trait: str, label: str) -> Key:
    return Key(f"traits.{trait}", label, "number")


def _tick(trait: str, label: str) -> Key:
    return Key(f"traits.{trait}", label, "tick", width="full")


_EXPLORING = [
    _number("exploration_dice", "Extra exploration dice"),
    _number("exploration_rerolls", "Exploration dice rolled again"),
    _number("exploration_shifts", "Exploration dice shifted by 1"),
    _number("rarity", "Bonus on rarity rolls"),
]
_NEVER_USES = Key(
    "traits.never_uses", "Never uses", width="full", shape="names", example="armour, blackpowder"
)

OF_A_WARBAND = [
    *_EXPLORING,
    _number("smaller_sale", "Sells its finds as this many sizes smaller"),
    Key("traits.captives_become", "Its captives can become the warrior"),
    _tick("sacrifices", "It may sacrifice a captive"),
    _tick("never_sells_captives", "It never sells a captive"),
    _NEVER_USES,
]
OF_A_WARRIOR = [
    *_EXPLORING,
    _number("injury_rerolls", "Injury rolls taken again"),
    _number("size", "Adds to the warband’s most warriors"),
    _tick("haggle", "Haggles"),
    _tick("no_rarity_roll", "Never seeks rare items"),
]
OF_A_BEARER = [
    *OF_A_WARRIOR,
    _tick("any_melee", "May use any close combat weapon"),
    _tick("any_missile", "May use any missile weapon"),
]
