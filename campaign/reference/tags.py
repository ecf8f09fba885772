"""`{% term %}` writes a name that says what it does when it is tapped."""

from functools import lru_cache
from weakref import WeakKeyDictionary

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaign.core.request import CampaignRequest
from campaign.rosters.views.sheets import Card
from campaign.rosters.views.shop import ShopView
from scenarios.rules.changes import Kind
from scenarios.rules.companion.events import side_of, warrior_of
from warbands.rules import catalogue
from warbands.rules.armament import Weapon
from warbands.rules.dealing.shop import Order, Shop
from warbands.rules.reference.explanations import Explanation, explain, of_type
from warbands.rules.reference.warriors import held, warband_rules

register = template.Library()
register.filter(warband_rules)
register.filter(catalogue.todays_type)

_ITEM_VERBS = ("buy", "buy-offer", "ask-price", "search", "haggle", "take", "stow", "sell")
_NAMED_BY = dict.fromkeys(_ITEM_VERBS, Kind.ITEM) | {
    "learn": Kind.SPELL,
    "mark": Kind.CONDITION,
    "unmutate": Kind.CONDITION,
}
_HIRING_VERBS = ("hire", "seek", "approach")
# The cards drawn so far for a request, by warrior.
_drawn: WeakKeyDictionary[CampaignRequest, dict[int, str]] = WeakKeyDictionary()


@register.simple_tag
def term(
    explanation: Explanation, label: str = "", weapon: Weapon | None = None, icon: bool = False
) -> SafeString:
    """A chip; or a row of a table of weapons; or an icon, beside a button that has the name."""
    return _term(explanation, label, weapon, icon)


# A roster or a shop has hundreds of these, and they seldom change.
@lru_cache(maxsize=1024)
def _term(explanation: Explanation, label: str, weapon: Weapon | None, icon: bool) -> SafeString:
    context = {"it": explanation, "label": label, "weapon": weapon, "as_icon": icon}
    return mark_safe(" ".join(render_to_string("reference/_term.html", context).split()))


@register.simple_tag(takes_context=True)
def ordered(context: Context, order: Order | None) -> Explanation | None:
    """What a shop's button would buy, teach or hire."""
    if not (order and order.name):
        return None
    rules = context["campaign_request"].rules
    if kind := _NAMED_BY.get(order.verb):
        return explain(kind, order.name, rules)
    if order.verb in _HIRING_VERBS and (sword := catalogue.hired_sword(order.name, rules)):
        return of_type(sword, rules)
    shop: Shop | None = context.get("shop")
    band = catalogue.warband_of(shop.roster) if shop and order.verb == "recruit" else None
    own = band.warrior(order.name) if band else None
    return of_type(own, rules, band.name) if band and own else None


@register.simple_tag(takes_context=True)
def carried(context: Context, label: str) -> Explanation | None:
    """An item in the shop's open card that can't be sold or moved, and so has no button."""
    view: ShopView = context["shop_view"]
    items = held(view.member or view.shop.roster, Kind.ITEM, view.shop.rules)
    return next((each for each in items if each.label == label), None)


@register.simple_tag(takes_context=True)
def figure_card(context: Context, figure: str) -> str:
    """The card of a model on the table, drawn once for a whole group. A paper warrior has none."""
    request, warrior = context["campaign_request"], warrior_of(figure)
    roster = request.rosters[side_of(figure)]
    if roster.paper or (member := roster.member(warrior)) is None:
        return ""
    drawn = _drawn.setdefault(request, {})
    if warrior not in drawn:
        card = Card(member, roster, request.rules)
        drawn[warrior] = render_to_string("reference/_figure.html", {"card": card})
    return drawn[warrior]
