"""Who is in a campaign: its players and its organisers."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaign.actions.people import links, organisers, seats
from campaign.forms.players import AddPlayersForm, RenameForm, notes_of
from campaign.models import Seat
from campaign.site.addresses import phone_origins, shareable
from campaign.views.people.doors import organiser_of
from campaign.views.showing.alone import show_alone
from campaign.views.submit import posted, press, submit
from campaign.views.visit import Access, Visit, page


@page(Access.ORGANISER, "GET", "POST")
def players(visit: Visit) -> HttpResponse:
    form = AddPlayersForm(posted(visit), desk=visit)
    if form.is_valid():
        newcomers, d3 = form.cleaned_data["players"], form.cleaned_data.get("d3")
        said = f"Added {', '.join(new.player for new in newcomers[:20])}."
        if submit(visit, lambda scribe: seats.add_players(scribe, newcomers, d3), said):
            for note in notes_of(form):
                messages.warning(visit.request, note)
            return visit.go("players")
    invitations = organisers.open_invitations().filter(campaign=visit.campaign)
    return visit.show(
        "campaign/players/players.html",
        form=form,
        seats=sorted(visit.seats.values(), key=lambda seat: (seat.left, seat.player.casefold())),
        organisers=visit.campaign.organisers.order_by("username"),
        invitations=[
            shareable(visit.request, reverse("invitation", args=[invitation.token]))
            for invitation in invitations
        ],
        **_join_code(visit),
    )


@page(Access.ORGANISER)
def join_code(visit: Visit) -> HttpResponse:
    return visit.show("campaign/players/join_code.html", **_join_code(visit))


def _join_code(visit: Visit) -> dict[str, object]:
    path, origins = links.join_link(visit.campaign), phone_origins(visit.request)
    return {
        "reachable": bool(origins),
        "join_link": shareable(visit.request, path),
        "other_links": [origin + path for origin in origins[1:]],
    }


@page(Access.ORGANISER)
def link_sheet(visit: Visit) -> HttpResponse:
    origin = shareable(visit.request, "")
    cards = [
        (seat, origin + links.personal_link(seat))
        for seat in visit.campaign.seats.filter(left=False)
        .select_related("warband")
        .order_by("player")
    ]
    reachable = bool(phone_origins(visit.request))
    return show_alone(
        visit,
        "campaign/print/cards.html",
        cards=cards,
        reachable=reachable,
        back=visit.url("players"),
    )


@page(Access.ORGANISER, "POST")
def set_joining(visit: Visit) -> HttpResponse:
    wanted = "open" in visit.request.POST
    return press(visit, lambda scribe: links.set_joining(scribe, open=wanted), visit.url("players"))


@page(Access.ORGANISER, "POST")
def replace_join_code(visit: Visit) -> HttpResponse:
    said = "The old join code no longer works. Players keep their seats."
    return press(visit, links.replace_join_code, visit.url("join-code"), said)


def _seat(visit: Visit, number: int) -> Seat:
    if not visit.acts_for(number) or number not in visit.seats:
        raise Http404
    return visit.seats[number]


@page(Access.MEMBER, "GET", "POST")
def seat(visit: Visit, number: int) -> HttpResponse:
    seat = _seat(visit, number)
    form = RenameForm(posted(visit), initial={"player": seat.player})
    if form.is_valid():
        name = form.cleaned_data["player"]
        if submit(visit, lambda scribe: seats.rename_player(scribe, number, name), "Saved."):
            return visit.go("seat", number)
    return visit.show(
        "campaign/players/seat.html",
        seat=seat,
        form=form,
        link=shareable(visit.request, links.personal_link(seat)),
        reachable=bool(phone_origins(visit.request)),
    )


@page(Access.MEMBER, "POST")
def leave(visit: Visit, number: int) -> HttpResponse:
    _seat(visit, number)
    if submit(visit, lambda scribe: seats.leave(scribe, number)):
        _mention_open_battles(visit, number)
    return visit.go("seat", number)


@page(Access.ORGANISER, "POST")
def remove(visit: Visit, number: int) -> HttpResponse:
    _seat(visit, number)
    if submit(visit, lambda scribe: seats.remove_player(scribe, number)):
        _mention_open_battles(visit, number)
    return visit.go("seat", number)


def _mention_open_battles(visit: Visit, number: int) -> None:
    for battle in visit.campaign.battles.unsettled().filter(sides__warband=number)[:5]:
        messages.warning(visit.request, f"{battle} is still open, for an organiser to settle.")


@page(Access.MEMBER, "POST")
def come_back(visit: Visit, number: int) -> HttpResponse:
    said = f"{_seat(visit, number).player} is back in the campaign."
    then = visit.url("seat", number)
    return press(visit, lambda scribe: seats.come_back(scribe, number), then, said)


@page(Access.ORGANISER, "POST")
def reissue(visit: Visit, number: int) -> HttpResponse:
    said = f"{_seat(visit, number).player} has a new link. The old one and its phones are shut out."
    then = visit.url("seat", number)
    return press(visit, lambda scribe: seats.reissue_link(scribe, number), then, said)


@page(Access.ORGANISER, "POST")
def play_too(visit: Visit, number: int) -> HttpResponse:
    said = f"You play {_seat(visit, number).warband.name}, wherever you sign in."
    you, then = organiser_of(visit.request), visit.url("players")
    return press(visit, lambda scribe: seats.play_too(scribe, number, you), then, said)


@page(Access.ORGANISER, "POST")
def answer_knock(visit: Visit, number: int) -> HttpResponse:
    _seat(visit, number)
    code, let_in = visit.request.POST.get("code", ""), "let-in" in visit.request.POST
    then = visit.url("players")
    return press(visit, lambda s: links.answer_knock(s, number, code, let_in=let_in), then)


@page(Access.ORGANISER, "POST")
def invite_organiser(visit: Visit) -> HttpResponse:
    return press(visit, organisers.invite_organiser, visit.url("players") + "?invited#organisers")


@page(Access.ORGANISER, "POST")
def withdraw_invitations(visit: Visit) -> HttpResponse:
    said = "The invitations are withdrawn."
    return press(visit, organisers.withdraw_invitations, visit.url("players"), said)


@page(Access.ORGANISER, "POST")
def dismiss_organiser(visit: Visit) -> HttpResponse:
    name = visit.request.POST.get("name", "")
    done = submit(visit, lambda scribe: organisers.dismiss_organiser(scribe, name))
    return redirect("front") if done and name == visit.actor else visit.go("players")
