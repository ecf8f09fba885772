from dataclasses import replace

import pytest

from scenarios.rules.battle import Contender
from tests.warbands.rules.post_battle.table import (
    ENEMY,
    MORDHEIM,
    REIKLAND,
    after,
    band,
    custom,
    having,
    pirates,
    play,
    rows_applied,
    unreached,
)
from warbands.rules import catalogue
from warbands.rules.experience import advances_owed, next_advance_at, underdog, underdog_bonus
from warbands.rules.experience import thresholds as due_at
from warbands.rules.founding import new_member
from warbands.rules.ledger_math import applied, opposite
from warbands.rules.post_battle.advances import advances
from warbands.rules.post_battle.charts import advance_chart
from warbands.rules.rating import rating

HERO_TRACK = [2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90]


def one(kind="Youngblood", type_name=REIKLAND, **more):
    return band(type_name, (kind, {"xp": 2, **more}))


def advanced(roster, dice, *choices):
    return play(advances, after(roster), dice, *choices)


def gained(roster, dice, *choices):
    """Leaves out the bookkeeping."""
    gains = advanced(roster, dice, *choices).gains
    return {name: n for name, n in gains.items() if "advances" not in name and ":" not in name}


def test_when_advances_fall_due():
    assert due_at(new_member(REIKLAND, "Youngblood")) == HERO_TRACK
    assert due_at(new_member(REIKLAND, "Mercenary Captain"))[0] == 24
    assert due_at(new_member(REIKLAND, "Warrior")) == [2, 5, 9, 14]
    assert due_at(new_member(REIKLAND, "Pit Fighter")) == [2, 5, 9, 14]
    assert due_at(new_member("Maneaters", "Bull")) == [4, 10, 18, 28]
    assert due_at(new_member("Maneaters", "Captain"))[0] == 22
    assert due_at(new_member("Undead", "Zombie")) == []


def test_one_entered_mid_career_owes_nothing():
    veteran = custom(1, xp=30, mark={"starting-xp": 30})
    assert (advances_owed(veteran), next_advance_at(veteran)) == (0, 32)
    assert advances_owed(having(veteran, xp=36)) == 2


def test_an_advance_that_is_undone_is_owed_again():
    played = advanced(one("Champion", xp=11), "34", "WS")
    assert (played.roster.member(1).stat("WS"), advances_owed(played.roster.member(1))) == (5, 0)
    undone = applied(played.roster, map(opposite, played.outcome.changes)).member(1)
    assert (undone.stat("WS"), advances_owed(undone)) == (4, 1)


@pytest.mark.parametrize("kind", ["Champion", "Warrior"])
def test_a_hand_edit_does_not_swallow_an_advance(kind):
    edited = one(kind, xp=11 if kind == "Champion" else 2, stat={"BS": 1})
    assert advanced(edited, "34", "BS").roster.member(1).stat("BS") == 5


HERO = [
    *((dice, ("Dodge",), "Dodge") for dice in ("11", "12", "13", "14", "46", "56", "66")),
    ("33 3", (), "S"),
    ("33 4", (), "A"),
    ("34", ("WS",), "WS"),
    ("34", ("BS",), "BS"),
    ("44 3", (), "I"),
    ("44 4", (), "Ld"),
    ("45 3", (), "W"),
    ("45 4", (), "T"),
]
HENCHMAN = [
    *((dice, (), "I") for dice in ("11", "12", "13")),
    ("14", (), "S"),
    ("15", ("WS",), "WS"),
    ("16", ("BS",), "BS"),
    ("26", (), "A"),
    ("36", (), "Ld"),
]


@pytest.mark.parametrize(("dice", "choices", "gain"), HERO)
def test_the_heroes_table(dice, choices, gain):
    assert advanced(one(), dice, *choices).gains == {"1 advances": 1, f"1 {gain}": 1}


@pytest.mark.parametrize(("dice", "choices", "gain"), HENCHMAN)
def test_the_henchmens_table(dice, choices, gain):
    assert gained(one("Warrior", models=3), dice, *choices) == {f"1 {gain}": 1}


