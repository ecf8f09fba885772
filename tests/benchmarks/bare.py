"""The yardstick: signed in, the same middleware, one query and a tiny template."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.template import engines
from django.urls import path

from campaign.site import urls
from campaign.site.urls import handler400, handler403, handler404, handler500  # noqa: F401
from warbands.models import Ledger

TEMPLATE = engines["django"].from_string("<!DOCTYPE html><title>Bare</title><p>{{ ledger }}</p>")


@login_required
def bare(request):
    return HttpResponse(TEMPLATE.render({"ledger": Ledger.objects.get(pk=1)}, request))


urlpatterns = [path("bare/", bare), *urls.urlpatterns]
