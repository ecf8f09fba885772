from playwright.sync_api import expect

from tests.cast import Club
from tests.rounds.night import ranked


def test_the_draw_passes_from_phone_to_phone(desktop, new_phone, use_session):
    club = ranked(Club, 5)
    organiser = use_session(desktop, club.organiser)
    organiser.goto(club.url("new-round"))
    organiser.get_by_label("Pale Riders").uncheck()
    organiser.get_by_role("button", name="Players pick").click()
    expect(organiser.get_by_text("Still to be drawn")).to_be_visible(timeout=20_000)

    picker = use_session(new_phone(), club.player)
    opponent = use_session(new_phone(), club.player_of(3))
    opponent.goto(club.url("draw"))
    picker.goto(club.url("draw"))
    picker.get_by_label("The Grey Convent").check()
    picker.get_by_role("button", name="Confirm").click()
    picker.get_by_role("radiogroup").get_by_label("2").check()
    picker.get_by_role("button", name="Use my dice").click()

    # The choice reaches the other phone with no reload.
    opponent.get_by_label("Avalanche!").check()
    opponent.get_by_role("button", name="Confirm").click()
    opponent.get_by_role("link", name="Briefing").wait_for()
    organiser.get_by_text(
        "The Grey Convent has fewer CP (3 against 5) and chooses"
    ).first.wait_for()
    organiser.get_by_role("button", name="Finish the draw automatically").click()
    organiser.get_by_text("2 battles").wait_for()
    assert club.audit() == []
