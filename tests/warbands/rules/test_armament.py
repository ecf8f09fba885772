from random import Random

import pytest

from scenarios.rules.changes import Kind
from tests.warbands.rules.post_battle.table import REIKLAND, band, having
from warbands.rules import catalogue
from warbands.rules.armament import armour_save, weapons


def armed(*items, skills=(), warrior=(REIKLAND, "Champion"), **held):
    gear = {"item": dict.fromkeys(items, 1), "skill": dict.fromkeys(skills, 1), **held}
    roster = band(warrior[0], (warrior[1], gear))
    return roster, roster.members[0]


def line(name, *more, **rest):
    found = next(w for w in weapons(*armed(name, *more, **rest)) if w.name == name)
    return found.range, found.strength, found.rules


@pytest.mark.parametrize(
    ("items", "save"),
    [
        ((), "none"),
        (("Buckler", "Helmet"), "none"),
        (("Shield",), "6+"),
        (("Light Armour",), "6+"),
        (("Light Armour", "Shield"), "5+"),
        (("Heavy Armour", "Shield"), "4+"),
        (("Gromril Armour", "Shield"), "3+"),
        (("Light Armour", "Att'la's Plate Mail"), "4+"),
        (("Horse",), "6+"),
        (("Heavy Armour", "Shield", "Warhorse"), "3+"),
        (("Heavy Armour", "Shield", "Warhorse", "Barding"), "2+"),
        (("Heavy Armour", "Barding"), "5+"),
        (("Light Armour", "War Boar"), "4+"),
        (("Kite Shield",), "5+"),
        (("Kite Shield", "Shield", "Light Armour"), "4+"),
        (("Kite Shield", "Light Armour", "Warhorse"), "4+"),
        (("Toughened Leathers", "Shield"), "6+"),
        (("Toughened Leathers", "Light Armour", "Shield"), "5+"),
        (("Toughened Leathers", "Horse"), "5+"),
        (("Wolfcloak",), "none (6+ against missiles)"),
        (("Wolfcloak", "Light Armour"), "6+ (5+ against missiles)"),
        (("Sea Dragon Cloak",), "5+ (4+ against missiles)"),
        (("Light Armour", "Shield", "Halberd"), "5+ (6+ two-handed)"),
        (("Gromril Armour", "Shield", "Cold One", "Slann Headdress"), "1+"),
    ],
)
def test_the_armour_save(items, save):
    assert str(armour_save(*armed(*items))) == save


def test_skills_improve_a_save_and_are_named_as_its_sources():
    save = armour_save(*armed("Light Armour", "Helmet", skills=["Well 'Ard", "Dodge"]))
    assert (save.usual, set(save.sources)) == (5, {"Light Armour", "Well 'Ard"})
    assert armour_save(*armed(skills=["Shaggy Hide"])).usual == 6


def test_a_ward_is_apart_from_armour():
    save = armour_save(*armed("Enchanted Skins"))
    assert (save.usual, save.wards) == (None, (("Enchanted Skins", 6),))


@pytest.mark.parametrize(
    ("items", "skills", "slowed"),
    [
        (("Heavy Armour",), (), False),
        (("Heavy Armour", "Shield"), (), True),
        (("Heavy Armour", "Shield"), ("Untiring",), False),
        (("Heavy Armour", "Shield", "Horse"), (), False),
        (("Ithilmar Armour", "Shield"), (), False),
        (("Masterwork Heavy Armour",), (), True),
    ],
)
def test_heavy_armour_and_a_shield_cost_movement(items, skills, slowed):
    assert armour_save(*armed(*items, skills=skills)).slowed == slowed


def test_more_gear_never_worsens_a_save():
    rng = Random(1)
    pieces = [row.name for row in catalogue.shipped_items() if row.armour]
    for _ in range(300):
        *worn, more = rng.sample(pieces, rng.randint(1, 5))
        before, after = armour_save(*armed(*worn)), armour_save(*armed(*worn, more))
        assert (after.usual or 7) <= (before.usual or 7), (worn, more)


def test_a_weapon_adds_to_his_strength_or_has_its_own():
    assert line("Sword") == ("", "3", ("Parry",))
    assert line("Flail") == ("", "5", ("Heavy", "Two-Handed"))
    assert line("Flail", stat={"S": 1})[1] == "6"
    assert line("Crossbow", stat={"S": 2}) == ('30"', "4", ("Move or Fire",))
    assert line("Throwing Knives", stat={"S": 1})[:2] == ('6"', "4")


def test_a_material_adds_to_the_plain_weapon():
    assert line("Gromril Axe") == ("", "3", ("Cutting Edge", "Gromril"))
    assert line("Obsidian Halberd") == ("", "5", ("Two-Handed", "Strike Last"))


def test_skills_change_the_weapons_that_they_name():
    skills = ["Mighty Blow", "Strongman", "Eagle Eyes"]
    assert line("Double-Handed Weapon", skills=skills) == ("", "6", ("Two-Handed",))
    assert line("Pistol", skills=skills)[:2] == ('12"', "4")
    assert line("Throwing Knives", skills=skills)[1] == "3"
    assert line("Pike (Tilean)", skills=skills)[:2] == ('3"', "4")


def test_only_weapons_are_listed_and_close_combat_first():
    roster, member = armed("Bow", "Helmet", "Sword", "Bow of Seeking", "Grandad's Pipe")
    names = [weapon.name for weapon in weapons(roster, having(member, item={"Sword": 2}))]
    assert names == ["Dagger", "Sword", "Bow", "Bow of Seeking"]
    assert member.count(Kind.ITEM, "Grandad's Pipe")
