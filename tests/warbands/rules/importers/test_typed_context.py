"""Words and figures whose meaning depends on what stands around them."""

import pytest

from tests.warbands.rules.importers.files import read, said
from tests.warbands.rules.importers.test_typed_habits import PLAIN, warriors

HEROES = "Captain, sword\nChampion, axe\n"
CASES = {
    "Leader: Captain Odo (sword)\nHero 1: Champion Pip (axe)\n3 Warriors (club)": PLAIN,
    "Captain Odo\nExp 20\nSword\nChampion Pip\nExp 8\nAxe\nWarriors (3)\nClub": PLAIN,
    "Rip - Captain - sword\nJohann, Champion, axe\n3 Warriors, club": PLAIN,
    "Captain - Bertha\n- sword\nChampion - Rip\n- axe\n3 Warriors, club": PLAIN,
    HEROES + "Youngblood, spear (died game 3)\n3 Warriors, club": PLAIN,
    HEROES + "3 Warriors, club\nRIP\nYoungblood, spear": PLAIN,
    HEROES + "Warriors [84 gc]\n" + ". Warrior: Club [3 gc]\n" * 3: PLAIN,
    "Captain Odo\nGear: sword\nChampion Pip\nGear: axe\n3 Warriors\nGear: club": PLAIN,
    HEROES + '"Deadeyes" 3 Warriors - clubs': PLAIN,
    HEROES + "3 Warriors, club\nHired swords: none": PLAIN,
    "Captain, sword\nChampion A 35 GC\nAxe\nWarriors, 3 in the group, club": PLAIN,
    "Character,Type,Qty\nOdo,Vampire,1\nPips,Ghouls,2\nGold 8,Shards 3": "1 Vampire 20; 2 Ghoul 0",
    HEROES + 'Warriors x3 "The Pack"\nclub': PLAIN,
    HEROES + "Warriors\nSize: 3\nEquipment: club": PLAIN,
    "Skink Priest\nHenchmen group 1: 3 Skinks": "1 Priest 20; 3 Brave 0",
    HEROES + "3 * Warriors, club": PLAIN,
    HEROES + "Warriors\nx3\nclub": PLAIN,
    "2 Zealots, 2 x bow, 2 x axe": "2 Zealot 0 Axe Bow",
    "Model,Number,Gear\nCaptain,1,sword\nChampion,1,axe\nWarriors,3,club": PLAIN,
    "Model,Type,Exp so far\nOdo,Vampire,23\nPip,Dreg,2": "1 Vampire 23; 1 Dreg 2",
    HEROES + "Warriors, 3 of them, clubs": PLAIN,
    HEROES + "Warriors\n3 models\nclubs": PLAIN,
    HEROES + "Warrior (25) + club (3) = 28 x 3 = 84": PLAIN,
    HEROES + "Warriors 25\nclub 3\n28 x 3 = 84": PLAIN,
    "Name,Type,Gear\nOdo,Captain,sword\nPip,Champion,axe\nLads (3),Warrior,club": PLAIN,
    "Type,Qty,Gear,\nVampire,1,sword,bow\nDreg,1,axe,": "1 Vampire 20 Bow Sword; 1 Dreg 0 Axe",
    "Type,XP,Gear 1,Gear 2\nVampire,21,sword,Old Bess": "1 Vampire 21 Old Bess Sword",
    "Zealots\n. Zealot: Axe\n. Zealot: Bow\n. Zealot: Axe": "2 Zealot 0 Axe; 1 Zealot 0 Bow",
    "Zealots x3, 2 have bows, 1 has a spear": "1 Zealot 0 Spear; 2 Zealot 0 Bow",
    "Vampire, now on 22 xp, 2 handed weapon": "1 Vampire 22 Double-Handed Weapon",
    "Dregs Pip and Pop (40 gc): axes": "1 Dreg 0 Axe; 1 Dreg 0 Axe",
    "Orc Boss\nBig 'Un Grot: axe\nGobbos x4": "1 Boss 20; 1 'Un 15 Axe; 4 Goblin 0",
    "Beastmen\nGrot - Chief - axe": "1 Chieftain 20 Axe",
}


@pytest.mark.parametrize("text", CASES, ids=range(len(CASES)))
def test_the_warriors_are_as_written(text):
    assert sorted(warriors(read(text)).split("; ")) == sorted(CASES[text].split("; "))


@pytest.mark.parametrize(("total", "differs"), [(145, False), (150, True)])
def test_the_total_after_each_warriors_own_is_checked(total, differs):
    reading = read(f"Vampire, sword\nTotal: 120\nDreg, axe\nTotal: 25\nTotal: {total}")
    assert ("DIFFERS" in {doubt for doubt, _ in said(reading)}) == differs


@pytest.mark.parametrize(
    "text",
    [
        "Undead - 35 GC - 2 Wyrdstone\nVampire, sword",
        "Vampire, sword\n35gc in reserve\nStones: 2",
        "Vampire, sword\nGot 35 gold in the stash and 2 shards",
        "Vampire, sword\nThe treasury holds 35 crowns and 2 shards of wyrdstone.",
        "Vampire, sword\nUnspent gold: 35\n2 shards",
        "Vampire, sword\n35 warp tokens, 2 shards",
        "Vampire, sword\nThat leaves 35 gc\n2 shards",
    ],
)
def test_the_treasury(text):
    reading = read(text)
    assert (reading.roster.gold, reading.roster.shards) == (35, 2)
    assert warriors(reading) == "1 Vampire 20 Sword"


@pytest.mark.parametrize(
    "title", ["Undead after game 3", "Undead after 2 games", "Here's my list for Thursday"]
)
def test_a_remark_is_no_name(title):
    assert read(f"{title}\n\nVampire, sword").roster.name == ""


def test_a_promoted_henchman_is_a_hero():
    hero = read("Captain\nPromoted Marksman (Odo): bow, 6 xp").roster.members[1]
    assert (hero.name, hero.type, hero.kind) == ("Odo", "Marksman", "hero")


def test_the_pit_fighters_slayer_is_their_own_hero():
    assert read("Pit Fighters\nPit King\nTroll Slayer").roster.members[1].kind == "hero"
