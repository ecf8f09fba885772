"""Rosters as players type them."""

from collections import Counter
from random import Random

import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.importers.files import RULES, packed, read, said, xlsx
from warbands.rules import catalogue
from warbands.rules.importers import phrases
from warbands.rules.importers.files import unpacked
from warbands.rules.importers.roster import draft_of, unspent
from warbands.rules.importers.words import key
from warbands.rules.rating import rating


def lines(reading):
    return [(m.name, m.type, m.models, m.xp, m.held(Kind.ITEM)) for m in reading.roster.members]


def unread(reading):
    return [text for doubt, text in said(reading) if doubt == "LEFT_OUT"]


SAME = {
    "one line each": "Odo (Captain, 23 XP): Sword, 2x pistol\nLads (3x Warriors, 2xp): Club",
    "markdown": "## Heroes\n- **Odo** (Captain) - 23 xp - sword, brace of pistols (60+10+30)\n"
    "## Henchmen\n**Lads**\n3 Warriors (2 xp)\n  + club",
    "chat": "[12/03/24, 19:02] Ben: Odo (captain) 23xp w/ sword and 2 pistols, "
    "Lads (3 warriors) 2xp with clubs",
    "forum": "[b]Odo[/b] - Captain [23 exp] - Sword (10gc), Pistol x2 = 100gc\n"
    "[b]Lads[/b] - Warriors (3) [2 exp] - 3 Clubs (9)",
    "form": "Name: Odo\nType: Captain\nXP: 23\nM WS BS S T W I A Ld\n4 4 4 3 3 1 4 1 8\n"
    "Equipment:\nSword\nPistol (x2)\nCost: 100\n\nName: Lads\nType: Warrior\nNumber: 3\nXP: 2\n"
    "Equipment: Club\nCost: 84",
    "form in cells": xlsx(
        {
            "A": [
                *(["Name", "Odo", "Type", "Captain"], ["Experience", 23]),
                ["Equipment", "Sword", "2 pistols"],
                *(["Name", "Lads", "Type", "Warriors"], ["Number", 3], ["Experience", 2]),
                ["Equipment", "Club"],
            ]
        }
    ),
    "names above": "Odo\nCaptain, 23 xp\nSword, pistol, pistol\n\nLads\n3 Warriors, 2 xp\nClub",
    "aligned": "Name   Type       Qty  XP   Gear\nOdo    Captain         23   Sword, 2 pistols\n"
    "Lads   Warriors   3    2    Club",
    "no headings": 'Odo,Captain,1,23,"Sword, 2 pistols"\nLads,Warrior,3,2,Club',
    "numbered rows": 'No,Name,Type,XP,Gear\n1,Odo,Captain,23,"Sword (10), 2 pistols"\n'
    "2,Lads,Warriors (3),2,Club (3gc)",
    "gear under its owner": "| | XP | Cost |\n|---|---|---|\n|**Odo** (Captain)|23|60|\n"
    "|- Sword||10|\n|- 2x Pistol||30|\nLads (3 Warriors)|2|75|\n|- 3 Clubs||9|",
}


@pytest.mark.parametrize("layout", SAME)
def test_every_layout_gives_the_same_warriors(layout):
    reading = read(SAME[layout])
    assert lines(reading) == [
        ("Odo", "Mercenary Captain", 1, 23, {"Sword": 1, "Pistol": 2}),
        ("Lads", "Warrior", 3, 2, {"Club": 1}),
    ]
    assert unread(reading) == []


def test_notes_give_the_warband_its_treasury_and_checksums():
    reading = read(
        "# The Pale Court\n\nWitch Hunters, after game two.\n\n"
        "- Ulf, Witch Hunter Captain, 21 xp: axe, Dagger (free), Step Aside, +1 WS\n"
        "- Hanne the Witch Hunter - bow\n2x Warhounds\n\n"
        "Stash: 2 swords, 35 gc\n2 shards\n5 models, rating 50"
    )
    roster = reading.roster
    assert (roster.name, roster.type) == ("The Pale Court", "Witch Hunters")
    assert (roster.gold, roster.shards, roster.held(Kind.ITEM)) == (35, 2, {"Sword": 2})
    assert [m.name for m in roster.members] == ["Ulf", "Hanne", "Warhound"]
    ulf = roster.leader
    assert (ulf.held(Kind.ITEM), ulf.held(Kind.SKILL), ulf.stat("WS")) == (
        {"Axe": 1, "Dagger": 1},
        {"Step Aside": 1},
        5,
    )
    assert said(reading)[:2] == [
        ("DIFFERS", "The file gives the models as 5; we count 4."),
        ("DIFFERS", "The file gives the rating as 50; we count 49."),
    ]
    assert unread(reading) == ["Row 3: “after game two” is not read."]


