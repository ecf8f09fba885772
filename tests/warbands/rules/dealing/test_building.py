from dataclasses import replace
from random import Random

import pytest

from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.dealing.band import LEADER, Band
from warbands.rules import catalogue, limits
from warbands.rules.dealing.auto_builder import suggest
from warbands.rules.dealing.by_hand import Adjustment, adjust
from warbands.rules.dealing.shop import Override
from warbands.rules.faults import faults
from warbands.rules.rating import rout_threshold


def test_a_groups_gear_is_charged_for_each_model():
    band = Band()
    assert band.order("recruit", name="Warrior", count=4) + band.order("buy", 2, "Sword") == 140


def test_a_group_that_grows_pays_and_rates_for_each_model():
    band = Band("Sisters of Sigmar")
    novices = band.hire("Novice")
    before = band.after_a_battle().rating
    assert band.order("reinforce", novices) + band.order("reinforce", novices) == 30
    assert band.rating == before + 10


def test_group_experience_counts_for_each_model():
    band = Band()
    warriors, before = band.hire("Warrior", 5), band.rating
    band.give(Kind.XP, warrior=warriors)
    assert band.rating == before + 5


@pytest.mark.parametrize(("name", "rise"), [("Troll", 20), ("Ogre Bodyguard", 25), ("Warlock", 16)])
def test_large_creatures_and_hired_swords_have_their_own_rating(name, rise):
    band = Band("Orc Mob")
    band.hire(name)
    assert band.rating == 25 + rise


def test_the_dead_do_not_count():
    band = Band()
    champion = band.hire("Champion")
    band.give(Kind.XP, 6, warrior=champion)
    band.give(Kind.XP, 76, warrior=LEADER)
    assert band.rating == 120
    band.give(Kind.MODELS, -1, warrior=champion)
    assert band.rating == 101


@pytest.mark.parametrize(("setting", "rating"), [("mordheim", 25), ("btb", 45)])
def test_a_ridden_mount_counts_only_in_border_town_burning(setting, rating):
    band = Band("Battle Monks of Cathay", setting=setting)
    assert band.order("buy", LEADER, "Horse") == 30
    band.give(Kind.ITEM, name="Warhorse")
    assert band.rating == rating


def test_a_hero_who_misses_a_game_counts_for_rating_but_not_for_rout():
    band = Band()
    champion = band.hire("Champion")
    for count in (5, 5, 1):
        band.hire("Warrior", count)
    rating = band.rating
    assert rout_threshold(band.roster) == 4
    band.give(Kind.MARK, name=GAMES_TO_MISS, warrior=champion)
    assert (band.rating, rout_threshold(band.roster)) == (rating, 3)


def test_goblins_are_half_a_model_for_rout():
    band = Band("Orc Mob")
    band.hire("Orc Boyz", 3)
    band.hire("Goblin", 4)
    assert rout_threshold(band.roster) == 1.5


def test_a_sixteenth_warrior_needs_a_cookbook_but_a_hired_sword_does_not():
    band = Band()
    last = [band.hire("Warrior", count) for count in (5, 5, 4)][-1]
    band.hire("Pit Fighter")
    assert band.faults == []
    with pytest.raises(Refusal, match="room for 15"):
        band.order("reinforce", last)
    band.give(Kind.ITEM, 2, "Halfling Cookbook")
    band.order("reinforce", last)
    band.hire("Halfling Scout")
    band.give(Kind.MARK, 2, "max-size")
    assert limits.max_size(band.roster) == 19


def test_a_wardog_takes_a_place_and_the_undead_get_nothing_from_a_cookbook():
    band = Band("Undead")
    band.give(Kind.ITEM, name="Wardog", warrior=LEADER)
    band.give(Kind.ITEM, name="Halfling Cookbook")
    assert (limits.size(band.roster, band.shop.rules), limits.max_size(band.roster)) == (2, 15)


