"""What the trading post does about warriors whose battle is not over."""

import pytest

from campaign.battles.actions.results import confirm_result, report_result
from campaign.people.actions.seats import leave
from campaign.rosters.actions.rosters import adjust
from campaign.rosters.actions.trading import give_order, shop_of
from scenarios.rules.refusal import Refusal
from warbands.rules.dealing.by_hand import Adjustment
from warbands.rules.dealing.shop import Order


def refused(club, verb, warrior, why, name=""):
    with pytest.raises(Refusal, match=why):
        club.do(give_order, 1, Order(verb, warrior, name))
    page = club.player.get(f"{club.url('trade', 1)}?open={warrior}").text
    assert why in page
    assert ">Dismiss" not in page
    assert "To stash" not in page


def test_from_the_report_to_the_captors_word_nothing_saves_a_heros_gear(club):
    _, champion, lads = club.muster()
    club.give("item", 1, name="Sword", warrior=champion)
    page = club.player.get(f"{club.url('trade', 1)}?open={champion}").text
    assert ">Dismiss" in page
    assert "To stash" in page

    battle = club.battle("skirmish")
    club.do(report_result, battle, 2, club.result(battle, 2))
    refused(club, "stow", champion, "may have fallen", "Sword")
    club.do(confirm_result, battle, 1)
    refused(club, "dismiss", champion, "may have fallen")
    club.play(battle, 1, {f"warrior-{champion}/state": "out"}, until="injuries")
    refused(club, "dismiss", champion, "went out of action")
    club.do(give_order, 1, Order("dismiss", lads))

    club.play(battle, 1, {f"warrior-{champion}/injury": [6, 1]}, until="trading")
    for verb in ("stow", "sell", "dismiss"):
        refused(club, verb, champion, "is a captive", "Sword")
    with pytest.raises(Refusal, match="is a captive"):
        club.do(adjust, 1, Adjustment(warrior=champion, reason="Gone", particulars={"models": 0}))
    club.finish(battle)
    assert shop_of(club.state, 1).in_battle == {}
    club.do(give_order, 1, Order("stow", champion, "Sword"))
    assert club.audit() == []


@pytest.mark.parametrize("leaves_first", [False, True])
def test_a_captor_who_leaves_the_campaign_frees_his_captive(club, leaves_first):
    champion = club.muster()[1]
    club.settle(battle := club.battle("skirmish"), winner=2)
    if leaves_first:
        club.do(leave, 2)
    club.play(battle, 1, {f"warrior-{champion}/state": "out", f"warrior-{champion}/injury": [6, 1]})
    if not leaves_first:
        assert club.roster().member(champion).count("mark", "captive") == 1
        club.do(leave, 2)
    assert club.campaign.ledger.entries.filter(name="captive", amount=1).exists()
    assert club.roster().member(champion).count("mark", "captive") == 0


def test_a_recruit_does_not_take_a_dead_heros_name(club):
    club.muster()
    club.give("gold", 100)
    names = []
    for _ in range(2):
        club.do(give_order, 1, Order("recruit", name="Youngblood"))
        hero = club.roster().members[-1]
        names.append(hero.name)
        club.do(
            adjust, 1, Adjustment(warrior=hero.number, reason="Died", particulars={"models": 0})
        )
    assert names[0] != names[1]
