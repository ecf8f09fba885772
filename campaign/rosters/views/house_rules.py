from dataclasses import dataclass

from django.http import Http404, HttpResponse

from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, press, submit
from campaign.rosters.actions import house_rules as actions
from campaign.rosters.forms.house_rules import BansForm, GoldForm, ItemRuleForm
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
        ItemRule(item, catalogue.printed_item(name, rules), name in rules.banned_items)
        for name in sorted(names)
        if (item := catalogue.item(name, rules))
    ]


@page(Access.READER, "GET", "POST")
def house_rules(request: CampaignRequest) -> HttpResponse:
    data, rules = posted(request), request.rules
    request.needs(Feature.ROSTERS)
    if data is not None and not request.organiser:
        raise Http404
    sent = {data.get("form"): data} if data else {}
    gold = GoldForm(sent.get("gold"), initial={"gold": rules.starting_gold})
    bans = BansForm(
        sent.get("bans"), initial={"banned": rules.banned_types}, prefix="types", within=rules
    )
    item = ItemRuleForm(sent.get("item"))
    for form, action in (
        (gold, lambda writer: actions.set_starting_gold(writer, gold.cleaned_data["gold"])),
        (bans, lambda writer: actions.ban_types(writer, bans.cleaned_data["banned"])),
        (item, lambda writer: actions.rule_on_item(writer, **item.cleaned_data)),
    ):
        if form.is_valid() and submit(request, action, "The house rule is saved."):
            return request.go("house-rules")
    return request.show(
        "rosters/house_rules.html",
        rules=rules,
        item_rules=_item_rules(rules),
        gold=gold,
        bans=bans,
        item=item,
        known=[
            *catalogue.known_names(Kind.ITEM, rules),
            *(added.name for added in rules.added_items),
        ],
    )


@page(Access.ORGANISER, "POST")
def lift(request: CampaignRequest) -> HttpResponse:
    name = request.http.POST.get("name", "")
    return press(
        request, lambda writer: actions.lift_item_rule(writer, name), request.url("house-rules")
    )
