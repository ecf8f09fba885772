"""Everything that is entered by hand."""

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.actions import rosters, trading
from campaign.actions.scribe import Scribe
from campaign.forms.adjusting import LISTED, AdjustForm
from campaign.forms.rosters import CustomItemForm, CustomWarriorForm
from campaign.views.mordheim.sheets import member_of, roster_of
from campaign.views.mordheim.trading import back_to_counter
from campaign.views.submit import posted, submit
from campaign.views.visit import Access, Visit, page
from scenarios.rules.changes import Kind
from warbands.rules import catalogue
from warbands.rules.dealing.shop import Order, Shop


@page(Access.MEMBER, "GET", "POST")
def adjust(visit: Visit, number: int, warrior: int | None = None) -> HttpResponse:
    roster = roster_of(visit, number, own=True)
    holder = roster if warrior is None else member_of(roster, warrior)
    form = AdjustForm(holder, posted(visit), organiser=visit.organiser)
    shop = trading.shop_of(visit, number, priced=False)

    def action(scribe: Scribe) -> None:
        now = scribe.rosters[number]
        held = Shop(now, scribe.rules).holder(warrior) or now
        rosters.adjust(scribe, number, form.adjustment(held))

    if form.is_valid():
        if submit(visit, action):
            builder = f"{visit.url('trade', number)}?open={warrior or ''}"
            return redirect(builder if shop.building else visit.url("warband", number))
        form = AdjustForm(holder, None, organiser=visit.organiser, typed=form.typed)
    kinds = (Kind.ITEM,) if warrior is None else LISTED
    return visit.show(
        "campaign/rosters/adjust.html",
        warband=visit.warband(number),
        holder=holder,
        form=form,
        copying=shop.copying,
        known=[name for kind in kinds for name in catalogue.known_names(kind)],
    )


@page(Access.MEMBER, "GET", "POST")
def custom_warrior(visit: Visit, number: int) -> HttpResponse:
    roster_of(visit, number, own=True)
    form = CustomWarriorForm(posted(visit))

    def action(scribe: Scribe) -> int:
        cost, upkeep = form.cleaned_data["cost"], form.cleaned_data["upkeep"] or 0
        return trading.recruit_by_hand(scribe, number, form.member, cost, upkeep, form.override)

    if form.is_valid() and (done := submit(visit, action)):
        return back_to_counter(visit, number, Order("recruit"), done.result)
    return visit.show("campaign/rosters/warrior.html", warband=visit.warband(number), form=form)


@page(Access.MEMBER, "GET", "POST")
def custom_item(visit: Visit, number: int, warrior: int | None = None) -> HttpResponse:
    roster = roster_of(visit, number, own=True)
    member = None if warrior is None else member_of(roster, warrior)
    form = CustomItemForm(posted(visit))
    if form.is_valid():
        data = form.cleaned_data
        order = Order("buy", warrior, data["name"], data["count"])
        if done := submit(
            visit,
            lambda scribe: trading.buy_by_hand(scribe, number, order, data["price"], form.override),
        ):
            return back_to_counter(visit, number, order, done.result)
    copying = trading.shop_of(visit, number, priced=False).copying
    return visit.show(
        "campaign/rosters/item.html",
        warband=visit.warband(number),
        member=member,
        form=form,
        copying=copying,
        known=catalogue.known_names(Kind.ITEM) if copying or visit.organiser else (),
    )
