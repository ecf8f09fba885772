"""What a roster does between one battle's trading post and the next."""

import pytest

from campaign.battles.actions.corrections import void_battle
from campaign.core.undo import undo_act
from campaign.rosters.actions.between_battles import advances_wait
from campaign.rosters.actions.rosters import adjust
from campaign.rosters.actions.trading import give_order
from campaign.rosters.views.sheets import Card
from scenarios.rules.changes import Kind
from tests.house_scenarios.test_house_scenarios import Filled
from tests.warbands.rules.post_battle.table import MORDHEIM, band
from warbands.rules import counters
from warbands.rules.dealing.by_hand import Adjustment
from warbands.rules.dealing.shop import Order


@pytest.mark.parametrize("format", ["btb", "mordheim"])
def test_experience_added_by_hand_is_rolled_for_at_once_and_undone_with_it(new_club, format):
    club = new_club(format=format)
    _, champion, _ = club.muster()
    player, url = club.player, club.url("errand", 1, "advances")
    club.do(adjust, 1, Adjustment(warrior=champion, reason="Missed", particulars={"xp": 11}))
    given = club.state.campaign.ledger.last_act
    assert url in player.get(club.url("player", 1)).text
    assert url in player.get(club.url("warband", 1)).text
    assert club.rival.get(url).status_code in (403, 404)

    for dice in ("3 3", "1"):
        page = player.get(url)
        [question] = page.context["form"].questions
        told = player.post(url, Filled(page.text).sent | {question.key: dice}, follow=True).text
    assert (club.roster().member(champion).stat("S"), "Champion: +1 S." in told) == (4, True)
    assert url not in told

    club.do(undo_act, given)
    assert club.roster().member(champion).stat("S") == 3


def test_an_advance_that_a_battle_will_ask_for_is_not_offered_twice(club):
    _, champion, _ = club.muster()
    club.give("xp", 3, warrior=champion)
    battle = club.battle()
    assert advances_wait(club.state, 1)
    club.settle(battle)
    assert not advances_wait(club.state, 1)


def searches(club):
    return [hero.count(Kind.MARK, counters.SEARCH) for hero in club.roster().heroes]


def test_voiding_an_old_battle_leaves_todays_rarity_rolls_as_they_are(club):
    captain, champion, _ = club.muster()
    for seeker in (None, captain, champion):
        battle = club.battle("wizards-tower")
        club.settle(battle)
        club.play(battle, 1)
        if seeker:
            club.do(give_order, 1, Order("search", seeker, "Lucky Charm"))
    assert searches(club) == [1, 0]
    for battle, left in ((1, [1, 0]), (2, [1, 0]), (3, [0, 0])):
        club.do(void_battle, battle)
        assert searches(club) == left


@pytest.mark.parametrize(
    ("warrior", "item", "stat", "shown"),
    [
        ("Sorcerer", "Mechanical Suit", "M", "6"),
        ("Gaoler", "Mechanical Suit", "M", "3"),
        ("Gaoler", "Att'la's Plate Mail", "W", "2"),
    ],
)
def test_gear_shows_in_its_wearers_profile(warrior, item, stat, shown):
    roster = band("Black Dwarfs", (warrior, {"item": {item: 1}}))
    profile = {name: value for name, value, _ in Card(roster.members[0], roster, MORDHEIM).stats}
    assert profile[stat] == shown
