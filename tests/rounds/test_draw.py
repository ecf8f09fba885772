import pytest

from campaign.core.todos import todos
from campaign.models import Seat
from campaign.rounds.actions import nights
from campaign.rounds.actions.by_hand import set_round_battle
from campaign.rounds.actions.drawing import answer_draw, finish_draw, grant_right, redraw, undo_step
from campaign.rounds.actions.nights import close_round, start_round
from campaign.rounds.actions.seating import release_warband, seat_warband, warband_left
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.rights import Right
from tests.rounds.night import paid, ranked, rights, tables, waiting_for


def pair(club, picker, opponent=None, scenario="avalanche"):
    if opponent:
        club.do(answer_draw, {f"warband-{picker}/opponent": str(opponent)})
    club.do(answer_draw, {f"warband-{picker}/progress": [6]})
    club.do(answer_draw, {f"warband-{picker}/scenario": scenario})


@pytest.fixture
def four(new_club):
    """Warband 5 is absent; 1 plays 3, and 2 plays 4."""
    club = ranked(new_club, 5)
    club.do(start_round, [1, 2, 3, 4])
    pair(club, 1, 3)
    pair(club, 2)
    return club


def test_a_battle_is_set_as_soon_as_it_is_known_with_its_record_and_reasons(new_club):
    club = ranked(new_club, 4)
    club.do(start_round, [1, 2, 3, 4])
    assert [(todo.warband, todo.label) for todo in todos(club.state)] == [(1, "Pick your opponent")]
    pair(club, 1, 3)
    battle = club.state.battle(1)
    assert battle.selection == {
        "step": 4,
        "picker": 1,
        "opponent": 3,
        "progress_roll": 6,
        "table_rolls": [],
        "chooser": 1,
        "override": None,
    }
    assert (
        "Progress roll 6: The Ashen Hand has more CP (4 against 2) and chooses." in battle.reasons
    )
    assert (battle.territory, waiting_for(club)) == ("northern-wastes", ["warband-2/progress"])


def test_cp_won_during_the_round_do_not_change_its_draw(new_club):
    club = ranked(new_club, 4)
    club.do(start_round, [1, 2, 3, 4])
    club.settle(club.battle("avalanche", (2, 4)), winner=2)
    assert club.roster(2).cp > club.roster(1).cp
    assert waiting_for(club) == ["warband-1/opponent"]


def test_a_player_answers_and_rolls_only_their_own_questions(new_club):
    club = new_club(warbands=3)
    club.do(start_round, [1, 2, 3])
    with pytest.raises(Stale):
        club.do(answer_draw, {"warband-2/priority-1": [6]}, player=1)
    with pytest.raises(Refusal, match="never 7"):
        club.do(answer_draw, {"warband-1/priority-1": [7]}, player=1)
    club.do(answer_draw, {}, player=2, roll=True)
    assert waiting_for(club) == ["warband-1/priority-1", "warband-3/priority-1"]


def test_one_warband_makes_no_round(club):
    with pytest.raises(Refusal, match="Only The Ashen Hand is present"):
        club.do(start_round, [1])
    assert club.state.latest_round is None


