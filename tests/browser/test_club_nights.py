from playwright.sync_api import expect

from campaign.people.actions import links
from tests.cast import Club
from tests.rounds.night import waiting_for


def test_two_organisers_start_a_round_while_somebody_joins(desktop, new_phone, use_session):
    club = Club(warbands=2)
    first, second = use_session(desktop, club.organiser), use_session(new_phone(), club.organiser)
    for organiser in first, second:
        organiser.goto(club.url("new-round"))
    zoe = new_phone()
    zoe.goto(links.join_link(club.campaign))
    zoe.get_by_label("Your name").fill("Zoe")
    zoe.get_by_role("button", name="Join the campaign").click()
    zoe.get_by_role("heading", name="Zoe’s warband").wait_for()

    first.get_by_role("button", name="Players pick").click()
    first.get_by_text("The list has changed: Zoe’s warband has joined").wait_for()
    expect(first.get_by_label("Zoe’s warband")).to_be_checked()
    first.get_by_role("button", name="Players pick").click()
    first.get_by_text("Still to be drawn").wait_for()
    second.get_by_role("button", name="Players pick").click()
    second.get_by_text("Round 1 has already been started").wait_for()

    one = second.get_by_role("button", name="Roll for me (Gutter Kings)")
    one.click()
    expect(one).to_be_hidden()
    assert waiting_for(club) == ["warband-1/priority-1", "warband-3/priority-1"]


def test_a_wrong_tap_is_given_back_and_a_removed_player_must_ask(desktop, phone, use_session):
    club = Club(warbands=2)
    join = links.join_link(club.campaign)
    phone.goto(join)
    phone.get_by_role("button", name="Player 2").click()
    phone.get_by_role("button", name="That’s not me").click()
    phone.get_by_role("button", name="Player 1").click()
    phone.get_by_role("heading", name="The Ashen Hand").wait_for()
    assert [seat.claimed for seat in club.state.seats.values()] == [True, False]

    organiser = use_session(desktop, club.organiser)
    organiser.goto(club.url("seat", 1))
    organiser.get_by_text("Leaving the campaign").click()
    phone.goto(join)
    organiser.get_by_role("button", name="Remove Player 1").click()
    organiser.get_by_text("you approve each new name").wait_for()
    phone.reload()
    phone.get_by_label("Your name").fill("Zoe")
    phone.get_by_role("button", name="Ask to join").click()
    code = phone.locator(".code").inner_text()
    club.do(links.replace_join_code)
    organiser.goto(club.url("players"))
    organiser.locator("form", has_text=code).get_by_role("button", name="Let Zoe in").click()
    phone.get_by_role("heading", name="Zoe’s warband").wait_for()
