from playwright.sync_api import expect

from tests.warbands.rules.importers.files import CLUB_SHEET


def test_a_player_imports_a_roster_from_a_phone(club, phone, use_session):
    sheet = CLUB_SHEET.replace("Halberd", "Halbred").replace(";;4;", ";;four;").encode("cp1252")
    use_session(phone, club.player).goto(club.url("warband", 1))
    phone.get_by_role("link", name="Import").first.tap()
    file = {"name": "rats.csv", "mimeType": "text/csv", "buffer": sheet}
    phone.get_by_label("Choose a file").set_input_files(file)
    phone.get_by_role("button", name="Show a preview").tap()

    phone.get_by_text("Spellings and usual values").tap()
    expect(phone.get_by_text("“Halbred” is read as Halberd.").first).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    phone.locator("details[open]").get_by_label("Experience").fill("4")
    phone.get_by_role("button", name="Check again").tap()
    expect(phone.locator(".figures")).to_contain_text("168")
    assert club.roster().paper

    phone.get_by_role("button", name="Import").tap()
    expect(phone.get_by_text("The roster is imported.")).to_be_visible()
    expect(phone.get_by_text("Rüdiger").first).to_be_visible()
    assert club.state.rating(1) == 168


def test_a_pasted_roster_with_a_fault_is_not_called_unsaved(club, phone, use_session):
    use_session(phone, club.player).goto(club.url("import-roster", 1))
    phone.locator("textarea").fill(CLUB_SHEET.replace(";;4;", ";;four;"))
    phone.get_by_role("button", name="Show a preview").tap()
    expect(phone.locator("details[open]").get_by_label("Experience")).to_be_visible()
    phone.wait_for_selector("body:not(:has(.htmx-added))")
    assert phone.locator(".yours").count() == 0


def test_the_apis_own_page_works_under_our_policy_and_asks_no_other_host(desktop, live_server):
    asked = []
    desktop.on("request", lambda request: asked.append(request.url))
    desktop.goto("/api/v1/docs")
    expect(desktop.get_by_text("/ledger").first).to_be_visible(timeout=20_000)
    assert [url for url in asked if not url.startswith((live_server.url, "data:"))] == []
