"""The chronicle and its pictures."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.battles.actions.corrections import void_battle
from campaign.chronicle.rules.charts import Record
from campaign.trees.actions.pairs import make_pair
from scenarios.rules.changes import Change, Kind
from tests.chronicle.nights import challenge, night, text
from tests.trees.war import E, L, at_war, fight
from warbands.rules.post_battle.charts import exploration_chart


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
