"""Each scenario with an aid, from its first tap to its rewards."""

import re

import pytest
from playwright.sync_api import expect


def tap(page, name):
    """Taps what starts with this name, in the sheet if one is open, and waits for what follows."""
    sheet = page.locator("[role=dialog], .fold[open] > .card")
    within = sheet if sheet.count() else page.locator("#main")
    starts = re.compile(rf"^\s*{re.escape(name)}(?!\w)")
    controls = within.locator("a:visible, button:visible, summary:not(.term > *)")
    target = controls.filter(has_text=starts).first
    tapped = target.element_handle()
    folded = tapped.evaluate("each => each.tagName == 'SUMMARY'")
    tapped.click()
    if not folded:
        page.wait_for_function("each => !each.isConnected", arg=tapped)
        page.wait_for_selector("body:not(:has(.htmx-added))")


def taps(page, *names):
    for name in names:
        tap(page, name)


def dice(page, *faces):
    for row, face in zip(page.get_by_role("radiogroup").all(), faces, strict=True):
        row.get_by_role("radio", name=str(face)).check()
    tap(page, "Use my dice")


def says(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


@pytest.fixture
def playing(club, phone, use_session):
    """The player has a captain, a champion and three lads. The rival is on paper."""

    def open_companion(scenario):
        club.muster()
        battle = club.battle(scenario)
        use_session(phone, club.player).goto(club.url("player", 1))
        taps(phone, "Battle companion", "Say who is fighting", "Continue")
        return battle

    return open_companion


def send_as_filled_in(club, battle, phone):
    """Neither the report nor the tally is touched."""
    tap(phone, "Report the result")
    tap(phone, "Send the result")
    version = club.state.battle(battle).version
    club.rival.send(club.url("confirm", battle), {"version": version})
    phone.goto(club.url("part", battle, 1))
    tap(phone, "Continue")


def xp(club):
    return [member.xp for member in club.roster().members]


def test_the_windy_city(club, playing, phone, new_phone, use_session):
    battle = playing("windy-city")
    before = xp(club)
    rival = use_session(new_phone(), club.rival)
    rival.goto(club.url("companion", battle))
    tap(phone, "Place the books")
    dice(phone, 1, 2)
    taps(phone, "Start the battle", "The Ashen Hand", "Roll the wind", "3")
    says(rival, "The wind blows towards edge 3. Shooting is at -1 to hit this turn.")
    rival.close()
    taps(phone, "Strength tests: The Ashen Hand", "Use my dice")
    dice(phone, 5, 3, 1, 1, 1)
    says(phone, 'Captain (Strength 3) is blown 2" towards edge 3; a collision is a Strength 2 hit')
    taps(phone, "Done", "Champion", "Picks up a book")
    dice(phone, 3, 4)
    taps(phone, "Captain", "Leader", "Undo", "Hero 2", "Captain", "Hero 3", "Captain")
    says(phone, "One from rout tests")
    taps(phone, "Hero 4", "The Lads 1", "Rout by choice")

    send_as_filled_in(club, battle, phone)
    dice(phone, 5)
    club.play(battle, 1, until="advances")
    # Survived, won and two kills; survived and Gun Fu; survived.
    assert [now - was for now, was in zip(xp(club), before, strict=True)] == [4, 2, 1]


def test_the_wizards_tower(club, playing, phone):
    battle = playing("wizards-tower")
    taps(phone, "Start the battle", "Heroes come out", "2")
    dice(phone, 1, 5)
    phone.get_by_role("checkbox", name="Champion").check()
    tap(phone, "Use my dice")
    says(phone, "none rolled a 6, so Champion has the chest")
    taps(phone, "Done", "Captain", "Knocked down or stunned", "Leader", "2")
    says(phone, "Captain is bound.")
    taps(phone, "Hero 2", "Captain")
    says(phone, "Captain passes the curse to Hero 2, and is no longer bound.")
    taps(phone, "Champion", "Carries it off the table")

    send_as_filled_in(club, battle, phone)
    assert club.state.battle(battle).outcome == "The Ashen Hand wins on chests, 1 to 0."
    dice(phone, 4)
    dice(phone, 2, 3, 6)
    assert club.roster().gold == 11


def test_wyrd_ball(club, playing, phone):
    battle = playing("wyrd-ball")
    before = xp(club)
    says(phone, "The Ashen Hand defends")
    taps(phone, "Start the battle", "Move the Meteor")
    for name in ("Champion", "The Lads 1", "The Lads 2", "The Lads 3"):
        phone.get_by_role("checkbox", name=name).check()
    taps(phone, "Use my dice", "6")
    says(phone, 'controls the Meteor: 4", 45° right. Its hits are Strength 4.')
    taps(phone, "Hero 2", "Taken out by the Meteor", "Hero 3", "Taken out by the Meteor")
    taps(phone, "It hits something", "A building", "6")
    says(phone, "Champion grabs the shard")
    assert phone.url.endswith(club.url("companion", battle))
    taps(phone, "Next turn", "Move the Meteor", "Roll for me", "It rolls off the table")

    send_as_filled_in(club, battle, phone)
    dice(phone, 2)
    assert [now - was for now, was in zip(xp(club), before, strict=True)] == [4, 5, 6]
    assert club.roster().shards == 3
