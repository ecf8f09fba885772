"""Ways of writing a roster that once gave a wrong figure."""

import pytest

from scenarios.rules.changes import Kind
from tests.warbands.rules.importers.files import read, said
from warbands.rules.importers.army import read_army


def warriors(reading):
    """“3 Warrior 2 Club”: the models, their type, their experience and what each carries."""
    return "; ".join(
        " ".join(
            [str(m.models), m.type.split()[-1], str(m.xp)]
            + [item for item, n in sorted(m.held(Kind.ITEM).items()) for _ in range(n)]
        )
        for m in reading.roster.members
    )


PLAIN = "1 Captain 20 Sword; 1 Champion 8 Axe; 3 Warrior 0 Club"
CASES = {
    "1.1 Captain\n  a) Sword\n 1.2 Champion\n  a) Axe\n2.1 Warriors x3\n  b) Club": PLAIN,
    "Type,Captain,Champion,Warriors\nNumber,1,1,3\nEquipment,Sword,Axe,Club": PLAIN,
    "Heroes,Gear,,Henchmen,Qty,Gear\nCaptain,sword,,Warriors,3,club\nChampion,axe": PLAIN,
    "Type,How many,Sword,Axe,Club\nCaptain,1,x,,\nChampion,1,0,1,\nWarriors,3,,,✓": PLAIN,
    "60 Captain\n10 sword\n35 Champion\n5 axe\n75 3 Warriors\n9 clubs": PLAIN,
    "Captain 60+10 sword\nChampion @ 35gc ea + axe\n3 club warriors": PLAIN,
    "Heroes: Captain (sword), Champion (axe). Henchmen: 3 Warriors (club)": PLAIN,
    "We are led by Odo, a Captain with a sword. He is joined by a Champion carrying an axe. "
    "For henchmen I took three Warriors with clubs.": PLAIN,
    "Captain, sword\nChampion, axe\nWarriors, club\n- Warrior 1\n- Warrior 2\n- Warrior 3": PLAIN,
    "Captain, sword\nChampion, axe\n3 Warriors, club\nExperience:\nCaptain 20\nWarriors 0": PLAIN,
    "1 Captain, sword\n2 Champion, axe\n3 Warriors x3, club": PLAIN,
    "Captain w. sword\nChampion (35) x1 axe\nWarriors (25) x3 club": PLAIN,
    "Captain, sword\nChampion, axe\nWarriors\n  Number in group: 3\n  Club": PLAIN,
    "Captain, sword\nChampion, axe\n3 Warriors, club\nNext I want to hire 2 Marksmen": PLAIN,
    "1 Vampire\n2 Ghouls\n3 Zombies": "1 Vampire 20; 2 Ghoul 0; 3 Zombie 0",
    "3 Zealots, 1 w/ bow": "2 Zealot 0; 1 Zealot 0 Bow",
    "Captain\nChampion\n2 Warriors\nAll heroes have helmets\nAll henchmen carry bows": (
        "1 Captain 20 Helmet; 1 Champion 8 Helmet; 2 Warrior 0 Bow"
    ),
    "5 Zealots (3 bows, 2 spears)": "2 Zealot 0 Spear; 3 Zealot 0 Bow",
    "4 Zealots, 1 with bow, all with axes": "3 Zealot 0 Axe; 1 Zealot 0 Axe Bow",
    "Dregs: Pip and Pop, maces": "1 Dreg 0 Mace; 1 Dreg 0 Mace",
    "Dregs: Pip (axe), Pop (bow)": "1 Dreg 0 Axe; 1 Dreg 0 Bow",
    "Dreg #1 Pip, axe\nDreg #2 - same": "1 Dreg 0 Axe; 1 Dreg 0 Axe",
    "Vampire, XP 20 -> 24\nNecromancer, XP 8+2": "1 Vampire 24; 1 Necromancer 10",
    "Vampire, +3 XP\nDreg, +3 XP": "1 Vampire 23; 1 Dreg 3",
    "Norse\nWolf, Jarl: sword\n2 Wolves": "1 Jarl 20 Sword; 2 Wolf 0",
    "Augur, sling\nSisters (3) XP: 3 - hammer": "1 Augur 0 Sling; 3 Sister 3 Hammer",
    "Ungors [70 gc]\n. 2x Ungor: 2x Spear [20 gc]": "2 Ungor 0 Spear",
    "Bestigor\n. Experience: 9x Experience\n. Weapons: Halberd": "1 Bestigor 9 Halberd",
    "NAME Pips\nNUMBER 4 TYPE Zealots\nEQUIPMENT axe\nGROUP EXPERIENCE 2": "4 Zealot 2 Axe",
    "Vampire, 22 xp\nSword, axe, 3 xp": "1 Vampire 22",
}


@pytest.mark.parametrize("text", CASES, ids=range(len(CASES)))
def test_the_warriors_are_as_written(text):
    assert warriors(read(text)) == CASES[text]


@pytest.mark.parametrize(
    "text",
    [
        "Gold: 35 Wyrdstone: 2",
        "Gold: 80 - 45 = 35\nShards: 2",
        "35gc in the bank, 2 shards",
        "got 35 gold and 2 shards",
        "Money: 35\n2 wyrdstone",
    ],
)
def test_the_treasury(text):
    reading = read(f"Vampire, sword\n{text}")
    assert (reading.roster.gold, reading.roster.shards) == (35, 2)
    assert warriors(reading) == "1 Vampire 20 Sword"


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Undead, week 4", ""),
        ("Night Shift - after game 2", "Night Shift"),
        ("here's my undead after last night", ""),
        ("Warband name: Night Shift     Warband type: Undead", "Night Shift"),
    ],
)
def test_a_remark_in_the_title_does_not_rename_the_warband(title, name):
    assert read(f"{title}\n\nVampire, sword").roster.name == name


def test_a_tick_box_is_no_name():
    assert read("- [x] Vampire, sword").roster.leader.name == "Vampire"


def test_each_warriors_sum_is_not_the_warbands_cost():
    reading = read("Vampire 110\nSword 10\n= 120\nDreg 20\nAxe 5\n= 25")
    assert "DIFFERS" not in {doubt for doubt, _ in said(reading)}


def test_a_unit_that_is_struck_out_stays_out_of_an_army():
    reading = read_army("General\n2 Spearmen\n~~2 Archers~~")
    assert reading.unit_count == 2
    assert [finding.where for finding in reading.findings] == ["Line 3"]
