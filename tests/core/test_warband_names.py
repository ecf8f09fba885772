"""Every way of coming by a name is refused one that another player's warband has."""

import pytest

from campaign.core.undo import undo_act
from campaign.objectives.actions import restart_warband
from campaign.people.actions import links, seats
from campaign.rosters.actions.rosters import adjust
from scenarios.rules.refusal import Refusal
from warbands.rules.dealing.by_hand import Adjustment


def rename(club, warband, name):
    club.do(adjust, warband, Adjustment(particulars={"name": name}))


def taken(club, action, *args):
    with pytest.raises(Refusal, match="Another warband is called"):
        club.do(action, *args)


def latest_act(club):
    return club.state.campaign.ledger.last_act


def test_a_newcomer_or_a_restart_cannot_take_a_name_even_of_one_who_may_come_back(club):
    for _ in ("playing", "left"):
        taken(club, seats.add_players, [seats.Newcomer("Zoe", "gutter kings")])
        taken(club, links.ask_to_join, seats.Newcomer("Zoe", "Gutter Kings"), "a phone")
        taken(club, restart_warband, 1, "Gutter Kings")
        taken(club, adjust, 1, Adjustment(particulars={"name": "Gutter Kings"}))
        club.do(seats.leave if 2 in club.state.playing else seats.come_back, 2)
    taken(club, seats.add_players, [seats.Newcomer("Zoe", "Twins"), seats.Newcomer("Al", "Twins")])
    assert club.roster(club.do(restart_warband, 1, "The Ashen Hand")).name == "The Ashen Hand"


@pytest.mark.parametrize("way", ["rename", "restart", "removal"])
def test_a_name_that_was_given_up_and_taken_comes_back_only_once_it_is_free(club, way):
    if way == "rename":
        rename(club, 1, "The New Hand")
    elif way == "restart":
        club.do(restart_warband, 1, "The New Hand")
    else:
        club.do(seats.remove_player, 1)
    back = (seats.come_back, 1) if way == "removal" else (undo_act, latest_act(club))
    rename(club, 2, "The Ashen Hand")
    taken(club, *back)
    rename(club, 2, "Gutter Kings")
    club.do(*back)
    state = club.state
    assert [state.warbands[n].name for n in state.playing] == ["The Ashen Hand", "Gutter Kings"]


def test_a_restarted_warband_is_not_told_of_changes_to_the_old_one(club):
    club.give("gold", 10)
    assert "Somebody has changed" in club.player.get(club.url("home")).text
    player = club.player
    home = player.send(club.url("restart", 1), {"name": "Afresh"}, follow=True).text
    assert "Afresh" in home
    assert "Somebody has changed" not in home
