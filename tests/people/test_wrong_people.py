"""A removed player, a dismissed organiser, a wrong tap, and links that must work."""

import re

import pytest
from django.contrib.auth.models import User

from campaign.people.actions import links, seats
from tests.cast import Person
from tests.people.test_joining import ask, holds, let_in, link_of, name_on_list

CLAIM = {"claim": "1"}


def apply(person, club, name="Zoe"):
    """Returns the address of the page where the phone waits, and the code that it shows."""
    page = person.send(links.join_link(club.campaign), {"player": name}, follow=True)
    return page.redirect_chain[-1][0], page.context["knock"]["code"]


def answer(club, code, **button):
    return club.organiser.send(
        club.url("answer-application"), {"code": code, **button}, follow=True
    )


@pytest.fixture
def after_a_removal(club):
    club.do(seats.remove_player, 1)
    return club


def test_after_a_removal_a_new_name_waits_for_the_organiser(after_a_removal, visitor):
    club, removed = after_a_removal, Person()
    (waiting, code), (her_page, her_code) = apply(visitor, club), apply(removed, club, "Not Anna")
    assert club.state.playing == [2]
    assert visitor.get(club.url("dashboard")).status_code == 404
    assert code in club.organiser.get(club.url("dashboard")).text
    assert club.rival.send(club.url("answer-application"), {"code": code}).status_code == 404
    answer(club, her_code)
    answer(club, code, **{"let-in": "1"})
    assert "has been answered" in answer(club, code, **{"let-in": "1"}).text
    assert "turned down" in removed.get(her_page).text
    assert visitor.get(waiting).url == club.url("player", 3)
    assert (club.state.playing, holds(visitor, club, 3), holds(removed, club, 3)) == (
        [2, 3],
        True,
        False,
    )


def test_nor_can_she_tap_a_free_name(after_a_removal, visitor):
    visitor.send(name_on_list(after_a_removal, 2), CLAIM)
    assert not holds(visitor, after_a_removal, 2)
    assert 'name="claim"' not in visitor.get(links.join_link(after_a_removal.campaign)).text


def test_only_so_many_can_wait(after_a_removal, visitor, monkeypatch):
    club = after_a_removal
    monkeypatch.setattr(links, "MOST_APPLICATIONS", 1)
    apply(visitor, club, "Zeo")
    apply(visitor, club, "Zoe")
    assert "waiting already" in Person().send(links.join_link(club.campaign), {"player": "Y"}).text
    assert [each["player"] for each in club.state.campaign.applications] == ["Zoe"]


def test_a_waiting_phone_gets_in_though_the_join_code_was_replaced(after_a_removal, visitor):
    club, returning = after_a_removal, Person()
    old, name = links.join_link(club.campaign), name_on_list(club, 2)
    (waiting, code), own_code = apply(visitor, club), ask(returning, club, 2)
    club.do(links.replace_join_code)
    assert own_code in returning.get(name).text
    assert "Player 2" not in visitor.get(old).text
    assert (Person().get(name).status_code, visitor.send(name).status_code) == (404, 404)
    let_in(club, own_code, 2)
    answer(club, code, **{"let-in": "1"})
    assert (returning.get(name).url, visitor.get(waiting).url) == tuple(
        club.url("player", n) for n in (2, 3)
    )


def test_dismissing_an_organiser_offers_to_reissue_every_link(club, visitor):
    club.campaign.organisers.add(User.objects.create_user("Hans"))
    club.do(seats.play_too, 2, club.user)
    seen, player, organiser = (
        [link_of(club), links.join_link(club.campaign)],
        club.player,
        club.organiser,
    )
    page = organiser.send(club.url("dismiss-organiser"), {"name": "Hans"}, follow=True)
    assert "Reissue the links?" in page.text
    organiser.send(club.url("reissue-links"))
    assert [visitor.get(link).status_code for link in seen] == [404, 404]
    assert not holds(player, club)
    assert list(organiser.get(club.url("players")).context["campaign_request"].own) == [2]
    player.send(link_of(club))
    assert holds(player, club)


def test_thats_not_me_frees_the_seat_for_its_player(club, visitor):
    anna = Person()
    assert "That’s not me" in visitor.send(name_on_list(club, 1), CLAIM, follow=True).text
    visitor.send(name_on_list(club, 2), CLAIM)
    assert visitor.send(club.url("give-back-seat", 1)).url == links.join_link(club.campaign)
    assert (holds(visitor, club, 1), holds(visitor, club, 2)) == (False, True)
    anna.send(name_on_list(club, 1), CLAIM)
    assert holds(anna, club)


@pytest.mark.parametrize("way", ["link", "approval"])
def test_a_seat_that_its_player_has_since_taken_is_not_freed(club, visitor, way):
    anna = Person()
    visitor.send(name_on_list(club), CLAIM)
    if way == "link":
        anna.send(link_of(club))
    else:
        let_in(club, ask(anna, club))
        anna.get(name_on_list(club))
    visitor.send(club.url("give-back-seat", 1))
    visitor.send(name_on_list(club), CLAIM)
    assert (holds(visitor, club), holds(anna, club)) == (False, True)


def test_an_approval_is_given_back_with_the_seat(club, visitor):
    let_in(club, ask(visitor, club))
    visitor.get(name_on_list(club))
    visitor.send(club.url("give-back-seat", 1))
    visitor.get(name_on_list(club))
    assert not holds(visitor, club)


@pytest.mark.parametrize("page", [("link-sheet",), ("seat", 1), ("join-code",)])
def test_every_link_works_when_only_this_computer_can_reach_the_server(club, visitor, page):
    text = club.organiser.get(club.url(*page), HTTP_HOST="127.0.0.1:8000").text
    paths = re.findall(r"http://127\.0\.0\.1:8000(/[^\s<\"]*)", text)
    assert {visitor.get(path).status_code for path in paths} == {200}
