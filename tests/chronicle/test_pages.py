"""The wall, the chronicle, the pictures and the printed sheets."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.battles.actions.corrections import void_battle
from campaign.battles.actions.results import report_result
from campaign.chronicle.rules.charts import Record
from campaign.people.actions.links import join_link
from campaign.projector import views as wall
from campaign.rounds.actions.by_hand import set_round_battle
from campaign.rounds.actions.drawing import finish_draw
from campaign.rounds.actions.nights import start_round
from campaign.season.actions.ending import end_campaign
from campaign.trees.actions.pairs import make_pair
from scenarios.rules.changes import Change, Kind
from tests.rounds.night import ranked
from tests.trees.war import E, L, at_war, field, fight
from warbands.rules.post_battle.charts import exploration_chart


def text(person, url):
    response = person.get(url)
    assert response.status_code == 200
    return response.text


def night(club, *winners, present=None):
    """A round in which 1 fights 2, 3 fights 4 and so on, and these win."""
    club.do(start_round, present or club.state.playing)
    for winner in winners:
        first = winner - (winner + 1) % 2
        battle = club.do(set_round_battle, "wyrdstone-hunt", [first, first + 1])
        club.settle(battle, winner)
    return battle


def challenge(club, winner, days_ago):
    battle = club.battle()
    club.settle(battle, winner)
    day = timezone.localdate() - timedelta(days_ago)
    club.campaign.battles.filter(number=battle).update(played_on=day)


def test_only_an_organiser_puts_the_join_code_on_the_wall(new_club):
    club = new_club(public=True)
    url, code = club.url("wall"), join_link(club.campaign)
    assert code in text(club.organiser, url)
    assert 'class="qr"' not in text(club.organiser, f"{url}?code=hidden")
    for person in (club.player, club.outsider):
        shown = text(person, url)
        assert code not in shown
        assert 'class="qr"' not in shown


def test_a_code_that_no_phone_could_open_is_not_shown(club):
    shown = club.organiser.get(club.url("wall"), HTTP_HOST="localhost").text
    assert 'class="qr"' not in shown
    assert "--lan" in shown


def test_a_private_campaign_shows_an_outsider_nothing(club):
    night(club, 1)
    pages = [("wall",), ("chronicle",), ("pictures",), ("print-pairings",)]
    pages += [(n, 1) for n in ("round-chronicle", "print-round", "print-briefing", "print-roster")]
    for page in pages:
        assert club.outsider.get(club.url(*page)).status_code == 404
        assert club.player.get(club.url(*page), {"page": "x", "warbands": -9}).status_code == 200
    assert club.player.get(club.url("link-sheet")).status_code == 404


def test_the_wall_follows_a_night_from_the_draw_to_the_ending(new_club):
    club = ranked(new_club, 4)
    person, url = club.player, club.url("wall")
    club.do(start_round, [1, 2, 3, 4])
    assert [turn.warband for turn in person.get(url).context["turns"]] == [1]
    battle = club.do(set_round_battle, "wyrdstone-hunt", [1, 2])
    club.do(finish_draw)
    club.do(report_result, battle, 2, club.result(battle, 2))
    card = person.get(url).context["cards"][0]
    assert (card.status, [row.won for row in card.rows]) == ("Reported", [False, False])
    club.settle(battle, 2)
    assert [row.warband for row in person.get(url).context["cards"][0].rows if row.won] == [2]
    club.do(end_campaign, [2], "By acclaim.")
    assert "By acclaim." in text(person, url)


def test_a_new_round_clears_the_last_one_from_the_wall(club):
    night(club, 1)
    assert "wins by rout" in text(club.player, club.url("wall"))
    club.do(start_round, [1, 2])
    club.do(finish_draw)
    assert "wins by rout" not in text(club.player, club.url("wall"))


def test_a_challenge_stays_on_the_wall_for_the_day(new_club):
    club = new_club(format="mordheim")
    challenge(club, 1, days_ago=1)
    challenge(club, 2, days_ago=0)
    assert [card.number for card in club.player.get(club.url("wall")).context["cards"]] == [2]


def test_standings_past_24_take_turns(new_club, monkeypatch):
    club = new_club(warbands=26)
    shown = []
    for now in (0, 12):
        monkeypatch.setattr(wall, "time", lambda now=now: now)
        shown.append(len(club.player.get(club.url("wall")).context["standings"]))
    assert shown == [24, 2]


def test_a_boosted_link_loads_a_standalone_page_in_full(club):
    response = club.player.get(club.url("wall"), headers={"HX-Boosted": "true"})
    assert response["HX-Redirect"] == club.url("wall")


def chapters(club, query=""):
    return [c for c, _ in club.player.get(club.url("chronicle") + query).context["chapters"]]


def test_the_chronicle_tells_deaths_finds_and_reports_until_a_void(club):
    _, champion, lads = club.muster()
    battle = night(club, 2)

    def change(kind, amount, rule="mordheim/injury", **more):
        return Change(warband=1, kind=kind, amount=amount, rule=rule, **more)

    club.post(
        change(Kind.MODELS, -1, warrior=champion),
        change(Kind.MODELS, -2, warrior=lads),
        change(Kind.ITEM, 1, "mordheim/location", name="Halberd", text="Smithy"),
        change(Kind.GOLD, 40, "mordheim/selling"),
        battle=battle,
    )
    explored = {"state": "done", "facts": {"location": "222"}}
    fought = club.state.battle(battle)
    club.campaign.runs.update_or_create(
        battle=fought, warband=1, stage="exploration", defaults=explored
    )
    club.campaign.battles.update(story="<b>We ran.</b>")
    shown = text(club.player, club.url("round-chronicle", 1))
    place = exploration_chart("btb").locations["222"].name
    for told in ("Gutter Kings won by rout.", "Champion and two of The Lads", place, "a Halberd"):
        assert told in shown
    assert "40 gc" not in shown
    assert "&lt;b&gt;We ran." in shown
    assert "Gutter Kings took the lead with 2 CP, 1 ahead of The Ashen Hand." in shown
    club.do(void_battle, battle)
    assert chapters(club)[0].fights == []


def test_chapters_are_paged_and_an_extra_game_joins_the_round_of_its_day(club):
    for _ in range(4):
        night(club, 1)
        challenge(club, 2, days_ago=0)
    challenge(club, 2, days_ago=7)
    assert [(c.round, [f.number for f in c.fights]) for c in chapters(club)] == [
        (4, [7, 8]),
        (3, [5, 6]),
        (2, [3, 4]),
    ]
    assert [(c.round, len(c.fights)) for c in chapters(club, "?page=2")] == [(1, 2), (None, 1)]


def test_a_war_is_told_battle_by_battle(new_club):
    war = at_war(new_club)
    fight(war, E, E, E)
    third, second, first = chapters(war)
    assert (first.title, second.title) == ("The first battles", "The second battles")
    assert "The Ashen Hand (High Elves)" in first.fights[0].paragraphs[0]
    assert "major victory" in third.fights[0].paragraphs[1]
    assert third.closing == "The High Elves have won the war. High Elves 2, Lizardmen 0."


def test_pictures_give_cp_after_each_round_and_each_pairs_record(new_club):
    club = new_club(warbands=3)
    night(club, 1, present=[1, 2])
    night(club, 2, present=[1, 2])
    late = club.seat()
    night(club, 1, present=[1, 2])
    context = club.player.get(club.url("pictures")).context
    history = context["history"]
    assert history.moments == ["Start", "1", "2", "3"]
    # 1 CP for playing and 1 for winning; 1 for a missed round, once it has closed.
    assert history.cp == {
        1: [0, 2, 3, 5],
        2: [0, 1, 3, 4],
        3: [0, 1, 2, 2],
        late: [None, None, 0, 0],
    }
    assert [row.records for row in context["grid"]] == [
        {2: Record(won=2, lost=1)},
        {1: Record(won=1, lost=2)},
        {},
        {},
    ]


def test_a_league_without_rounds_is_drawn_by_the_days_played(new_club):
    club = new_club(format="mordheim")
    club.give("rating", 100)
    challenge(club, 1, days_ago=14)
    club.give("rating", 20)
    challenge(club, 2, days_ago=7)
    club.give("rating", 5)
    history = club.player.get(club.url("pictures")).context["history"]
    assert history.cp == {1: [0, 2, 3], 2: [0, 1, 3]}
    assert history.rating[1] == [100, 120, 125]
    assert [len(chapter.fights) for chapter in chapters(club)] == [1, 1]


def test_a_hidden_list_prints_only_for_its_own_side(new_club):
    war = at_war(new_club, public=True)
    field(war, E)
    url = war.url("print-army", 1, E)
    assert "Spearmen" in text(war.player, url)
    assert [person.get(url).status_code for person in (war.rival, war.outsider)] == [404, 404]
    for page in (("print-pairings",), ("print-briefing", 1), ("wall",), ("chronicle",)):
        assert "Spearmen" not in text(war.rival, war.url(*page))
    field(war, L)
    assert "Spearmen" in text(war.rival, url)
    assert war.player.get(war.url("print-army", 1, "dwarfs")).status_code == 404
    assert war.player.get(war.url("print-roster", 1)).status_code == 404


def test_only_battles_without_a_result_get_a_slip(new_club):
    club = new_club(warbands=5)
    night(club, 1, present=[1, 2, 3, 4])
    waiting = club.do(set_round_battle, "wyrdstone-hunt", [3, 4])
    response = club.player.get(club.url("print-round", 1))
    assert [slip.battle.number for slip in response.context["slips"]] == [waiting]
    assert response.context["absent"] == [5]
    assert "Counters held" in response.text


def test_each_sheet_is_linked_from_the_page_that_it_belongs_to(club, new_club):
    battle, war = night(club, 1), at_war(new_club)
    field(war, E)
    for owner, page, sheet in [
        (club, ("warband", 1), ("print-roster", 1)),
        (club, ("round", 1), ("print-round", 1)),
        (club, ("briefing", battle), ("print-briefing", battle)),
        (club, ("players",), ("link-sheet",)),
        (war, ("army", 1, E), ("print-army", 1, E)),
        (war, ("battle", 1), ("print-briefing", 1)),
        (war, ("dashboard",), ("print-pairings",)),
    ]:
        assert f'href="{owner.url(*sheet)}"' in text(owner.organiser, owner.url(*page))


@pytest.mark.parametrize("format", ["btb", "mordheim", "staff"])
def test_no_page_needs_more_queries_as_the_campaign_grows(new_club, format):
    club = new_club(format=format, warbands=0)

    def grow():
        first, second = club.seat(), club.seat()
        if format == "staff":
            club.do(make_pair, {E: first, L: second})
            return fight(club, E, number=second // 2)
        *_, lads = club.muster(first)
        if format == "btb":
            night(club, first, present=[first, second])
        club.settle(battle := club.battle(warbands=(first, second)), first)
        death = Change(warband=first, warrior=lads, kind=Kind.MODELS, amount=-1, rule="test")
        club.post(death, battle=battle)
        return club.battle(warbands=(first, second))

    def queries(page):
        text(person, club.url(page))
        with CaptureQueriesContext(connection) as made:
            text(person, club.url(page))
        return len(made)

    person, pages = club.organiser, ("wall", "chronicle", "pictures", "print-pairings")
    grow()
    before = [queries(page) for page in pages]
    grow()
    grow()
    assert [queries(page) for page in pages] == before