def test_a_start_that_fails_halfway_and_is_retried_makes_one_round_of_six(new_club, monkeypatch):
    club, six = new_club(warbands=6), range(1, 7)
    with monkeypatch.context() as broken:
        broken.setattr(nights, "advance", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            club.do(start_round, six, number=1)
    club.do(start_round, six, number=1)
    with pytest.raises(Stale, match="already been started"):
        club.do(start_round, six, number=1)
    club.do(finish_draw)
    assert club.campaign.rounds.count() == 1
    assert sorted(n for table in tables(club).values() for n in table) == list(six)


def test_undo_takes_back_one_answer_and_its_battle_and_logs_it(four):
    four.do(undo_step)
    assert (tables(four), waiting_for(four)) == ({1: [1, 3]}, ["warband-2/scenario"])
    four.do(undo_step)
    assert waiting_for(four) == ["warband-2/progress"]
    assert four.campaign.ledger.acts.latest("number").summary.endswith("Progress table”, was 6")


def test_undo_stops_at_a_battle_with_a_result(four):
    four.settle(2, winner=2)
    with pytest.raises(Refusal, match="already has a report"):
        four.do(undo_step)


def test_a_redraw_keeps_played_battles_and_gives_rights_back(new_club):
    club = ranked(new_club, 4)
    club.do(grant_right, 4, Right("play", "heist", against=1))
    club.do(start_round, [1, 2, 3, 4])
    club.do(finish_draw)
    assert (tables(club), rights(club, 4)) == ({1: [1, 4], 2: [2, 3]}, {})
    club.settle(2, winner=2)
    club.do(redraw)
    assert (tables(club), rights(club, 4)) == ({2: [2, 3]}, {"play:heist:1": 1})
    assert waiting_for(club) == ["warband-4/step-2"]


def test_a_right_granted_during_the_draw_counts_at_once(new_club):
    club = ranked(new_club, 4)
    club.do(start_round, [1, 2, 3, 4])
    club.do(grant_right, 4, Right("choose"))
    assert waiting_for(club) == ["warband-4/step-3"]


def test_a_forced_siege_waits_for_everyone_unless_the_organiser_starts_it(new_club):
    club = ranked(new_club, 5)
    club.do(grant_right, 4, Right("force", "siege"))
    club.do(start_round, [1, 2, 3, 4])
    assert waiting_for(club) == ["warband-1/opponent"]
    club.do(redraw, waive_attendance=True)
    club.do(finish_draw)
    assert (tables(club), rights(club, 4)) == ({1: [1, 2, 3, 4]}, {})
    assert club.state.battle(1).selection["step"] == 1


def test_the_organiser_calls_siege_as_a_finale(new_club):
    club = ranked(new_club, 4)
    club.do(start_round, [1, 2, 3], finale=True)
    club.do(finish_draw)
    assert (tables(club), club.state.battle(1).scenario) == ({1: [1, 2, 3]}, "siege")


def test_a_battle_set_by_hand_sends_its_old_opponents_back_to_the_draw(four):
    four.do(set_round_battle, "blockade", [1, 2], {"warband-1/role": "2"})
    battle = four.state.battle(3)
    assert (battle.selection, battle.side(2).role) == (None, battle.rules.roles[0])
    assert (tables(four), waiting_for(four)) == ({3: [1, 2]}, ["warband-3/progress"])


def test_a_latecomer_takes_a_released_players_place(four):
    four.do(release_warband, 4)
    assert (tables(four), waiting_for(four)) == ({1: [1, 3]}, [])
    four.do(seat_warband, 5)
    four.do(finish_draw)
    four.do(close_round)
    assert (tables(four), paid(four, "btb/missed-round")) == ({1: [1, 3], 3: [2, 5]}, [(4, 1)])


def test_a_latecomer_has_one_battle_drawn_again_for_three(four):
    four.do(seat_warband, 5, battle=2)
    four.do(finish_draw)
    assert tables(four) == {1: [1, 3], 3: [2, 4, 5]}
    assert four.state.battle(3).selection["step"] == 6


def test_a_battle_with_room_is_joined_and_left_without_a_redraw(four):
    four.do(set_round_battle, "man-hunt", [2, 4])
    four.do(seat_warband, 5, battle=3)
    assert tables(four) == {1: [1, 3], 3: [2, 4, 5]}
    four.do(release_warband, 2)
    assert tables(four) == {1: [1, 3], 3: [4, 5]}


def test_the_bye_rotates_and_pays_a_point(new_club):
    club = ranked(new_club, 3, rotating_bye=True)
    for _ in range(3):
        club.do(start_round, [1, 2, 3])
        club.do(finish_draw)
    club.do(close_round)
    assert sorted(paid(club, "btb/bye")) == [(1, 1), (2, 1), (3, 1)]


def test_a_latecomer_plays_whoever_had_the_bye(new_club):
    club = ranked(new_club, 4, rotating_bye=True)
    club.do(start_round, [1, 2, 3])
    club.do(finish_draw)
    club.do(seat_warband, 4)
    club.do(finish_draw)
    club.do(close_round)
    assert (tables(club), paid(club, "btb/bye")) == ({1: [1, 2], 2: [3, 4]}, [])


def test_a_leaver_and_a_late_joiner_leave_old_battles_intact(four):
    four.settle(1, winner=1)
    four.settle(2, winner=4)
    four.do(start_round, [1, 2, 3, 4])
    four.do(start_round, [1, 2, 3, 4, 5])
    Seat.objects.filter(campaign=four.campaign, warband__number=4).update(left=True)
    four.do(warband_left, 4)
    four.do(finish_draw)
    assert sorted(n for table in tables(four).values() for n in table) == [1, 2, 3, 5]
    joiner = four.seat()
    with pytest.raises(Refusal, match="Iron Oath is not in the campaign"):
        four.do(start_round, [1, 4])
    four.do(start_round, four.state.playing)
    four.do(finish_draw)
    assert sorted(n for table in tables(four).values() for n in table) == [1, 2, 3, 5, joiner]
    assert four.state.battle(2).verdict.winners == (4,)
    assert paid(four, "btb/missed-round") == [(5, 1), (5, 1)]


def test_rounds_finished_automatically_remember_who_has_met(new_club):
    club, met = new_club(warbands=4), set()
    for _ in range(3):
        club.do(start_round, [1, 2, 3, 4])
        club.do(finish_draw)
        met |= {tuple(table) for table in tables(club).values()}
    assert len(met - {(1, 2, 3, 4)}) == 6
