import pytest

from scenarios.rules.refusal import Refusal
from tests.warbands.rules.importers.files import said
from warbands.rules.importers.army import read_army
from warbands.rules.warmaster.muster import Muster, problems

SELECTOR = """\
Wardens of the 2nd Fleet
High Elves, 995 points
Warmaster Armies
--------------------------------
180 - 1 General
120 - 1 Wizard
    - 1 Staff of Spellbinding (30)
120 - 2 Spearmen
 75 - 1 Archers
170 - 2 Lothern Sea Guard
330 - 3 Silver Helms
--------------------------------
995 - 8/4
"""
TYPED = """\
Lizardmen 1000 pts

slann
Skink Hero x1
1 Saurus hero
1 x skink shaman + Scroll of Dispelling
- 4 skink
• saurus x 4 (300 pts)
1x kroxigors
Cold One Rider
"""


def figures(reading):
    return reading.points, reading.unit_count, reading.break_point


def units(text, **options):
    return [(unit.troop, *unit.kit) for unit in read_army(text, **options).units]


@pytest.mark.parametrize("data", [SELECTOR, SELECTOR.replace("\n", "\r\n").encode("utf-16")])
def test_the_army_selectors_text(data):
    reading = read_army(data)
    assert (figures(reading), said(reading)) == ((995, 8, 4), [])
    assert reading.name == "Wardens of the 2nd Fleet"
    assert problems(reading.army, Muster(faction=reading.faction, limit=1000)) == []


def test_a_list_typed_by_hand():
    reading = read_army(TYPED)
    assert figures(reading) == (975, 10, 5)
    assert said(reading) == [
        ("GUESSED", "Line 3: “slann” is read as Slann Mage Palanquin."),
        ("DIFFERS", "The list says 1,000 points, which may be its limit; we count 975."),
    ]


def test_a_list_on_one_line():
    line = "General, Wizard with Ring of Magic, 2 Spearmen, 1 Archers, 2 Sea Guard, 3 Silver Helms"
    assert figures(read_army(line)) == (995, 8, 4)


def test_a_mount_is_told_from_the_unit_of_the_same_name():
    assert units(
        "1 Hero\n  - 1 Chariot (10)\n- 1 Chariots\nWizard on giant eagle\nGiant Eagle"
    ) == [
        ("Hero", "Chariot"),
        ("Chariots",),
        ("Wizard", "Giant Eagle"),
        ("Giant Eagles",),
    ]
    assert units("Slann on Stegadon\n1 Stegadon") == [
        ("Slann Mage Palanquin", "Stegadon Mount"),
        ("Stegadon",),
    ]


def test_upgrades_are_shared_out_among_an_entrys_units():
    assert units("160 - 3 Skinks\n - 2 Salamanders (50)\n - 1 Sword of Fate (5)") == [
        ("Skinks", "Salamanders", "Sword of Fate"),
        ("Skinks", "Salamanders"),
        ("Skinks",),
    ]


def test_units_under_a_reserve_heading_are_the_reserve():
    assert [unit.reserve for unit in read_army("Saurus\nReserve:\nSkinks").units] == [False, True]


def test_what_is_not_read_is_reported_and_so_are_the_totals():
    reading = read_army(SELECTOR.replace("3 Silver Helms", "3 Dragon Princes\n - 1 Battle Banner"))
    assert [text for _, text in said(reading)] == [
        "Line 11: “Dragon Princes” is not in the army list; left out.",
        "Line 12: No unit before “Battle Banner” is free to take it.",
        "The file gives the points as 995; we count 665.",
        "The file gives the units as 8; we count 5.",
        "The file gives the break point as 4; we count 3.",
    ]


def test_the_campaigns_edition_sets_the_prices():
    reading = read_army("Warmaster Armies\n1 Reavers", "revolution")
    assert reading.points == 90
    assert "built with Warmaster Armies" in said(reading)[0][1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SELECTOR, "a list of High Elves, but this army is Lizardmen"),
        ("3 Orc Warriors", "No High Elf or Lizardman units"),
        ("101 Skinks", "at most 100 units"),
        ("Skinks\n" * 5000, "at most 20,000 characters"),
    ],
    ids=range(4),
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_army(text, side="lizardmen")


def test_an_unknown_unit_on_the_first_line_is_not_taken_for_a_title():
    reading = read_army("Dragon Princes x2\n2 Spearmen")
    assert (reading.name, len(reading.units)) == ("", 2)
    assert ["Dragon Princes" in finding.text for finding in reading.findings] == [True]
