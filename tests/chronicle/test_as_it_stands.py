"""The chapters, the chat text and the charts agree with the battles and standings of today.

A battle pays 1 CP for playing and 1 for winning.
"""

from datetime import timedelta

from django.db.models import F

from campaign.battles.actions.corrections import correct_result, void_battle
from campaign.files.actions import Placing, take_over
from campaign.models import Round
from campaign.rounds.actions.nights import start_round
from scenarios.rules.changes import Change, Kind
from tests.chronicle.test_pages import challenge, chapters, night
from warbands.models import Entry

A, B = "The Ashen Hand", "Gutter Kings"


def chart(club):
    return club.player.get(club.url("pictures")).context["history"]


def closings(club):
    return [chapter.closing for chapter in reversed(chapters(club))]


def test_a_later_correction_or_void_rewrites_the_chapter_of_its_battle(club):
    first = night(club, 1)
    night(club, 2)
    club.do(correct_result, first, club.result(first, 2))
    assert f"{B} won by rout." in chapters(club)[1].fights[0].paragraphs[0]
    assert closings(club) == [
        f"{B} took the lead with 2 CP, 1 ahead of {A}.",
        f"{B} kept the lead with 4 CP, 2 ahead of {A}.",
    ]
    assert chart(club).cp == {1: [0, 1, 2], 2: [0, 2, 4]}
    club.do(void_battle, first)
    assert closings(club) == ["", f"{B} took the lead with 2 CP, 1 ahead of {A}."]
    assert chart(club).cp == {1: [0, 0, 1], 2: [0, 0, 2]}


def test_a_result_that_comes_late_counts_in_its_own_round(club):
    first = night(club, 1)
    club.do(void_battle, first, replay=True)
    club.do(start_round, [1, 2])
    club.settle(first, 2)
    assert chart(club).cp == {1: [0, 1, 1], 2: [0, 2, 2]}


def test_a_league_without_rounds_has_standings_every_week(new_club):
    club = new_club(format="mordheim")
    for days_ago in (14, 7):
        challenge(club, 1, days_ago)
    assert closings(club) == [
        f"{A} took the lead with 2 CP, 1 ahead of {B}.",
        f"{A} kept the lead with 4 CP, 2 ahead of {B}.",
    ]


def test_a_challenge_after_a_round_has_todays_standings_and_the_round_its_own(club):
    night(club, 1)
    Round.objects.update(started=F("started") - timedelta(7))
    challenge(club, 1, days_ago=0)
    today, last_week = chapters(club)
    assert (last_week.after, today.after) == ([(A, 2), (B, 1)], [(A, 4), (B, 2)])
    assert chart(club).cp[1] == [0, 2, 4]


def test_rating_parts_those_who_are_level_as_it_does_in_the_standings(club):
    night(club, 1)
    night(club, 2)
    club.post(Change(warband=2, kind=Kind.RATING, amount=50, rule="test"))
    chapter = chapters(club)[0]
    assert chapter.closing == f"{B} took the lead with 3 CP, ahead of {A} on rating."
    assert chapter.summary("").endswith(f"1. {B}, 3 CP\n2. {A}, 3 CP")


def test_after_a_takeover_the_chart_starts_from_the_table(new_club):
    club = new_club(format="mordheim")
    players = [seat.player for seat in club.state.seats.values()]
    club.do(
        take_over, [Placing(player=name, cp=cp) for name, cp in zip(players, (7, 4), strict=True)]
    )
    challenge(club, 2, days_ago=0)
    assert chart(club).cp == {1: [7, 8], 2: [4, 6]}
    assert closings(club) == [f"{A} kept the lead with 8 CP, 2 ahead of {B}."]


def test_a_renamed_warband_has_one_name_and_no_stored_sentence_is_read(club):
    *_, lads = club.muster()
    battle = night(club, 1)
    kind = club.state.rosters[1].member(lads).type

    def change(kind, **more):
        return Change(warband=1, kind=kind, rule="test", **more)

    club.post(
        change(Kind.SET, name="name", data={"from": A, "to": "Cinders"}),
        change(Kind.SET, name="name", warrior=lads, data={"from": "The Lads", "to": f"{kind} 7"}),
    )
    club.post(change(Kind.MODELS, warrior=lads, amount=-1), battle=battle)
    club.campaign.battles.update(outcome="Garbled.")
    Entry.objects.update(text="Garbled")
    told = club.player.get(club.url("chronicle")).context["chapters"][0]
    said = " ".join([*told[0].fights[0].paragraphs, told[1]])
    assert "Cinders won by rout." in said
    assert f"• Cinders: one {kind}\n" in said
    assert not any(word in said for word in (A, "Garbled"))