@pytest.mark.parametrize(
    ("type_name", "allowed", "refused", "why"),
    [
        ("Witch Hunters", ["Warrior Priest"], "Warrior Priest", "only 1"),
        ("Witch Hunters", [], "Witch Hunter Captain", "one leader"),
        ("Witch Hunters", [], "Warlock", "will join"),
        ("Witch Hunters", ["Freelancer"], "Freelancer", "only 1"),
        ("Orc Mob", ["Goblin", "Goblin"], "Goblin", "at most 2 for each"),
        ("Orc Mob", ["Goblin", "Cave Squig"], "Cave Squig", "for each Goblin"),
        ("Maneaters", [], "Sabretusk", "Mountain Guide"),
        ("Maneaters", ["Bull", "Bull"], "Half-grown", "costs 85 gc, and the warband has 75"),
        ("Restless Dead", ["Scarecrow"], "Scarecrow", "for each Liche or Necromancer"),
    ],
)
def test_limits_on_who_joins(type_name, allowed, refused, why):
    band = Band(type_name)
    for name in allowed:
        band.hire(name)
    with pytest.raises(Refusal, match=why):
        band.hire(refused)


def test_a_group_has_five_at_most_and_a_promoted_lad_takes_a_heros_place():
    band = Band("Skaven")
    with pytest.raises(Refusal, match="5 models"):
        band.hire("Verminkin", 6)
    for name in ("Black Skaven", "Black Skaven", "Night Runner", "Night Runner"):
        band.hire(name)
    lad = Adjustment(warrior=band.hire("Verminkin"), reason="Talent", particulars={"kind": "hero"})
    band.post(adjust(band.shop, lad).changes)
    with pytest.raises(Refusal, match="6 heroes"):
        band.hire("Eshin Sorcerer")


@pytest.mark.parametrize(
    ("allowed", "refused", "why"),
    [
        (["Sword", "Axe"], "Dagger", "two close combat"),
        (["Pistol", "Pistol", "Bow"], "Crossbow", "two missile"),
        (["Light Armour"], "Heavy Armour", "one suit"),
        (["Helmet"], "Helmet", "only one Helmet"),
        (["Lantern"], "Flail", "not on the equipment list"),
        ([], "Lucky Charm", "is rare"),
        ([], "Rain Coat", "only in Border Town Burning"),
    ],
)
def test_limits_on_gear(allowed, refused, why):
    band = Band()
    for name in allowed:
        band.order("buy", LEADER, name)
    with pytest.raises(Refusal, match=why):
        band.order("buy", LEADER, refused)


def test_a_fault_stands_beside_its_cause_and_stops_nothing_else():
    band = Band()
    warriors = band.hire("Warrior", 2)
    band.shop = replace(band.shop, override=Override("A prize", gold=0))
    assert band.order("buy", warriors, "Lantern") == 0
    band.shop = replace(band.shop, override=None)
    [fault] = faults(band.roster, band.shop.rules)
    assert (fault.warrior, fault.sentence) == (warriors, "Only heroes may carry Lantern.")
    assert band.order("buy", warriors, "Axe") == 10


@pytest.mark.parametrize(
    ("type_name", "item", "price"),
    [
        ("Reikland Mercenaries", "Duelling Pistol", 25),
        ("Cult of the Possessed", "Bow", 15),
        ("Dwarf Treasure Hunters", "Gromril Armour", 75),
        ("Dwarf Treasure Hunters", "Gromril Axe", 15),
        ("Sisters of Sigmar", "Holy Tome", 120),
        ("Black Dwarfs", "Mechanical Suit", 175),
    ],
)
def test_a_new_warband_buys_from_its_own_list_with_no_rolls(type_name, item, price):
    assert Band(type_name).order("buy", LEADER, item) == price


