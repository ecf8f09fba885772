"""Where achievements, artefacts and the Trading Post meet hiring, receipts and voids."""

from campaign.battles.actions.corrections import void_battle
from campaign.core.receipts import receipts
from campaign.objectives.rules.holdings import POST_OWNER
from campaign.objectives.rules.trading_post import BENEFITS
from campaign.rosters.actions.trading import recruit_by_hand
from scenarios.rules.changes import Kind
from tests.objectives.table import LURE, PROTECTORATE, SCOURGE
from tests.warbands.rules.post_battle.table import custom, having
from warbands.rules.dealing.prices import upkeep


def hire(table, type_name, cost, upkeep=0):
    sword = having(custom(-1, "hired"), type=type_name, base_rating=10)
    table.club.do(recruit_by_hand, 1, sword, cost, upkeep)
    return table[1].members[-1]


def test_the_ring_of_impunity_hires_ippan_shu_for_1_cp(table_of):
    table = table_of(PROTECTORATE)
    table.raise_to(1, 35)
    gold = table[1].gold
    hire(table, "Ippan Shu", 75)
    assert (table[1].gold, table[1].cp) == (gold, 34)


def test_a_coachmans_upkeep_drops_for_each_stored_silk(table_of):
    table = table_of(LURE)
    coachman, guide = hire(table, "Coachman", 20, 10), hire(table, "Guide", 20, 10)
    table.give(1, Kind.ITEM, "Cathayan Silk Clothes", 2)
    assert (table[1].cp < 5, upkeep(table[1], coachman)) == (True, 10)
    table.raise_to(1, 5)
    assert [upkeep(table[1], each) for each in (coachman, guide)] == [8, 10]


def test_a_found_artefact_is_one_line_on_its_receipt(table_of):
    table = table_of(SCOURGE)
    act = table.give(1, Kind.ITEM, "Liber Chaotica")
    [receipt] = receipts(table.club.state, [act])
    items = [(gain.warrior, gain.what) for gain in receipt.gains if gain.change.kind == Kind.ITEM]
    assert items == [(table[1].leader.name, "+1 Liber Chaotica")]


def test_voiding_an_embargo_leaves_the_post_with_whoever_restored_it_since(table_of):
    table = table_of(LURE, LURE, paper=(1, 2))
    for name, count in BENEFITS.items():
        table.give(1, Kind.MARK, name, count)
    battle = table.club.battle("hostile-embargo", (2, 1))
    table.play(battle, 2, {"ending": "post-destroyed"})
    assert not table[1].count(Kind.MARK, POST_OWNER)
    for name, count in BENEFITS.items():
        table.give(2, Kind.MARK, name, count)
    table.club.do(void_battle, battle)
    held = [[table[warband].count(Kind.MARK, name) for name in BENEFITS] for warband in (1, 2)]
    assert held == [[0, 0, 0], [1, 3, 1]]


def test_misinformation_says_who_lost_what(table_of):
    table = table_of(LURE, SCOURGE, paper=(1, 2))
    for warband in (1, 2):
        table.raise_to(warband, 4)
    table.give(1, Kind.MARK, "intrigue")
    player, url = table.club.player, table.club.url("errand", 1, "intrigue")
    for _ in range(3):
        page = player.get(url, follow=True)
        if page.redirect_chain:
            break
        [question] = page.context["form"].questions
        answer = {"warband": "2", "price": "3"}.get(question.key, "misinformation")
        sent = {"version": page.context["run"].version, question.key: answer}
        told = player.send(url, sent, follow=True).text
    assert (table[1].cp, table[2].cp) == (1, 3)
    assert "-3 CP for The Ashen Hand" in told
    assert "-1 CP for Gutter Kings" in told
