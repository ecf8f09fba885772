from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.objectives.rules import objective_of
from scenarios.rules.changes import Kind
from tests.objectives.table import DAMNED, LURE, PROTECTORATE, SCION, SCOURGE, SILENT


def test_a_player_is_asked_for_an_objective_and_chooses_one(new_club):
    club = new_club(objectives=True, warbands=0)
    club.seat(type_name="Norse Explorers")
    club.seat()
    player, url = club.player, club.url("errand", 1, "objective")
    assert url in player.get(club.url("player", 1)).text
    assert player.send(url, {"version": 0, "objective": "world-peace"}).status_code == 422
    assert club.rival.send(url, {"version": 0, "objective": LURE}).status_code == 404
    for _ in range(2):
        page = player.send(url, {"once": "tap", "version": 0, "objective": LURE}, follow=True)
    assert "5 CP to <strong>Land Train" in page.text
    assert club.roster(1).held(Kind.TAG) == {f"objective:{LURE}": 1}


def test_changing_objective_takes_a_real_die_and_refuses_a_stale_form(table_of):
    table = table_of(SILENT, LURE, paper=(1, 2))
    table.raise_to(1, 9)
    player, url = table.club.player, table.club.url("errand", 1, "objective")
    assert player.send(url, {"version": 0, "objective": SCOURGE}).status_code == 409
    player.send(url, {"version": 1, "objective": SCOURGE})
    refused = player.send(url, {"version": 2, "price": "7"})
    assert (refused.status_code, "never 7" in refused.text) == (422, True)
    player.send(url, {"version": 2, "rethink": ""})
    player.send(url, {"version": 3, "objective": SCOURGE})
    assert (objective_of(table[1]), table[1].cp) == (SILENT, 9)
    player.send(url, {"version": 4, "price": "2"})
    assert (objective_of(table[1]), table[1].cp) == (SCOURGE, 7)


def test_a_restart_sent_twice_makes_one_warband_and_keeps_the_seat(table_of):
    table = table_of(SCION, LURE, paper=(1, 2))
    club, player = table.club, table.club.player
    table.fight()
    for _ in range(2):
        sent = player.send(club.url("restart", 1), {"once": "tap", "name": "Second Wind"})
        assert sent.url == club.url("player", 3)
    assert club.state.playing == [2, 3]
    for page in (("player", 3), ("track", 1), ("battle", 1), ("dashboard",), ("history",)):
        assert player.get(club.url(*page)).status_code == 200


def test_rights_show_at_home_and_on_the_dashboard_with_what_stops_them(table_of):
    table = table_of(LURE, SCION, paper=(1, 2))
    table.raise_to(1, 40)
    club = table.club
    for page in (club.player.get(club.url("player", 1)), club.organiser.get(club.url("dashboard"))):
        assert "Journey Home" in page.text
        assert "It needs a wagon" in page.text


def test_the_briefing_carries_achievements_bans_and_the_organisers_note(table_of):
    table = table_of(SCOURGE, SCION, LURE, paper=(1, 2, 3))
    club = table.club
    table.raise_to(1, 5)
    form = club.organiser.get(club.url("territories"))
    note = {"steppes": "Wind <b>howls</b>", "was": form.context["was"]}
    assert club.player.send(club.url("territories"), note).status_code == 404
    club.organiser.send(club.url("territories"), note)
    assert (
        club.organiser.send(club.url("territories"), note | {"steppes": "Calm"}).status_code == 409
    )
    battle = club.battle("man-hunt", (1, 2, 3))
    club.campaign.battles.update(territory="steppes")
    page = club.player.get(club.url("battle", battle)).text
    for words in ("Wind &lt;b&gt;howls", "I am the Scourge", "The Ashen Hand and Gutter Kings"):
        assert words in page


def test_no_query_count_grows_with_the_warbands(table_of):
    table = table_of(SILENT, LURE)
    club, organiser = table.club, table.club.organiser

    def queries():
        counts = []
        for page in (("objectives",), ("track", 1), ("errand", 1, "objective"), ("player", 1)):
            with CaptureQueriesContext(connection) as made:
                assert organiser.get(club.url(*page)).status_code == 200
            counts.append(len(made))
        return counts

    few = queries()
    for warband, objective in enumerate((SCION, PROTECTORATE, DAMNED), 3):
        table.join(objective)
        table.raise_to(warband, 25)
    assert queries() == few


def test_another_format_has_no_objectives_pages(new_club):
    club = new_club(format="mordheim")
    for page in (("objectives",), ("track", 1), ("restart", 1), ("errand", 1, "objective")):
        assert club.organiser.get(club.url(*page)).status_code == 404
