import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.importers.files import (
    ROS,
    RULES,
    packed,
    profile,
    read,
    ros,
    said,
    selection,
)
from warbands.rules.rating import rating


def captain(*parts, **options):
    experience = selection("Experience", number=24)
    return selection(
        "Mercenary Captain", experience, *parts, kind="model", category="Heroes", **options
    )


def test_the_builders_own_rating_agrees_and_nothing_is_left_over():
    assert said(read(ROS)) == []


def test_a_rating_that_differs_is_pointed_out():
    assert said(read(ros(captain(), rating=30))) == [
        ("DIFFERS", "The file gives the rating as 30; we count 29.")
    ]


def test_the_stash_holds_gold_wyrdstone_and_items():
    stash = selection(
        "Stash",
        selection("Gold", number=37),
        selection("Wyrdstone", number=3),
        selection("Shield", number=2),
        category="Configuration",
    )
    roster = read(ros(stash, captain())).roster
    assert (roster.gold, roster.shards, roster.held(Kind.ITEM)) == (37, 3, {"Shield": 2})
    assert len(roster.members) == 1


def test_a_heros_selections_are_sorted_into_gear_skills_injuries_and_advances():
    profiles = profile("Human max", "4 6 6 4 4 3 6 4 9") + profile("Captain", "4 5 4 3 3 1 4 1 8")
    (hero,) = read(
        ros(
            captain(
                selection("Trading Post", selection("Sword", selection("Gromril Weapon"))),
                selection("Lucky Charm", selection("Variable Gold Cost", number=4)),
                selection("Step Aside"),
                selection("Horrible Scars", group="Serious Injuries"),
                selection("+1 WS"),
                inside=f"<profiles>{profiles}</profiles>",
            )
        )
    ).roster.members
    assert hero.held(Kind.ITEM) == {"Gromril Sword": 1, "Lucky Charm": 1}
    assert hero.held(Kind.SKILL) == {"Step Aside": 1}
    assert hero.held(Kind.CONDITION) == {"Horrible Scars": 1}
    assert hero.held(Kind.STAT) == {"WS": 1}


def test_without_a_profile_an_advance_still_counts():
    (hero,) = read(ros(captain(selection("+1 LD"), selection("-1 M")))).roster.members
    assert (hero.stat("Ld"), hero.stat("M")) == (9, 3)


def test_hired_swords_come_from_their_own_force():
    hired = selection("Pit Fighter", kind="model", category="Hired Swords")
    roster = read(ros(captain(), hired=hired)).roster
    assert (roster.type, rating(roster, RULES)) == ("Reikland Mercenaries", 29 + 22)


def test_a_warband_that_we_do_not_ship_is_kept():
    boss = selection(
        "Druzhina", selection("Experience", number=20), kind="model", category="Heroes"
    )
    reading = read(ros(boss, catalogue="Gospodars (1a)"))
    assert (reading.roster.type, rating(reading.roster, RULES)) == ("Gospodars", 25)
    assert reading.roster.leader.type == "Druzhina"


def nested(depth):
    return selection("Box", nested(depth - 1)) if depth else ""


REFUSED = {
    "not for Mordheim": ros(captain(), game="Necromunda"),
    "XML can't be read": ROS[:-30],
    "Is it a catalogue": b'<?xml version="1.0"?><catalogue name="Skaven"/>',
    "DTDForbidden": b'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "a">]><roster>&a;</roster>',
    "no warriors": ros(),
    "several rosters": packed({"a.ros": ROS, "b.ros": ROS}),
    "nested too deeply": ros(captain(nested(20))),
    "no proper number": ros(captain(selection("Sword", number="many"))),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(REFUSED[cause])
