"""What the dashboard and the players' homes say while a round goes off its plan."""

import pytest

from campaign.battles.actions.corrections import void_battle
from campaign.battles.actions.results import dispute_result, report_result
from campaign.core import backups
from campaign.models import Campaign, DrawSheet
from campaign.people.actions.seats import leave, play_too
from campaign.rounds.actions.by_hand import set_round_battle
from campaign.rounds.actions.drawing import answer_draw
from campaign.rounds.actions.nights import close_round, start_round
from campaign.season.actions.ending import end_campaign
from tests.dashboard.test_pages import queries
from tests.rounds.night import ranked, waiting_for

OPPONENT = "warband-1/opponent"


@pytest.fixture
def drawing(new_club):
    club = ranked(new_club, 5)
    club.do(start_round, [1, 2, 3, 4], catch_ups=[5])
    return club


def dashboard(club, person=None):
    return (person or club.organiser).get(club.url("dashboard")).text


def without_a_battle(club):
    _, _, rest = dashboard(club).partition("No battle this round:")
    notice = rest.partition("</div>")[0]
    return [number for number, warband in club.state.warbands.items() if warband.name in notice]


def test_a_pick_is_answered_on_the_dashboard_and_explained_there(drawing):
    assert OPPONENT in dashboard(drawing)
    assert OPPONENT not in dashboard(drawing, drawing.rival)
    form = {"shown": OPPONENT, OPPONENT: "3", "next": drawing.url("dashboard")}
    assert drawing.organiser.send(drawing.url("round", 1), form).url == drawing.url("dashboard")
    assert waiting_for(drawing) == ["warband-1/progress"]
    assert "picks The Grey Convent" in dashboard(drawing, drawing.rival)


def test_a_big_roll_off_is_one_button(new_club):
    club = new_club(warbands=5)
    club.do(start_round, [1, 2, 3, 4, 5])
    assert "Roll for them all" in dashboard(club)
    assert "dice-row" not in dashboard(club)


def test_the_dashboard_keeps_its_query_budget_in_mid_draw(drawing):
    drawing.do(answer_draw, {OPPONENT: "3"})
    drawing.do(report_result, drawing.battle(), 1, drawing.result(1))
    Campaign.objects.update(rotating_bye=True)
    DrawSheet.objects.update(waived=True)
    assert queries(drawing.organiser, drawing.url("dashboard")) <= 12


def test_the_dashboard_names_whoever_is_left_without_a_battle(drawing):
    assert without_a_battle(drawing) == []
    first = drawing.do(set_round_battle, "avalanche", [1, 2])
    drawing.do(set_round_battle, "avalanche", [3, 4])
    drawing.do(leave, 4)
    assert without_a_battle(drawing) == [3]
    drawing.seat("Latecomers")
    drawing.do(void_battle, first)
    assert without_a_battle(drawing) == [1, 2, 3, 6]
    drawing.do(close_round)
    assert without_a_battle(drawing) == []
    assert "Catch-ups owed" in dashboard(drawing)


def test_a_dispute_is_not_marked_as_a_form_error_which_would_stop_live_updates(club):
    club.do(report_result, club.battle(), 1, club.result(1))
    club.do(dispute_result, 1, 2, "We won")
    assert "disputes this: We won" in dashboard(club)
    assert 'class="problem"' not in dashboard(club)


def test_an_organiser_who_plays_sees_their_own_turn(club):
    club.do(report_result, club.battle(), 1, club.result(1))
    assert "Confirm the result" not in dashboard(club)
    club.do(play_too, 2, club.user)
    assert "Confirm the result" in dashboard(club)


def test_home_says_why_there_is_nothing_to_do(drawing):
    assert "Watch the draw" in drawing.rival.get(drawing.url("home")).text
    assert "Watch the draw" not in drawing.player.get(drawing.url("home")).text
    drawing.do(leave, 2)
    assert "has left the campaign" in drawing.rival.get(drawing.url("home")).text


def test_an_ended_campaign_calls_nobody_to_the_draw(drawing):
    assert "Pick your opponent" in drawing.player.get(drawing.url("home")).text
    drawing.do(end_campaign, [1], "")
    assert "Pick your opponent" not in drawing.player.get(drawing.url("home")).text


@pytest.mark.parametrize("closing", [[close_round], [start_round, [1, 2]]])
def test_closing_a_round_either_way_backs_up_after_the_commit(
    drawing, closing, monkeypatch, django_capture_on_commit_callbacks
):
    made = []
    monkeypatch.setattr(backups, "applies", lambda: True)
    monkeypatch.setattr(backups, "back_up_or_log", made.append)
    with django_capture_on_commit_callbacks(execute=True):
        drawing.do(*closing)
        assert made == []
    assert made == ["round"]
