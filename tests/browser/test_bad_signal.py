"""A basement: the network is cut before a form is sent, and while it is being answered."""

import json

import pytest
from playwright.sync_api import expect

from campaign.battles.actions.results import report_result
from campaign.models import Report, Submission
from campaign.trees.actions.armies import replace_army
from campaign.trees.actions.pairs import make_pair
from tests.browser.conftest import CLUB_LAPTOP
from tests.cast import Club
from tests.trees.war import E, L
from tests.warbands.rules.warmaster.armies import TEMPLE_HOST

WAITING = "Waiting to send"
CUT = ("ERR_", "htmx:sendError", "htmx:afterRequest", "status of 503", "status of 404")


@pytest.fixture(autouse=True)
def allow_a_cut_network(console_errors):
    yield
    console_errors[:] = [e for e in console_errors if not any(cut in e for cut in CUT)]


@pytest.fixture
def club(transactional_db):
    return Club()


@pytest.fixture
def on_club_wifi(new_phone, live_server):
    def sign_in(person, path):
        address = live_server.url.replace("localhost", CLUB_LAPTOP)
        phone = new_phone(base_url=address)
        session = person.cookies["sessionid"].value
        phone.context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
        phone.goto(path)
        assert phone.evaluate("isSecureContext") is False
        return phone

    return sign_in


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def winner(page, name):
    return page.get_by_role("group", name="Who won?").get_by_label(name)


def stored(page):
    return json.loads(page.evaluate("JSON.stringify(localStorage)"))


def reopen(page, path):
    """Closes the page while it has no signal, and opens another with signal."""
    context = page.context
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(path)
    return page


def test_a_report_outlives_a_reload_and_a_closed_page_on_plain_http(club, on_club_wifi):
    phone = on_club_wifi(club.player, club.url("report", club.battle()))
    winner(phone, "Gutter Kings").check()
    phone.reload()
    expect(winner(phone, "Gutter Kings")).to_be_checked()
    expect(phone.get_by_text("What you entered is back")).to_be_visible()

    phone.context.set_offline(True)
    press(phone, "Send the result")
    expect(phone.get_by_text(WAITING)).to_be_in_viewport()
    press(phone, "Send the result")
    assert len(json.loads(stored(phone)["outbox"])) == 1
    assert not Report.objects.exists()

    phone = reopen(phone, club.url("player", 1))
    expect(phone.get_by_text("Nothing is waiting now")).to_be_visible()
    assert "Gutter Kings" in Report.objects.get().outcome
    assert stored(phone) == {"outbox": "[]"}


def test_a_lost_answer_and_a_503_are_retried_and_count_once(club, phone, use_session):
    url, tries = club.url("report", club.battle()), []
    use_session(phone, club.player).goto(url)

    def unreliable(route):
        tries.append(Report.objects.count())
        if len(tries) == 1:
            route.fulfill(status=503)
        elif len(tries) == 2:
            route.fetch(max_redirects=0)
            route.abort()
        else:
            route.continue_()

    phone.route(f"**{url}", unreliable)
    press(phone, "Send the result")
    expect(phone.get_by_text(WAITING)).to_be_visible()
    expect(phone.get_by_text("Your report is in.")).to_be_visible(timeout=20_000)
    assert tries == [0, 0, 1]
    assert Report.objects.count() == 1


def test_both_versions_show_when_the_battle_or_the_step_changed(club, on_club_wifi):
    battle = club.battle()
    phone = on_club_wifi(club.player, club.url("report", battle))
    winner(phone, "The Ashen Hand").check()
    phone.context.set_offline(True)
    press(phone, "Send the result")
    expect(phone.get_by_text(WAITING)).to_be_visible()
    club.do(report_result, battle, 2, club.result(battle, winner=2))
    phone.context.set_offline(False)
    expect(phone.get_by_text("This battle changed")).to_be_in_viewport()
    expect(phone.locator("main .lead")).to_contain_text("Gutter Kings")
    expect(winner(phone, "The Ashen Hand")).to_be_checked()

    club.settle(battle)
    club.play(battle, 1, until="rating")
    phone.goto(club.url("part", battle, 1))
    phone.get_by_role("spinbutton").first.fill("137")
    phone.context.set_offline(True)
    press(phone, "Continue")
    expect(phone.get_by_text(WAITING)).to_be_visible()
    club.finish(battle)
    phone.context.set_offline(False)
    expect(phone.get_by_text("This step has moved on")).to_be_in_viewport()
    expect(phone.locator(".yours")).to_contain_text("137")


