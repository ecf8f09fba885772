"""Battle B on two phones, with both lists on paper."""

from playwright.sync_api import expect

from campaign.trees.actions.armies import keep_elsewhere, take_back_list
from campaign.trees.actions.pairs import make_pair
from tests.browser.test_war_of_the_staff import link, press
from tests.cast import Club
from tests.trees.war import E, L, fight


def count_units(phone, units):
    phone.get_by_label("How many units").fill(str(units))
    press(phone, "That is my army")


def test_the_wagons_are_counted_in_secret_and_again_when_the_list_changes(new_phone, use_session):
    club = Club(format="staff")
    club.do(make_pair, {E: 1, L: 2})
    club.do(keep_elsewhere, 1, E, 8)
    fight(club, E)
    elf, slann = use_session(new_phone(), club.player), use_session(new_phone(), club.rival)
    elf.goto(club.url("army", 2, E))
    count_units(elf, 13)
    press(elf, "I have noted it on paper instead")
    press(elf, "Take that back")
    elf.get_by_label("Wagon 7").check()
    press(elf, "Seal it")
    expect(elf.locator("#wagons")).to_contain_text("one of 7 wagons")

    slann.goto(club.url("battle", 2))
    expect(slann.locator("#wagons")).to_contain_text("shown once both lists are in")
    expect(slann.locator("#wagons")).not_to_contain_text("7")
    link(slann, "Muster the army")
    slann.get_by_text("I keep my list on paper").click()
    count_units(slann, 9)
    expect(slann.locator("#wagons")).to_contain_text("one of 7 wagons")

    club.do(take_back_list, 2, E)
    club.do(keep_elsewhere, 2, E, 15)
    expect(elf.get_by_label("Wagon 8")).to_be_visible()
    expect(elf.get_by_role("button", name="Seal it")).to_be_visible()
