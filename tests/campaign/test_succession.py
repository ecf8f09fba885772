import pytest

from campaign.actions.rosters import adjust
from campaign.actions.trading import give_order
from campaign.actions.undo import undo_act
from scenarios.rules.changes import Kind
from warbands.rules.by_hand import Adjustment
from warbands.rules.shop import Order, Override


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_leader_who_is_removed_is_succeeded_until_that_is_undone(club, by_hand):
    captain, *_ = club.muster()
    if by_hand:
        club.do(adjust, 1, Adjustment(warrior=captain, reason="Died", particulars={"models": 0}))
    else:
        club.do(give_order, 1, Order("dismiss", captain), override=Override(reason="Retired"))
    assert club.roster().leader.name == "Champion"
    club.do(undo_act, club.desk.campaign.ledger.last_act)
    assert [m.name for m in club.roster().members if m.tagged("leader")] == ["Captain"]
    assert club.audit() == []


def test_taking_only_the_flag_away_leaves_the_choice_to_the_player(club):
    captain, *_ = club.muster()
    club.do(
        adjust, 1, Adjustment(warrior=captain, reason="Demoted", counts={(Kind.TAG, "leader"): 0})
    )
    assert club.roster().leader is None
