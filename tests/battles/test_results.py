"""Reporting, confirming and disputing, through the pages."""

import pytest
from django.db import IntegrityError, transaction

from campaign.battles.actions.results import set_battle
from campaign.models import Battle, Report, Round
from scenarios.rules.library import shipped
from warbands.models import Entry


def report(club, person, battle, winner=1, version=0, **more):
    data = {"ending": "rout", "winner": winner, "version": version, **more}
    return person.send(club.url("report", battle), data)


def confirm(club, person, battle, version=1, **more):
    return person.send(club.url("confirm", battle), {"version": version, **more}, follow=True)


def cp(club):
    return [roster.cp for roster in club.state.rosters.values()]


@pytest.fixture
def battle(club):
    return club.battle("tainted-copse")


def test_cp_post_at_confirmation_and_not_before(club, battle):
    report(club, club.player, battle)
    assert cp(club) == [0, 0]
    assert "Confirm the result" in club.rival.get(club.url("home")).text
    confirm(club, club.rival, battle)
    assert cp(club) == [2, 1]
    rules = Entry.objects.filter(kind="cp").order_by("number").values_list("warband", "rule")
    assert list(rules) == [(1, "btb/played"), (1, "btb/won"), (2, "btb/played")]


def test_a_draw_pays_only_for_playing(club, battle):
    report(club, club.organiser, battle, winner="nobody")
    assert cp(club) == [1, 1]


def test_the_organiser_sets_what_a_battle_pays(new_club):
    club = new_club(cp_for_playing=2, cp_for_winning=3)
    club.settle(club.battle())
    assert cp(club) == [5, 2]


def test_nobody_confirms_their_own_report(club, battle):
    report(club, club.player, battle)
    assert "must confirm" in confirm(club, club.player, battle).text
    assert cp(club) == [0, 0]


def test_a_double_tap_makes_one_battle_and_2_cp(new_club):
    club = new_club(trust_first_report=True)
    battle, player = club.battle("tainted-copse"), club.player
    answers = [report(club, player, battle, once="samekey") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [302, 302]
    assert (Report.objects.count(), cp(club)) == (1, [2, 1])


def test_a_used_key_with_other_values_is_a_stale_form(club, battle):
    player = club.player
    report(club, player, battle, once="samekey")
    assert report(club, player, battle, winner=2, version=1, once="samekey").status_code == 409
    assert Report.objects.count() == 1


def test_two_phones_confirming_pay_once(club, battle):
    report(club, club.player, battle)
    for phone in (club.rival, club.rival):
        assert "notice error" not in confirm(club, phone, battle).text
    assert cp(club) == [2, 1]


def test_two_matching_reports_confirm_each_other(club, battle):
    report(club, club.player, battle)
    report(club, club.rival, battle)
    assert cp(club) == [2, 1]


def test_a_report_that_crosses_another_shows_both_versions(club, battle):
    report(club, club.player, battle)
    answer = report(club, club.rival, battle, winner=2)
    assert answer.status_code == 409
    assert "Player 1 reported: The Ashen Hand wins" in answer.text
    assert 'value="2" checked' in answer.text


def test_a_report_that_changed_is_not_confirmed_unseen(club, battle):
    report(club, club.player, battle, winner=2)
    report(club, club.player, battle, winner=1, version=1)
    assert "has changed" in confirm(club, club.rival, battle, version=1).text
    assert cp(club) == [0, 0]


def test_the_organiser_settles_a_dispute(club, battle):
    report(club, club.player, battle)
    club.rival.send(club.url("dispute", battle), {"version": 1, "why": "I <b>won</b>"})
    dashboard = club.organiser.get(club.url("dashboard")).text
    assert "Gutter Kings disputes this: I &lt;b&gt;won" in dashboard
    report(club, club.organiser, battle, winner=2, version=2)
    assert cp(club) == [1, 2]


def test_a_settled_battle_takes_no_other_report(club, battle):
    club.settle(battle)
    answer = report(club, club.rival, battle, winner=2, version=1)
    assert (answer.status_code, "already settled" in answer.text) == (409, True)


def test_more_books_than_were_placed_are_refused_and_the_input_is_kept(club):
    battle = club.battle("windy-city")
    books = {"placed": 3, "books/warband-1": 2, "books/warband-2": 2}
    answer = report(club, club.player, battle, **books)
    assert answer.status_code == 422
    assert 'name="placed" value="3"' in answer.text
    assert not Report.objects.exists()


def test_only_those_in_a_battle_report_it(club, battle):
    third = club.player_of(club.seat())
    for person in (third, club.outsider):
        assert report(club, person, battle).status_code == 404
    assert club.outsider.get(club.url("battle", battle)).status_code == 404


def test_a_story_is_not_overwritten_unseen(club, battle):
    url = club.url("story", battle)
    club.player.send(url, {"story": "We held the road.", "version": 0})
    answer = club.rival.send(url, {"story": "They ran.", "version": 0})
    assert answer.status_code == 409
    assert "We held the road." in answer.text
    assert "They ran." in answer.text


def test_the_database_allows_one_accepted_result_a_battle(club, battle):
    club.settle(battle)
    twin = Report.objects.get()
    twin.pk = None
    with pytest.raises(IntegrityError), transaction.atomic():
        twin.save()


def test_the_database_allows_one_battle_a_warband_a_round(club):
    round = Round.objects.create(campaign=club.campaign, number=1)
    battle = set_battle, shipped()["avalanche"], {1: "", 2: ""}
    club.do(*battle, kind=Battle.Kind.SET, round=round)
    with pytest.raises(IntegrityError):
        club.do(*battle, kind=Battle.Kind.SET, round=round)
