"""Figures and limits of single warbands, as their publications give them."""

import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.dealing.band import LEADER, Band
from tests.warbands.rules.post_battle.table import after, band, play
from warbands.rules import catalogue, limits
from warbands.rules.post_battle.injuries import injuries


def rich(type_name):
    founded = Band(type_name)
    founded.give(Kind.GOLD, 2000)
    return founded


@pytest.mark.parametrize(
    ("warband", "warrior", "cost", "xp", "most", "profile"),
    [
        ("Beastmen Raiders", "Centigor", 80, 8, 1, "8 4 3 4 4 1 2 1 7"),
        ("Beastmen Raiders", "Minotaur", 200, 0, 1, "6 4 3 4 4 3 4 3 8"),
        ("Dwarf Rangers", "Apprentice Runesmith", 40, 0, 1, "3 3 2 3 4 1 2 1 8"),
        ("Forest Goblins", "Brave", 20, 6, 4, "4 2 3 3 3 1 3 1 6"),
        ("Gunnery School of Nuln", "Instructor", 45, 12, 1, "4 3 4 3 3 1 4 1 7"),
        ("Gunnery School of Nuln", "Senior Student", 45, 8, 1, "4 4 3 3 3 1 3 1 7"),
        ("Pit Fighters", "Pursuer", 25, 0, 7, "4 3 3 3 3 1 3 1 7"),
        ("Tileans (Remas)", "Champion", 35, 8, 2, "4 4 3 3 3 1 4 1 8"),
        ("Tileans (Trantio)", "Champion", 35, 8, 2, "4 4 3 3 3 1 4 1 7"),
        ("Tomb Guardians", "Tomb Lord", 150, 20, 1, "4 4 3 4 5 3 3 2 8"),
    ],
)
def test_a_warriors_figures(warband, warrior, cost, xp, most, profile):
    known = catalogue.warrior_type(warband, warrior)
    assert (known.cost, known.xp, known.most) == (cost, xp, most)
    assert " ".join(map(str, known.profile.values())) == profile


@pytest.mark.parametrize(
    ("warband", "allowed", "refused"),
    [
        ("Beastmen Raiders", ["Gor"] * 5, "Gor"),
        ("Black Orcs", ["Orc Boy", "Orc Shoota"], "Orc Shoota"),
        ("Bretonnians", ["Knight Errant", "Squire", "Squire"], "Squire"),
        ("Cursed Cavalcade", [], "Captured Thrall"),
        ("Dark Elves", [], "Cold One Beasthound"),
        ("Kislevites", [], "Trained Bear"),
        ("Kislevites", ["Bear Tamer", "Trained Bear"], "Trained Bear"),
        ("Lizardmen", ["Skink Brave", "Saurus Brave"], "Saurus Brave"),
        ("Lustrian Reavers", ["Reaver Beastmaster", *["Estalian Warhound"] * 2], "Barbary Monkey"),
        ("Marauders of Chaos", ["Seer"], "Gor"),
        ("Norse Explorers", [], "Wolf"),
        ("Stirwood Outlaws", ["Champion", "Champion", "Cleric", "Petty Thief"], "Petty Thief"),
        ("Pirates", ["Crew"], "Swabbie"),
    ],
)
def test_who_may_join(warband, allowed, refused):
    founded = rich(warband)
    for name in allowed:
        founded.hire(name)
    with pytest.raises(Refusal, match=refused):
        founded.hire(refused)


def test_gors_follow_a_seer_of_chaos_undivided():
    founded = rich("Marauders of Chaos")
    founded.order("mark", founded.hire("Seer"), "Mark of Chaos Undivided")
    assert founded.order("recruit", name="Gor", count=3) == 105


def test_a_reaver_is_hired_once_in_the_warbands_life():
    founded = rich("Lustrian Reavers")
    founded.order("dismiss", founded.hire("Trapmaster"))
    trapmaster = founded.hire("Trapmaster")
    founded.after_a_battle().order("dismiss", trapmaster)
    with pytest.raises(Refusal, match="only one Trapmaster in its life"):
        founded.hire("Trapmaster")
    assert founded.order("recruit", name="Saurus Slayer") == 135


