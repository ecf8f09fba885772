"""A real club's five warbands are built on phones, and play a night from the draw to trading."""

from random import Random

import pytest
from playwright.sync_api import expect

from scenarios.rules.changes import Kind
from tests.browser.test_game_night import (
    PLAYERS,
    fight,
    go_home,
    play_the_draw,
    set_up,
    state,
    tap,
)
from warbands.ledger.audit import faults
from warbands.rules import catalogue

TYPES = ["Pit Fighters", "Beastmen Raiders", "Dwarf Rangers", "Orc Mob", "Sisters of Sigmar"]
HIRED = {"Pit Fighters": ["Bard", "Kislev Ranger"]}


def build(phone, type_name):
    go_home(phone)
    tap(phone, "Set up your warband")
    phone.get_by_label("Search the types").fill(type_name)
    phone.keyboard.press("Enter")
    tap(phone, "Build it")
    for name in HIRED.get(type_name, ()):
        tap(phone, "All hired swords")
        phone.get_by_label("Find by name").fill(name)
        phone.get_by_role("button", name=f"Hire {name}").tap()
        expect(phone.locator("#opened")).to_contain_text(name)
    gold = phone.locator("#gold").inner_text()
    phone.get_by_role("button", name="Suggest the rest").tap()
    expect(phone.locator("#gold")).not_to_have_text(gold)
    tap(phone, phone.locator(".thumb .primary"))
    expect(phone.locator(".problem, .notice.warning")).to_have_count(0)


@pytest.mark.sweep
def test_five_types_play_a_night_with_no_custom_entry(desktop, new_phone, monkeypatch):
    dice = Random(3)
    monkeypatch.setattr("campaign.core.writer.SystemRandom", lambda: dice)
    join_link = set_up(desktop)
    phones = {number: new_phone() for number in range(1, 6)}
    for phone, player, type_name in zip(phones.values(), PLAYERS, TYPES, strict=True):
        phone.goto(join_link)
        tap(phone, player.split(" - ")[0])
        build(phone, type_name)
    assert [roster.type for roster in state().rosters.values()] == TYPES
    assert {"Bard", "Kislev Ranger"} < {member.type for member in state().rosters[1].members}

    desktop.goto(state().campaign.get_absolute_url())
    tap(desktop, "Start round 1")
    tap(desktop, "Players pick")
    play_the_draw(phones)
    for battle in state().latest_round.battles.standing():
        fight(battle, phones)

    after = state()
    traded = after.campaign.runs.filter(stage="trading", state="done")
    assert sorted(traded.values_list("warband", flat=True)) == list(phones)
    for roster in after.rosters.values():
        gear = {name for member in roster.members for name in dict(member.held(Kind.ITEM))}
        assert gear
        assert [name for name in gear if not catalogue.item(name, after.rules)] == []
    upkeep = after.campaign.ledger.entries.filter(kind="gold", rule__contains="upkeep")
    # The Bard's 10 gc and the Kislev Ranger's 15.
    assert sum(entry.amount for entry in upkeep if entry.warband == 1) == -25
    assert faults(after.campaign.ledger) == []