def test_every_row_is_reached():
    with rows_applied() as seen:
        for case in HERO:
            test_the_heroes_table(*case)
        for case in HENCHMAN:
            test_the_henchmens_table(*case)
    # That row is applied by the promotion itself: see TestTalent.
    assert unreached(advance_chart().tables, seen) == ["henchman: The Lad's Got Talent"]


def test_a_hired_sword_rolls_as_a_hero():
    assert gained(one("Pit Fighter"), "66", "Mighty Blow") == {"1 Mighty Blow": 1}


def test_at_one_maximum_he_takes_the_other_of_the_pair():
    assert gained(one(stat={"S": 1}), "33 1") == {"1 A": 1}
    assert gained(one(stat={"WS": 4}), "34") == {"1 BS": 1}


def test_at_both_he_picks_any_with_room():
    played = advanced(one("Eshin Sorcerer", "Skaven", xp=11, stat={"S": 1, "A": 3}), "33 1", "M")
    assert played.roster.member(1).stat("M") == 6
    offered = [option.value for option in played.question("raise-s-a").options]
    assert offered == ["M", "WS", "BS", "T", "W", "I", "Ld"]


def test_the_second_advance_sees_the_first():
    assert gained(one(xp=4), "33 1 33 1") == {"1 S": 1, "1 A": 1}


def test_the_training_manual_lifts_a_maximum():
    studied = one(stat={"WS": 4}, mark={"maximum:WS": 1})
    assert advanced(studied, "34", "WS").roster.member(1).stat("WS") == 7


def test_skills_come_from_his_own_lists_and_never_twice():
    offered = advanced(one(skill={"Dodge": 1}), "11").question("learn").options
    skills = {option.value for option in offered}
    assert skills >= {"Step Aside", "Hunter", "Leap"}
    assert not skills & {"Dodge", "Mighty Blow", "Haggle"}


def test_a_house_skill_is_typed():
    assert gained(one(), "11", "another", "Sea Legs") == {"1 Sea Legs": 1}


class TestSpells:
    NECROMANCER = one("Necromancer", "Undead", xp=11, spell={"Lifestealer": 1})

    def test_a_wizard_may_roll_one(self):
        assert gained(self.NECROMANCER, "11 3", "a-spell") == {"1 Death Vision": 1}

    def test_one_that_he_knows_is_rolled_again_or_made_easier(self):
        assert gained(self.NECROMANCER, "11 1 2", "a-spell", "again") == {"1 Re-Animation": 1}
        assert gained(self.NECROMANCER, "11 1", "a-spell", "easier") == {"1 Lifestealer": 1}

    def test_a_priest_may_too(self):
        priest = one("Warrior Priest", "Witch Hunters", xp=14)
        assert gained(priest, "11 3", "a-spell") == {"1 Soulfire": 1}

    def test_a_custom_wizard_names_his_list_once(self):
        roster = pirates(custom(1, xp=4, tag={"wizard": 1}))
        learnt = gained(roster, "11 1 11 5", "a-spell", "Lesser Magic", "a-spell")
        assert learnt == {"1 Fires of U'Zhul": 1, "1 Luck of Shemtek": 1}

    def test_a_successor_may_swap_one_advance_for_the_leaders_magic(self):
        heir = one("Augur", "Sisters of Sigmar", mark={"heir-to-magic": 1})
        assert gained(heir, "3", True) == {"1 heir-to-magic": -1, "1 priest": 1, "1 Soulfire": 1}
        assert gained(heir, "33 1", False) == {"1 heir-to-magic": -1, "1 S": 1}


def test_henchmen_raise_each_characteristic_once():
    assert gained(one("Warrior", xp=5), "11 12 14") == {"1 I": 1, "1 S": 1}


def test_that_holds_for_a_group_entered_mid_career():
    roster = one("Warrior")
    group = replace(roster.members[0], profile={**roster.members[0].profile, "I": 4})
    assert gained(replace(roster, members=(group,)), "11 14") == {"1 S": 1}


def test_henchmen_roll_again_at_a_racial_maximum():
    assert gained(one("Flagellant", "Witch Hunters"), "14 36 26") == {"1 A": 1}


