"""Everything that is entered by hand."""

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, submit
from campaign.core.writer import CampaignWriter
from campaign.rosters.actions import rosters, trading
from campaign.rosters.forms.adjusting import LISTED, AdjustForm
from campaign.rosters.forms.rosters import CustomItemForm, CustomWarriorForm
from campaign.rosters.views.sheets import member_of, roster_of
from campaign.rosters.views.trading import back_to_shop
from scenarios.rules.changes import Kind
from warbands.rules import catalogue
from warbands.rules.dealing.shop import Order, Shop


@page(Access.MEMBER, "GET", "POST")
def adjust(request: CampaignRequest, number: int, warrior: int | None = None) -> HttpResponse:
    roster = roster_of(request, number, own=True)
    holder = roster if warrior is None else member_of(roster, warrior)
    form = AdjustForm(holder, posted(request), organiser=request.organiser, within=roster)
    shop = trading.shop_of(request, number, priced=False)

    def action(writer: CampaignWriter) -> None:
        now = writer.rosters[number]
        held = Shop(now, writer.rules).holder(warrior) or now
        wanted = form.adjustment(held)
        if wanted.particulars or wanted.stats or wanted.counts or not form.renames:
            rosters.adjust(writer, number, wanted, slip=form.slip)
        for old, new in form.renames.items():
            rosters.rename_item(writer, number, warrior, old, new)

    if form.is_valid():
        if submit(request, action):
            builder = f"{request.url('trade', number)}?open={warrior or ''}"
            return redirect(builder if shop.building else request.url("warband", number))
        form = AdjustForm(
            holder, None, organiser=request.organiser, within=roster, typed=form.typed
        )
    kinds = (Kind.ITEM,) if warrior is None else LISTED
    return request.show(
        "rosters/adjust.html",
        warband=request.warband(number),
        holder=holder,
        form=form,
        copying=shop.copying,
        known=[name for kind in kinds for name in catalogue.known_names(kind, roster)],
    )


@page(Access.MEMBER, "GET", "POST")
def custom_warrior(request: CampaignRequest, number: int) -> HttpResponse:
    roster_of(request, number, own=True)
    form = CustomWarriorForm(posted(request))

    def action(writer: CampaignWriter) -> int:
        cost, upkeep = form.cleaned_data["cost"], form.cleaned_data["upkeep"] or 0
        return trading.recruit_by_hand(writer, number, form.member, cost, upkeep, form.override)

    if form.is_valid() and (done := submit(request, action)):
        return back_to_shop(request, number, Order("recruit"), done.result)
    return request.show("rosters/warrior.html", warband=request.warband(number), form=form)


@page(Access.MEMBER, "GET", "POST")
def custom_item(request: CampaignRequest, number: int, warrior: int | None = None) -> HttpResponse:
    roster = roster_of(request, number, own=True)
    member = None if warrior is None else member_of(roster, warrior)
    form = CustomItemForm(posted(request))
    if form.is_valid():
        data = form.cleaned_data
        order = Order("buy", warrior, data["name"], data["count"])
        if done := submit(
            request,
            lambda writer: trading.buy_by_hand(writer, number, order, data["price"], form.override),
        ):
            return back_to_shop(request, number, order, done.result)
    copying = trading.shop_of(request, number, priced=False).copying
    return request.show(
        "rosters/item.html",
        warband=request.warband(number),
        member=member,
        form=form,
        copying=copying,
        known=catalogue.known_names(Kind.ITEM, roster) if copying or request.organiser else (),
    )
