"""What each scenario pays beyond the standard awards, row by row."""

import pytest

from scenarios.rules.library import shipped
from scenarios.rules.tables import common
from tests.scenarios.rules.table import ASH, BONE, CROW, battle, extras, holding, paid
from warbands.rules import catalogue
from warbands.rules.ruleset import Ruleset

EGG, OPEN = {"egg-taken": True}, {"egg": "Open it"}
HORRORS, CARAVANS, TRACES = "horrors-of-the-underground", "lost-caravans", "traces-to-emprise"
RESCUED, DRAGON = {"rescued": True}, "unlock:dragon-hunt"
LOST, ATTACKER, DEFENDER = {"winner": 2}, {"role": "attacker"}, {"role": "defender"}
SWORD_TAKEN = {"others": (holding(CROW, "item", "Broadsword of Damnation"),)}
ARMOUR_TAKEN = {"others": (holding(CROW, "item", "Dragon Scale Armour"),)}
BELANDYSH = "reminder:belandysh"
SLAIN = {"dragon-slain": True}
TOMB = {"looted": True, **dict.fromkeys(["shield", "sword", "horn", "banner", "treasures"], "1")}


def case(slug, gains, report=None, dice=(), own=None, choices=None, **setting):
    return pytest.param(slug, gains, report, dice, own, choices, setting, id=slug)


def encounter(own_lost, enemy_lost):
    carried = {"carried/warband-1": 2, "carried/warband-2": 3}
    return {**carried, "heroes-lost/warband-1": own_lost, "heroes-lost/warband-2": enemy_lost}


