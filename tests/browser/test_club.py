from playwright.sync_api import expect

from tests.cast import Club
from tests.club.organising import saved, take


def test_the_devices_draft_never_hides_what_the_server_sends_back(phone, use_session):
    club = Club()
    take(club)
    page = use_session(phone, club.organiser)
    page.goto(f"{club.url('edit-club-entry', 'warbands')}?name=River+Wardens")
    page.get_by_label("Most warriors").fill("16")
    page.reload()
    expect(page.get_by_label("Most warriors")).to_have_value("16")

    saved(club, "warbands", {"size": 14, "gold": 550}, name="River Wardens")
    save = page.get_by_role("button", name="Save", exact=True)
    save.click()
    expect(page.get_by_text("has just made this “14”")).to_be_visible()
    save.click()
    expect(page.get_by_text("550 gc, up to 16 warriors")).to_be_visible()

    page.goto(club.url("upload-club"))
    text = "[melee]\nOar = { prise = 3 }\n"
    upload = {"name": "oar.toml", "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_label("File", exact=True).set_input_files(upload)
    page.get_by_role("button", name="Add it").click()
    expect(page.get_by_text("Oar > prise")).to_be_visible()
    expect(page.get_by_label("The file’s text")).to_have_value(text)
