"""What the pages outside a campaign share."""

from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaign.core import errors, rate_limits
from campaign.core.addresses import client_address
from campaign.core.request import HELD_SEATS
from campaign.models import Seat

F = TypeVar("F", bound=Form)

form_page = require_http_methods(["GET", "HEAD", "POST"])


def bound(form: type[F], request: HttpRequest) -> F:
    return form(request.POST if request.method == "POST" else None)


def show_form(request: HttpRequest, name: str, form: Form, **context: Any) -> HttpResponse:
    status = 422 if form.errors else 200
    return render(request, f"{name}.html", {"form": form, **context}, status=status)


def organiser_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def hold(request: HttpRequest, seat: Seat) -> None:
    """Adds this one seat to the browser's session."""
    session = request.session
    held = session.get(HELD_SEATS, {})
    # A key planted beforehand must not gain a seat. One that holds something is ours already,
    # and changing it would lose the other seats to a double tap.
    if not held and not request.user.is_authenticated:
        session.cycle_key()
    session[HELD_SEATS] = held | {str(seat.pk): seat.nonce}


def let_go(request: HttpRequest, seat: Seat) -> None:
    held = request.session.get(HELD_SEATS, {})
    request.session[HELD_SEATS] = {pk: nonce for pk, nonce in held.items() if pk != str(seat.pk)}


def dead_link(request: HttpRequest, advice: str) -> HttpResponse:
    rate_limits.WRONG_LINKS.count(client_address(request))
    return errors.page(request, 404, "That link doesn’t work", advice)
