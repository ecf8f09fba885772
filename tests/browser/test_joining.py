from django.db import OperationalError
from playwright.sync_api import expect

from campaign.people.actions import organisers


def test_from_the_first_link_to_a_player_back_on_a_new_phone(
    desktop, new_phone, console_errors, monkeypatch
):
    desktop.goto(f"/key/start/{organisers.first_token()}")
    desktop.get_by_label("Your name").fill("Greta")
    desktop.get_by_label("Choose a password").fill("twin-tailed comet")
    desktop.get_by_role("button", name="Make my account").click()
    desktop.get_by_role("link", name="New campaign").click()
    desktop.get_by_label("Campaign name").fill("The Silk Road")
    desktop.get_by_label("Players", exact=True).fill("Anna - The Ashen Hand")
    desktop.get_by_role("button", name="Start the campaign").click()
    expect(desktop.locator("li", has_text="Anna The Ashen Hand")).to_be_visible()
    desktop.get_by_role("button", name="Start the campaign").click()
    expect(desktop.get_by_text("Only this computer can reach")).to_be_visible()
    join = desktop.get_by_role("link", name="/key/join/").inner_text()

    phone = new_phone()
    phone.goto(join)
    phone.get_by_role("button", name="Anna").click()
    phone.wait_for_url("**/c/the-silk-road/**")

    phone.context.clear_cookies()
    phone.goto(join)
    phone.get_by_role("button", name="Anna").click()
    code = phone.locator(".code").inner_text()
    desktop.locator("form", has_text=code).get_by_role("button", name="Let Anna in").click()
    expect(phone.get_by_role("heading", name="The Ashen Hand")).to_be_visible(timeout=20_000)

    def database_away(*args, **kwargs):
        raise OperationalError("gone")

    desktop.get_by_role("link", name="Add players by name").click()
    desktop.get_by_label("Names, one a line").fill("Ben")
    with monkeypatch.context() as patch:
        patch.setattr("campaign.core.request.CampaignRequest.__init__", database_away)
        desktop.get_by_role("button", name="Add to the campaign").click()
        expect(desktop.get_by_text("Waiting to send")).to_be_visible()
    expect(desktop.get_by_role("link", name="Ben’s warband")).to_be_visible(timeout=20_000)
    console_errors[:] = [error for error in console_errors if "503" not in error]
