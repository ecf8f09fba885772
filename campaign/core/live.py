"""Live pages ask here whether the campaign has changed, and then fetch themselves again."""

from functools import lru_cache

from django.core.signing import BadSignature, Signer
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from warbands.models import Ledger

_signer = Signer(salt="poll", sep=".")


def poll_url(ledger: Ledger) -> str:
    return reverse("poll", args=[_signer.sign(str(ledger.pk)), ledger.revision])


@lru_cache(maxsize=1024)
def _ledger_of(token: str) -> int:
    return int(_signer.unsign(token))


@require_safe
def poll(request: HttpRequest, token: str, revision: int) -> HttpResponse:
    """Tells only that something changed, so it needs no session."""
    try:
        ledger = _ledger_of(token)
    except BadSignature:
        raise Http404 from None
    # Plain SQL: every phone asks every few seconds, and building a queryset costs more than this.
    with connection.cursor() as cursor:
        cursor.execute("SELECT revision FROM warbands_ledger WHERE id = %s", [ledger])
        unchanged = cursor.fetchone() == (revision,)
    headers = {"Cache-Control": "no-store"} | ({} if unchanged else {"HX-Trigger": "changed"})
    return HttpResponse(status=204 if unchanged else 200, headers=headers)
