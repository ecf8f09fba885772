from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaign.core.receipts import receipts
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import foretold, next_page, posted, press
from campaign.core.undo import nothing_to_mend, preview_undo, step_to_mend, undo_act
from campaign.core.writer import CampaignWriter
from warbands.models import Act, Entry

ACTS_A_PAGE = 25


@page(Access.READER)
def log(request: CampaignRequest) -> HttpResponse:
    return _acts(request, request.campaign.ledger.acts.all(), None)


@page(Access.READER)
def ledger(request: CampaignRequest, number: int) -> HttpResponse:
    entries = Entry.objects.filter(ledger=request.campaign.ledger, warband=number)
    return _acts(request, Act.objects.filter(pk__in=entries.values("act")), number)


@page(Access.MEMBER, "GET", "POST")
def undo(request: CampaignRequest, number: int) -> HttpResponse:
    act = get_object_or_404(request.campaign.ledger.acts, number=number)
    if not (request.organiser or act.owner in request.own):
        raise Http404
    if hasattr(act, "confirmed"):
        return request.go("void", act.battle)
    player = None if request.organiser else act.owner

    def action(writer: CampaignWriter) -> None:
        undo_act(writer, number, player)

    back = request.url("log")
    if act.owner and act.battle and request.format.sequence:
        back = request.url("part", act.battle, act.owner)
    elif act.owner:
        back = request.url("ledger", act.owner)
    back = next_page(request, back)
    if posted(request) is not None:
        said = "" if step_to_mend(request, act) else f"Undone: {act.summary}"
        return press(request, action, back, said)
    return request.show(
        "dashboard/undo.html",
        act=act,
        back=back,
        mending=step_to_mend(request, act),
        preview=foretold(request, lambda: preview_undo(request, act, player)),
    )


def _acts(request: CampaignRequest, acts: QuerySet[Act], warband: int | None) -> HttpResponse:
    acts = acts.annotate(
        undone=Exists(Act.objects.filter(undoes=OuterRef("pk"))),
        asked_nothing=Exists(nothing_to_mend(request).filter(act=OuterRef("pk"))),
    )
    shown = Paginator(acts.order_by("-number"), ACTS_A_PAGE).get_page(request.http.GET.get("page"))
    return request.show(
        "dashboard/log.html",
        warband=None if warband is None else request.warband(warband),
        page=shown,
        receipts=receipts(request, shown, warband),
    )
