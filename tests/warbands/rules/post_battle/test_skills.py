"""Who may take which skill, and what a skill changes in the books."""

from dataclasses import replace

import pytest

from tests.warbands.rules.post_battle.table import REIKLAND, band
from tests.warbands.rules.post_battle.test_advances import advanced, gained
from warbands.rules import catalogue, limits
from warbands.rules.dealing import gear
from warbands.rules.entries import Club, Skill
from warbands.rules.founding import new_member
from warbands.rules.ruleset import Ruleset


def due(type_name, kind, *others, **held):
    """The first warrior has one advance to take."""
    start = new_member(type_name, kind).xp
    xp = next(step for step in (2, 11, 14, 17, 20, 24, 28) if step > start)
    return band(type_name, (kind, {"xp": xp, **held}), *others)


def offered(roster):
    return {option.value for option in advanced(roster, "11", "another").question("learn").options}


@pytest.mark.parametrize(
    ("type_name", "kind", "has", "lacks"),
    [
        (REIKLAND, "Mercenary Captain", {"Battle Tongue", "Tactician"}, {"Sorcery", "Scribe"}),
        (REIKLAND, "Champion", {"Handyman"}, {"Driver", "Ride"}),
        ("Undead", "Vampire", {"Arcane Lore"}, {"Battle Tongue"}),
        ("Undead", "Necromancer", {"Sorcery", "Warrior Wizard", "Scholar"}, {"Battle Tongue"}),
        ("Witch Hunters", "Warrior Priest", {"Mind Focus"}, {"Sorcery", "Arcane Lore"}),
        ("Sisters of Sigmar", "Sister Superior", {"Righteous Fury"}, {"Utter Determination"}),
        ("Marauders of Chaos", "Champion", {"Mutant"}, {"Sweeping Blow", "Tattooed Body"}),
    ],
)
def test_some_skills_are_for_some_warriors(type_name, kind, has, lacks):
    skills = offered(due(type_name, kind))
    assert skills >= has
    assert not skills & lacks


def test_one_skill_opens_another():
    assert "Sweeping Blow" in offered(due("Marauders of Chaos", "Champion", skill={"Strongman": 1}))
    student = due(
        REIKLAND, "Mercenary Captain", skill={"Arcane Lore": 1}, item={"Tome of Magic": 1}
    )
    assert "Sorcery" in offered(student)


def test_a_mount_opens_the_cavalry_skills_and_ride_the_rest():
    rider = offered(due(REIKLAND, "Champion", item={"Horse": 1}))
    assert "Ride" in rider
    assert "Horse Archer" not in rider
    assert "Horse Archer" in offered(
        due(REIKLAND, "Champion", item={"Horse": 1}, skill={"Ride": 1})
    )


def test_two_elves_at_most_are_powerfully_built():
    built = {"skill": {"Powerful Build": 1}}
    lists = {"mark": {"skill-list:Dark Elf": 1}}
    one = due(REIKLAND, "Champion", ("Youngblood", built), **lists)
    two = due(REIKLAND, "Champion", ("Youngblood", built), ("Youngblood", built), **lists)
    assert "Powerful Build" in offered(one)
    assert "Powerful Build" not in offered(two)
    assert "Strength" in catalogue.skill_lists(one, one.members[1])


def test_a_maneater_learns_a_second_skill_at_once():
    ogre = band("Maneaters", ("Captain", {"xp": 22}))
    assert gained(ogre, "11", "Maneater", "Haggle") == {"1 Maneater": 1, "1 Haggle": 1}


def test_a_scholar_picks_his_spell_or_makes_one_easier():
    wizard = due("Undead", "Necromancer", skill={"Scholar": 1}, spell={"Lifestealer": 1})
    assert gained(wizard, "11", "a-spell", "Spell of Doom") == {"1 Spell of Doom": 1}
    assert gained(wizard, "11", "a-spell", "Lifestealer") == {"1 Lifestealer": 1}


def test_the_chosen_of_chaos_have_a_warriors_maxima_and_the_heroes_list():
    roster = band("Marauders of Chaos", ("Chaos Marauder", {"skill": {"Chosen of Chaos": 1}}))
    assert catalogue.maxima(roster, roster.members[0])["WS"] == 8
    assert "Heavy Armour" in gear.equipment_list(roster, roster.members[0])


def test_a_proven_warrior_is_a_black_orc():
    skill = catalogue.skill("Proven Warrior")
    for xp, may in ((24, False), (25, True)):
        roster = band("Black Orcs", ("Young'un", {"xp": xp}))
        assert catalogue.may_learn(roster, roster.members[0], skill) == may
    roster = band("Black Orcs", ("Young'un", {"skill": {skill.name: 1}}), "Black Orc")
    young, old = roster.members
    assert set(gear.equipment_list(roster, young)) >= set(gear.equipment_list(roster, old))
    assert catalogue.skill_lists(roster, young).keys() >= catalogue.skill_lists(roster, old).keys()


def test_a_summoner_makes_room_and_a_friends_two_dogs_take_none():
    assert limits.max_size(band("Restless Dead", ("Liche", {"skill": {"Summoner": 1}}))) == 13
    dogs = {"item": {"Wardog": 3}, "skill": {"Animal Friendship": 1}}
    assert limits.size(band(REIKLAND, ("Champion", dogs)), Ruleset()) == 2


def test_a_clubs_own_skill_joins_its_list_and_may_reword_ours():
    feint = Skill(name="Feint", summary="He feints.", lists=["Combat"], traits={"size": 1})
    dodge = catalogue.skill("Dodge").model_copy(update={"summary": "He ducks."})
    club = Club(skills=(feint, dodge))
    roster = replace(due(REIKLAND, "Youngblood"), club=club)
    assert offered(roster) >= {"Feint", "Dodge"}
    assert catalogue.skill("dodge", roster).summary == "He ducks."
    assert catalogue.skill("Feint") is None
