import csv
import unicodedata

import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.importers.files import (
    CLUB_SHEET,
    ROS,
    ROWS,
    RULES,
    delimited,
    ods,
    packed,
    read,
    said,
    xlsx,
)
from warbands.rules import marks
from warbands.rules.importers.roster import unspent
from warbands.rules.importers.words import Names, whole_number
from warbands.rules.importers.writing import TEMPLATE
from warbands.rules.rating import rating
from warbands.rules.ruleset import HouseItem, Ruleset

HEAD = "Name,Type,Kind,Count,XP,Equipment\n"
CAPTAIN = "Adler,Mercenary Captain,hero,1,20,Dagger\n"
SAME = {
    "commas": delimited().encode(),
    "club sheet": CLUB_SHEET.encode("cp1252"),
    "remarks beside sections": CLUB_SHEET.replace("Heroes;;;;", "Heroes;;;;;all painted"),
    "byte-order mark": delimited().encode("utf-8-sig"),
    "unicode text": delimited(delimiter="\t").encode("utf-16"),
    "pasted cells": delimited(delimiter="\t"),
    "all quoted": delimited(quoting=csv.QUOTE_ALL).encode(),
    "old Mac line ends": delimited(lineterminator="\r").encode(),
    "decomposed accents": unicodedata.normalize("NFD", delimited()).encode(),
    "separator hint": "sep=;\r\n" + delimited(delimiter=";"),
    "code fence": f"```csv\n{delimited()}```",
    "columns reversed": delimited([row[::-1] for row in ROWS]),
    "decimal points": delimited([[f"{v}.0" if isinstance(v, int) else v for v in r] for r in ROWS]),
    "headings twice": delimited([*ROWS[:7], [], ROWS[0], *ROWS[7:]]),
    "xlsx": xlsx({"Roster": [["Roster"], [], *ROWS]}),
    "a sheet for each kind": xlsx(
        {
            "Heroes": [row[:2] + row[3:] for row in ROWS[:7]],
            "Henchmen": [row[:2] + row[3:] for row in (ROWS[0], *ROWS[7:])],
        }
    ),
    "ods": ods(ROWS),
    "ros": ROS,
    "rosz": packed({"The River Rats.ros": ROS}),
}


@pytest.mark.parametrize("way", SAME)
def test_every_way_of_saving_gives_the_same_warband(way):
    reading = read(SAME[way])
    roster = reading.roster
    assert (reading.models, len(roster.heroes), rating(roster, RULES)) == (14, 6, 168)
    assert [[m.name, m.type, m.kind, m.models, m.xp] for m in roster.members] == [
        row[:5] for row in ROWS[1:]
    ]
    for member, row in zip(roster.members, ROWS[1:], strict=True):
        gear = row[5].split(", ")
        assert member.held(Kind.ITEM) == {item: gear.count(item) for item in gear}
    assert (roster.type, roster.leader.name) == ("Reikland Mercenaries", "Captain Jörg")
    assert not {doubt for doubt, _ in said(reading)} & {"WRONG", "UNKNOWN", "DIFFERS"}


def test_a_title_gives_the_name_and_the_type():
    reading = read(CLUB_SHEET.replace("Reikland Mercenaries", "marienburgers"))
    assert (reading.roster.name, reading.roster.type) == (
        "The River Rats",
        "Marienburg Mercenaries",
    )
    assert said(reading) == []


def test_a_type_that_the_warriors_leave_open_is_a_guess_unless_the_warband_has_one():
    assert "taken to be Reikland" in said(read(delimited()))[0][1]
    reading = read(delimited(), usual_type="Middenheim Mercenaries")
    assert (reading.roster.type, said(reading)) == ("Middenheim Mercenaries", [])


def test_imported_experience_owes_no_advances():
    for member in read(delimited()).roster.members:
        assert member.count(Kind.MARK, marks.STARTING_XP) == member.xp


