from datetime import date
from io import StringIO
from itertools import permutations

import pytest

from campaign.battles.actions.corrections import correct_result, void_battle
from campaign.chronicle.views.timeline import Timeline
from campaign.core.todos import todos
from campaign.core.undo import undo_act
from campaign.files.actions import Placing, take_over
from campaign.files.archive.restoring import parse_archive, restore_archive
from campaign.files.archive.writing import write_archive
from campaign.files.past_games import Placement, import_past_games
from campaign.files.rules.past_games.reading import PastGame
from campaign.people.actions.seats import rename_player
from campaign.rounds.actions.inputs import entrants_of
from campaign.rounds.actions.nights import start_round
from scenarios.rules.refusal import Refusal

TEXT = """Round 1, 3 March 2021: Anna beat Ben at Blockade
Round 2: Ben drew with Anna at The Pit
Round 2: Anna beat Ben and Carl"""
GAMES = [PastGame(players=("Anna", "Ben"), winners=("Anna",), round=n) for n in (1, 2)]
TABLE = [Placing(player="Anna", cp=19), Placing(player="Ben", cp=2)]


@pytest.fixture
def club(club):
    club.do(rename_player, 1, "Anna")
    club.do(rename_player, 2, "Ben")
    return club


def cp(club):
    return [club.state.warbands[number].cp for number in club.state.playing]


def bring(club, text=TEXT, **answers):
    organiser, url = club.organiser, club.url("import-games")
    seen = organiser.send(url, {"text": text}).context["preview"]
    sent = organiser.send(url, {"text": text, "version": seen.version, "store": 1, **answers})
    return seen, sent


def last_act(club, **having):
    return club.campaign.ledger.acts.filter(**having).latest("number").number


def test_games_count_everywhere_and_ask_nothing(club):
    seen, sent = bring(club)
    assert [(r.player, r.cp) for r in seen.standings] == [("Anna", 5), ("Ben", 3), ("Carl", 1)]
    assert (sent.status_code, cp(club)) == (302, [5, 3, 1])
    assert bring(club)[0].games == []
    assert (cp(club), todos(club.state)) == ([5, 3, 1], [])
    assert club.state.battle(1).played_on == date(2021, 3, 3)
    assert entrants_of(club.state, [1])[0].met == {2: 3, 3: 1}
    rounds = club.organiser.get(f"/api/v1/campaigns/{club.campaign.slug}").json()["rounds"]
    assert [[(b["scenario"], b["winners"]) for b in each["battles"]] for each in rounds] == [
        [("blockade", [1])],
        [("the-pit", []), ("unknown", [1])],
    ]
    assert [start["cp"] for start in rounds[1]["start"]] == [2, 1, 0]
    chapters = club.player.get(club.url("chronicle")).context["chapters"]
    assert [(c.title, c.date, c.after[0][1]) for c, _ in chapters] == [
        ("Round 2", "", 5),
        ("Round 1", "3 March 2021", 2),
    ]
    written = StringIO()
    write_archive(club.campaign, written.write)
    assert restore_archive(parse_archive(written.getvalue().encode())).battles.count() == 3
    assert club.do(start_round, [1, 2]) == 3


def test_every_page_copes(club):
    bring(club, f"{TEXT}\n4 May 2021 Ben beat Anna")
    organiser = club.organiser
    plain = "dashboard history rounds pictures wall log export-battles bring-in end copies"
    of_one = "battle briefing report story void correct both-sides companion print-briefing "
    of_one += "change-roles round print-round player warband ledger dispute"
    pages = [*map(club.url, plain.split()), *(club.url(name, 2) for name in of_one.split())]
    for url in (*pages, club.url("part", 2, 1)):
        assert organiser.get(url).status_code < 500, url
    for name in ("report", "confirm", "accept", "cancel", "take-back-battle"):
        organiser.send(club.url(name, 2), {"version": 1})
    assert (club.state.battle(2).state, cp(club)) == ("confirmed", [6, 5, 1])


def test_correcting_voiding_and_undoing(club):
    bring(club)
    imported = last_act(club, summary__startswith="An import")
    answers = club.state.battle(1).reports.get().answers
    club.do(correct_result, 1, answers | {"winners": ["2"]})
    assert (cp(club), club.state.battle(1).verdict.winners) == ([4, 4, 1], (2,))
    with pytest.raises(Refusal, match="past game"):
        club.do(void_battle, 3, replay=True)
    club.do(void_battle, 3)
    assert cp(club) == [2, 3, 0]
    club.do(undo_act, last_act(club, correction__is_void=True))
    assert cp(club) == [4, 4, 1]
    club.do(void_battle, 2)
    club.do(undo_act, imported)
    assert (cp(club), club.campaign.battles.count(), club.campaign.rounds.count()) == ([0, 0], 0, 0)
    assert club.organiser.get(club.url("log")).status_code == 200


@pytest.mark.parametrize("order", list(permutations(["table", "games"])))
@pytest.mark.parametrize(("undone", "left"), [("table", [4, 2]), ("games", [19, 2])])
def test_a_league_table_has_counted_the_games(club, order, undone, left):
    imports = {"table": (take_over, TABLE), "games": (import_past_games, GAMES)}
    acts = {name: club.do(*imports[name]) for name in order}
    assert cp(club) == [19, 2]
    assert club.state.seats[1].unseen == [acts["table"]]
    assert [table[0].cp for table in Timeline(club.state).tables(0, 1).values()] == [
        19,
        17 if order[0] == "table" else 2,
    ]
    club.do(void_battle, 1)
    assert cp(club) == [19, 2]
    club.do(undo_act, last_act(club, correction__is_void=True))
    assert cp(club) == [19, 2]
    club.do(undo_act, acts[undone])
    assert cp(club) == left


def test_undoing_the_import_leaves_the_players_nothing_to_read(club):
    table = club.do(take_over, TABLE)
    club.do(undo_act, club.do(import_past_games, GAMES))
    assert club.state.seats[1].unseen == [table]


def test_games_since_the_table_pay_on_top(club):
    club.do(take_over, TABLE)
    club.do(import_past_games, GAMES, Placement(on_top=True))
    assert cp(club) == [23, 4]


def test_questions_must_be_answered_first(club):
    text = "04/03/2021 Anne beat Ben"
    assert bring(club, text)[1].status_code == 422
    assert bring(club, text, order="month")[1].status_code == 422
    bring(club, text, order="month", **{"who-anne": "is Anna"})
    assert (cp(club), club.state.battle(1).played_on) == ([2, 1], date(2021, 4, 3))


def test_edited_lines_are_seen_before_they_are_stored(club):
    seen, _ = bring(club, "4/3/21 Anna beat Ben")
    edited = {"text": "R1 Ben beat Anna", "version": seen.version, "store": 1}
    assert club.organiser.send(club.url("import-games"), edited).status_code == 200
    assert cp(club) == [0, 0]


def test_rounds_played_here_move_up(club):
    club.do(start_round, [1, 2])
    assert bring(club)[1].status_code == 422
    bring(club, rounds="earlier")
    rounds = [(r.number, r.closed is None) for r in club.campaign.rounds.all()]
    assert rounds == [(1, False), (2, False), (3, True)]
