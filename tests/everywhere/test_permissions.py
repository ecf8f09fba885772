"""Every route, by every method, as everybody."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.urls import reverse

from campaign.models import Campaign
from tests.everywhere.awkward import FOREIGN, SECRET
from tests.everywhere.fixtures import WIDE
from tests.everywhere.places import served
from tests.everywhere.routes import ANYONE, MEMBERS, READERS, ROUTES, STRANGERS
from tests.everywhere.scenes import OURS
from tests.everywhere.visitor import Request, Visitor

# The first has been used, as it is on every install but a new one. The other ends a session.
WRITE_NOTHING = {"first-organiser", "sign-out"}


def test_every_route_is_classified():
    assert {name for name, _ in served()} == set(ROUTES), "Bring routes.py up to date."


def test_every_pattern_has_a_place(places):
    tried = {(place.name, len(place.args)) for place in places}
    assert {(name, pattern.count("<")) for name, pattern in served()} == tried


def test_every_route_that_takes_a_form_was_seen_to_act_on_one(tour):
    """Or its refusals below would prove nothing."""
    acted = {request.name for request, answer in tour.forms if answer.changed}
    assert {name for name, route in ROUTES.items() if route.post} - acted == WRITE_NOTHING


def requests(places, tour):
    """Each request, with those who may make it. The suite takes one of each kind for a route."""
    real = [request for request, answer in tour.forms if answer.changed]
    paths = {request.path for request in real}
    found = {}
    for place in sorted(places, key=lambda place: place.path not in paths):
        route, bare = place.route, Request("", "POST", place.url)
        forms = [form for form in real if (form.method, form.path) == ("POST", place.path)]
        made = [(form, route.post) for form in forms or [bare]]
        made += [(replace(bare, method=method), route.get) for method in ("GET", "HEAD")]
        made += [(replace(bare, method=method), ()) for method in ("PUT", "PATCH", "DELETE")]
        for request, allowed in made:
            kind = (place.name, len(place.args), request.method, allowed)
            found.setdefault((kind, WIDE and repr(request)), (request, allowed))
    return [each for each in found.values() if WIDE or each[0].method in ("GET", "POST", "DELETE")]


def sent_to_sign_in(answer):
    return answer.status == 302 and answer.headers["Location"].startswith("/sign-in?next=")


def let_in(answer):
    return answer.status in (200, 204, 302, 409, 422) and not sent_to_sign_in(answer)


def kept_out(request, answer, sees_campaign):
    """A stranger can't even tell that a private campaign exists."""
    if answer.changed:
        return False
    if not request.name.startswith("campaign:"):
        return answer.status in (404, 405) or sent_to_sign_in(answer)
    if answer.status == 404 or not sees_campaign:
        return answer.status == 404
    route = ROUTES[request.name]
    if request.method == "POST" and route.post:
        # A member who sends another's form may be told why not.
        return request.who in MEMBERS and answer.last.status < 500 and answer.complains
    return answer.status == 405 and not (request.method in ("GET", "HEAD") and route.get)


def worth_trying(people, request, allowed, public):
    """Everybody who might get too much. Being public gives nobody less than being private."""
    if request.method == "DELETE":
        return [who for who in people if who in ("anonymous", "organiser") and not public]
    return [who for who in people if not (public and who in allowed and who != "anonymous")]


@pytest.mark.parametrize("public", [False, True], ids=["private", "public"])
@pytest.mark.parametrize("people", [STRANGERS, MEMBERS], ids=["strangers", "members"])
def test_everybody_can_do_what_the_table_says_and_no_more(visitor, places, tour, people, public):
    Campaign.objects.filter(slug__in=OURS).update(public=public)
    wrong = []
    for request, allowed in requests(places, tour):
        allowed = ANYONE if public and allowed == READERS else allowed
        for who in people if WIDE else worth_trying(people, request, allowed, public):
            mine = replace(request, who=who)
            answer = visitor.ask(mine, follow=who not in allowed)
            if who in allowed:
                fine = let_in(answer) and (mine.method == "POST" or not answer.changed)
            else:
                fine = kept_out(mine, answer, public or who in MEMBERS)
            if not fine:
                wrong.append(f"{mine}: {answer.status}, changed={answer.changed} {answer.error}")
    assert not wrong, "\n".join(wrong)


def test_no_form_is_taken_without_its_csrf_token(world, tour):
    forger = Visitor(world, enforce_csrf_checks=True)
    forms = {request.name: request for request, _ in tour.forms if request.method == "POST"}
    assert [name for name, form in forms.items() if forger.ask(form).status != 403] == []


def found_nothing(answer):
    refused = answer.last.status == 404 or (answer.last.status < 500 and answer.complains)
    return refused and not answer.changed and SECRET not in answer.last.text


def test_another_campaigns_numbers_name_nothing_in_an_address(visitor, places, tour):
    by_path, wrong = {place.path: place for place in places}, []
    for request, allowed in requests(places, tour):
        place = by_path[request.path]
        numbers = [at for at, arg in enumerate(place.args) if str(arg).isdigit()]
        for at in numbers if allowed and place.name != "poll" else ():
            args = [*place.args[:at], FOREIGN, *place.args[at + 1 :]]
            url = f"{reverse(place.name, args=args)}?{urlsplit(request.url).query}"
            for who in {"owner", "organiser"}.intersection(allowed):
                swapped = replace(request, who=who, url=url)
                if not found_nothing(answer := visitor.ask(swapped, follow=True)):
                    wrong.append(f"{swapped}: {answer.status} {answer.error}")
    assert not wrong, "\n".join(wrong)


# Fields whose numbers stand for a warband, a warrior or a battle.
NAMING = re.compile(
    r"warbands?|battle|present|winners?|against|challenge[rd]|order|high-elves|lizardmen"
    r"|.*/(opponent|role|by)"
)


def test_another_campaigns_numbers_name_nothing_in_a_form(visitor, tour):
    # That form's field is for its other buttons; the route takes the warband from its address.
    wrong, tried = [], {("campaign:settle-absence", "warband")}
    for request, first in tour.forms:
        for name, values in (request.data or {}).items() if first.changed else ():
            if not (NAMING.fullmatch(name) and values) or (request.name, name) in tried:
                continue
            foreign = re.sub(r"(?<![^|])\d+(?=$|\|\d)", str(FOREIGN), values[0], count=1)
            if foreign != values[0]:
                tried.add((request.name, name))
                swapped = replace(request, data=request.data | {name: [foreign, *values[1:]]})
                if not found_nothing(answer := visitor.ask(swapped, follow=True)):
                    wrong.append(f"{swapped} {name}={foreign}: {answer.status} {answer.error}")
    assert not wrong, "\n".join(wrong)
    assert len(tried) > 10


def test_nothing_of_another_campaign_shows_on_any_page(tour):
    ours = [(r, a) for r, a in tour.pages if r.who not in ("outsider", "other organiser")]
    assert [str(request) for request, answer in ours if SECRET in answer.last.text] == []