def test_typos_are_mended_and_unknown_things_kept():
    reading = read(
        "Warband type:,Skaven\n"
        + HEAD
        + 'Snik,Asassin Adept,hero,1,20,"Swrod, brace of warplock pistols, Cheese Knife"\n'
        + "Gnaw,Plague Monk,henchman,2,3,\n"
        + "Big,rat ogres,,1,0,\n"
    )
    adept, monks, ogre = reading.roster.members
    assert adept.held(Kind.ITEM) == {"Sword": 1, "Warplock Pistol": 2, "Cheese Knife": 1}
    assert (adept.type, monks.type, ogre.kind) == ("Assassin Adept", "Plague Monk", "henchman")
    assert rating(reading.roster, RULES) == 25 + 2 * (5 + 3) + 20
    assert said(reading) == [
        ("UNKNOWN", "Snik: “Cheese Knife” is kept as a custom item."),
        ("UNKNOWN", "Gnaw: The type “Plague Monk” is kept as a custom warrior."),
        ("GUESSED", "Snik: “Asassin Adept” is read as Assassin Adept."),
        ("GUESSED", "Snik: “Swrod” is read as Sword."),
    ]


def test_quotation_marks_refuse_a_guess():
    (captain,) = read('Name\tType\tGear\nAdler\tCaptain\tAxe, "Swrod"').roster.members
    assert captain.held(Kind.ITEM) == {"Axe": 1, "Swrod": 1}


def test_house_items_are_known():
    rules = Ruleset(added_items=(HouseItem(name="Cheese Knife", price="1"),))
    reading = read(HEAD + "Snik,Assassin Adept,hero,1,20,cheese knives", rules)
    assert (reading.roster.members[0].held(Kind.ITEM), said(reading)) == ({"Cheese Knife": 1}, [])


def test_a_hired_sword_has_his_own_rating_and_gear_even_among_the_heroes():
    roster = read(HEAD + CAPTAIN + "Grum,ogre bodyguard,hero,1,2,").roster
    assert (roster.members[1].kind, rating(roster, RULES)) == ("hired", 25 + 25 + 2)
    assert roster.members[1].held(Kind.ITEM)


def test_a_profile_becomes_advances_and_injuries():
    (vampire,) = read(
        "Name,Type,XP,M,WS,BS,S,T,W,I,A,Ld,Skills,Injuries\n"
        "Vlad,Vampire,28,5,5,4,4,4,2,5,2,8,mighty blow,Leg Wound"
    ).roster.members
    assert vampire.held(Kind.STAT) == {"M": -1, "WS": 1}
    assert vampire.held(Kind.SKILL) == {"Mighty Blow": 1}
    assert vampire.held(Kind.CONDITION) == {"Leg Wound": 1}


def test_several_heroes_on_a_line_become_a_line_each():
    roster = read("Type,XP\nVampire,20\n2x Dregs,0\n3 Zombies,0").roster
    assert [(m.name, m.models) for m in roster.members] == [
        ("Vampire", 1),
        ("Dreg 1", 1),
        ("Dreg 2", 1),
        ("Zombie", 3),
    ]


def test_nothing_is_dropped_silently():
    rows = [
        ["Exported: Tuesday"],
        ["Name", "Type", "XP", "Gear", "Painted"],
        ["Vlad", "Vampire", 20, "Sword", "yes", "ask Ben"],
        ["", "", "", "Shield"],
        ["remember the dice"],
    ]
    reading = read(xlsx({"Roster": rows, "Diary": [["We lost"]]}))
    assert reading.roster.members[0].held(Kind.ITEM) == {"Sword": 1, "Shield": 1}
    assert [text for _, text in said(reading)] == [
        "Row 1: “Exported: Tuesday” is not read.",
        "The column “Painted” is not read.",
        "Row 3: “ask Ben” is under no heading.",
        "Row 5: “remember the dice” is not read.",
        "The sheet “Diary” is not read.",
    ]


def test_stated_totals_are_compared_with_ours():
    reading = read(CLUB_SHEET.replace("Total;;14;;", "Total;;15;98;\nWarband rating;170;;;"))
    assert said(reading) == [
        ("DIFFERS", "The file gives the models as 15; we count 14."),
        ("DIFFERS", "The file gives the rating as 170; we count 168."),
    ]


