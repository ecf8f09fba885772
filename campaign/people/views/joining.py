"""Players' ways in: the join code and personal links."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from secrets import token_hex

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from campaign.core import rate_limits
from campaign.core.addresses import client_address
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, submit
from campaign.core.writer import CampaignWriter, acting
from campaign.models import Invitation, Seat
from campaign.models.knocks import Knock
from campaign.people.actions import links
from campaign.people.forms.players import JoinForm
from campaign.people.views.access import dead_link, form_page, hold, let_go

ASKER = "asker"
# In the session: {join code that this browser has used: its campaign's slug}.
USED_CODES = "join-codes"
MOST_USED_CODES = 10
REPLACED = "The join code may have been replaced. Ask your organiser."


class Guest(CampaignRequest):
    """Someone with the join code, which shows them the players' names and nothing else."""

    token: str
    # The code has been replaced since this browser used it to ask for a seat.
    replaced = False

    @property
    def needs_approval(self) -> bool:
        return links.needs_approval(self)

    @property
    def actor(self) -> str:
        return super().actor or "A player with the join code"

    @property
    def asker(self) -> str:
        return str(self.http.session.get(ASKER, ""))

    def remember_code(self) -> None:
        session = self.http.session
        session.setdefault(ASKER, token_hex(16))
        used = session.get(USED_CODES, {}) | {self.token: self.campaign.slug}
        session[USED_CODES] = dict(list(used.items())[-MOST_USED_CODES:])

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
            return _with_replaced_code(request, token)
        guest = Guest(request, slug)
        guest.token = token
        if request.method == "POST":
            rate_limits.JOINING.count(slug, client_address(request))
            guest.remember_code()
        return view(guest, **path)

    return guarded


def _with_replaced_code(request: HttpRequest, token: str) -> HttpResponse:
    """It is still good for hearing the answer to a request that was made with it."""
    slug = request.session.get(USED_CODES, {}).get(token)
    if slug is None or request.method == "POST":
        return dead_link(request, REPLACED)
    guest = Guest(request, slug)
    guest.token, guest.replaced = token, True
    return _wait(guest)


@with_join_code
def join(guest: Guest) -> HttpResponse:
    if "waiting" in guest.http.GET:
        return _wait(guest)
    form = JoinForm(posted(guest), state=guest)
    if form.is_valid():
        newcomer, d3 = form.newcomer, form.cleaned_data.get("d3")
        if guest.needs_approval:
            if submit(guest, lambda writer: links.ask_to_join(writer, newcomer, guest.asker, d3)):
                return redirect(reverse("join", args=[guest.token]) + "?waiting")
        elif seat := _take(guest, lambda writer: links.join_as(writer, newcomer, d3)):
            return guest.welcome(seat)
    if form.errors:
        guest.status = 422
    listed = [seat for seat in guest.seats.values() if not seat.removed]
    listed.sort(key=lambda seat: seat.player.casefold())
    free_for_a_tap = guest.campaign.joining_open and not guest.needs_approval
    return guest.offer("join", form=form, seats=listed, free_for_a_tap=free_for_a_tap)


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
    submit(guest, lambda writer: links.ask_for_seat(writer, number, guest.asker))
    return redirect("return-to-seat", guest.token, number)


def _wait(guest: Guest, seat: Seat | None = None) -> HttpResponse:
    """What came of this browser's request for the seat, or else of its latest request."""
    seats = [seat] if seat else guest.seats.values()
    asked: list[tuple[Knock, str, Seat | None]]
    asked = [(knock, each.player, each) for each in seats for knock in each.knocks]
    if seat is None:
        asked += [(each, each["player"], None) for each in guest.campaign.applications]
    own = [each for each in asked if each[0]["asker"] == guest.asker]
    if not own and guest.replaced:
        return dead_link(guest.http, REPLACED)
    if not own:
        return guest.offer("waiting", player=seat and seat.player)
    knock, player, seat = max(own, key=lambda each: each[0]["at"])
    if seat is None or not knock["approved"]:
        return guest.offer("waiting", player=player, knock=knock)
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


@page(Access.MEMBER, "POST")
def give_back_seat(request: CampaignRequest, number: int) -> HttpResponse:
    """For a wrong tap. Leads back to the join list if this browser came from there."""
    seat, session = request.own.get(number), request.http.session
    if seat is None:
        raise Http404
    if not submit(request, lambda w: links.give_back_seat(w, number, session.get(ASKER, ""))):
        return request.go("seat", number)
    let_go(request.http, seat)
    messages.success(request.http, f"This phone no longer holds {seat.player}’s seat.")
    codes = request.campaign.invitations.filter(token__in=list(session.get(USED_CODES, {})))
    return redirect("join", code.token) if (code := codes.first()) else redirect("front")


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
    if seat.tapped or not seat.claimed:
        with acting(seat.campaign, seat.player, organiser=False) as writer:
            links.mark_claimed(writer, number)
    hold(request, seat)
    return redirect("campaign:player", slug, number)
