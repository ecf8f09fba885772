from dataclasses import dataclass

from django.http import Http404, HttpResponse

from campaign.actions import house_rules as actions
from campaign.forms.house_rules import BansForm, GoldForm, ItemRuleForm
from campaign.views.submit import posted, press, submit
from campaign.views.visit import Access, Visit, page
from scenarios.rules.changes import Kind
from warbands.rules import catalogue
from warbands.rules.entries import Item
from warbands.rules.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class ItemRule:
    item: Item
    # None for one that the house added.
    printed: Item | None
    banned: bool


def _item_rules(rules: Ruleset) -> list[ItemRule]:
    names = {
        *rules.prices,
        *rules.rarity,
        *rules.banned_items,
        *(i.name for i in rules.added_items),
    }
    return [
        ItemRule(item, catalogue.item(name), name in rules.banned_items)
        for name in sorted(names)
        if (item := catalogue.item(name, rules))
    ]


@page(Access.READER, "GET", "POST")
def house_rules(visit: Visit) -> HttpResponse:
    data, rules = posted(visit), visit.rules
    if not visit.format.has_warbands or (data is not None and not visit.organiser):
        raise Http404
    sent = {data.get("form"): data} if data else {}
    gold = GoldForm(sent.get("gold"), initial={"gold": rules.starting_gold})
    bans = BansForm(sent.get("bans"), initial={"banned": rules.banned_types}, prefix="types")
    item = ItemRuleForm(sent.get("item"))
    for form, action in (
        (gold, lambda scribe: actions.set_starting_gold(scribe, gold.cleaned_data["gold"])),
        (bans, lambda scribe: actions.ban_types(scribe, bans.cleaned_data["banned"])),
        (item, lambda scribe: actions.rule_on_item(scribe, **item.cleaned_data)),
    ):
        if form.is_valid() and submit(visit, action, "The house rule is saved."):
            return visit.go("house-rules")
    return visit.show(
        "campaign/rosters/house_rules.html",
        rules=rules,
        item_rules=_item_rules(rules),
        gold=gold,
        bans=bans,
        item=item,
        known=[*catalogue.known_names(Kind.ITEM), *(added.name for added in rules.added_items)],
    )


@page(Access.ORGANISER, "POST")
def lift(visit: Visit) -> HttpResponse:
    name = visit.request.POST.get("name", "")
    return press(
        visit, lambda scribe: actions.lift_item_rule(scribe, name), visit.url("house-rules")
    )
