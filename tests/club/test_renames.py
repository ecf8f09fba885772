"""What the club renames while warbands have it."""

import pytest

from campaign.rosters.actions.rosters import begin_roster
from campaign.rosters.actions.trading import give_order
from tests.club.organising import form, saved, take
from warbands.rules import catalogue
from warbands.rules.dealing.shop import Order


@pytest.fixture
def wardens(club):
    take(club)
    club.do(begin_roster, 1, "The Ashen Hand", "River Wardens")
    club.do(give_order, 1, Order("buy", 1, "Gaff"))
    club.give("skill", 1, name="River Legs", warrior=1)
    return club


def test_every_card_uses_the_new_names(wardens):
    wardens.do(give_order, 1, Order("hire", name="Ferryman"))
    saved(wardens, "hired_swords", {"name": "Bargeman"}, name="Ferryman")
    saved(wardens, "items", {"name": "Boathook"}, name="Gaff")
    saved(wardens, "skills", {"name": "Sure Feet"}, name="River Legs")
    saved(wardens, "warbands", {"name": "Reik Guard"}, name="River Wardens")

    roster = wardens.player.get(wardens.url("warband", 1)).text
    assert all(name in roster for name in ("Bargeman ·", "Boathook", "Sure Feet", "Reik Guard"))
    assert not any(name in roster for name in ("Ferryman ·", "Gaff", "River Legs", "River Wardens"))
    shop = wardens.player.get(f"{wardens.url('trade', 1)}?open=1").text
    assert ">Gaff<" not in shop
    assert "Bargeman · Boathook" in shop
    assert "· Reik Guard" in wardens.organiser.get(wardens.campaign.get_absolute_url()).text


def test_one_renamed_after_a_shipped_one_is_kept_for_those_who_have_it_by_its_old_name(wardens):
    saved(wardens, "skills", {"name": "Sea Legs"}, name="River Legs")
    assert form(wardens, "skills", "delete-club-entry", name="Sea Legs").send().status_code == 302
    assert catalogue.skill("River Legs", wardens.state.rules).summary == "Never falls overboard."
