from playwright.sync_api import expect

from scenarios.rules.changes import Kind
from warbands.rules.founding import new_member


def test_books_from_the_report_to_the_receipt_on_a_phone(new_club, phone, use_session):
    club = new_club(warbands=1)
    own = club.seat("Sons of the Reik", "Reikland Mercenaries", paper=False)
    captain = new_member("Reikland Mercenaries", "Mercenary Captain", -1, "Ulrich")
    champion = new_member("Reikland Mercenaries", "Champion", -2, "Hans")
    club.post(*captain.enlist(own, "test"), *champion.enlist(own, "test"))
    battle = club.battle("windy-city", (own, 1))
    club.settle(battle, own, **{f"books/warband-{own}": 1})
    use_session(phone, club.player_of(own)).goto(club.url("part", battle, own))

    phone.get_by_role("radio", name="Out of action").first.check()
    phone.get_by_role("button", name="Continue").click()
    expect(phone.get_by_text("Ulrich went out of action, so can't count")).to_be_visible()
    expect(phone.get_by_role("radio", name="Out of action").first).to_be_checked()

    phone.get_by_role("radio", name="Fine").first.check()
    phone.get_by_role("radio", name="Hans").check()
    phone.get_by_role("button", name="Continue").click()
    expect(phone.get_by_text("What is in the book")).to_be_visible()
    phone.get_by_role("radio", name="4").check()
    phone.get_by_role("button", name="Use my dice").click()

    expect(phone.get_by_text("+1 Halfling Cookbook").first).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert club.roster(own).count(Kind.ITEM, "Halfling Cookbook") == 1
