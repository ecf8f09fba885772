"""The post-battle stages through the real actions and the ledger."""

from dataclasses import replace

import pytest

from campaign.battles.actions.corrections import void_battle
from campaign.core.runs import answer_run
from campaign.core.undo import undo_act
from campaign.models import Run
from tests.warbands.rules.post_battle.table import REIKLAND, band
from warbands.rules.experience import advances_owed
from warbands.rules.founding import founding


def muster(club, *warriors):
    """Seats a Reikland warband of these warriors, and returns its number."""
    number = club.seat(type_name=REIKLAND, paper=False)
    members = (replace(m, number=-m.number) for m in band(REIKLAND, *warriors).members)
    enlisting = [change for member in members for change in member.enlist(number, "test")]
    club.post(*founding(number, REIKLAND, club.state.rules), *enlisting)
    return number


@pytest.fixture
def club(new_club):
    """Warband 1 is a captain, a champion (2) and three warriors (3); warband 2 is on paper."""
    club = new_club(warbands=0)
    champion = ("Champion", {"item": {"Sword": 1}})
    muster(club, "Mercenary Captain", champion, ("Warrior", {"models": 3, "xp": 1}))
    club.seat()
    return club


def open_runs(battle, warband=1):
    runs = Run.objects.filter(battle__number=battle, warband=warband, state=Run.State.OPEN)
    return [run.stage for run in runs]


def say(club, battle, stage, answers, warband=1, subject=""):
    """Answers a stage's steps in turn: those given, and whatever is preselected for the rest."""

    def auto_answerer(step, given):
        asked = [question for question in step.questions if question.key not in given]
        if not any(question.key in answers for question in asked):
            return {}
        return {q.key: answers[q.key] if q.key in answers else q.likely(None) for q in asked}

    club.do(answer_run, battle, warband, stage, {}, subject=subject, auto_answerer=auto_answerer)


def champion_falls(club, *dice):
    battle = club.battle("skirmish")
    club.settle(battle, winner=2)
    say(club, battle, "tally", {"warrior-2/state": "out"})
    keys = ("warrior-2/injury", "warrior-2/injury/miss")
    say(club, battle, "injuries", dict(zip(keys, dice, strict=False)))
    return battle


def test_voiding_a_battle_brings_back_its_dead_with_their_gear(club):
    before = club.roster()
    battle = champion_falls(club, [1, 1])
    promotion = {"warrior-3/advance-1": [6, 6], "warrior-3/advance-1/lad/name": "Kurt"}
    say(club, battle, "advances", promotion)
    club.finish(battle)
    assert [hero.name for hero in club.roster().heroes] == ["Mercenary Captain", "Kurt"]
    club.do(void_battle, battle)
    assert club.roster().members == before.members
    assert (club.roster().gold, club.roster().shards) == (before.gold, 0)


def test_an_advance_that_is_taken_back_stands_until_it_is_rolled_again(club):
    battle = champion_falls(club, [4, 4])
    say(club, battle, "advances", {"warrior-3/advance-1": [1, 4]})
    assert club.roster().member(3).stat("S") == 4
    club.do(undo_act, Run.objects.get(stage="advances", warband=1).act.number, 1)
    group = club.roster().member(3)
    assert (group.stat("S"), advances_owed(group), open_runs(battle)) == (4, 0, ["advances"])
    say(club, battle, "advances", {"warrior-3/advance-1": [4, 4]})
    group = club.roster().member(3)
    assert (group.stat("S"), group.stat("A"), advances_owed(group)) == (3, 2, 0)


def test_a_hero_who_misses_a_game_gains_nothing_and_is_back_for_the_next(club):
    club.finish(champion_falls(club, [3, 5], [1]))
    earned = []
    for _ in range(2):
        xp, battle = club.roster().member(2).xp, club.battle("skirmish")
        club.settle(battle, winner=2)
        say(club, battle, "tally", {"warrior-1/state": "standing"})
        earned.append(club.roster().member(2).xp - xp)
        club.finish(battle)
    assert earned == [0, 1]


def test_an_old_wound_is_rolled_before_the_battle_but_never_blocks_its_result(club):
    club.finish(champion_falls(club, [3, 2]))
    battle = club.battle("skirmish")
    assert open_runs(battle) == ["muster"]
    club.settle(battle, winner=2)
    xp = club.roster().member(2).xp
    say(club, battle, "muster", {"warrior-2/old-wound": [1]})
    say(club, battle, "tally", {"warrior-1/state": "standing"})
    assert club.roster().member(2).xp == xp


def test_a_captive_is_ransomed_while_both_sides_carry_on(club):
    battle = champion_falls(club, [6, 1])
    assert (open_runs(battle), "captive" in open_runs(battle, 2)) == (["advances"], True)
    for price, pays, subject in ((400, False, "warrior-2"), (40, True, "warrior-2-1")):
        say(
            club, battle, "captive", {"captive/fate": "ransom", "captive/ransom": price}, 2, subject
        )
        say(club, battle, "ransom", {"ransom/pay": pays}, 1, subject)
    assert (club.roster().gold, club.roster(2).gold) == (460, 40)
    assert not club.roster().member(2).count("mark", "captive")


def test_taking_back_the_capture_takes_back_the_captors_sale(club):
    battle = champion_falls(club, [6, 1])
    say(club, battle, "captive", {"captive/fate": "sell", "captive/gold": [4]}, 2, "warrior-2")
    assert (club.roster().member(2), club.roster(2).gold) == (None, 20)
    club.do(undo_act, Run.objects.get(stage="injuries", warband=1).act.number)
    club.play(battle, 1, {"warrior-2/injury": [4, 4]})
    assert club.roster().member(2).held("item") == {"Dagger": 1, "Sword": 1}
    assert (club.roster(2).gold, club.roster(2).held("item")) == (0, {})
    assert "captive" not in open_runs(battle, 2)
