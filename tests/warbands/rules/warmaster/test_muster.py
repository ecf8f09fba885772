from dataclasses import replace

import pytest

from tests.warbands.rules.warmaster.armies import EAGLE_SHIP, TEMPLE_HOST, army
from warbands.rules.warmaster.army import break_point, cost, half_cost, points, unit_count
from warbands.rules.warmaster.muster import Muster, Problem, carried_forward, problems
from warbands.rules.warmaster.troops import factions

ELVES, LIZARDMEN = factions()["high-elves"], factions()["lizardmen"]
STAFF = "Staff of Jade"
# Brings the Eagle Ship's host up to the minima of 2,000 points, for 195.
LEVY = army(("Spearmen", 2), "Archers", first=20)


def said(units, limit=1000, faction=ELVES, **conditions):
    return [p.text for p in problems(units, Muster(faction=faction, limit=limit, **conditions))]


def changed(units, number, **kit):
    return tuple(replace(unit, **kit) if unit.number == number else unit for unit in units)


@pytest.mark.parametrize(
    ("units", "faction", "figures"),
    [(EAGLE_SHIP, ELVES, (995, 8, 4)), (TEMPLE_HOST, LIZARDMEN, (975, 10, 5))],
)
def test_points_units_and_break_point(units, faction, figures):
    count = unit_count(units, faction)
    assert (points(units, faction), count, break_point(count)) == figures
    assert said(units, faction=faction) == []


def test_the_break_point_rounds_up():
    assert break_point(13) == 7


def test_maxima_go_by_whole_thousands_of_the_limit_not_of_the_points_spent():
    three = EAGLE_SHIP + LEVY + army("Lothern Sea Guard", first=30)
    assert problems(three, Muster(faction=ELVES, limit=1500)) == [
        Problem(
            "At 1,500 points the maximum of Lothern Sea Guard is 2; this army has 3.",
            troop="Lothern Sea Guard",
        )
    ]
    assert said(three, 2000) == []


def test_minima_double_at_two_thousand_and_vanish_below_one():
    assert said(EAGLE_SHIP, 2000) == [
        "At 2,000 points the minimum of Spearmen is 4; this army has 2.",
        "At 2,000 points the minimum of Archers is 2; this army has 1.",
    ]
    assert said(army("General", "Hero"), 500) == []


def test_there_is_one_general_at_any_size():
    two = EAGLE_SHIP + LEVY + army("General", first=30)
    assert said(two, 2000) == ["An army has exactly one General; this has 2."]
    assert said(EAGLE_SHIP[1:]) == ["An army has exactly one General; this has none."]


def test_the_limit_may_be_met_but_not_passed():
    assert said(changed(EAGLE_SHIP, 1, item="Sword of Fate")) == []
    over = changed(EAGLE_SHIP, 1, item="Sword of Might")
    assert said(over) == ["1,005 points is 5 over the limit of 1,000."]


@pytest.mark.parametrize(
    ("faction", "line", "original", "revolution"),
    [
        ("high-elves", "Reavers", 100, 90),
        ("high-elves", "Dragon Rider", 300, 270),
        ("high-elves", "Elven Bolt Thrower", 65, 55),
        ("high-elves", ("General", {"mount": "Dragon", "item": "Crown of Command"}), 380, 350),
        ("high-elves", ("Silver Helms", {"item": "Banner of Shielding"}), 160, 160),
        ("high-elves", ("Spearmen", {"item": "Banner of Shielding"}), 110, 90),
        ("high-elves", ("Archers", {"item": "Banner of Steadfastness"}), 105, 85),
        ("lizardmen", "Stegadon", 250, 225),
        ("lizardmen", ("Temple Guard", {"item": "Banner of Fortitude"}), 160, 160),
        ("lizardmen", ("Saurus", {"item": "Banner of Fortitude"}), 125, 105),
        ("lizardmen", ("Skinks", {"attached": "Salamanders"}), 60, 60),
    ],
)
def test_each_edition_has_its_prices(faction, line, original, revolution):
    (unit,) = army(line)
    assert cost(unit, factions("original")[faction]) == original
    assert cost(unit, factions("revolution")[faction]) == revolution


def test_revolution_caps_silver_helms_and_bars_a_banner_to_the_unarmoured():
    four = EAGLE_SHIP + army("Silver Helms", first=20)
    assert said(four, 1500) == []
    assert (
        "maximum of Silver Helms is 3" in said(four, 1500, factions("revolution")["high-elves"])[0]
    )
    skinks = changed(TEMPLE_HOST, 5, item="Banner of Steadfastness")
    assert said(skinks, 1500, LIZARDMEN) == []
    assert said(skinks, 1500, factions("revolution")["lizardmen"]) == [
        "Skinks can't carry the Banner of Steadfastness."
    ]


