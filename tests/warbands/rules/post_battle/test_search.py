from itertools import combinations, product
from random import Random

import pytest

from tests.warbands.rules.post_battle.table import (
    BTB,
    MORDHEIM,
    REIKLAND,
    after,
    band,
    custom,
    having,
    pirates,
    play,
)
from warbands.rules.post_battle.absence import reminders, roll_call
from warbands.rules.post_battle.exploration import exploration
from warbands.rules.post_battle.finds import location_of, possible_finds, shards_for
from warbands.rules.rating import rating


def heroes(count, **first):
    return pirates(custom(1, tag={"leader": 1}, **first), *map(custom, range(2, count + 1)))


def explored(roster, dice, *choices, rules=MORDHEIM, **facts):
    return play(exploration, after(roster, **facts), dice, *choices, rules=rules)


def kept(played):
    (entry,) = (c for c in played.outcome.changes if c.rule == "mordheim/exploration")
    assert entry.amount == shards_for(sum(entry.dice))
    return "".join(map(str, entry.dice))


def test_shards_by_total():
    assert [shards_for(total) for total in (8, 16, 20, 23, 26, 30)] == [2, 3, 4, 4, 5, 5]
    edges = (1, 5, 6, 11, 12, 17, 18, 24, 25, 30, 31, 35, 36)
    assert [shards_for(total) for total in edges] == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7]


@pytest.mark.parametrize(
    ("faces", "location"), [("123456", ""), ("1155", "55"), ("11166", "111"), ("222333", "333")]
)
def test_the_largest_set_wins_and_then_the_higher_face(faces, location):
    assert location_of([int(face) for face in faces]) == location


def test_the_finds_on_offer_agree_with_brute_force():
    rng = Random(1)
    for _ in range(25):
        faces, shifts = [rng.randint(1, 6) for _ in range(rng.randint(1, 7))], rng.randint(0, 2)
        keep, hands, best = min(len(faces), rng.randint(3, 6)), {tuple(faces)}, {}
        for _ in range(shifts):
            for hand, place, step in product(list(hands), range(len(faces)), (-1, 1)):
                if 1 <= hand[place] + step <= 6:
                    hands.add((*hand[:place], hand[place] + step, *hand[place + 1 :]))
        for dice in (dice for hand in hands for dice in combinations(hand, keep)):
            best[location_of(dice)] = max(best.get(location_of(dice), 0), shards_for(sum(dice)))
        assert {f.location: f.shards for f in possible_finds(faces, keep, shifts)} == best


def test_a_die_for_each_hero_left_standing_and_one_for_winning():
    roster = band(REIKLAND, "Mercenary Captain", *["Champion"] * 3, "Warrior", "Pit Fighter")
    facts = {"out_of_action": {2: 1}, "absent": [3]}
    assert kept(explored(roster, "25", **facts)) == "25"
    assert kept(explored(roster, "256", winners=(1,), **facts)) == "256"


def test_no_dice_find_nothing_even_for_dwarfs():
    dwarfs = band("Dwarf Treasure Hunters", "Dwarf Noble")
    assert explored(dwarfs, "", out_of_action={1: 1}).gains == {}
    played = explored(dwarfs, "6")
    assert (kept(played), played.gains) == ("6", {"shards": 3})


def test_nobody_explores_after_the_wizards_tower():
    assert explored(heroes(3), "", scenario="wizards-tower").gains == {}


def test_of_seven_dice_six_are_kept():
    played = explored(heroes(6), "1123456", "123456", winners=(1,))
    assert (kept(played), played.gains) == ("123456", {"shards": 4})
    labels = [option.label for option in played.question("keep").options]
    assert labels == ["4 shards, Well", "4 shards"]


def test_the_rule_is_the_same_in_border_town_burning():
    assert kept(explored(heroes(2), "16", rules=BTB)) == "16"


def test_a_wyrdstone_hunter_rerolls_one_die_if_he_searches():
    roster = heroes(3, skill={"Wyrdstone Hunter": 1})
    assert kept(explored(roster, "145 6", ["die-1"])) == "456"
    assert kept(explored(roster, "145", [])) == "145"
    assert kept(explored(roster, "14", out_of_action={1: 1})) == "14"


