from functools import partial

import pytest

from campaign.battles.actions.corrections import void_battle
from campaign.core.undo import undo_act
from campaign.rosters.actions.rosters import adjust
from campaign.rosters.actions.trading import give_order
from scenarios.rules.changes import Change, Kind
from warbands.rules.dealing.by_hand import Adjustment
from warbands.rules.dealing.shop import Order, Override
from warbands.rules.founding import new_member


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_leader_who_is_removed_is_succeeded_until_that_is_undone(club, by_hand):
    captain, *_ = club.muster()
    if by_hand:
        club.do(adjust, 1, Adjustment(warrior=captain, reason="Died", particulars={"models": 0}))
    else:
        club.do(give_order, 1, Order("dismiss", captain), override=Override(reason="Retired"))
    assert club.roster().leader.name == "Champion"
    club.do(undo_act, club.state.campaign.ledger.last_act)
    assert [m.name for m in club.roster().members if m.tagged("leader")] == ["Captain"]
    assert club.audit() == []


def test_taking_only_the_flag_away_leaves_the_choice_to_the_player(club):
    captain, *_ = club.muster()
    club.do(
        adjust, 1, Adjustment(warrior=captain, reason="Demoted", counts={(Kind.TAG, "leader"): 0})
    )
    assert club.roster().leader is None


def test_a_void_that_brings_back_a_leader_leaves_only_him_in_charge(club):
    captain, champion, _ = club.muster()
    club.post(*new_member("Reikland Mercenaries", "Youngblood", -1, "Third").enlist(1, "test"))
    club.settle(battle := club.battle())
    change = partial(Change, warband=1, rule="test")
    death = change(kind=Kind.MODELS, warrior=captain, amount=-1)
    club.post(
        death, change(kind=Kind.TAG, name="leader", warrior=champion, amount=1), battle=battle
    )
    club.do(adjust, 1, Adjustment(warrior=champion, reason="Died", particulars={"models": 0}))
    assert club.roster().leader.name == "Third"
    club.do(void_battle, battle)
    assert [m.name for m in club.roster().members if m.tagged("leader")] == ["Captain"]
    assert club.audit() == []
