"""Endings, latecomers, leavers, two organisers, and last week's unfinished business."""

import re

import pytest

from campaign.battles.actions.results import report_result
from campaign.models import Run
from campaign.objectives.actions import restart_warband
from campaign.people.actions.seats import Newcomer, add_players, come_back, leave, play_too
from campaign.rounds.actions.by_hand import add_battle, set_round_battle
from campaign.rounds.actions.drawing import answer_draw, finish_draw
from campaign.rounds.actions.nights import close_round, start_round
from campaign.rounds.actions.seating import give_bye
from campaign.season.actions.ending import end_campaign, reopen_campaign
from tests.rounds.night import owed, paid, ranked, waiting_for


def home(club, warband=1):
    return club.player_of(warband).get(club.url("home")).text


def answers(club):
    return [key for key, _ in club.state.latest_round.sheet.answers]


@pytest.fixture
def last_night(new_club):
    """A has 5 CP and rating 200, and is absent. B has 4 and 100, and plays C."""
    club = new_club(warbands=3)
    for warband, cp, rating in (1, 5, 200), (2, 4, 100):
        club.give("cp", cp, warband)
        club.give("rating", rating, warband)
    club.do(start_round, [2, 3])
    club.do(set_round_battle, "avalanche", [2, 3])
    return club


def test_ending_pays_the_absent_who_then_win_on_rating(last_night):
    club, organiser = last_night, last_night.organiser
    club.settle(1, winner=2)
    page = organiser.get(club.url("end"))
    assert "pays +1 CP to The Ashen Hand" in page.text
    form = {"winners": page.context["form"]["winners"].value(), "version": page.context["version"]}
    organiser.send(club.url("end"), form)
    now = club.state
    assert (now.campaign.winners, now.warbands[1].cp, now.warbands[2].cp) == ([1], 6, 6)
    assert now.latest_round.closed
    club.do(reopen_campaign)
    club.do(end_campaign, [1], "")
    assert paid(club, "btb/missed-round") == [(1, 1)]


def test_the_ending_names_unplayed_battles_and_notices_a_result_since(last_night):
    club, organiser = last_night, last_night.organiser
    page = organiser.get(club.url("end"))
    assert page.text.index("Battle 1: Avalanche!") < page.text.index("Who won?")
    club.settle(1, winner=2)
    sent = organiser.send(club.url("end"), {"winners": 2, "version": page.context["version"]})
    assert (sent.status_code, club.state.campaign.ended) == (409, None)
    assert "First place now: The Ashen Hand" in sent.text


def test_ending_a_league_pays_its_last_bye(new_club):
    club = ranked(new_club, 3, format="mordheim")
    club.do(start_round, [1, 2, 3])
    club.do(finish_draw)
    [resting] = club.state.latest_round.attendance.filter(bye=True)
    assert "You have the bye" in home(club, resting.warband)
    club.do(end_campaign, [1], "")
    assert paid(club, "btb/bye") == [(resting.warband, 1)]


@pytest.mark.parametrize(("missed", "cp"), [("absent", 3), ("bye", 3), ("catch-up", 2)])
@pytest.mark.parametrize("restart", [False, True])
def test_a_latecomer_and_a_restart_count_what_the_open_round_owes(new_club, missed, cp, restart):
    club = new_club(warbands=3)
    for warband, points in (1, 9), (2, 8), (3, 3):
        club.give("cp", points, warband)
    here = [1, 2, 3] if missed == "bye" else [1, 2]
    club.do(start_round, here, catch_ups=[3] if missed == "catch-up" else [])
    if missed == "bye":
        club.do(give_bye, 3)
    if restart:
        club.do(restart_warband, 1, "Heirs", d3=1)
    else:
        club.do(add_players, [Newcomer("Zoe")], 1)
    assert club.roster(4).cp == cp


@pytest.mark.parametrize("when", ["round open", "round closed", "battle set"])
def test_a_catch_up_waits_for_a_leaver_to_come_back(new_club, when):
    club = new_club(warbands=3)
    club.do(start_round, [1, 2], catch_ups=[3])
    if when != "round open":
        club.do(close_round)
    if when == "battle set":
        club.do(add_battle, "avalanche", [3, 1])
    club.do(leave, 3)
    assert owed(club) == []
    club.do(come_back, 3)
    club.do(start_round, [1, 2, 3])
    assert (owed(club), club.roster(3).cp) == ([(1, 3)], 0)
    assert "You are owed a catch-up battle for round 1" in home(club, 3)


