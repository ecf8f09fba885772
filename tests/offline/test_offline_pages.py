from django.urls import reverse

from campaign.trees.actions.pairs import make_pair
from tests.cast import Club
from tests.trees.war import E, L

AS_A_COPY = {"X-Saved-Copy": "1"}


def test_a_player_saves_their_own_pages_and_each_says_that_it_is_a_copy(club):
    club.seat()
    own = club.battle()
    club.battle(warbands=(2, 3))
    player = club.player
    pages = list(player.get(club.url("copies")).json()["pages"])
    assert pages == [
        club.url("player", 1),
        club.url("warband", 1),
        *(club.url(name, own) for name in ("battle", "briefing", "report", "companion")),
    ]
    for page in pages:
        assert "Saved copy" in player.get(page, headers=AS_A_COPY).text
    assert "Saved copy" not in player.get(pages[0]).text
    assert club.outsider.get(club.url("copies")).status_code == 404


def test_a_general_saves_only_their_own_army(db):
    club = Club(format="staff")
    club.do(make_pair, {E: 1, L: 2})
    pages = club.player.get(club.url("copies")).json()["pages"]
    assert club.url("army", 1, E) in pages
    assert club.url("army", 1, L) not in pages


def test_saving_a_copy_leaves_a_message_for_the_player(club):
    player, home = club.player, club.url("player", 1)
    player.send(club.url("confirm", club.battle()))
    assert "Nobody has reported" not in player.get(home, headers=AS_A_COPY).text
    assert "Nobody has reported" in player.get(home).text


def test_a_script_of_another_version_is_not_kept(client):
    assert client.get(reverse("script", args=["old"]))["Cache-Control"] == "no-store"