def test_what_is_put_back_is_refunded_in_full():
    band = Band()
    warriors = band.hire("Warrior")
    band.order("buy", warriors, "Sword")
    band.order("buy", warriors, "Dagger")
    assert band.order("reinforce", warriors) == 37
    assert band.order("sell", warriors, "Dagger") == -4
    with pytest.raises(Refusal, match="free dagger"):
        band.order("sell", warriors, "Dagger")
    assert [band.order("dismiss", warriors) for _ in range(2)] == [-35, -35]
    assert band.roster.gold == 440


def test_later_mutations_cost_double_and_only_at_hiring():
    band = Band("Cult of the Possessed")
    mutant = band.hire("Mutant")
    assert any("must have a mutation" in fault for fault in band.faults)
    assert [band.order("mutate", mutant, name) for name in ("Cloven Hoofs", "Spines")] == [40, 70]
    assert band.roster.member(mutant).stat("M") == 5
    with pytest.raises(Refusal, match="is hired"):
        band.after_a_battle().order("mutate", mutant, "Hideous")
    assert band.order("mutate", band.hire("Possessed"), "Hideous") == 40


def test_the_mutant_skill_buys_one_mutation():
    band = Band("Marauders of Chaos").after_a_battle()
    band.give(Kind.SKILL, name="Mutant", warrior=LEADER)
    assert band.order("mutate", LEADER, "Tentacle") == 35
    with pytest.raises(Refusal):
        band.order("mutate", LEADER, "Spines")


def test_a_spell_already_known_is_rolled_again():
    band = Band("Restless Dead")
    band.order("learn", LEADER, **{"spell-1": [6]})
    band.order("learn", LEADER, **{"spell-1": [6], "spell-2": [2]})
    assert band.roster.leader.held(Kind.SPELL) == {"Living Horror": 1, "Lifestealer": 1}
    with pytest.raises(Refusal, match="no starting spell"):
        band.order("learn", LEADER, "Spell of Doom")


def test_tribes_and_marks():
    band = Band("Marauders of Chaos")
    band.order("tribe", name="Hung")
    assert limits.max_size(band.roster) == 12
    band.order("tribe", name="Kurgan")
    band.hire("Warhound of Chaos", 5)
    band.hire("Warhound of Chaos", 2)
    assert band.order("buy", LEADER, "Bow") == 10
    band.order("mark", band.hire("Seer"), "Mark of Arkhar")
    seer = band.roster.members[-1]
    assert not seer.tagged("wizard")
    assert "Strength" in catalogue.skill_lists(band.roster, seer)


def test_a_caravan_starts_with_its_wagon():
    band = Band("Merchant Caravans")
    assert (band.gear(), band.roster.gold) == ({"Trade Wagon": 1}, 600 - 50 - 180)


def test_a_hand_edit_does_not_swallow_an_advance():
    band = Band()
    champion = band.hire("Champion")
    band.post(
        adjust(band.shop, Adjustment(warrior=champion, reason="Typo", stats={"BS": 4})).changes
    )
    band.give(Kind.STAT, name="BS", warrior=champion)
    assert band.roster.member(champion).stat("BS") == 5


def test_a_leader_named_by_hand_replaces_the_old_one():
    band = Band()
    champion = band.hire("Champion")
    coup = Adjustment(warrior=champion, reason="A coup", counts={(Kind.TAG, "leader"): 1})
    band.post(adjust(band.shop, coup).changes)
    assert [m.number for m in band.roster.members if m.tagged("leader")] == [champion]


@pytest.mark.parametrize("type_name", [band.name for band in catalogue.warband_types()])
def test_a_suggested_warband_is_legal_and_unwinds_to_its_starting_gold(type_name):
    for seed in range(3):
        band = Band(type_name)
        band.post(suggest(band.shop, Random(seed)).changes)
        assert band.faults == []
        assert band.roster.gold >= 0
        while band.roster.members:
            band.order("dismiss", band.roster.members[-1].number)
        for name in band.gear():
            band.order("sell", name=name)
        assert band.roster.gold == catalogue.warband_type(type_name).gold
