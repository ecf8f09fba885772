"""A page that is behind: a second organiser, a lost roll, a player taken out of a battle."""

import re

from campaign.rounds.actions.by_hand import set_round_battle
from campaign.rounds.actions.nights import start_round
from campaign.rounds.actions.seating import release_warband

KEYS = ["warband-1/priority-1", "warband-2/priority-1"]


def test_the_second_organiser_is_told_only_where_their_attendance_differs(new_club):
    club = new_club(warbands=3)
    club.do(start_round, [1, 2])

    def told(present):
        sent = {"version": 1, "present": present}
        page = club.organiser.send(club.url("new-round"), sent, follow=True).text
        # An error would have the phone show the whole form again, as not saved.
        assert "notice error" not in page
        return re.search(r"Round 1 has already been started\.(.*)</p>", page)[1]

    assert told([1, 2]) == ""
    assert told([1, 3]) == (
        " You had The Grey Convent as here; the round has them as absent."
        " You had Gutter Kings as absent; the round has them as here."
    )


def test_a_die_of_a_roll_off_is_shown_while_the_others_have_yet_to_roll(club):
    club.do(start_round, [1, 2])
    player, url, form = club.player, club.url("round", 1), {"once": "lost", "shown": KEYS[0]}
    player.send(url, form | {"roll-for-me": ""})
    [(_, [face])] = club.state.latest_round.sheet.answers
    page = player.send(url, form | {f"{KEYS[0]}#0": "6"}, follow=True).text
    assert "those dice stand" in page
    for shown in (page, club.organiser.get(club.url("dashboard")).text):
        assert re.search(rf"<li>.*die f{face}.*The Ashen Hand: Roll off", shown)


def test_a_lost_roll_for_everybody_stands_too(club):
    club.do(start_round, [1, 2])
    url, form = club.url("round", 1), {"once": "lost", "shown": KEYS}
    club.organiser.send(url, form | {"roll-for-all": ""})
    page = club.organiser.send(url, form | {f"{KEYS[0]}#0": "6"}, follow=True).text
    assert "those dice stand" in page


def test_a_player_dropped_from_a_battle_that_goes_on_is_told_and_nobody_else(new_club):
    club = new_club(warbands=5)
    club.do(start_round, [1, 2, 3])
    battle = club.do(set_round_battle, "man-hunt", [1, 2, 3])
    club.do(release_warband, 3)
    dropped, notice = club.player_of(3), "You are no longer in this battle"
    for page in ("battle", "briefing", "companion"):
        assert notice in dropped.get(club.url(page, battle)).text
    assert dropped.get(club.url("watch-battle", battle))["HX-Redirect"]
    for other in (club.player, club.player_of(4), club.organiser):
        assert notice not in other.get(club.url("briefing", battle)).text
    assert "HX-Redirect" not in club.player.get(club.url("watch-battle", battle))

    other = club.do(set_round_battle, "skirmish", [3, 4])
    assert f'{club.url("battle", other)}">Go to' in dropped.get(club.url("battle", battle)).text


def test_tonights_battle_comes_before_the_news_of_a_changed_warband(club):
    club.give("gold", 10)
    club.do(start_round, [1, 2])
    club.do(set_round_battle, "skirmish", [1, 2])
    home = club.player.get(club.url("home")).text
    assert home.index("<h2>Skirmish") < home.index("Somebody has changed")
