from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse

from campaign.actions.receipts import receipts
from campaign.views.visit import Access, Visit, page
from warbands.models import Act, Entry

ACTS_A_PAGE = 25


@page(Access.READER)
def log(visit: Visit) -> HttpResponse:
    return _acts(visit, visit.campaign.ledger.acts.all(), None)


@page(Access.READER)
def ledger(visit: Visit, number: int) -> HttpResponse:
    entries = Entry.objects.filter(ledger=visit.campaign.ledger, warband=number)
    return _acts(visit, Act.objects.filter(pk__in=entries.values("act")), number)


def _acts(visit: Visit, acts: QuerySet[Act], warband: int | None) -> HttpResponse:
    acts = acts.annotate(undone=Exists(Act.objects.filter(undoes=OuterRef("pk"))))
    shown = Paginator(acts.order_by("-number"), ACTS_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.show(
        "campaign/log.html",
        warband=None if warband is None else visit.warband(warband),
        page=shown,
        receipts=receipts(visit, shown, warband),
    )