# fmt: off
CASES = [
    *(case(slug, {}) for slug in ("avalanche", "tainted-copse", "skirmish", "occupy")),
    case("surprise-attack", {}),
    case("enemy-of-my-enemy", {}, rosters=(ASH, BONE, CROW)),
    case("wyrdstone-hunt", {"xp 5": 2, "shards": 2}, {"counters/warband-1": 2},
         own={"counters/1": "5", "counters/2": "5"}, **LOST),
    case("wyrd-ball", {"xp 1": 1, "shards": 1}, {"shards/warband-1": 1}, **LOST),
    case(HORRORS, {}),
    case(HORRORS, {}, EGG, **LOST),
    case(HORRORS, {"gold": 40}, EGG, [4]),
    case(HORRORS, {"xp 1": 1, "xp 2": 1, "xp 3": 1, "gold": 60},
         {"ending": "egg-taken"}, [2, 6]),
    case(HORRORS, {}, EGG, [3, 4], choices=OPEN),
    case(HORRORS, {"gold": 30}, EGG, [4, 4, 3], choices=OPEN),
    case(HORRORS, {"Familiar": 1}, EGG, [5, 5], choices={
        **OPEN, "egg/table-inside/roll-1/table-wyrm/roll-1": "Keep it as a familiar"}),
    case(HORRORS, {"Lesser Artefact": 1}, EGG, [5, 6], choices=OPEN),
    case("blockade", {"cp": 1}),
    case("blockade", {"cp": 1}, {"supplied": True}),
    case("blockade", {"cp": 1}, {"supplied": True, "ending": "tower-taken"}),
    case("blockade", {}, **LOST),
    case("blockade", {}, {"supplied": True}, **LOST, **ATTACKER),
    case("blockade", {"Victuals": 1}, dice=[1, 2, 3, 4, 5], **ATTACKER),
    case("blockade", {"Victuals": 1, "Helmet": 1, "Sword": 2, "Light Armour": 3, "Dragon Sword": 1,
                      "Handgun": 1}, dice=[2, 3, 4, 5, 6, 1, 2, 3], **ATTACKER),
    case("man-hunt", {"xp 5": 2}, own={"warrior-5/driven-off": 2}),
    case(TRACES, {"intrigue": 1}, {"points/warband-1": 5}),
    case(TRACES, {"choose": 1}, {"points/warband-1": 6}, **LOST),
    case(TRACES, {"choose": 1}, {"points/warband-1": 7}, **LOST),
    case(TRACES, {"choose": 1, "cp": 1}, {"points/warband-1": 8}, **LOST),
    case(TRACES, {"choose": 1, "cp": 1}, {"points/warband-1": 9}, **LOST),
    case(TRACES, {"choose": 1, "cp": 1, "unlock:lost-caravans": 1}, {"points/warband-1": 10},
         **LOST),
    case("last-orders", {"gold": -6, "Sword": 1}, own={"renegade": 2, "sword": 1}),
    case("heist", {"gold": 7}, dice=[3, 4], own={"purses": 2}, **ATTACKER),
    case("heist", {}, **LOST),
    case(CARAVANS, {"xp 2": 2}, RESCUED, own={"warrior-2/raiders": 2}, **LOST),
    case(CARAVANS, {"xp 1": 1, "rare-bonus-once": 2}, RESCUED, [1]),
    case(CARAVANS, {"xp 1": 1}, RESCUED, [2]),
    case(CARAVANS, {"xp 1": 1, "Elf Bow": 1}, RESCUED, [3, 3]),
    case(CARAVANS, {"xp 1": 1, BELANDYSH: 1}, RESCUED, [5, 3]),
    case(CARAVANS, {"xp 1": 1, DRAGON: 1}, RESCUED, [6, 4]),
    case(CARAVANS, {}, dice=[3]),
    case(CARAVANS, {DRAGON: 1}, dice=[5, 6]),
    case(CARAVANS, {DRAGON: 1}, dice=[5], **SWORD_TAKEN),
    case(CARAVANS, {BELANDYSH: 1}, dice=[5], **ARMOUR_TAKEN),
    case(CARAVANS, {}, dice=[4, 1]),
    *(case(CARAVANS, {item: 1}, dice=[4, face]) for face, item in enumerate(
        ["Gromril Armour", "Elf Bow", "Ithilmar Armour", "Tome of Magic", "Elven Cloak"], 2)),
    *(case(CARAVANS, gains, dice=[4, *dice], choices={"wreck/table-market/roll-1": "Black market"})
      for dice, gains in [([1], {}), ([2, 3], {"Spider Spittle": 3}), ([3], {"Fire Bomb": 1}),
                          ([4], {"Fighting Claws": 1}), ([5], {"Cathayan Longsword": 1}),
                          ([6], {"Lesser Artefact": 1})]),
    case("dragon-hunt", {"xp 5": 3}, own={"warrior-5/wounds": 3}),
    case("dragon-hunt", {"xp 2": 2}, {**SLAIN, "slayer": "1"}, own={"slayer/1": "2"}, **LOST),
    case("dragon-hunt", {"Dragon Scale Armour": 1}, SLAIN, [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]),
    case("dragon-hunt", {}, SLAIN, [1] * 10, **ARMOUR_TAKEN),
    case("dragon-hunt", {"Dragon Scale Armour": 1, "Shield": 1, "Short Bow": 2, "Sword": 3,
                         "Helmet": 1, "Cathayan Silk Cloak": 2, "shards": 4, "Heavy Armour": 1,
                         "Map of Cathay": 1, "most-cp": 1, "Lamellar Armour": 1,
                         "Cathayan Longsword": 1},
         SLAIN, [2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 1, 2, 3, 1, 2, 3, 4]),
    case("horde-approaches", {"cp": 1}),
    case("horde-approaches", {"cp": 1, "xp 2": 1}, {"ending": "messenger-slain"},
         own={"slayer/1": "2"}),
    case("horde-approaches", {"cp": 2}, {"ending": "messenger-escaped"}, [2], **DEFENDER),
    case("horde-approaches", {}, **DEFENDER),
    case("siege", {"xp 5": 1}, {"gate": "1"}, own={"gate/1": "5"}, role="outside"),
    case("hostile-embargo", {"xp 5": 1}, own={"wagon/1": "5"}),
    case("hostile-embargo", {"xp 2": 1}, {"ending": "post-destroyed"}, own={"fuse/1": "2"},
         **ATTACKER),
    case("ghartoks-tomb", {}),
    case("ghartoks-tomb", {"Ghartok's Skull": 1}, {"skull": True}),
    case("ghartoks-tomb", {"Ghartok's Skull": 1, "xp 1": 1},
         {"ending": "skull", "robber": "1"}),
    case("ghartoks-tomb", {"Shield": 1, "Sword": 1, "War Horn": 1, "Banner": 1, "shards": 2},
         TOMB, [2], **LOST),
    case("journey-home", {"xp 1": 1, "xp 2": 1, "xp 3": 1}, {"carts/warband-1": 1}, [3],
         rosters=(ASH, BONE, CROW), **ATTACKER),
    case("defend-the-find", {"shards": 3}, {"inside/warband-1": 3}, **LOST),
    case("breakthrough", {"xp 1": 1, "xp 5": 2}, {"ending": "through"},
         own={"warrior-1/through": 1, "warrior-5/through": 2}, **ATTACKER),
    case("street-fight", {"xp 3": 1}, {"first-out": "1"}, own={"first-out/1": "3"}),
    case("street-fight", {}, {"first-out": "2"}),
    case("chance-encounter", {"shards": 2}, encounter(0, 0)),
    case("chance-encounter", {"shards": 3}, encounter(1, 2)),
    case("chance-encounter", {"shards": 3}, encounter(5, 5)),
    case("hidden-treasure", {"xp 1": 2}, {"finder": "1"}, **LOST),
    case("hidden-treasure", {"gold": 6}, dice=[1, 2, 3, 2, 3, 4, 4]),
    case("hidden-treasure", {"gold": 6, "Sword": 1, "Light Armour": 1, "shards": 2, "Gem": 3},
         dice=[1, 2, 3, 3, 4, 5, 5, 2, 3]),
]
# fmt: on