def test_a_builders_columns_with_gear_on_the_line_below():
    for gap in "\t ":
        reading = read(
            "Unit Name\t##\tM\tWS\tBS\tS\tT\tW\tI\tA\tLd\tCost\n".replace("\t", gap)
            + 'Vampire\t1\t6"\t4\t4\t4\t4\t2\t5\t2/3\t8\t120\n'.replace("\t", gap)
            + "Leader: any model near him may use his leadership.; Sword; Experience (x22)\n"
            + 'Ghouls\t3\t4"\t2\t2\t3\t4\t1\t3\t2\t5\t120'.replace("\t", gap)
        )
        assert lines(reading) == [
            ("Vampire", "Vampire", 1, 22, {"Sword": 1}),
            ("Ghoul", "Ghoul", 3, 0, {}),
        ]
        assert reading.roster.leader.held(Kind.STAT) == {}


def test_a_figure_in_brackets_is_a_count_or_a_price_as_the_catalogue_allows():
    reading = read("Captain (60)\n + Dagger (2)\nYoungblood (15)\nWarriors (4)\nChampions (2)")
    assert [(m.type, m.models) for m in reading.roster.members] == [
        ("Mercenary Captain", 1),
        ("Youngblood", 1),
        ("Warrior", 4),
        *[("Champion", 1)] * 2,
    ]
    assert reading.roster.leader.held(Kind.ITEM) == {"Dagger": 1}


def test_part_of_a_group_with_other_gear_is_a_group_of_its_own():
    reading = read("Captain\n4 Marksmen, 1 with bow, 3 with crossbows")
    assert [line[2::2] for line in lines(reading)[1:]] == [(3, {"Crossbow": 1}), (1, {"Bow": 1})]


def test_an_unknown_warrior_keeps_his_own_gear_and_the_dead_stay_out():
    reading = read(
        "Odo (Captain): sword\nZog (Mushroom Knight, 3 xp): axe\nLoot: a halberd\n"
        "~~Pip (Youngblood)~~\nDead:\nBob (Champion) - bow"
    )
    assert lines(reading) == [
        ("Odo", "Mercenary Captain", 1, 20, {"Sword": 1}),
        ("Zog", "Mushroom Knight", 1, 3, {"Axe": 1}),
    ]
    assert len(unread(reading)) == 4


@pytest.mark.parametrize(
    ("text", "types"),
    [
        ("Dwarfs\nNoble\n1 Slayer with two axes", ["Dwarf Noble", "Troll Slayer"]),
        (
            "Witch Hunter Captain: sword\nPriest: hammer\nHounds x3",
            ["Witch Hunter Captain", "Warrior Priest", "Warhound"],
        ),
        ("Vampire\t110\nSword\t10\nDreg\t20\nAxe\t5\nTotal\t145", ["Vampire", "Dreg"]),
        ('Vampire "Vlad"\nGroup 1: 3 Zombies\nTreasury 12gc', ["Vampire", "Zombie"]),
    ],
)
def test_short_names_and_stray_figures(text, types):
    reading = read(text)
    assert [member.type for member in reading.roster.members] == types
    assert {doubt for doubt, _ in said(reading)} <= {"GUESSED"}


def test_a_sum_on_a_line_of_its_own_is_shown_as_unused():
    assert unread(read("Vampire\n35gc")) == ["Row 2: “35gc” is not read."]


def test_of_a_campaign_log_the_last_roster_is_read():
    reading = read(
        "# Night Shift (Undead)\n## Start\nVampire\n3 Zombies\nGold: 9\n"
        "## After the bridge\nA zombie fell in, and the rest of us just stood and watched.\n"
        "Vampire, 22 xp\n2 Zombies\nGold: 40"
    )
    roster = reading.roster
    assert (roster.name, reading.models, rating(roster, RULES), roster.gold) == (
        "Night Shift",
        3,
        37,
        40,
    )
    assert "Row 4: “3 Zombies” is not read." in unread(reading)


@pytest.mark.parametrize("leader", ["Pit King", "Mercenary Captain"])
def test_pit_fighters_whom_the_file_calls_henchmen_are_henchmen(leader):
    roster = read(f"Type,Kind,Count\n{leader},Hero,1\nPit Fighter,Henchmen,3").roster
    assert (roster.members[1].kind, rating(roster, RULES)) == ("henchman", 25 + 3 * 5)


def test_the_warriors_table_is_the_one_that_names_warriors():
    prices = [["Name", "Type", "Price"], ["Axe", "melee", 5], ["Bow", "missile", 10]]
    mob = [["", "Mob", "Number", "Exp"], ["Heroes", "Orc Boss", 1, 20], ["", "big'uns", 2, 15]]
    mob.append(["Henchmen", "Orc Boyz", 4, 0])
    for sheets in ({"A": [*prices, *mob]}, {"A": [*mob, *prices]}, {"A": prices, "B": mob}):
        reading = read(xlsx(sheets))
        assert (reading.models, rating(reading.roster, RULES)) == (7, 85)
        assert not any(member.held(Kind.ITEM) for member in reading.roster.members)
    with pytest.raises(Refusal, match="nothing names a type"):
        read(xlsx({"A": prices}))


