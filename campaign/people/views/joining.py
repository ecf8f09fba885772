"""Players' ways in: the join code and personal links."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from secrets import token_hex

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from campaign.core import rate_limits
from campaign.core.addresses import client_address
from campaign.core.request import CampaignRequest
from campaign.core.submit import posted, submit
from campaign.core.writer import CampaignWriter, acting
from campaign.models import Invitation, Seat
from campaign.people.actions import links, seats
from campaign.people.forms.players import JoinForm
from campaign.people.views.access import dead_link, form_page, hold
from scenarios.rules.refusal import Refusal

ASKER = "asker"


class Guest(CampaignRequest):
    """Someone with the join code, which shows them the players' names and nothing else."""

    token: str

    @property
    def actor(self) -> str:
        return super().actor or "A player with the join code"

    @property
    def asker(self) -> str:
        return str(self.http.session.get(ASKER, ""))

    def offer(self, name: str, **context: object) -> HttpResponse:
        context |= {"guest": self}
        return render(self.http, f"people/{name}.html", context, status=self.status)

    def welcome(self, seat: Seat) -> HttpResponse:
        hold(self.http, seat)
        return self.go("player", seat.warband.number)


def with_join_code(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @form_page
    @wraps(view)
    def guarded(request: HttpRequest, token: str, **path: int) -> HttpResponse:
        codes = Invitation.objects.filter(to=Invitation.To.PLAY, token=token)
        slug = codes.values_list("campaign__slug", flat=True).first()
        if slug is None:
            return dead_link(request, "The join code may have been replaced. Ask your organiser.")
        if request.method == "POST":
            rate_limits.JOINING.count(slug, client_address(request))
        guest = Guest(request, slug)
        guest.token = token
        return view(guest, **path)

    return guarded


@with_join_code
def join(guest: Guest) -> HttpResponse:
    form = JoinForm(posted(guest), state=guest)

    def sit_down(writer: CampaignWriter) -> Seat:
        if not writer.campaign.joining_open:
            raise Refusal("Joining has closed. Ask the organiser to add you.")
        [seat] = seats.add_players(writer, [form.newcomer], form.cleaned_data.get("d3"))
        return links.claim_seat(writer, seat.warband.number)

    if form.is_valid() and (seat := _take(guest, sit_down)):
        return guest.welcome(seat)
    if form.errors:
        guest.status = 422
    listed = [seat for seat in guest.seats.values() if not seat.removed]
    listed.sort(key=lambda seat: seat.player.casefold())
    return guest.offer("join", form=form, seats=listed)


@with_join_code
def return_to_seat(guest: Guest, number: int) -> HttpResponse:
    """A tap on a name claims a free seat, and asks the organiser for any other."""
    seat = guest.seats.get(number)
    if seat is None or seat.removed:
        raise Http404
    if number in guest.own:
        return guest.go("player", number)
    if guest.http.method != "POST":
        return _wait(guest, seat)
    if "claim" in guest.http.POST:
        if claimed := _take(guest, lambda writer: links.claim_seat(writer, number)):
            return guest.welcome(claimed)
        return redirect("join", guest.token)
    guest.http.session.setdefault(ASKER, token_hex(16))
    submit(guest, lambda writer: links.ask_for_seat(writer, number, guest.asker))
    return redirect("return-to-seat", guest.token, number)


def _wait(guest: Guest, seat: Seat) -> HttpResponse:
    knock = seat.knock_of(guest.asker)
    if knock is None or not knock["approved"]:
        return guest.offer("waiting", seat=seat, knock=knock)
    home = guest.welcome(seat)
    by_htmx = "HX-Request" in guest.http.headers
    # The live refresh swaps only the middle of a page, and home has a masthead of its own.
    return HttpResponseClientRedirect(home["Location"]) if by_htmx else home


def _take(guest: Guest, action: Callable[[CampaignWriter], Seat]) -> Seat | None:
    """A repeat of the form gets the same seat again, unless its link was reissued meanwhile."""

    def receipt(seat: Seat) -> str:
        return sha256(seat.nonce.encode()).hexdigest()

    if done := submit(guest, lambda writer: receipt(action(writer))):
        fresh = guest.campaign.seats.select_related("warband")
        if seat := next((seat for seat in fresh if receipt(seat) == done.result), None):
            return seat
        messages.error(guest.http, "That seat has a new link now. Ask your organiser for it.")
        guest.status = 409
    return None


@form_page
def personal_link(request: HttpRequest, slug: str, secret: str) -> HttpResponse:
    """Only a POST takes the seat, so a chat app that previews the link gains nothing."""
    everyone = Seat.objects.filter(campaign__slug=slug).select_related("campaign", "warband")
    seat = next((seat for seat in everyone if links.opens(seat, secret)), None)
    if seat is None:
        return dead_link(request, "It may be cut short, or reissued. Ask your organiser for it.")
    number = seat.warband.number
    if request.method != "POST":
        if number in CampaignRequest(request, slug).own:
            return redirect("campaign:player", slug, number)
        return render(request, "people/link.html", {"seat": seat})
    rate_limits.OPENING_A_LINK.count(seat.pk, client_address(request))
    if not seat.claimed:
        with acting(seat.campaign, seat.player, organiser=False) as writer:
            links.mark_claimed(writer, number)
    hold(request, seat)
    return redirect("campaign:player", slug, number)
