"""How a view calls an action."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme

from campaign.actions.scribe import Result, Scribe, acting, once
from campaign.views.visit import Visit
from scenarios.rules.refusal import Refusal, Stale

Action = Callable[[Scribe], object]

KEY = "once"


@dataclass(frozen=True)
class Done:
    # The number or text that the action returned, the first time that this form was sent.
    result: Result


def posted(visit: Visit) -> QueryDict | None:
    """What to bind a form to."""
    return visit.request.POST if visit.request.method == "POST" else None


def submit(visit: Visit, action: Action, say: str = "") -> Done | None:
    """Runs the action once for this form. On a refusal, leaves a message and a status instead."""
    request = visit.request
    key, fingerprint = request.POST.get(KEY, ""), _fingerprint(request)
    try:
        if not (key.isascii() and key.isalnum() and len(key) <= 40):
            raise Stale("This form is out of date. Check how things stand, then send it again.")
        with acting(visit.campaign, visit.actor, organiser=visit.organiser) as scribe:
            result = once(scribe, key, fingerprint, action)
    except Refusal as refusal:
        visit.status = 409 if isinstance(refusal, Stale) else 422
        messages.error(request, str(refusal))
        return None
    if say:
        messages.success(request, say)
    return Done(result)


def press(visit: Visit, action: Action, then: str, say: str = "") -> HttpResponse:
    """For a lone button, which has no input to keep. Its form may name a `next` page."""
    submit(visit, action, say)
    return onward(visit, then)


def onward(visit: Visit, otherwise: str) -> HttpResponse:
    return redirect(next_page(visit, otherwise))


def next_page(visit: Visit, otherwise: str) -> str:
    """The page of this site that the form or the address names as `next`."""
    wanted = visit.request.POST.get("next") or visit.request.GET.get("next", "")
    local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if local and wanted.isprintable() else otherwise


def version(visit: Visit) -> int:
    """The version of the thing that the form was made for; one that is missing is stale."""
    sent = visit.request.POST.get("version", "")
    return int(sent) if sent.isdecimal() and len(sent) < 10 else -1


def _fingerprint(request: HttpRequest) -> str:
    values = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    # Keyed, because a sealed wagon has too few possible values to hide behind a plain hash.
    return salted_hmac(KEY, ascii((request.path, values)), algorithm="sha256").hexdigest()