def test_a_second_table_ends_the_first_though_we_know_none_of_its_headings():
    reading = read("Type,Count,XP\nVampire,1,20\nDreg,2,0\nWaren,Reichweite,Preis\nAxt,1,5")
    assert (reading.models, len(unread(reading))) == (3, 2)


def test_an_unknown_group_does_not_hand_its_gear_to_the_warrior_above():
    reading = read("* **Runesmith**: Axe\n* **2x Rangers**: Crossbow")
    assert [line[2::2] for line in lines(reading)] == [(1, {"Axe": 1}), (2, {"Crossbow": 1})]


def test_a_hidden_sheet_is_skipped():
    parts = unpacked(xlsx({"Old": [["Type", "XP"], ["Dreg", 1]], "New": [["Vampire"]]}))
    book = parts["xl/workbook.xml"].replace(b'name="Old"', b'name="Old" state="hidden"')
    assert [m.type for m in read(packed(parts | {"xl/workbook.xml": book})).roster.members] == [
        "Vampire"
    ]


def test_a_builders_folders_and_a_types_own_rules_are_not_things():
    def chosen(name, inside="", kind="upgrade"):
        return (
            f'<selection name="{name}" type="{kind}"><selections>{inside}</selections></selection>'
        )

    gear = chosen("Starting Equipment (Mercenaries)", chosen("Free Dagger") + chosen("Sword"))
    captain = chosen("Mercenary Captain", chosen("Leader") + gear + chosen("Magic"), "model")
    roster = read(
        '<roster><forces><force catalogueName="Reiklanders (1a)">'
        f"<selections>{captain}</selections></force></forces></roster>"
    ).roster
    assert roster.leader.held(Kind.ITEM) == {"Dagger": 1, "Sword": 1}
    assert (roster.leader.held(Kind.SKILL), unspent(roster, RULES)) == ({}, 430)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Vampire\n" + "word " * 50_000, "100,000 characters"),
        ("Vampire " + "sword, " * 1000, "4,000 characters"),
        ("Vampire\n" + "sword\n" * 1001, "1,000 rows"),
        ("3 Zombies\n" + "It rained on us all of that long and dismal day.\n" * 9, "can't find"),
        ("see you on Tuesday, captain", "nothing names a type"),
    ],
    ids=range(5),
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        draft_of(text)


def test_the_work_grows_in_line_with_the_text(monkeypatch):
    looked_up = []
    monkeypatch.setattr(phrases, "key", lambda word: looked_up.append(word) or key(word))

    def work(times):
        looked_up.clear()
        draft_of("Vampire\n" + "".join(f"{'light of the ' * times}{n}\n" for n in range(times)))
        return len(looked_up)

    assert 0 < work(20) <= 4.2 * work(10)


NAMES = ["Odo", "Käthe Voss", "Old Jost", "The Dockers", "Lucky Otto", "Salt and Pepper", "Wolf"]
LAYOUTS = [
    "{name} ({count}x {type}, {xp} XP): {gear}",
    "- **{name}** - {count} {type} - {xp}xp - {gear} ({cost} gc)",
    "{n}. {name}, {type} x{count}, exp {xp}, with {gear}",
    "### {name}\n{count} {type} [{xp} xp]\n{bullets}\n",
    "Name: {name}\nType: {type}\nNumber: {count}\nExperience: {xp}\nEquipment: {gear}\n",
]


def led(band):
    return any("leader" in warrior.tags for warrior in band.warriors)


def legal_warband(rng):
    band = rng.choice([band for band in catalogue.warband_types() if led(band)])
    others = [w for w in band.warriors if w is not band.leader and w.most != 0]
    warriors = []
    for known in [band.leader, *rng.sample(others, min(4, len(others)))]:
        usable = sorted({item for name in known.lists for item in band.lists[name]})
        gear = Counter(rng.choices(usable, k=rng.randint(1, 3)) if usable else ())
        count = rng.randint(1, min(known.most or 3, 3)) if known.kind == "henchman" else 1
        gear = {name: min(copies, 2) for name, copies in gear.items()}
        warriors.append((rng.choice(NAMES), known.name, count, known.xp + rng.randint(0, 5), gear))
    return band.name, warriors


@pytest.mark.parametrize("seed", range(12))
def test_a_random_warband_reads_back_from_every_layout(seed):
    band, warriors = legal_warband(Random(seed))
    for layout in LAYOUTS:
        text = [f"The Strays ({band})", ""]
        for n, (name, kind, count, xp, held) in enumerate(warriors, 1):
            gear = [item if copies == 1 else f"{copies}x {item}" for item, copies in held.items()]
            shown = {"gear": ", ".join(gear) or "nothing", "cost": 40 * count, "n": n}
            shown["bullets"] = "\n".join(f"  * {item}" for item in gear)
            text.append(layout.format(name=name, type=kind, count=count, xp=xp, **shown))
        reading = read("\n".join([*text, "Gold: 12"]))
        roster = reading.roster
        assert (roster.name, roster.type, roster.gold) == ("The Strays", band, 12), text
        assert (lines(reading), said(reading)) == (warriors, []), text