def test_salamanders_join_skinks_two_to_the_thousand_and_are_no_unit():
    two = changed(changed(TEMPLE_HOST, 5, attached="Salamanders"), 6, attached="Salamanders")
    assert (said(two, 1500, LIZARDMEN), unit_count(two, LIZARDMEN)) == ([], 10)
    three = changed(two, 7, attached="Salamanders")
    found = problems(three, Muster(faction=LIZARDMEN, limit=1500))
    assert [problem.unit for problem in found] == [5, 6, 7]
    saurus = changed(TEMPLE_HOST, 9, attached="Salamanders")
    assert said(saurus, faction=LIZARDMEN) == ["Saurus can't take Salamanders."]


def test_mounts_have_their_riders_and_their_maxima():
    assert said(changed(TEMPLE_HOST, 3, mount="Carnosaur"), 1500, LIZARDMEN) == []
    wrong = changed(TEMPLE_HOST, 2, mount="Carnosaur")
    assert said(wrong, 1500, LIZARDMEN) == ["Skink Hero can't take Carnosaur."]
    eagles = changed(changed(EAGLE_SHIP, 1, mount="Giant Eagle"), 2, mount="Giant Eagle")
    assert "maximum of Giant Eagle is 1" in said(eagles, 1500)[0]
    assert said(eagles + LEVY, 2000) == []


def test_items_have_their_bearers_and_come_once():
    assert said(changed(EAGLE_SHIP, 1, item="Wand of Power"), 1500) == [
        "General can't carry the Wand of Power."
    ]
    for item in ("Wand of Power", "Orb of Majesty"):
        assert said(changed(TEMPLE_HOST, 1, item=item), 1500, LIZARDMEN) == []
    eagles = EAGLE_SHIP + army(("Giant Eagles", {"item": "Sword of Might"}), first=20)
    assert said(eagles, 1500) == ["Giant Eagles can't carry the Sword of Might."]
    twice = changed(TEMPLE_HOST, 1, item="Scroll of Dispelling")
    assert set(said(twice, 1500, LIZARDMEN)) == {
        "An army may have one Scroll of Dispelling; this has 2."
    }


def test_the_prize_is_barred_optional_or_required():
    borne = changed(EAGLE_SHIP, 2, item=STAFF)
    assert said(borne, prize=STAFF) == ["This army can't field the Staff of Jade in this battle."]
    assert said(borne, prize=STAFF, bears="may") == said(EAGLE_SHIP, prize=STAFF, bears="may") == []
    assert said(EAGLE_SHIP, prize=STAFF, bears="must") == [
        "This army must field the Staff of Jade: give it to a Wizard."
    ]
    slann = changed(TEMPLE_HOST, 1, item=STAFF)
    assert said(slann, faction=LIZARDMEN, prize=STAFF, bears="must") == []


def test_the_prize_refunds_the_item_that_it_displaces():
    borne = changed(EAGLE_SHIP, 2, item=STAFF)
    assert points(borne, ELVES) == 995 - 30 + 25
    assert said(borne, prize=STAFF, bears="must", veterans=EAGLE_SHIP) == []


def test_veterans_and_their_kit_march_on_and_may_be_added_to():
    assert said(changed(EAGLE_SHIP, 1, mount="Dragon") + LEVY, 1500, veterans=EAGLE_SHIP) == []
    assert said(EAGLE_SHIP[:-1], 1500, veterans=EAGLE_SHIP) == [
        "Silver Helms fought in the last battle and must stay in the army."
    ]
    assert said(changed(EAGLE_SHIP, 2, item="Wand of Power"), 1500, veterans=EAGLE_SHIP) == [
        "Wizard had Ring of Magic in the last battle and must keep it."
    ]


def test_the_reserve_alone_is_bound_and_something_must_start_on_the_table():
    host = TEMPLE_HOST + army(("Stegadon", 2), first=20)

    def split(*main):
        units = tuple(replace(unit, reserve=unit.number not in main) for unit in host)
        return said(units, 2000, LIZARDMEN, reserve=1000)

    assert split(5) == []
    assert split(20, 21) == ["The reserve must be 1,000 points or more; it is 975."]
    assert split(1) == ["The main force needs at least one unit."]


def test_a_cut_keeps_no_more_than_its_points_and_no_fewer_than_it_can():
    last = EAGLE_SHIP + army(("Reavers", 3), "Hero", first=20)
    cut = {"limit": 1500, "veterans": last, "cut_to": 1000, "offered": EAGLE_SHIP}
    assert carried_forward(Muster(faction=ELVES, **cut)) == EAGLE_SHIP
    assert said(EAGLE_SHIP + army("Dragon Rider", ("Chariots", 2), first=30), **cut) == []
    assert said(last, **cut) == [
        "Cut the last battle's army down to 1,000 points; 1,375 of it are still here."
    ]
    assert said(EAGLE_SHIP[:-1] + army("Reavers", first=20), **cut) == []
    assert "too deep: 885 of 1,000" in said(EAGLE_SHIP[:-1], **cut)[0]


@pytest.mark.parametrize(
    ("line", "worth"),
    [("Spearmen", 30), ("Archers", 40), (("Silver Helms", {"item": "Sword of Fate"}), 60)],
)
def test_half_a_unit_rounds_up_to_five(line, worth):
    assert half_cost(army(line)[0], ELVES) == worth
