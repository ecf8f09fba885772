"""The Merchant may turn a bid down."""

import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.procedure import replay
from tests.warbands.rules.dealing.band import LEADER, Band
from warbands.rules import counters
from warbands.rules.dealing.orders import dealing
from warbands.rules.dealing.shop import Order


@pytest.mark.parametrize(
    ("least", "face", "gold"), [(20, 1, 20), (40, 2, 0), (40, 3, 40), (60, 4, 0), (40, 5, 60)]
)
def test_a_bid_below_his_least_keeps_the_item_and_spends_his_search(least, face, gold):
    band = Band("Merchant Caravans").after_a_battle()
    band.give(Kind.ITEM, name="Lance")
    order, before = Order("offer", LEADER, "Lance"), band.roster.gold
    deal = replay(dealing(band.shop, order), {"least": str(least), "sale": [face]}).outcome
    band.post(deal.changes)
    assert band.roster.gold - before == gold
    assert band.roster.count(Kind.ITEM, "Lance") == (0 if gold else 1)
    assert not band.roster.leader.count(Kind.MARK, counters.SEARCH)
