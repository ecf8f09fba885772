"""A warband's part in a battle, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from campaign.rosters.actions.rosters import begin_roster
from campaign.rosters.actions.trading import give_order
from scenarios.rules.changes import Change, Kind
from scenarios.rules.questions import Roll
from tests.cast import Club
from warbands.rules.dealing.shop import Order

REIKLAND = "Reikland Mercenaries"
TAP_BUDGET = 12


class Thumb:
    """Counts its taps, and waits for the page that each button leads to."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, target):
        self.taps += 1
        target.tap()

    def press(self, name, role="button", within=None):
        old = self.page.locator("main").element_handle()
        self.tap((within or self.page).get_by_role(role, name=name).first)
        old.wait_for_element_state("hidden")
        expect(self.page.locator(".htmx-request, .htmx-settling")).to_have_count(0)

    def question(self, key):
        return self.page.locator(f'[data-key="{key}"]')

    def choose(self, key, label):
        self.tap(self.question(key).locator("label", has_text=label).first)

    def more(self, key):
        self.tap(self.question(key).get_by_label("More"))

    def use_dice(self, rolls):
        for key, faces in rolls.items():
            for die, face in enumerate(faces):
                self.tap(self.page.locator(f'[name="{key}#{die}"][value="{face}"]'))
        self.press("Use my dice")


@pytest.fixture
def club(transactional_db):
    club = Club(format="mordheim", warbands=2)
    yield club
    assert club.audit() == []


@pytest.fixture
def thumb(club, phone, use_session):
    return Thumb(use_session(phone, club.player))


def test_a_warband_is_built_and_has_a_death_a_promotion_and_a_rare_purchase(club, thumb):
    page = thumb.page
    page.goto(club.url("start", 1))
    page.get_by_text(REIKLAND).tap()
    thumb.press("Build it")
    thumb.press(re.compile("^Champion"))
    thumb.press(re.compile("^Warrior"))
    for _ in range(2):
        thumb.press("Add one", within=page.locator("#opened"))
    expect(page.locator("#gold")).to_have_text(str(500 - 60 - 35 - 3 * 25))
    captain, champion, group = club.roster().members

    # Rated 53 against 110, the group gains the underdog's point as well as the survivor's.
    club.post(Change(warband=2, kind=Kind.RATING, amount=110, rule="test"))
    club.settle(club.battle("skirmish"), winner=1)
    page.goto(club.url("player", 1))
    thumb.tap(page.locator(".thumb a"))
    thumb.choose(f"warrior-{champion.number}/state", "Out of action")
    thumb.press("Continue")

    thumb.use_dice({f"warrior-{champion.number}/injury": "12"})
    expect(page.get_by_role("heading", name="Advances", level=1)).to_be_visible()
    advance = f"warrior-{group.number}/advance-1"
    thumb.use_dice({advance: "56"})
    page.get_by_label("Name the new hero").fill("Kurt the Younger")
    thumb.press("Continue")
    thumb.use_dice({f"{advance}/lad/1": "34", f"{advance}/rest": "14"})
    thumb.choose(f"{advance}/lad/1/hook-pick-ws-bs", "BS 3 to 4")
    thumb.press("Continue")

    # The captain, Kurt and the win bring a die each.
    thumb.use_dice({"exploration/dice": "356"})
    thumb.choose("selling/shards", "2 for 55 gc")
    thumb.press("Continue")
    thumb.press("Visit the trading post", "link")
    expect(page.locator("#gold")).to_have_text("385")

    thumb.press(f"{captain.name} searches", "link")
    page.get_by_label("Find an item").fill("gromril")
    expect(page.get_by_role("button", name="Gromril Axe")).to_be_visible()
    expect(page.get_by_role("button", name="Lucky Charm")).to_be_hidden()
    page.get_by_label("Find an item").fill("luck")
    thumb.press(re.compile("^Lucky Charm"))
    thumb.use_dice({page.locator("[data-key]").get_attribute("data-key"): "33"})
    thumb.press(re.compile("^Buy"))
    expect(page.locator("#gold")).to_have_text("375")
    thumb.press("Finish trading")

    roster = club.roster()
    kurt = roster.heroes[1]
    assert [hero.name for hero in roster.heroes] == [captain.name, "Kurt the Younger"]
    assert (kurt.xp, kurt.stat("BS"), roster.member(group.number).stat("S")) == (2, 4, 4)
    assert (roster.owned("item", "Lucky Charm"), roster.shards) == (1, 1)
    page.goto(club.url("memorial"))
    expect(page.get_by_role("heading", name=champion.name)).to_be_visible()


def test_the_trading_post_is_twelve_taps_from_the_result(club, thumb, monkeypatch):
    """With an advance that needs a choice, and a location that needs a choice and then a roll."""
    club.do(begin_roster, 1, "The Ashen Hand", REIKLAND)
    for warrior in ("Champion", "Youngblood", "Warrior"):
        club.do(give_order, 1, Order("recruit", name=warrior))
    _, champion, youngblood, group = (member.number for member in club.roster().members)
    club.do(give_order, 1, Order("reinforce", group))
    dice = iter([[6, 6], [1], [1, 2], [1, 1, 4], [2]])
    monkeypatch.setattr(
        "campaign.battles.views.post_battle.server_dice",
        lambda rng: (
            lambda step, given: {q.key: next(dice) for q in step.questions if isinstance(q, Roll)}
        ),
    )
    club.settle(club.battle("skirmish"), winner=1)

    thumb.page.goto(club.url("player", 1))
    thumb.tap(thumb.page.locator(".thumb a"))
    thumb.choose(f"warrior-{youngblood}/state", "Out of action")
    thumb.more(f"warrior-{group}/out")
    thumb.press("Continue")
    thumb.press("Roll for me")
    thumb.choose(f"warrior-{youngblood}/advance-1/hook-learn", "Dodge")
    expect(thumb.page.locator(".grouped small:visible")).to_have_text(re.compile(r"^Dodge\. .*5\+"))
    for button in ("Continue", "Roll for me", "Continue", "Roll for me", "Continue"):
        thumb.press(button)
    thumb.press("Visit the trading post", "link")

    expect(thumb.page.get_by_role("button", name="Finish trading")).to_be_visible()
    assert thumb.taps <= TAP_BUDGET
    roster = club.roster()
    assert (roster.member(youngblood).held("skill"), roster.member(group).models) == (
        {"Dodge": 1},
        1,
    )
    assert roster.member(champion).xp == 9
