import gzip

import pytest

from campaign.core.undo import undo_act
from campaign.rosters.actions import house_rules
from campaign.rosters.actions.rosters import begin_roster
from campaign.rosters.actions.trading import give_order
from scenarios.rules.changes import Kind
from tests.rosters.test_roster_pages import order, to_the_trading_post
from warbands.rules import catalogue
from warbands.rules.dealing.shop import Order

JOHANN = "Johann the Knife"


@pytest.fixture
def at_market(club):
    """A captain and a champion, who both have a search."""
    with club.acting() as writer:
        begin_roster(writer, 1, "The Ashen Hand", "Reikland Mercenaries")
        give_order(writer, 1, Order("recruit", name="Champion"))
    to_the_trading_post(club)
    return club


def searches(club):
    return club.roster().owned(Kind.MARK, "visit:search")


def test_two_heroes_find_a_persona_with_real_dice_and_it_is_all_taken_back(at_market):
    club, player = at_market, at_market.player
    before = club.roster()
    assert f'value="seek||1|{JOHANN}"' in player.get(club.url("dramatis-personae", 1)).text
    url = order(player, club, f"seek||1|{JOHANN}").url
    assert "Pick 1 or 2, not 0." in player.send(url, {"asked": "seekers"}).text
    sent = {"asked": ["seekers"], "seekers": ["1", "2"]}
    dice = player.send(url, sent).text
    assert all(f'name="seekers" value="{hero}"' in dice for hero in (1, 2))
    sent["asked"] += ["warrior-1/seek", "warrior-2/seek"]
    found = player.send(url, sent | {"warrior-1/seek": "4", "warrior-2/seek": "2"}, follow=True)
    assert "2 against Initiative 3" in found.text
    assert f'value="hire||1|{JOHANN}"' in found.text
    search = club.campaign.ledger.acts.latest("number").number
    order(player, club, f"hire||1|{JOHANN}")
    assert (before.gold - club.roster().gold, searches(club)) == (70, 0)
    club.do(undo_act, search)
    assert club.roster() == before


def test_the_server_rolls_for_the_likeliest_hero_if_nobody_was_picked(at_market):
    url = order(at_market.player, at_market, f"seek||1|{JOHANN}").url
    at_market.player.send(url, {"roll-for-me": ""})
    assert searches(at_market) == 1


def test_upkeep_in_shards_is_announced(at_market):
    club = at_market
    club.give("shards", 5)
    order(club.player, club, "hire||1|Old Prospector")
    club.give("mark", 1, name="upkeep-due-shards", warrior=club.roster().members[-1].number)
    assert ": 1 shard, paid when you finish" in club.player.get(club.url("trade", 1)).text
    assert "upkeep 1 shard" in club.player.get(club.url("warband", 1)).text


def test_the_longest_list_is_light_and_follows_the_grades_allowed(at_market):
    club, url = at_market, at_market.url("hired-swords", 1)
    page = club.player.get(url)
    assert 'value="hire||1|Bard"' in page.text
    assert len(gzip.compress(page.content)) < 14_000
    allowed = {"form": "grades", "grades-warbands": ["1a", "1b"], "grades-hired": ["1a"]}
    said = club.organiser.send(club.url("house-rules"), allowed, follow=True).text
    assert "No warband types of grade 1c; no hired swords or Dramatis Personae of grade 1b" in said
    assert 'value="hire||1|Bard"' not in club.player.get(url).text
    assert "Bard is banned" in order(club.player, club, "hire||1|Bard").text
    types = club.rival.get(club.url("start", 2)).text
    assert ('value="Pirates"' in types, 'value="Maneaters"' in types) == (True, False)


def test_a_hired_swords_rules_are_a_page_of_their_own(at_market):
    url, player = at_market.url("hired-swords", 1), at_market.player
    song = next(each for each in catalogue.hired_swords() if each.name == "Bard").rules[0]
    whole, one = player.get(url).text, player.get(url, {"about": "Bard"}).text
    assert 'href="?about=Bard"' in whole
    assert (f"<b>{song.name}:</b>" in whole, f"<b>{song.name}:</b>" in one) == (False, True)
    assert one.count('value="hire|') == 1
    assert 'value="hire||1|Bard"' in player.get(url, {"about": "Nobody"}).text


def test_an_item_that_the_house_added_is_banned_and_allowed_again(club):
    club.do(house_rules.rule_on_item, "Oar", price="4", rarity=7, category="melee")
    added = catalogue.item("Oar", club.state.rules)
    club.organiser.send(
        club.url("house-rules"), {"form": "item", "name": "oar", "banned": "on", "category": "misc"}
    )
    assert club.state.rules.banned_items == ("Oar",)
    club.do(house_rules.lift_item_rule, "Oar")
    assert (catalogue.item("Oar", club.state.rules), club.state.rules.banned_items) == (added, ())
