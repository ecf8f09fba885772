import json
import re
from html import unescape
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.battles.actions.corrections import void_battle
from campaign.companion import actions as companion
from campaign.companion.actions import Companion, record_move, tracked_result
from campaign.core.post_battle import PostBattle
from campaign.core.state import CampaignState
from campaign.files.archive.restoring import parse_archive, restore_archive
from campaign.files.archive.writing import write_archive
from campaign.models import TableEvent


class Game:
    """Warband 1 has a captain, a champion and three lads; warband 2 is on paper."""

    def __init__(self, club, scenario="windy-city", warbands=(1, 2)):
        self.club = club
        self.captain, self.champion, self.lads = (f"1-{n}-1" for n in club.muster())
        self.number = club.battle(scenario, warbands)
        self.page = club.url("companion", self.number)

    def url(self, move):
        return self.club.url("companion-move", self.number, move)

    def undo(self, event):
        return self.club.url("companion-undo", self.number, event)

    def do(self, move, **answers):
        return self.club.do(record_move, self.number, move, answers)

    def line_up(self, side=2):
        self.do(f"line-up-{side}", heroes=2, A=3, B=0, C=0, D=0, E=0)

    @property
    def board(self):
        state = self.club.state
        return Companion(state, state.battle(self.number)).board


@pytest.fixture
def game(club):
    return Game(club)


def test_two_phones_that_tap_at_once_both_count(club, game):
    game.line_up()
    club.player.send(game.url(f"out-{game.lads}"), {"by": "2-1-1"})
    club.rival.send(game.url("out-2-1-1"), {"by": game.captain})
    assert [len(game.board.fallen(side)) for side in (1, 2)] == [1, 1]


def test_the_same_casualty_or_turn_from_both_phones_counts_once(club, game):
    game.do("start", **{"order/0": "1"})
    for move, data in (("turn-2", {}), (f"out-{game.lads}", {"by": "side-2"})):
        club.player.send(game.url(move), data)
        assert "recorded already" in club.rival.send(game.url(move), data, follow=True).text
    assert (game.board.turn.count, len(game.board.fallen(1))) == (2, 1)


def test_a_repeated_request_never_rolls_again(club, game):
    player, data = club.player, {"once": "again", "roll-for-me": ""}
    first, second = (player.send(game.url("books"), data) for _ in range(2))
    assert first.url == second.url
    assert TableEvent.objects.count() == 1


def test_real_dice_take_a_second_step_and_nothing_is_stored_until_the_last(club, game):
    game.do("start", **{"order/0": "1"})
    game.do("wind-1", wind=[3])
    player, url = club.player, game.url("gale-1-1")
    indoors = [figure.id for figure in game.board.of(1) if figure.id != game.captain]
    second_step = player.send(url, {"sheltered": indoors}).text
    earlier = unescape(re.search(r'name="earlier" value="(.*?)"', second_step)[1])
    assert json.loads(earlier) == {"sheltered": indoors}
    assert player.send(url, {"earlier": earlier}).status_code == 422
    assert TableEvent.objects.count() == 2
    told = player.send(url, {"earlier": earlier, f"test/{game.captain}#0": "5"}, follow=True)
    assert "is blown 2&quot; towards edge 3" in told.text


@pytest.mark.parametrize("earlier", ["", "[", "[" * 5000, '{"by": {}}', '{"by": [1]}', "null"])
def test_junk_records_nothing(club, game, earlier):
    sent = club.player.send(game.url(f"out-{game.lads}"), {"earlier": earlier, "by": "\0"})
    assert sent.status_code == 422
    assert not TableEvent.objects.exists()


def test_any_event_can_be_undone_once_unless_a_later_one_rests_on_it(club, game):
    game.do("books", **{"books/1": [1], "books/2": [1]})
    taken = game.do(f"take-books-{game.captain}", leadership=8, test=[1, 1])
    other = game.do(f"out-{game.lads}", by="nobody")
    felled = game.do(f"out-{game.captain}", by="nobody")
    player = club.player
    assert "First undo" in player.send(game.undo(taken), follow=True).text
    player.send(game.undo(other))
    player.send(game.undo(felled))
    assert "taken back already" in club.rival.send(game.undo(felled), follow=True).text
    assert (game.board.fallen(1), game.board.holders("books", 1)) == ([], [game.captain])