@pytest.mark.parametrize(
    ("warband", "warrior", "item", "price"),
    [
        ("Ostlander Mercenaries", "Ogre", "Double-Handed Weapon", 10),
        ("Ostlander Mercenaries", "Kin", "Double-Handed Weapon", 15),
        ("Carnival of Chaos", "Brute", "Flail", 10),
        ("Dwarf Rangers", "Dwarf Longbeard", "Gromril Axe", 15),
        ("Imperial Outriders", "Hussar", "Lance", 40),
        ("Shadow Warriors", "Shadow Walker", "Ithilmar Sword", 20),
        ("Shadow Warriors", "Shadow Warrior", "Elf Bow", 35),
    ],
)
def test_starting_prices(warband, warrior, item, price):
    founded = rich(warband)
    assert founded.order("buy", founded.hire(warrior), item) == price


@pytest.mark.parametrize(
    ("warrior", "style", "price"),
    [
        ("Pit Veteran", ["Helmet", "Axe", "Shield"], 20),
        ("Pit Veteran", ["Helmet", "Spiked Gauntlet", "Sword"], 35),
        ("Pit Fighter", ["Helmet", "Double-Handed Weapon", "Light Armour"], 45),
        ("Pit Fighter", ["Helmet", "Flail", "Shield", "Light Armour"], 50),
        ("Pursuer", ["Helmet", "Trident", "Net"], 25),
        ("Pursuer", ["Helmet", "Sword", "Sword"], 30),
    ],
)
def test_a_fighting_style_costs_what_is_printed(warrior, style, price):
    founded = Band("Pit Fighters")
    number = founded.hire(warrior)
    assert sum(founded.order("buy", number, item) for item in style) == price
    assert founded.roster.member(number).count(Kind.SKILL, "Pit Fighter")


@pytest.mark.parametrize(
    ("warband", "warrior", "item"),
    [
        ("Beastmen Raiders", "Beastmen Shaman", "Light Armour"),
        ("Black Orcs", "Orc Boy", "Crossbow"),
        ("Bretonnian Chapel Guard", "Knight Errant", "Helmet"),
        ("Dark Elves", "Fellblade", "Repeater Crossbow"),
        ("Dwarf Rangers", "Troll Slayer", "Pistol"),
        ("Horned Hunters", "Initiate", "Light Armour"),
        ("Ostlander Mercenaries", "Priest of Taal", "Heavy Armour"),
    ],
)
def test_what_he_may_not_take_from_his_fellows_list(warband, warrior, item):
    founded = rich(warband)
    number = founded.hire(warrior)
    with pytest.raises(Refusal, match=item):
        founded.order("buy", number, item)


def test_prices_that_outlast_the_first_battle():
    lizards = rich("Lizardmen")
    saurus = lizards.hire("Saurus Totem Warrior")
    assert lizards.after_a_battle().order("buy", saurus, "Light Armour") == 50
    assert lizards.order("buy", LEADER, "Black Lotus") == 10


def test_a_plague_cart_makes_room_and_a_snotling_mob_takes_one_place():
    carnival, goblins = Band("Carnival of Chaos"), Band("Night Goblins")
    carnival.hire("Plague Cart")
    assert limits.max_size(carnival.roster) == 17
    assert goblins.order("recruit", name="Snotling", count=5) == 50
    assert limits.size(goblins.roster, goblins.shop.rules) == 2


def test_a_hero_of_the_court_has_one_mutation_at_most():
    court = Band("Court of the Profane Pleasures")
    assert court.order("mutate", LEADER, "Tentacle") == 35
    with pytest.raises(Refusal, match="not open"):
        court.order("mutate", LEADER, "Extra Arm")


@pytest.mark.parametrize(("warrior", "left"), [("Hobgoblin", 1), ("Chaos Dwarf Warrior", 2)])
def test_a_hobgoblin_is_lost_on_a_three(warrior, left):
    roster = band("Sons of Hashut", "Apprentice Sorcerer", (warrior, {"models": 2}))
    assert play(injuries, after(roster, out_of_action={2: 1}), "3").roster.member(2).models == left


@pytest.mark.parametrize(
    ("warband", "warrior", "maxima"),
    [
        ("Beastmen Raiders", "Bestigor", "5 7 6 4 5 4 6 4 9"),
        ("Black Orcs", "Black Orc", "4 7 6 5 6 3 5 4 9"),
        ("Lizardmen", "Skink Brave", "6 5 6 4 3 3 7 4 8"),
        ("Norse Explorers", "Wulfen", "8 6 0 6 5 4 7 4 9"),
        ("Skaven of Clan Pestilens", "Plague Monk", "5 6 6 4 5 3 7 4 7"),
    ],
)
def test_racial_maxima(warband, warrior, maxima):
    roster = band(warband, warrior)
    assert " ".join(map(str, catalogue.maxima(roster, roster.member(1)).values())) == maxima
