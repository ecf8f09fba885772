import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaign.rounds.actions.by_hand import set_round_battle
from campaign.rounds.actions.nights import start_round
from tests.trees.war import E, at_war, field

# Whatever reaches past the panel that holds it, and the smallest type that a name is set in.
MEASURE = """() => {
  const spills = (part) => {
    const panel = part.closest(".tables, .ladder").getBoundingClientRect();
    return part.getBoundingClientRect().bottom > Math.min(panel.bottom, innerHeight) + 1;
  };
  const names = [...document.querySelectorAll(".table li, .entry")];
  const sizes = names.map((name) => parseFloat(getComputedStyle(name).fontSize));
  return [names.length, names.filter(spills).length, Math.min(...sizes) / innerHeight];
}"""


def long_named(new_club, warbands):
    club = new_club(warbands=0)
    for number in range(warbands):
        club.seat(f"{number:W<60}")
    club.campaign.seats.update(player="M" * 60)
    return club


def pages_of(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_the_wall_follows_24_warbands_live_on_one_screen(new_club, desktop, use_session):
    club = long_named(new_club, 24)
    page = use_session(desktop, club.organiser)
    page.goto(club.url("wall"))
    expect(page.locator(".gathering")).to_be_visible()
    club.do(start_round, range(1, 25))
    expect(page.get_by_text("24 still to be seated")).to_be_visible(timeout=20_000)
    with club.acting() as writer:
        for first in range(1, 25, 2):
            set_round_battle(writer, "wyrdstone-hunt", [first, first + 1])
    club.settle(1, winner=2)
    expect(page.locator(".table .won")).to_contain_text("1WWW", timeout=20_000)
    for width, height in ((1280, 800), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        names, spilt, size = page.evaluate(MEASURE)
        assert (names, spilt) == (48, 0)
        assert size > 1 / 42


def test_sheets_and_stories_suit_a_phone_and_a_printer(new_club, new_phone, use_session):
    club, war = long_named(new_club, 4), at_war(new_club)
    club.muster()
    club.do(start_round, [1, 2, 3, 4])
    club.settle(club.do(set_round_battle, "wyrdstone-hunt", [1, 2]))
    club.do(set_round_battle, "wyrdstone-hunt", [3, 4])
    field(war, E)
    war.campaign.organisers.add(club.user)
    page = use_session(new_phone(viewport={"width": 360, "height": 740}), club.organiser)
    # The most pages that each may take, even with names as wide as names can be.
    sheets = {
        club.url("print-roster", 1): 1,
        club.url("print-round", 1): 2,
        club.url("print-briefing", 2): 1,
        club.url("link-sheet"): 1,
        war.url("print-army", 1, E): 1,
    }
    for url in [*sheets, *map(club.url, ("wall", "pictures", "chronicle"))]:
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, url
        if url in sheets:
            for size in ("A4", "Letter"):
                assert 0 < pages_of(page.pdf(format=size)) <= sheets[url], (url, size)
        else:
            assert Axe().run(page, options={"preload": False}).response["violations"] == [], url

    page.goto(club.url("print-roster", 1))
    page.emulate_media(media="print")
    expect(page.locator(".running-head")).to_have_css("display", "table-header-group")
    expect(page.locator(".running-head")).to_have_text(club.roster().name)
    page.emulate_media(media="screen")

    page.goto(club.url("chronicle"))
    page.get_by_text("Copy for the club chat").click()
    page.evaluate("addEventListener('copy', () => (window.copied = String(getSelection())))")
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("copied").startswith("The Silk Road: Round 1")
