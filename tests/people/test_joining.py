import pytest

from campaign.core import rate_limits
from campaign.models import Seat
from campaign.people.actions import links, seats
from tests.cast import Person


def holds(person, club, warband=1):
    return person.get(club.url("seat", warband)).status_code == 200


def link_of(club, warband=1):
    return links.personal_link(club.state.seats[warband])


def name_on_list(club, warband=1):
    return f"{links.join_link(club.campaign)}/{warband}"


def ask(person, club, warband=1):
    """Taps a taken name, and returns the code that the phone then shows."""
    return person.send(name_on_list(club, warband), follow=True).context["knock"]["code"]


def let_in(club, code, warband=1):
    club.organiser.send(club.url("answer-knock", warband), {"code": code, "let-in": "1"})


def test_a_personal_link_is_swapped_for_a_seat_only_by_post(club, visitor):
    assert visitor.get(link_of(club)).status_code == 200
    assert not holds(visitor, club)
    assert not club.state.seats[1].claimed
    response = visitor.send(link_of(club))
    assert (holds(visitor, club, 1), holds(visitor, club, 2)) == (True, False)
    assert response.cookies["sessionid"]["max-age"] > 365 * 24 * 3600


def test_a_link_ends_in_128_bits_that_open_no_other_campaign(club, new_club, visitor):
    other = new_club()
    assert len(bytes.fromhex(link_of(club).rpartition("/")[2])) == 16
    for wrong in link_of(club)[:-1], link_of(club).replace(club.campaign.slug, other.campaign.slug):
        assert visitor.send(wrong).status_code == 404


def test_an_organisers_own_link_grants_that_seat_and_no_more(club, new_club, visitor):
    other = new_club()
    for each in club, other:
        each.do(seats.play_too, 1, club.user)
    assert holds(club.organiser, other)
    visitor.send(link_of(club))
    assert (holds(visitor, club), holds(visitor, other)) == (True, False)
    assert visitor.get(club.url("players")).status_code == 404


def test_reissuing_ends_the_old_link_and_its_sessions(club, visitor):
    old = link_of(club)
    claim = {"claim": "1", "once": "k1"}
    visitor.send(name_on_list(club), claim)
    assert holds(visitor, club)
    club.organiser.send(club.url("reissue-link", 1))
    assert visitor.send(old).status_code == 404
    visitor.send(name_on_list(club), claim)  # Back, and the same form again.
    visitor.send(name_on_list(club), {"claim": "1"})
    assert not holds(visitor, club)
    assert "The Ashen Hand" not in visitor.get("/").text
    visitor.send(link_of(club))
    assert holds(visitor, club)


def test_one_session_holds_every_seat_and_the_front_page_says_what_is_due(club, new_club, visitor):
    other = new_club()
    other.battle()
    visitor.send(link_of(club))
    assert visitor.get("/").url == club.url("player", 1)
    visitor.send(link_of(other, 2))
    places = visitor.get("/").context["places"]
    due = {place.seat.warband.name: [todo.label for todo in place.due] for place in places}
    assert due.keys() == {"Gutter Kings", "The Ashen Hand"}
    assert [name for name in due if "Report the result" in due[name]] == ["Gutter Kings"]


def test_a_free_seat_goes_to_the_first_to_tap_it(club, visitor):
    second = Person()
    visitor.send(name_on_list(club), {"claim": "1"})
    response = second.send(name_on_list(club), {"claim": "1"}, follow=True)
    assert (holds(visitor, club), holds(second, club)) == (True, False)
    assert "seat is taken" in response.text


def test_a_double_tap_joins_once(club, visitor):
    form = {"player": "Zoe", "warband": "Night Watch", "once": "k1"}
    for _ in range(2):
        assert visitor.send(links.join_link(club.campaign), form).url == club.url("player", 3)
    assert (club.state.playing, club.roster(3).name) == ([1, 2, 3], "Night Watch")


def test_typing_a_players_name_does_not_take_their_seat(club, visitor):
    response = visitor.send(links.join_link(club.campaign), {"player": "player  1"})
    assert (response.status_code, holds(visitor, club)) == (422, False)
    assert "already a player called Player 1" in response.text