@pytest.mark.parametrize(("slug", "gains", "report", "dice", "own", "choices", "setting"), CASES)
def test_rewards(slug, gains, report, dice, own, choices, setting):
    assert extras(paid(battle(slug, report, **setting), dice, own, choices)) == gains


@pytest.mark.parametrize(
    ("slug", "report", "dice", "words"),
    [
        (CARAVANS, RESCUED, [2], "Ninja"),
        (CARAVANS, RESCUED, [5, 1], "first random happening is Belandysh"),
        ("dragon-hunt", SLAIN, [*[1] * 7, 5, 1, 1, 1], "Worthless"),
        ("dragon-hunt", SLAIN, [*[1] * 7, 5, 1, 1, 2], "The Old Crone"),
        ("dragon-hunt", SLAIN, [*[1] * 7, 5, 1, 1, 6], "may pick Belandysh"),
    ],
)
def test_reminders(slug, report, dice, words):
    assert any(words in change.text for change in paid(battle(slug, report), dice))


def test_who_can_be_seated():
    threes = {s.slug for s in shipped().values() if s.set == "btb" and s.seats(3)}
    assert threes == {"man-hunt", "last-orders", "enemy-of-my-enemy"}
    assert [n for n in range(1, 6) if shipped()["enemy-of-my-enemy"].seats(n)] == [3]
    assert [slug for slug, scenario in shipped().items() if scenario.everyone] == ["siege"]


def test_loot_and_rights_name_things_that_exist():
    tables = [
        *common().tables.values(),
        *(t for s in shipped().values() for t in s.tables.values()),
    ]
    parts = [
        *(r for t in tables for r in t.rows),
        *(a for s in shipped().values() for a in s.awards),
    ]
    effects = [effect for part in parts for effect in part.effects]
    items = {effect.name for effect in effects if effect.do == "item"} | set(common().unwieldy)
    unpriced = {name for name in items if not catalogue.item(name, Ruleset(setting="btb"))}
    assert unpriced <= {"Familiar", "Fire Bomb", "Lesser Artefact", "Daemonic Steed"}
    rights = {effect.name.partition(":")[2] for effect in effects if effect.do == "right"}
    assert rights <= {"", *shipped()}
