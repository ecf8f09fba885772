from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.demo import play
from campaign.models import Campaign, Seat
from campaign.people.actions import seats
from campaign.people.actions.links import join_link, personal_link
from campaign.people.actions.seats import Newcomer
from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal
from warbands.models import Entry

NEW = {"name": "The Silk Road", "format": "btb"}


def roll():
    return [(seat.player, seat.warband.name) for seat in Seat.objects.order_by("pk")]


def give_cp(club, *points):
    scores = enumerate(points, start=1)
    club.post(*(Change(warband=n, kind=Kind.CP, amount=cp, rule="test") for n, cp in scores))


@pytest.mark.parametrize(
    "typed",
    [
        "Anna\r\nBen\r\n\r\n Carl \r\n",
        "1. Anna\n2) Ben\n3. Carl",
        "- Anna\n- Ben\n- Carl",
        "Anna, Ben and Carl",
        "Anna, Ben, Carl",
        "Players:\nAnna\nBen\nCarl",
    ],
)
def test_a_list_is_read_as_people_type_it(greta, typed):
    greta.send("/new", NEW | {"players": typed})
    assert [player for player, _ in roll()] == ["Anna", "Ben", "Carl"]


def test_one_form_makes_a_private_campaign_with_its_players(greta):
    typed = "Anna\nBen - The Ashen Hand\nCarl (Undead)"
    greta.send("/new", NEW | {"players": typed, "planned_rounds": 8})
    campaign = Campaign.objects.get()
    assert (campaign.slug, campaign.planned_rounds, campaign.public) == ("the-silk-road", 8, False)
    assert roll() == [
        ("Anna", "Anna’s warband"),
        ("Ben", "The Ashen Hand"),
        ("Carl", "Carl’s Undead"),
    ]
    assert Seat.objects.get(player="Carl").warband.type == "Undead"


def test_a_double_tap_makes_one_campaign_but_a_name_can_be_used_again(greta):
    form = NEW | {"players": "Anna\nBen", "once": "k1"}
    assert greta.send("/new", form).url == greta.send("/new", form).url
    assert (Campaign.objects.count(), Seat.objects.count()) == (1, 2)
    greta.send("/new", form | {"once": "k2"})
    assert len({campaign.slug for campaign in Campaign.objects.all()}) == 2


@pytest.mark.parametrize(
    ("form", "players"),
    [
        ({"players": "Anna", "playing": "on"}, ["Anna", "Greta"]),
        ({"players": "greta\nAnna", "playing": "on"}, ["Greta", "Anna"]),
        ({"players": "Me\nAnna"}, ["Greta", "Anna"]),
    ],
)
def test_the_organiser_plays_too_in_one_seat(greta, form, players):
    greta.send("/new", NEW | form)
    assert [player for player, _ in roll()] == players
    assert Seat.objects.get(user__username="Greta").player == "Greta"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"players": "Anna\nBen\nanna"}, "Anna is listed more than once"),
        ({"players": "Me\nGreta"}, "already a player called Greta"),
        ({"players": "Anna\n" + "x" * 61}, "longer than 60"),
        ({"players": "\n".join(f"P{n}" for n in range(201))}, "at most 200"),
        ({"players": "Anna\t4\t150\nBen\t2\t120"}, "has figures"),
        ({"planned_rounds": 10**30}, "less than or equal to 500"),
        ({"format": "chess"}, "Choose one of these formats"),
    ],
)
def test_a_bad_campaign_is_refused_and_what_was_typed_is_kept(greta, fault, cause):
    response = greta.send("/new", NEW | fault)
    assert (response.status_code, Campaign.objects.count()) == (422, 0)
    assert cause in response.text
    assert 'value="The Silk Road"' in response.text


def test_markup_in_names_stays_text(greta, visitor):
    greta.send("/new", {"name": "<i>冬</i>", "format": "btb", "players": "<i>Anna</i>"})
    campaign, seat = Campaign.objects.get(), Seat.objects.get()
    pages = [
        greta.get(f"/c/{campaign.slug}/{page}")
        for page in ("players", "players/links", "join-code", "seats/1")
    ]
    pages += [greta.get("/"), visitor.get(join_link(campaign)), visitor.get(personal_link(seat))]
    for page in pages:
        assert "&lt;i&gt;" in page.text
        assert "<i>" not in page.text


def test_a_latecomer_starts_at_the_lowest_other_cp_less_d3(new_club):
    club = new_club(warbands=3)
    give_cp(club, 12, 8, 9)
    club.organiser.send(club.url("players"), {"players": "Zoe", "d3": 2})
    assert club.roster(4).cp == 6
    assert Entry.objects.get(rule="btb/late").dice == [2]


def test_a_latecomer_never_starts_below_0(club):
    give_cp(club, 1, 5)
    club.do(seats.add_players, [Newcomer("Zoe")], 3)
    assert club.roster(3).cp == 0


def test_latecomers_who_arrive_together_each_roll_from_the_same_cp(club):
    give_cp(club, 9, 0)
    club.do(seats.leave, 2)
    club.do(seats.add_players, [Newcomer(f"Late {n}") for n in range(8)])
    starts = Entry.objects.filter(rule="btb/late")
    assert [start.amount + start.dice[0] for start in starts] == [9] * 8


def test_an_impossible_die_seats_nobody(club):
    give_cp(club, 4, 4)
    response = club.organiser.send(club.url("players"), {"players": "Zoe", "d3": 4})
    assert (response.status_code, len(club.state.seats)) == (422, 2)
    with pytest.raises(Refusal, match="their own D3"):
        club.do(seats.add_players, [Newcomer("Zoe"), Newcomer("Yan")], 2)


def test_a_leaver_keeps_their_battles_and_comes_back_with_their_cp(club):
    battle = club.battle()
    club.settle(battle, winner=1)
    club.player.send(club.url("leave", 1))
    club.do(seats.add_players, [Newcomer("Zoe")], 1)
    assert club.state.playing == [2, 3]
    assert club.state.battle(battle).verdict.winners == (1,)
    club.player.send(club.url("come-back", 1))
    assert (club.state.playing, club.roster(1).cp) == ([1, 2, 3], 2)


@pytest.mark.parametrize("page", ["players", "link-sheet", "join-code", "join", "front"])
def test_more_players_make_no_more_queries(club, page):
    person = club.organiser
    club.do(seats.play_too, 1, club.user)
    club.battle()
    join = join_link(club.campaign)
    url = {"join": join, "front": "/"}.get(page) or club.url(page)

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert person.get(url).status_code == 200
        return len(made)

    before = queries()
    club.battle(warbands=(club.seat(), club.seat()))
    assert queries() == before


def test_one_click_plays_one_demo_for_the_organiser(greta, monkeypatch):
    monkeypatch.setattr(play, "play_demo", partial(play.play_demo, warbands=2, rounds=0, seed=1))
    first, _ = [greta.send("/demo", {"once": "k1"}) for _ in range(2)]
    assert greta.get(first.url).status_code == 200
    assert Campaign.objects.get().organisers.get().username == "Greta"