def test_one_approval_lets_in_the_phone_that_shows_its_code(club, visitor, monkeypatch):
    codes = iter([7, 7, 8])  # Two phones must never show the same one.
    monkeypatch.setattr(links, "randbelow", lambda _: next(codes))
    old_phone, impostor = club.player, Person()
    ask(impostor, club)
    code = ask(visitor, club)
    assert code in club.organiser.get(club.url("players")).text
    assert not holds(visitor, club)
    let_in(club, code)
    for person in visitor, impostor:
        person.get(name_on_list(club))
    assert [holds(person, club) for person in (visitor, old_phone, impostor)] == [True, True, False]


def test_a_request_can_be_turned_down_and_only_an_organiser_answers(club, visitor):
    code, answer = ask(visitor, club), club.url("answer-knock", 1)
    assert club.rival.send(answer, {"code": code, "let-in": "1"}).status_code == 404
    club.organiser.send(answer, {"code": code})
    let_in(club, code)
    assert "turned down" in visitor.get(name_on_list(club)).text
    assert not holds(visitor, club)


def test_a_request_lapses_after_a_day(club, visitor):
    code = ask(visitor, club)
    [knock] = club.state.seats[1].asking
    Seat.objects.update(asking=[knock | {"at": knock["at"] - 24 * 3600}])
    let_in(club, code)
    visitor.get(name_on_list(club))
    assert not holds(visitor, club)


def test_closed_joining_admits_only_those_whom_the_organiser_lets_in(club, visitor):
    club.organiser.send(club.url("set-joining"))
    assert "has closed" in visitor.send(links.join_link(club.campaign), {"player": "Zoe"}).text
    visitor.send(name_on_list(club), {"claim": "1"})
    assert (holds(visitor, club), len(club.state.seats)) == (False, 2)
    let_in(club, ask(visitor, club))
    visitor.get(name_on_list(club))
    assert holds(visitor, club)


def test_the_join_code_shows_no_page_of_the_campaign_and_can_be_replaced(club, visitor):
    old = links.join_link(club.campaign)
    assert "Player 2" in visitor.get(old).text
    assert visitor.get(club.url("dashboard")).status_code == 404
    club.organiser.send(club.url("replace-join-code"))
    assert visitor.get(old).status_code == 404


def test_a_removed_player_is_shut_out_until_brought_back(club):
    player, link = club.player, link_of(club)
    club.organiser.send(club.url("remove-player", 1))
    for url in link, link_of(club), name_on_list(club), club.url("come-back", 1):
        assert player.send(url).status_code == 404
    assert club.state.playing == [2]
    club.organiser.send(club.url("come-back", 1))
    player.send(link_of(club))
    assert (holds(player, club), club.state.playing) == (True, [1, 2])


@pytest.mark.parametrize("name", ["seat", "leave", "come-back", "reissue-link", "remove-player"])
def test_a_rival_can_do_nothing_to_a_seat(club, name):
    assert club.rival.send(club.url(name, 1), {"player": "Fool"}).status_code == 404


def test_forty_players_join_from_one_address(club):
    link = links.join_link(club.campaign)
    phone = Person()
    for number in range(40):
        phone.cookies.clear()
        assert phone.send(link, {"player": f"Guest {number}"}).status_code == 302


def test_wrong_links_are_limited_without_stopping_right_ones(club, visitor, monkeypatch):
    monkeypatch.setattr(rate_limits, "WRONG_LINKS", rate_limits.Limit("wrong links", 2))
    assert [visitor.get("/key/join/guess").status_code for _ in range(3)] == [404, 404, 429]
    assert visitor.send(link_of(club)).status_code == 302


def test_the_join_code_follows_the_laptops_address(club, settings, monkeypatch):
    organiser, addresses = club.organiser, ["192.168.1.20"]
    monkeypatch.setattr("campaign.core.addresses.lan_addresses", lambda: addresses)

    def page():
        return organiser.get(club.url("join-code"), HTTP_HOST="127.0.0.1:8000").text

    assert "Only this computer can reach" in page()
    settings.LAN = True
    assert "http://192.168.1.20:8000/key/join/" in page()
    addresses[0] = "10.0.0.7"
    assert "http://10.0.0.7:8000/key/join/" in page()
    assert "Only this computer can reach" not in page()