def test_a_new_warband_has_what_its_starting_gold_leaves():
    sheet = HEAD + CAPTAIN + 'Lads,Warrior,henchman,4,0,"Sword, Dagger"\nTotal cost,205'
    reading = read(sheet, usual_type="Reikland Mercenaries")
    assert unspent(reading.roster, RULES) == 500 - 60 - 140
    assert said(reading) == [("DIFFERS", "The file gives the cost in gold as 205; we count 200.")]
    assert unspent(read(delimited()).roster, RULES) is None


def test_the_template_reads_cleanly():
    reading = read(delimited(TEMPLATE))
    roster = reading.roster
    assert (roster.name, roster.gold, roster.shards) == ("Adler's Free Company", 35, 2)
    assert roster.held(Kind.ITEM) == {"Shield": 1, "Dagger": 2}
    assert (rating(roster, RULES), said(reading)) == (25 + 16 + 3 * 7 + 25, [])


@pytest.mark.parametrize("junk", ["n/a", "NaN", "inf", "#DIV/0!", "1.5", "-1", "1e99", "9" * 50])
def test_a_figure_that_is_not_one_must_be_mended(junk):
    (fault,) = read(HEAD + f"Vlad,Vampire,hero,1,{junk},").faults
    assert str(fault).startswith(f"Vlad: The experience “{junk}” is not a whole number")


def test_a_formulas_error_is_not_taken_for_a_blank():
    dreg = '<c r="A2" t="inlineStr"><is><t>Dreg</t></is></c>'
    error = f'<row r="2">{dreg}<c r="B2" t="e"><v>#REF!</v></c></row>'
    (fault,) = read(xlsx({"A": [["Type", "XP"]]}, error)).faults
    assert "The experience “#REF!”" in fault.text


FAR_ODS = (
    '<table:table-row><table:table-cell table:number-columns-repeated="900"/>'
    '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
)
REFUSED = {
    "is empty": b"",
    "nothing names a type": b"Dear Ben,\nsee you on Tuesday",
    "no warriors": HEAD,
    "a PDF": b"%PDF-1.7 ...",
    "a picture": b"\x89PNG\r\n",
    "JSON": b'{"roster": {}}',
    "web page": b"<!DOCTYPE html><html>",
    "Row 3 can't be read": HEAD + CAPTAIN + 'Pip,Youngblood,hero,1,0,"Axe\n' + CAPTAIN,
    "The file is larger than the limit": b"a" * (5 * 2**20 + 1),
    "Unpacked, the file is larger": packed({"a.ros": b" " * (5 * 2**20 + 1)}),
    "damaged or incomplete": SAME["xlsx"][:-40],
    "neither a spreadsheet": packed({"holiday.txt": "sun"}),
    "at most 60": HEAD + CAPTAIN * 61,
    "40,000 characters": HEAD + f"A,Dreg,hero,1,0,{'x' * 3000}\n" * 14,
    "too big": HEAD + "x\n" * 1001,
    "far below": xlsx({"A": ROWS}, '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "far below or beside": ods(ROWS, FAR_ODS),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize(
    ("text", "number"),
    [("12.0", 12), ("1,200", 1200), ("1.200", 1200), ("35 gc", 35), ("x3", 3), ("1.2E+01", 12)],
)
def test_numbers_as_people_write_them(text, number):
    assert whole_number(text) == number


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("DIRE WOLVES", "Dire Wolf"),
        ("dueling pistols", "Duelling Pistol"),
        ("zombies", "Zombie"),
        ("liches", "Liche"),
        ("axes", "Axe"),
        ("rope and hook", "Rope & Hook"),
        ("Warlock", None),
        ("Ace", None),
    ],
)
def test_names_match_despite_case_plurals_and_us_spelling(written, meant):
    known = ["Dire Wolf", "Duelling Pistol", "Zombie", "Liche", "Axe", "Rope & Hook", "Warhorse"]
    match = Names(known).spelt(written)
    assert (match and match.sure and match.name) == meant
