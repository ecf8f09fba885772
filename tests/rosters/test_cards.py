"""What a warrior's card calls him."""

from campaign.rosters.views.sheets import Card
from tests.warbands.rules.dealing.band import Band
from tests.warbands.rules.test_vocabulary import merchant_dies


def test_the_merchants_heir_is_shown_to_count_as_one():
    caravan, _ = merchant_dies("Apprentice")
    card = Card(caravan.roster.leader, caravan.roster, caravan.shop.rules)
    assert card.type == "Apprentice, counts as Merchant"


def test_the_only_bone_goliath_has_no_number():
    band = Band("Restless Dead")
    band.order("hire", name="Bone Goliath")
    assert band.roster.members[-1].name == "Bone Goliath"