def test_an_elf_ranger_shifts_one_die():
    roster = band(REIKLAND, "Mercenary Captain", "Champion", "Elf Ranger")
    played = explored(roster, "14")
    assert (sum(map(int, kept(played))), played.gains) == (6, {"shards": 2})


def test_a_shift_can_make_a_set():
    played = explored(heroes(2, skill={"Resource Hunter": 1}), "56 4", "66")
    assert played.gains == {"shards": 3, "gold": 4}


def test_a_maps_rerolls_are_spent_and_the_catacombs_are_not():
    roster = having(heroes(4), mark={"exploration-rerolls-once": 3, "exploration-rerolls": 1})
    played = explored(roster, "1111 3456", ["die-1", "die-2", "die-3", "die-4"])
    assert played.gains == {"shards": 4, "exploration-rerolls-once": -3}


def test_a_stragglers_die_is_rolled_and_dropped():
    played = explored(having(heroes(2), mark={"exploration-extra-dice": 1}), "156")
    assert (kept(played), played.gains) == ("56", {"shards": 2, "exploration-extra-dice": -1})


def test_a_guide_keeps_one_of_his_own_two_dice():
    assert kept(explored(band("Maneaters", "Captain", "Mountain Guide"), "1 56", "5")) == "15"


def test_the_eye_of_numas_adds_a_die():
    assert kept(explored(heroes(1, item={"All-seeing Eye of Numas": 1}), "25")) == "25"


def test_a_pendulum_and_a_satchel_need_a_leadership_test():
    pendulum = heroes(1, item={"Wyrdstone Pendulum": 1})
    assert kept(explored(pendulum, "1 34 5")) == "5"
    assert kept(explored(pendulum, "1 44")) == "1"
    satchel = having(heroes(1), item={"Satchel of Maps": 1})
    assert kept(explored(satchel, "5 34")) == "6"
    assert kept(explored(satchel, "5 44")) == "5"


@pytest.mark.parametrize(
    ("dice", "facts"), [("34", {"read_cards": [1]}), ("45", {}), ("46", {"absent": [1]})]
)
def test_tarot_cards_are_read_before_the_battle(dice, facts):
    roster = heroes(2, item={"Tarot Cards": 1})
    assert play(roll_call, after(roster), dice).outcome.facts == facts
    played = explored(roster, "5", out_of_action={1: 1}, **facts)
    assert kept(played) == ("6" if "read_cards" in facts else "5")


def test_a_paper_warband_says_how_many_search_or_keeps_it_on_paper():
    assert kept(explored(band(paper=True), "1246", "3", winners=(1,))) == "1246"
    assert explored(band(paper=True), "", "elsewhere").gains == {}


def test_a_hero_who_misses_a_game_brings_no_die_counts_for_rating_and_is_back_for_the_next():
    roster = heroes(2, mark={"games-to-miss": 1})
    assert reminders(roster) == ["Pirate 1 has 1 game to miss, and sits out."]
    called = play(roll_call, after(roster))
    assert called.outcome.facts == {"absent": [1]}
    assert kept(explored(called.roster, "4", absent=[1])) == "4"
    assert rating(roster, MORDHEIM) == 10
    assert play(roll_call, after(called.roster)).outcome.facts == {}


def test_one_who_is_away_anyway_rolls_for_no_old_wound():
    roster = heroes(1, mark={"captive": 1}, condition={"Old Battle Wound": 1})
    assert play(roll_call, after(roster)).outcome.facts == {"absent": [1]}


def test_grave_robbers_are_remembered_until_they_meet_the_pious():
    roster = having(heroes(1), mark={"reminder:grave-robbers": 1, "reminder:catacombs": 1})
    assert play(roll_call, after(roster)).gains == {"reminder:catacombs": -1}
    sisters = band("Sisters of Sigmar", number=2)
    assert play(roll_call, after(roster, enemies=(sisters,))).roster.held("mark") == {}


def test_what_lasts_one_battle_ends_with_it():
    roster = heroes(1, mark={"free-hire": 1}, condition={"Re-roll in the next battle": 2})
    spent = {"1 free-hire": -1, "1 Re-roll in the next battle": -2}
    assert play(roll_call, after(roster)).gains == spent
