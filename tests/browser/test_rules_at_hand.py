from playwright.sync_api import expect

from campaign.rosters.actions.rosters import begin_roster


def term(page, name):
    return page.locator(".term > summary:visible", has_text=name).first


def test_a_term_stays_open_on_a_live_page_and_the_search_follows_the_typing(
    club, phone, use_session
):
    captain, *_ = club.muster()
    club.give("item", 1, warrior=captain, name="Flail")
    use_session(phone, club.rival).goto(club.url("warband", 1))
    shown = phone.locator(".term[open] > .card")
    term(phone, "Flail").tap()
    expect(shown).to_contain_text("Strength +2")

    dagger = term(phone, "Dagger").bounding_box()
    phone.touchscreen.tap(dagger["x"] + 9, dagger["y"] + 9)
    expect(shown).to_contain_text("Strength as user")
    with phone.expect_response(lambda answer: "hx-trigger" in answer.headers):
        club.give("skill", 1, warrior=captain, name="Dodge")
    expect(shown).to_contain_text("Strength as user")
    phone.keyboard.press("Escape")
    expect(term(phone, "Dodge")).to_be_visible(timeout=15_000)
    expect(shown).to_have_count(0)

    phone.get_by_role("link", name="Rules", exact=True).tap()
    phone.get_by_role("searchbox").press_sequentially("resil")
    expect(phone.locator("#found article").first).to_contain_text("Resilient")
    expect(phone.get_by_role("searchbox")).to_be_focused()


def test_asking_about_a_ware_needs_no_script_and_buys_nothing(club, new_phone, use_session):
    club.do(begin_roster, 1, "The Ashen Hand", "Reikland Mercenaries")
    gold = club.roster().gold
    phone = use_session(new_phone(java_script_enabled=False), club.player)
    phone.goto(club.url("trade", 1) + "?open=1#opened")
    phone.get_by_label("What is Sword?").tap()
    expect(phone.locator(".term[open] > .card")).to_contain_text("Parry")
    club_button = phone.get_by_role("button", name="Club").bounding_box()
    phone.touchscreen.tap(club_button["x"] + 9, club_button["y"] + 9)
    expect(phone.locator(".term[open]")).to_have_count(0)
    assert club.roster().gold == gold
