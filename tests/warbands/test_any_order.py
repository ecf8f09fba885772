"""Undos give the same roster in whichever order they come, and always leave one leader."""

from random import Random

import pytest

from campaign.core.undo import undo_act
from campaign.rosters.actions.rosters import adjust
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Member
from warbands.rules.dealing.by_hand import Adjustment


def adjusted(club, **wanted):
    club.do(adjust, 1, Adjustment(reason="Why not", **wanted))
    return club.state.campaign.ledger.acts.filter(undoable=True).latest("number").number


def leaders(club):
    return [member.name for member in club.roster().members if member.tagged("leader")]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_1_cp_typed_as_30_and_then_3_comes_back_to_1(club, order):
    club.give("cp", 1)
    acts = [adjusted(club, particulars={"cp": cp}) for cp in (30, 3)]
    for at in order:
        club.do(undo_act, acts[at])
    assert club.roster().cp == 1


def test_undoing_a_later_loss_takes_back_nothing_that_was_restored_before_it(club):
    won = club.give("cp", 2)
    club.give("cp", -1)
    club.do(undo_act, won.number)
    club.give("cp", 3)
    club.do(undo_act, club.give("cp", -2).number)
    assert club.roster().cp == 3


@pytest.mark.parametrize(("order", "between"), [((0, 1), "C"), ((1, 0), "B")])
def test_two_renames_come_back_to_the_first_name(club, order, between):
    acts = [adjusted(club, particulars={"name": name}) for name in "BC"]
    names = []
    for at in order:
        club.do(undo_act, acts[at])
        names.append(club.roster().name)
    assert names == [between, "The Ashen Hand"]


def test_undoing_one_random_characteristic_leaves_the_other(club):
    captain, *_ = club.muster()
    first = adjusted(club, warrior=captain, stats={"M": "2D6"})
    adjusted(club, warrior=captain, stats={"A": "D3"})
    club.do(undo_act, first)
    profile = club.roster().member(captain).profile
    assert (profile["M"], profile["A"]) == (4, "D3")


@pytest.mark.parametrize("seed", range(3))
def test_undoing_any_hand_adjustments_in_any_order_gives_the_first_roster(club, seed):
    rng, heroes = Random(seed), club.muster()[:2]
    club.post(*Member(number=-1, name="Third").enlist(1, "test"))
    heroes.append(club.roster().members[-1].number)
    before, acts = club.roster(), []
    for step in range(1, 10):
        hero, figure = rng.choice(heroes), rng.randrange(40) * 10 + step
        follower = rng.choice([n for n in heroes if n != club.roster().leader.number])
        wanted = [
            {"particulars": {"cp": figure, "name": f"Band {step}"}},
            {"warrior": hero, "particulars": {"xp": figure, "type": f"Type {step}"}},
            {"warrior": follower, "counts": {(Kind.TAG, "leader"): 1}},
        ]
        acts.append(adjusted(club, **rng.choice(wanted)))
    rng.shuffle(acts)
    for act in acts:
        club.do(undo_act, act)
        assert len(leaders(club)) == 1
    assert club.roster() == before


def test_undoing_the_injuries_of_a_leader_who_has_since_been_replaced_leaves_one(club):
    captain, champion, _ = club.muster()
    club.post(*Member(number=-1, name="Third").enlist(1, "test"))
    battle = club.battle()
    club.settle(battle)
    change = {"warband": 1, "rule": "injury"}
    injuries = club.post(
        Change(warrior=captain, kind=Kind.MODELS, amount=-1, **change),
        Change(warrior=champion, kind=Kind.TAG, name="leader", amount=1, **change),
        battle=battle,
    )
    adjusted(club, warrior=champion + 2, counts={(Kind.TAG, "leader"): 1})
    assert leaders(club) == ["Third"]
    club.do(undo_act, injuries.number)
    assert leaders(club) == ["Captain"]


def test_whoever_stepped_down_leads_again_if_the_return_is_undone(club):
    captain, champion, _ = club.muster()
    club.give("models", -1, warrior=captain)
    club.give("tag", 1, warrior=champion, name="leader")
    back = club.give("models", 1, warrior=captain)
    assert leaders(club) == ["Captain"]
    club.do(undo_act, back.number)
    assert leaders(club) == ["Champion"]


def test_a_leader_who_turns_out_never_to_have_joined_is_succeeded(club):
    captain, *_ = club.muster()
    joined = club.post(*Member(number=-1, name="Lad").enlist(1, "promotion"))
    change = {"warband": 1, "rule": "injury"}
    club.post(
        Change(warrior=captain, kind=Kind.MODELS, amount=-1, **change),
        Change(warrior=captain + 3, kind=Kind.TAG, name="leader", amount=1, **change),
        battle=2,
    )
    club.do(undo_act, joined.number)
    assert leaders(club) == ["Champion"]


def test_taking_back_a_leaders_injury_die_after_two_successions_leaves_one(club):
    captain, champion, _ = club.muster()
    club.post(*Member(number=-1, name="Third").enlist(1, "test"))
    club.settle(battle := club.battle("skirmish"))
    state, injury = f"warrior-{captain}/state", f"warrior-{captain}/injury"
    club.play(battle, 1, {state: "out", injury: [1, 1]})
    assert leaders(club) == ["Champion"]
    adjusted(club, warrior=champion + 2, counts={(Kind.TAG, "leader"): 1})
    for dice, leader in (([4, 4], "Captain"), ([1, 1], "Champion")):
        club.do(undo_act, club.campaign.runs.get(stage="injuries", warband=1).act.number)
        assert len(leaders(club)) == 1
        club.play(battle, 1, {injury: dice})
        assert leaders(club) == [leader]