def test_only_its_players_and_the_organiser_record(new_club):
    club = new_club(warbands=3)
    game = Game(club)
    move, data = game.url(f"out-{game.lads}"), {"by": "nobody"}
    onlooker = club.player_of(3)
    assert "/moves/" not in onlooker.get(game.page).text
    assert club.outsider.get(game.page).status_code == 404
    assert onlooker.send(move, data).status_code == 404
    assert club.organiser.send(move, data).status_code == 302
    assert onlooker.send(game.undo(1)).status_code == 404
    assert len(game.board.fallen(1)) == 1


def test_a_report_closes_it_and_a_replay_clears_it(club, game):
    game.do(f"out-{game.lads}", by="nobody")
    club.settle(game.number)
    refused = club.player.send(game.undo(1), follow=True)
    assert "companion is closed" in refused.text
    assert "The Lads 1 is out of action." in refused.text
    club.do(void_battle, game.number, replay=True)
    assert game.board.fallen(1) == []


def test_it_has_a_limit(club, game, monkeypatch):
    monkeypatch.setattr(companion, "MOST_EVENTS", 1)
    game.line_up()
    refused = club.player.send(game.url("start"), {"order/0": "1"}, follow=True)
    assert "Report the result by hand" in refused.text


def test_an_unused_companion_preselects_nothing(club, game):
    assert tracked_result(club.state, club.state.battle(game.number)) == {}


def test_a_paper_warband_searches_with_the_heroes_left_standing(club, game):
    game.line_up()
    game.do("out-2-2-1", by=game.captain)
    club.settle(game.number)
    club.play(game.number, 2, until="exploration")
    form = club.rival.get(club.url("part", game.number, 2)).context["form"]
    assert [field.value for field in form.fields] == ["1"]


def test_a_roll_for_the_defender_sets_the_battles_roles(new_club):
    club = new_club(warbands=3)
    game = Game(club, "wyrd-ball", (1, 2, 3))
    game.do("defender", **{"defender/1/1": [2], "defender/1/2": [3], "defender/1/3": [6]})
    roles = [side.role for side in club.state.battle(game.number).sides.all()]
    assert roles == ["attacker", "attacker", "defender"]


def test_queries_do_not_grow_with_warriors_or_events(club, game):
    def queries():
        with CaptureQueriesContext(connection) as made:
            player.get(game.page)
        return len(made)

    player = club.player
    queries()
    few = queries()
    game.line_up()
    club.muster()
    for lad in ("2-13-1", "2-13-2", "2-13-3"):
        game.do(f"out-{lad}", by=game.captain)
    assert queries() == few


def test_finishing_with_server_dice_keeps_what_was_tracked(club, game):
    game.line_up()
    game.do("out-2-2-1", by=game.champion)
    game.do(f"out-{game.lads}", by="nobody")
    club.settle(game.number)
    club.finish(game.number)
    state = club.state
    facts = PostBattle(state, state.battle(game.number), 1).aftermath().facts
    assert (facts.kills, facts.out_of_action) == ({2: 1}, {3: 1})
    assert club.audit() == []


def test_its_events_travel_in_the_archive(club, game):
    game.line_up()
    game.do("books", **{"books/1": [1], "books/2": [2]})
    game.do(f"take-books-{game.captain}", leadership=8, test=[1, 1])
    game.do("out-2-2-1", by=game.captain)
    club.player.send(game.undo(game.do(f"out-{game.captain}", by="nobody")))
    text = StringIO()
    write_archive(club.state.campaign, text.write)
    state = CampaignState(restore_archive(parse_archive(text.getvalue().encode())))
    copy = Companion(state, state.battle(game.number))
    assert len(copy.events) == 6
    assert copy.board.now == game.board.now


def test_in_a_crowded_battle_a_tile_fetches_its_sheet(club, game):
    game.do("line-up-2", heroes=6, A=20, B=20, C=0, D=0, E=0)
    player = club.player
    assert 'name="by"' not in player.get(game.page).text
    sheet = player.get(game.url(f"out-{game.captain}")).text
    assert sheet.count('name="by"') == 47
