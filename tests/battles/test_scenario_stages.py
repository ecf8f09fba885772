"""Scenario rewards that reach beyond one warband's own figures, through the real ledger."""

from campaign.battles.actions.corrections import void_battle
from campaign.battles.actions.results import set_battle
from campaign.models import Battle
from scenarios.rules.changes import Change, Kind
from scenarios.rules.library import read_scenario
from scenarios.rules.roster import Member

DEADLY = """
slug = "deadly"
name = "Deadly"
awards = [{ slug = "price", name = "The price", effects = [{ do = "death", to = "leader" }] }]
post_battle = { exploration = false }
"""


def test_a_theft_moves_the_item_and_a_void_returns_it(club):
    club.post(Change(warband=2, kind=Kind.ITEM, name="Lesser Artefact", amount=1, rule="test"))
    battle = club.battle("heist")
    club.settle(battle)
    club.finish(battle)

    def held():
        return [club.roster(n).count(Kind.ITEM, "Lesser Artefact") for n in (1, 2)]

    assert held() == [1, 0]
    club.do(void_battle, battle, "Played by mistake")
    assert held() == [0, 1]


def test_a_leader_killed_by_a_reward_is_succeeded(club):
    own = club.seat(paper=False)
    chief = Member(number=-1, name="Chief", holdings={"tag": {"leader": 1}})
    club.post(*chief.enlist(own, "test"), *Member(number=-2, name="Heir").enlist(own, "test"))
    battle = club.do(set_battle, read_scenario(DEADLY), {own: "", 1: ""}, kind=Battle.Kind.SET)
    club.settle(battle.number)
    club.finish(battle.number)
    assert club.roster(own).leader.name == "Heir"
