"""Correcting a battle that the warband has moved on from."""

from random import Random

import pytest

from campaign.battles.actions.corrections import correct_result
from campaign.demo.play import play_demo
from campaign.models import Run
from campaign.rosters.actions.trading import give_order
from scenarios.rules.changes import Kind
from scenarios.rules.procedure import likely_answers
from scenarios.rules.questions import Roll
from warbands.rules import marks
from warbands.rules.dealing.shop import Order
from warbands.rules.experience import advances_owed, thresholds
from warbands.rules.founding import new_member


def rolling(**faces):
    """Likely choices, and 3s but for the rolls whose key has one of these words, once each."""

    def auto_answerer(step, given):
        answers = likely_answers(Random(0))(step, given)
        for roll in (q for q in step.questions if isinstance(q, Roll) and q.key in answers):
            face = faces.pop(next((word for word in faces if word in roll.key), ""), 3)
            answers[roll.key] = [face] * roll.dice.count
        return answers

    return auto_answerer


def fought(club, scenario="wizards-tower", winner=1, dice=None, **answers):
    battle = club.battle(scenario)
    club.settle(battle, winner, **answers)
    club.finish(battle, rolling(**dice or {}))
    return battle


def is_unmoved_by_the_same_result(club, battle):
    before = club.state.rosters
    answers = club.state.battle(battle).reports.get(state="accepted").answers
    club.do(correct_result, battle, answers)
    assert not Run.objects.filter(state="open").exists()
    assert club.state.rosters == before
    assert club.audit() == []


def test_a_later_recruit_and_later_battles_change_nothing(club):
    club.muster()
    battle = fought(club)
    club.post(*new_member("Reikland Mercenaries", "Youngblood", -1, "New").enlist(1, "test"))
    for _ in range(2):
        fought(club, "wyrdstone-hunt")
        is_unmoved_by_the_same_result(club, battle)


def test_a_promoted_henchman_is_the_same_hero_with_his_later_career(club):
    *_, lads = club.muster()
    club.give("xp", 1, warrior=lads)
    battle = fought(club, dice={f"warrior-{lads}/advance": 5})
    hero = club.roster().heroes[-1]
    assert hero.type == "Warrior"
    club.give("xp", 1, warrior=hero.number)
    is_unmoved_by_the_same_result(club, battle)


@pytest.mark.parametrize(("books", "carried"), [(1, 1), (0, 0)])
def test_a_find_that_was_handed_out_stays_only_if_it_is_found_again(club, books, carried):
    captain, *_ = club.muster()
    battle = fought(club, "windy-city", dice={"book": 4}, **{"books/warband-1": 1})
    club.do(give_order, 1, Order("take", captain, "Halfling Cookbook"))
    club.do(correct_result, battle, club.result(battle, **{"books/warband-1": books}))
    roster = club.roster()
    assert roster.member(captain).count(Kind.ITEM, "Halfling Cookbook") == carried
    assert roster.count(Kind.ITEM, "Halfling Cookbook") == 0


def test_experience_added_to_an_old_battle_earns_no_advance_twice(club):
    captain, *_ = club.muster()
    leader = club.roster().member(captain)
    club.give("xp", thresholds(leader)[0] - leader.xp - 2, warrior=captain)
    lost = fought(club, winner=2)
    fought(club, winner=2)
    club.do(
        correct_result,
        lost,
        club.result(lost, winner=1, **{"chests/warband-1": 0, "chests/warband-2": 1}),
    )
    leader = club.roster().member(captain)
    assert leader.xp == thresholds(leader)[0] + 1
    assert (leader.count(Kind.MARK, marks.ADVANCES), advances_owed(leader)) == (1, 0)
    assert club.stage(lost) is None


def test_every_battle_of_a_played_campaign_is_unmoved_by_its_own_result(club):
    club.campaign = play_demo(club.user, warbands=2, rounds=2, seed=7, tonight=False)
    for battle in (1, 2):
        is_unmoved_by_the_same_result(club, battle)
