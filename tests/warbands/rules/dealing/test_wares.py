"""What is on sale to whom, and the items and skills that change a search or a sale."""

import re
from functools import cache

import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.dealing.band import LEADER, Band
from warbands.rules import catalogue, counters
from warbands.rules.dealing import mutations, prices, searching
from warbands.rules.reminders import reminders_at


@cache
def wares(type_name, setting="mordheim"):
    shop = Band(type_name, setting=setting).after_a_battle().shop
    return {item.name for item in prices.on_sale(shop)}


def needed(band, name, hero=LEADER):
    return searching.needed(band.shop, band.roster.member(hero), catalogue.item(name))


@pytest.mark.parametrize(
    ("name", "buyers"),
    [
        ("Compass", {"Pirates"}),
        ("Weeping Blades", {"Skaven"}),
        ("Censer", {"Skaven of Clan Pestilens"}),
        ("Vodka", {"Kislevites"}),
        ("Serpent Staff", {"Tomb Guardians"}),
        ("Trident", {"Pit Fighters"}),
        ("Standard of Nagarythe", set()),
    ],
)
def test_a_warbands_own_item_is_sold_to_no_other(name, buyers):
    assert {t.name for t in catalogue.warband_types() if name in wares(t.name, "btb")} == buyers


def test_the_annuals_items_are_sold_in_mordheim_too():
    sold = wares("Reikland Mercenaries")
    assert sold >= {"Rabbit's Foot", "Tarot Cards", "Rapier", "Toughened Leathers", "Mule"}
    assert not sold & {"Victuals", "Wolfcloak", "Familiar"}
    assert "Rapier" not in wares("Middenheim Mercenaries")
    assert not wares("Dark Elves") & {"Pistol", "Handgun", "Bugman's Ale"}


def test_an_opulent_coach_helps_the_leader_alone():
    band = Band()
    champion = band.hire("Champion")
    band.after_a_battle().give(Kind.ITEM, name="Opulent Coach")
    assert (needed(band, "Lance"), needed(band, "Lance", champion)) == (5, 8)


def test_a_chaos_engineer_finds_what_he_can_forge():
    band = Band("Black Dwarfs", setting="btb").after_a_battle()
    band.give(Kind.SKILL, name="Chaos Engineer", warrior=LEADER)
    sought = ("Chaos Armour", "Mechanical Suit", "Obsidian Axe", "Gromril Axe")
    assert [needed(band, name) for name in sought] == [10, 11, 9, 11]


def test_strength_helps_to_find_a_rhinox():
    band = Band("Marauders of Chaos", setting="btb").after_a_battle()
    assert needed(band, "Rhinox") == 15 - band.roster.leader.stat("S")


def test_a_familiar_is_paid_for_even_when_the_summoning_fails():
    band = Band("Undead")
    wizard = band.hire("Necromancer")
    band.after_a_battle()
    with pytest.raises(Refusal, match="not open to"):
        band.order("search", LEADER, "Familiar")
    band.give(Kind.GOLD, 25 - band.roster.gold)
    with pytest.raises(Refusal, match="up to 26 gc"):
        band.order("search", wizard, "Familiar")
    band.give(Kind.GOLD, 1)
    assert band.order("search", wizard, "Familiar", rarity=(3, 4), price=[4]) == 24
    assert prices.offers(band.roster) == []


def test_wholesale_gives_d3_more_searches_and_each_spends_one():
    band = Band("Merchant Caravans")
    band.give(Kind.SKILL, name="Wholesale", warrior=LEADER)
    searches = band.after_a_battle().roster.leader.count(Kind.MARK, counters.SEARCH)
    assert 2 <= searches <= 4
    for _ in range(searches):
        band.order("search", LEADER, "Lance", rarity=(1, 1))
    with pytest.raises(Refusal, match="no rarity roll"):
        band.order("search", LEADER, "Lance", rarity=(1, 1))


@pytest.mark.parametrize(("face", "gold"), [(1, 20), (2, 40), (4, 60), (6, 60)])
def test_a_deal_breaker_sells_at_plus_one(face, gold):
    band = Band("Merchant Caravans").after_a_battle()
    band.give(Kind.SKILL, name="Deal Breaker", warrior=LEADER)
    band.give(Kind.ITEM, name="Lance")
    assert band.order("peddle", LEADER, "Lance", sale=[face]) == -gold


def test_each_kind_of_mutant_has_his_own_gifts():
    def open_to(band, warrior):
        return set(mutations.open_mutations(band.shop, band.roster.member(warrior)))

    cult, carnival = Band("Cult of the Possessed"), Band("Carnival of Chaos")
    nine = open_to(cult, cult.hire("Mutant"))
    blessings = open_to(carnival, carnival.hire("Tainted One"))
    assert (len(nine), len(blessings), nine & blessings) == (9, 6, {"Hideous"})
    lizards = Band("Lizardmen")
    assert open_to(lizards, LEADER) == {"Poison Glands", "Mark of the Old Ones"}
    assert lizards.order("mutate", LEADER, "Poison Glands") == 40
    with pytest.raises(Refusal, match="not open"):
        lizards.order("mutate", LEADER, "Mark of the Old Ones")


def test_what_the_books_cant_apply_is_a_reminder_at_its_step():
    band = Band()
    for name in ("Crimson Shade", "Horse", "Sword"):
        band.give(Kind.ITEM, name=name, warrior=LEADER)
    band.give(Kind.SKILL, name="Banditry", warrior=LEADER)
    for name in ("Mandrake Root", "Treasure Map", "Trade Wagon"):
        band.give(Kind.ITEM, name=name)

    def about(step):
        told = reminders_at(step, band.roster, band.roster.members)
        return {re.split(r":| \(", text)[0] for text in told}

    assert about("after-battle") == {"Crimson Shade", "Mount", "Trade Wagon"}
    assert (about("exploration"), about("trading")) == ({"Treasure Map"}, {"Banditry"})
