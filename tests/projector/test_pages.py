from campaign.battles.actions.results import report_result
from campaign.people.actions.links import join_link
from campaign.projector import views as wall
from campaign.rounds.actions.by_hand import set_round_battle
from campaign.rounds.actions.drawing import finish_draw
from campaign.rounds.actions.nights import start_round
from campaign.season.actions.ending import end_campaign
from tests.chronicle.nights import challenge, night, text
from tests.rounds.night import ranked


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
