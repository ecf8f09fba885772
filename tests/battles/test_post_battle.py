"""A warband's stages after a battle, through the pages."""

import pytest

from campaign.core.undo import undo_act
from campaign.models import Run
from scenarios.rules.refusal import Refusal
from warbands.models import Act, Entry


@pytest.fixture
def captain(club):
    return club.muster()[0]


@pytest.fixture
def battle(club, captain):
    """The Wizard's Tower, won by the player with the only chest, which is now to be opened."""
    club.muster(2)
    battle = club.battle("wizards-tower")
    club.settle(battle, **{"chests/warband-1": 1, "chests/warband-2": 0})
    club.play(battle, 1, until="rewards")
    return battle


def send(club, battle, data, person=None):
    run = Run.objects.get(battle__number=battle, warband=1, state="open")
    form = {"stage": run.stage, "version": run.version, **data}
    return (person or club.player).send(club.url("part", battle, 1), form)


def asked(club, battle):
    return club.player.get(club.url("part", battle, 1)).context["form"].questions[0].key


def chest_dice():
    return list(Entry.objects.filter(rule="wizards-tower/treasure").values_list("dice", flat=True))


def test_real_dice_are_tapped_or_typed_and_the_receipt_shows_them(club, battle):
    send(club, battle, {f"{asked(club, battle)}#0": "4"})
    answer = send(club, battle, {asked(club, battle): "2, 3 6"})
    assert (club.roster().gold, chest_dice()) == (11, [[4, 2, 3, 6]])
    assert "+11 gc" in club.player.get(answer.url).text


def test_an_impossible_die_gets_a_message(club, battle):
    answer = send(club, battle, {asked(club, battle): "7"})
    assert (answer.status_code, "1 to 6, never 7" in answer.text) == (422, True)


def test_sending_a_server_roll_twice_rolls_once(club, battle):
    run, player = Run.objects.get(warband=1, state="open"), club.player
    form = {"stage": "rewards", "version": run.version, "roll-for-me": "", "once": "samekey"}
    first, repeat = (player.send(club.url("part", battle, 1), form) for _ in range(2))
    assert first.url == repeat.url
    assert player.send(club.url("part", battle, 1), form | {"once": "back"}).status_code == 409
    assert len(chest_dice()) == 1


def test_dice_taken_back_are_logged_for_all_to_see(club, battle):
    key = asked(club, battle)
    send(club, battle, {key: "5"})
    club.player.send(club.url("start-again", battle, 1), {"stage": "rewards"})
    assert asked(club, battle) == key
    assert Act.objects.last().lines[0]["dice"] == [5]
    assert "starts again" in club.rival.get(club.url("log")).text


def test_a_rival_may_read_a_part_but_not_answer_it(club, battle):
    assert club.rival.get(club.url("part", battle, 1)).context["form"] is None
    assert send(club, battle, {"roll-for-me": ""}, club.rival).status_code == 404


def test_nobody_waits_for_a_slow_opponent(club, battle):
    club.play(battle, 1)
    assert (club.stage(battle, 1), club.stage(battle, 2)) == (None, "tally")


def test_the_organiser_finishes_a_part_with_one_tap(club, battle):
    club.organiser.send(club.url("finish-part", battle, 1))
    assert (club.stage(battle, 1), len(chest_dice())) == (None, 1)


def test_taking_back_a_stage_asks_it_again_and_later_dice_stand(club, battle):
    club.play(battle, 1)
    assert club.roster().gold >= 9  # A 3 on the table, then 3D6 all 3s.
    after = club.roster()
    club.player.send(club.url("undo", Run.objects.get(warband=1, stage="tally").act.number))
    assert (club.stage(battle), club.roster().gold) == ("tally", after.gold)
    later = Run.objects.get(warband=1, stage="rewards")
    assert sorted(later.answers.values()) == [[3], [3, 3, 3]]
    club.play(battle, 1)
    assert club.roster() == after


def test_a_player_takes_back_nothing_after_the_next_battle_but_the_organiser_can(club, battle):
    club.play(battle, 1)
    club.settle(club.battle())
    rewards = Run.objects.get(battle__number=battle, warband=1, stage="rewards").act.number
    with pytest.raises(Refusal, match="fought since"):
        club.do(undo_act, rewards, player=1)
    assert club.rival.send(club.url("undo", rewards)).status_code == 404
    club.do(undo_act, rewards)
    assert club.stage(battle) == "rewards"


def test_a_warrior_hired_after_the_battle_gains_nothing_from_it(club, captain):
    battle = club.battle("tainted-copse")
    club.settle(battle)
    *_, champion, _ = club.muster()
    club.play(battle, 1)
    assert club.roster().member(champion).xp == 8
    assert club.roster().member(captain).xp == 22