def test_a_draft_is_not_poured_into_a_step_that_was_asked_anew(club, on_club_wifi):
    battle = club.battle()
    club.settle(battle)
    club.play(battle, 1, until="rating")
    phone = on_club_wifi(club.player, club.url("part", battle, 1))
    rating = phone.get_by_role("spinbutton").first
    rating.fill("137")
    phone.reload()
    expect(rating).to_have_value("137")
    run = club.state.battle(battle).runs.get(warband=1, stage="rating")
    run.version += 1
    run.save()
    phone.reload()
    expect(rating).not_to_have_value("137")


def test_taps_queue_in_order_and_the_sealed_wagon_is_never_written(transactional_db, on_club_wifi):
    club = Club(format="staff")
    club.do(make_pair, {E: 1, L: 2})
    phone = on_club_wifi(club.player, club.url("army", 1, E))
    phone.context.set_offline(True)
    for tap in ("General", "Spearmen", "Spearmen", "Archers"):
        phone.get_by_role("button", name=f"One more {tap}", exact=True).click()
    expect(phone.get_by_text("4 waiting to send")).to_be_in_viewport()
    keys = [entry["once"] for entry in json.loads(stored(phone)["outbox"])]
    phone.context.set_offline(False)
    expect(phone.locator("#troop-archers .counter strong")).to_have_text("1")
    expect(phone.locator("#troop-spearmen .counter strong")).to_have_text("2")
    assert list(Submission.objects.order_by("pk").values_list("key", flat=True)) == keys

    club.do(replace_army, 1, L, TEMPLE_HOST)
    slann = on_club_wifi(club.rival, club.url("army", 1, L))
    press(slann, "Hand it in")
    slann.get_by_label("Wagon 2").check()
    slann.context.set_offline(True)
    press(slann, "Seal it")
    expect(slann.get_by_text("Keep this page open")).to_be_visible()
    assert "wagon=" not in str(stored(slann))
    assert list(stored(slann)) == ["outbox"]
    slann.context.set_offline(False)
    expect(slann.get_by_text("Remind me which")).to_be_visible()
    fetch = "headers => fetch(location, {headers}).then(page => page.text())"
    assert "hid it in wagon 2" in slann.evaluate(fetch, {})
    assert "hid it in" not in slann.evaluate(fetch, {"X-Saved-Copy": "1"})


def test_back_returns_to_the_same_place_and_a_dead_link_says_so(club, on_club_wifi):
    phone = on_club_wifi(club.player, club.url("battle", club.battle()))
    phone.evaluate("scrollTo(0, 500)")
    phone.get_by_role("link", name="Battles", exact=True).dispatch_event("click")
    expect(phone.get_by_role("heading", level=1, name="Battles")).to_be_focused()
    assert phone.title().startswith("Battles")
    phone.go_back()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Wyrdstone Hunt")
    assert phone.evaluate("scrollY") == 500

    phone.context.set_offline(True)
    phone.get_by_role("link", name="Battles", exact=True).dispatch_event("click")
    expect(phone.get_by_text("The server did not answer")).to_be_in_viewport()


def test_the_roster_opens_offline_until_signing_out(club, new_phone, use_session):
    club.muster()
    battle = club.battle()
    phone = use_session(new_phone(service_workers="allow"), club.player)
    phone.goto(club.url("player", 1))
    for _ in range(100):
        if stored(phone):
            break
        phone.wait_for_timeout(200)
    # Being offline does not reach a service worker's own requests, and a route does.
    phone.context.route("**", lambda route: route.abort())
    phone.goto("/")
    phone.get_by_role("link", name="Roster").click()
    expect(phone.get_by_text("The Lads").first).to_be_visible()
    expect(phone.get_by_text("Saved copy")).to_be_visible()
    phone.goto(club.url("log"))
    expect(phone.get_by_role("heading", name="No signal")).to_be_visible()
    phone.get_by_role("link", name="Briefing: Wyrdstone Hunt").click()
    expect(phone.get_by_role("heading", name="Briefing")).to_be_visible()

    phone.context.unroute("**")
    phone.goto(club.url("report", battle))
    expect(phone.get_by_text("Saved copy")).to_have_count(0)
    winner(phone, "Gutter Kings").check()
    phone.get_by_role("link", name="all your campaigns").click()
    phone.on("dialog", lambda dialog: dialog.accept())
    press(phone, "Sign out")
    expect(phone.get_by_text("This browser is signed out")).to_be_visible()
    assert stored(phone) == {}
    assert phone.evaluate("caches.keys()") == []