def test_start_round_says_who_has_joined_or_left_since_it_was_opened(new_club):
    club = new_club(warbands=4)
    organiser, url = club.organiser, club.url("new-round")

    def listed(page):
        return re.search(r'name="listed" value="(.*?)"', page.text)[1]

    form = {"version": 1, "present": [1, 2, 4], "listed": listed(organiser.get(url))}
    club.seat("Latecomers")
    club.do(leave, 4)
    page = organiser.send(url, form)
    assert (page.status_code, club.state.latest_round) == (409, None)
    assert "The list has changed: Latecomers has joined; Iron Oath has left." in page.text
    ticked = page.context["form"]["present"].value()
    assert ticked == ["1", "2", "5"]
    organiser.send(url, form | {"present": ticked, "listed": listed(page)})
    assert club.state.latest_round.sheet.pool == [1, 2, 5]


def test_the_second_organiser_lands_on_the_round_that_the_first_started(club):
    first, second = club.organiser, club.organiser
    link = re.search(r'href="([^"]*)">Start round 1', second.get(club.url("dashboard")).text)[1]
    assert second.get(link).status_code == 200
    first.send(link, {"version": 1, "present": [1, 2]})
    for late in (
        second.get(link, follow=True),
        second.send(club.url("new-round"), {"version": 1, "present": [1, 2]}, follow=True),
        second.send(club.url("new-round"), {"version": 1, "present": [9]}, follow=True),
    ):
        assert late.redirect_chain == [(club.url("round", 1), 302)]
        assert late.text.count("Round 1 has already been started") == 1


def test_an_organiser_rolls_one_die_of_a_roll_off_or_everybodys(new_club):
    club = new_club(warbands=4)
    club.do(start_round, [1, 2, 3, 4])
    keys, url = waiting_for(club), club.url("round", 1)
    club.organiser.send(url, {"shown": keys, "roll-for-me": keys[1], f"{keys[0]}#0": "4"})
    assert waiting_for(club) == keys[2:]
    club.organiser.send(url, {"shown": keys[2:], "roll-for-all": ""})
    assert [key.partition("/")[2] for key in waiting_for(club)] == ["opponent"]


def test_an_organisers_roll_for_me_stops_before_the_next_players_roll(new_club):
    club = ranked(new_club, 4, format="mordheim")
    club.do(start_round, [1, 2, 3, 4])
    first = waiting_for(club)[:1]
    club.do(answer_draw, {}, roll=True, shown=first)
    assert answers(club) == first


@pytest.fixture
def a_week_later(new_club):
    """Warbands 1 and 2 have not finished battle 1. Tonight 1 plays 3, in battle 2."""
    club = new_club(warbands=3)
    club.muster(1)
    club.muster(2)
    club.do(start_round, [1, 2])
    club.settle(club.do(set_round_battle, "wyrdstone-hunt", [1, 2]))
    club.do(start_round, [1, 3])
    club.do(set_round_battle, "avalanche", [1, 3])
    return club


def test_tonights_battle_comes_before_last_weeks_steps(a_week_later):
    club = a_week_later
    club.do(play_too, 1, club.user)

    def tonight_is_first(text):
        return max(map(text.index, ["Avalanche!", "The Grey Convent"])) < text.index("Wyrdstone H")

    assert tonight_is_first(home(club))
    assert tonight_is_first(club.organiser.get(club.url("dashboard")).text)
    club.do(report_result, 2, 1, club.result(2))
    assert tonight_is_first(home(club))
    assert club.url("part", 1, 1) in home(club)


def test_a_leavers_steps_are_gone_until_they_come_back(a_week_later):
    club = a_week_later
    club.do(leave, 2)

    def pages():
        organiser = club.organiser
        listing = (organiser.get(club.url(name)).text for name in ("dashboard", "new-round"))
        return [club.url("part", 1, 2) in text for text in (home(club, 2), *listing)]

    assert pages()[1:] == [False, False]
    assert club.rival.get(club.url("home")).context["now"] is None
    club.do(come_back, 2)
    assert pages() == [True, True, True]


def test_a_ransom_asked_of_a_leaver_stays_on_the_dashboard(a_week_later):
    club, label = a_week_later, "Answer a ransom demand"
    battle = club.state.battle(1)
    Run.objects.create(
        campaign=club.campaign, battle=battle, stage="ransom", warband=2, label=label
    )
    club.do(leave, 2)
    assert label in club.organiser.get(club.url("dashboard")).text


def test_home_says_why_there_is_no_battle(a_week_later):
    club = a_week_later
    assert "marked absent from round 2, and get +1 CP" in home(club, 2)
    assert "no battle" not in home(club, 1)
    club.do(leave, 3)
    assert (
        "Your opponent has left the campaign: The Grey Convent. Avalanche! is called off"
        in home(club)
    )
    assert "You have no battle in round 2" in home(club)
    assert "opponent has left" not in home(club, 2)
    club.do(start_round, [1, 2])
    assert "opponent has left" not in home(club)


def test_home_says_who_settles_a_report_that_a_leaver_will_never_confirm(club):
    club.do(report_result, club.battle(), 1, club.result(1))
    club.do(leave, 2)
    assert "has left the campaign: Gutter Kings. The organiser can settle" in home(club)