class TestTalent:
    LAD = ("Kurt", ["Combat", "Speed"])

    @pytest.mark.parametrize("dice", ["46", "56", "66"])
    def test_one_becomes_a_hero_and_all_roll_again(self, dice):
        roster = one(
            "Warrior", xp=5, models=3, item={"Axe": 1}, stat={"WS": 1}, mark={"advances": 1}
        )
        # Kurt rolls 9, and the rest a 12 that doesn't count; then his Toughness, and their 5.
        played = advanced(roster, f"{dice} 45 66 4 14", *self.LAD)
        group, kurt = played.roster.members
        assert (group.models, group.stat("S"), group.stat("T")) == (2, 4, 3)
        assert (kurt.name, kurt.kind, kurt.type, kurt.xp) == ("Kurt", "hero", "Warrior", 5)
        assert (kurt.stat("WS"), kurt.stat("T"), kurt.stat("S")) == (4, 4, 3)
        assert kurt.held("item") == {"Dagger": 1, "Axe": 1}
        assert list(catalogue.skill_lists(played.roster, kurt)) == ["Combat", "Speed"]
        assert (advances_owed(group), advances_owed(kurt), next_advance_at(kurt)) == (0, 0, 6)
        assert rating(played.roster, MORDHEIM) == rating(roster, MORDHEIM)

    def test_a_group_of_one_keeps_its_number(self):
        (kurt,) = advanced(one("Warrior", xp=5), "66 33 1 33 4", *self.LAD).roster.members
        assert (kurt.number, kurt.kind, kurt.stat("S"), kurt.stat("A")) == (1, "hero", 4, 2)
        assert (advances_owed(kurt), next_advance_at(kurt)) == (0, 6)

    def test_two_groups_cannot_both_take_the_last_place(self):
        heroes = [custom(n) for n in range(1, 6)]
        groups = [custom(n, "henchman", xp=2) for n in (6, 7)]
        played = advanced(pirates(*heroes, *groups), "66 66 14 33 1")
        assert [member.kind for member in played.roster.members[5:]] == ["hero", "henchman"]
        assert "has its 6 heroes" in played.told

    def test_a_goblin_is_killed_for_it(self):
        goblins = one("Goblin", "Orc Mob", models=3)
        assert gained(goblins, "66 11") == {"1 models": -1, "1 I": 1}

    def test_an_informer_rolls_again(self):
        assert gained(one("Informer", "Black Dwarfs"), "66 11") == {"1 I": 1}

    def test_a_wight_has_no_choice_of_lists(self):
        roster = advanced(one("Wight", "Restless Dead"), "66 33 1", "Krell").roster
        assert list(catalogue.skill_lists(roster, roster.member(1))) == ["Combat", "Strength"]


@pytest.mark.parametrize(
    ("gaps", "bonus"),
    [
        ((-80, 0, 41, 50), 0),
        ((51, 59, 75), 1),
        ((76, 100), 2),
        ((101, 150), 3),
        ((151, 300), 4),
        ((301, 900), 5),
    ],
)
def test_the_underdog_table(gaps, bonus):
    assert {underdog_bonus(100, 100 + gap) for gap in gaps} == {bonus}


def outmatched(roster, **facts):
    enemies = (Contender(roster=ENEMY, rating=120), Contender(roster=ENEMY, rating=180))
    return play(underdog, replace(after(roster, **facts), enemies=enemies))


def test_the_bonus_is_against_the_strongest_enemy_for_those_who_fought_and_can_learn():
    roster = band("Undead", "Vampire", "Dreg", ("Ghoul", {"models": 3}), "Zombie")
    assert outmatched(roster, absent=[2]).gains == {"1 xp": 2, "3 xp": 2}


def test_a_paper_underdog_is_told_what_to_copy():
    (change,) = outmatched(band(paper=True)).outcome.changes
    assert (change.kind, change.amount, change.warrior) == ("xp", 2, None)


def test_a_paper_warband_that_never_gave_its_rating_is_no_underdog():
    unrated = Contender(roster=band(paper=True), rating=0)
    assert play(underdog, replace(after(unrated.roster), side=unrated)).outcome.changes == ()
