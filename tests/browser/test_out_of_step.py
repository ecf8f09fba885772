"""Phones that are behind: lost answers, a sign-in page, old drafts and a battle called off."""

import json

import pytest
from playwright.sync_api import expect

from campaign.battles.actions.corrections import void_battle
from campaign.companion.actions import record_move
from campaign.models import Report
from campaign.rosters.actions.trading import shop_of
from tests.browser.test_bad_signal import WAITING, allow_a_cut_network, club, stored, winner
from tests.browser.test_companion import dice, says, tap, taps

__all__ = ["allow_a_cut_network", "club"]


def press(page, name):
    page.get_by_role("button", name=name).first.click()


@pytest.fixture
def phone_of(club, new_phone, use_session):
    def open_at(warband, *route):
        phone = use_session(new_phone(), club.player_of(warband))
        phone.goto(club.url(*route))
        return phone

    return open_at


def test_a_sign_in_page_a_dispute_and_a_ruling_under_a_queued_confirmation(club, phone_of):
    battle = club.battle(warbands=(1, 2, club.seat()))
    first, url, tries = phone_of(1, "report", battle), club.url("report", battle), []

    def sign_in_page(route):
        tries.append(Report.objects.count())
        if len(tries) == 1:
            return route.fulfill(content_type="text/html", body="<h1>Pub Wi-Fi</h1>")
        return route.continue_()

    first.route(f"**{url}", sign_in_page)
    press(first, "Send the result")
    says(first, WAITING)
    says(first, "Your report is in.")
    assert tries == [0, 0]

    third = phone_of(3, "battle", battle)
    third.context.set_offline(True)
    press(third, "Confirm the result")
    says(third, WAITING)
    second = phone_of(2, "dispute", battle)
    tap(second, "Ask the organiser")
    says(second, "It stands once")
    club.settle(battle, winner=2)
    third.context.set_offline(False)
    says(third, "The result is different")
    expect(third.get_by_text("Sent.")).to_have_count(0)
    expect(third.locator(".yours")).to_have_count(0)


def test_the_chest_goes_with_the_winner_and_a_lost_roll_is_shown(club, phone_of):
    battle = club.battle("wizards-tower")
    phone = phone_of(2, "report", battle)
    winner(phone, "The Ashen Hand").check()
    chests = [phone.locator(f"[name='chests/warband-{n}']") for n in (1, 2)]
    assert [each.input_value() for each in chests] == ["1", "0"]
    tap(phone, "Send the result")
    club.player.send(club.url("confirm", battle), {"version": 1})
    club.play(battle, 1, until="rewards")

    phone, url = phone_of(1, "part", battle, 1), club.url("part", battle, 1)

    def lose_the_answer(route):
        if "roll-for-me" not in route.request.post_data:
            return route.continue_()
        route.fetch(max_redirects=0)
        return route.abort()

    phone.route(f"**{url}", lose_the_answer)
    press(phone, "Roll for me")
    says(phone, WAITING)
    phone.get_by_role("radio", name="6").check()
    press(phone, "Use my dice")
    says(phone, "those dice stand")
    [chest] = club.campaign.ledger.entries.filter(rule="wizards-tower/treasure")
    expect(phone.locator(f"main .die.f{chest.dice[0]}").first).to_be_in_viewport()
    assert json.loads(stored(phone)["outbox"]) == []


def test_the_companion_outranks_an_older_draft_and_learns_of_a_call_off(club, phone_of):
    champion = club.muster()[1]
    battle = club.battle("windy-city")
    phone, rival = phone_of(1, "report", battle), phone_of(2, "briefing", battle)
    phone.get_by_label("Books placed").fill("6")
    phone.goto(club.url("companion", battle))
    taps(phone, "Say who is fighting", "Continue", "Place the books")
    club.do(record_move, battle, "books", {"books/1": [1], "books/2": [2]})
    dice(phone, 3, 3)
    expect(phone.locator(".yours")).to_contain_text("3")
    for _ in range(2):
        press(phone, "Close")
    expect(phone.locator("#messages > *")).to_have_count(0)
    phone.goto(club.url("report", battle))
    expect(phone.get_by_label("Books placed")).to_have_value("3")
    expect(phone.get_by_text("What you entered is back")).to_have_count(0)

    phone.goto(club.url("companion", battle))
    taps(phone, "Start the battle", "The Ashen Hand", "Champion")
    phone.locator(".fold[open] form button").last.click()
    says(phone, "1 of 5 out of action")
    phone.wait_for_selector("body:not(:has(.htmx-added))")
    tap(phone, "Roll the wind")
    assert shop_of(club.state, 1).in_battle == {champion: "out-of-action"}
    club.do(void_battle, battle)
    club.battle("avalanche")
    for page in (phone, rival):
        expect(page.get_by_role("link", name="new battle: Avalanche")).to_be_in_viewport(
            timeout=9000
        )


def test_large_text_leaves_the_tabs_whole(club, phone_of):
    phone = phone_of(1, "player", 1)
    phone.evaluate("document.documentElement.style.fontSize = '200%'")
    cut = "tabs => tabs.filter(tab => tab.scrollWidth > tab.clientWidth).length"
    assert phone.locator(".tabs > a").evaluate_all(cut) == 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    lines = "word => word.offsetHeight / parseFloat(getComputedStyle(word).lineHeight)"
    assert phone.locator(".figures dt", has_text="Rating").evaluate(lines) < 1.5
    phone.get_by_text("More", exact=True).click()
    expect(phone.locator(".menu a").first).to_be_in_viewport(ratio=1)
    assert phone.locator(".menu > div").bounding_box()["x"] >= 0

    phone.set_viewport_size({"width": 195, "height": 422})
    phone.goto(club.url("battle", club.battle()))
    last = phone.locator(".thumb > *").last.bounding_box()
    assert last["x"] + last["width"] <= 195
