"""A player's home tells them what somebody else has done to their warband."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.battles.actions.corrections import correct_result
from campaign.core.runs import answer_run
from campaign.people.actions.links import claim_seat
from campaign.rosters.actions.rosters import adjust
from tests.objectives.table import SCION, SILENT, Table, scripted
from warbands.rules.dealing.by_hand import Adjustment

HEADING = "Somebody has changed your warband"


def home(club, warband=1):
    return club.player_of(warband).get(club.url("home")).text


def see_all(club):
    for warband in club.state.seats:
        url = club.url("seen", warband, club.state.campaign.ledger.last_act)
        club.player_of(warband).send(url)


def set_gold(club, gold):
    club.do(adjust, 1, Adjustment(particulars={"gold": gold}, reason=f"Fine {gold}"))
    return club.state.campaign.ledger.last_act


def test_it_stays_until_it_is_seen_and_a_later_change_stays_longer(club):
    assert HEADING not in home(club)
    first = set_gold(club, 5)
    assert all("Fine 5" in home(club) for _ in range(2))
    assert HEADING not in home(club, 2)
    set_gold(club, 7)
    assert club.rival.send(club.url("seen", 1, first)).status_code == 404
    club.player.send(club.url("seen", 1, first))
    assert ("Fine 5" in home(club), "Fine 7" in home(club)) == (False, True)


def test_a_players_own_doing_and_their_battles_result_are_no_news(club):
    club.player.send(club.url("heraldry", 1), {"name": "Ash", "colour": 1, "emblem": "skull"})
    assert club.roster().name == "Ash"
    club.settle(club.battle())
    assert [seat.unseen for seat in club.state.seats.values()] == [[], []]


def test_a_correction_is(club):
    battle = club.battle()
    club.settle(battle)
    club.do(correct_result, battle, club.result(battle, winner=2))
    assert "−1 CP" in home(club)
    assert HEADING in home(club, 2)


def test_an_assassination_names_the_new_leader(new_club):
    table = Table(new_club(warbands=0, objectives=True), SILENT, SCION)
    table.raise_to(1, 35)
    see_all(table.club)
    dead, heir = table[2].heroes
    table.errand(1, "assassination")
    page = home(table.club, 2)
    assert "Assassinated by The Ashen Hand" in page
    assert f"{heir.name} leads in place of {dead.name}" in page
    assert "has no leader" not in page


def test_so_is_having_no_leader(club):
    captain, *_ = club.muster()
    club.give("tag", -1, warrior=captain, name="leader")
    assert "Your warband has no leader." in home(club)


def test_the_home_page_asks_the_same_however_much_there_is_to_tell(club):
    player, counts = club.player, []
    for changes in (1, 12):
        for gold in range(changes):
            set_gold(club, 100 * changes + gold)
        with CaptureQueriesContext(connection) as queries:
            player.get(club.url("home"))
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "10 more" in home(club)


def test_a_captive_who_is_sold(club):
    _, champion, _ = club.muster()
    club.settle(battle := club.battle("skirmish"))
    club.play(battle, 1, {f"warrior-{champion}/state": "out", f"warrior-{champion}/injury": [6, 1]})
    see_all(club)
    sold = scripted({"captive/fate": "sell"})
    club.do(answer_run, battle, 2, "captive", {}, subject=f"warrior-{champion}", auto_answerer=sold)
    assert club.roster().member(champion) is None
    told = club.player.get(club.url("home")).context["unseen"].receipts
    assert ("Champion", "−1 model") in [(g.warrior, g.what) for each in told for g in each.gains]
    assert HEADING not in home(club, 2)


def test_what_came_before_a_player_took_their_seat_is_no_news(club):
    club.campaign.seats.update(claimed=False)
    set_gold(club, 5)
    assert club.state.seats[1].unseen
    club.do(claim_seat, 1)
    assert club.state.seats[1].unseen == []
