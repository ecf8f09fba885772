import json
from io import StringIO

import pytest

from campaign.core.state import CampaignState
from campaign.core.undo import undo_act
from campaign.core.writer import acting
from campaign.files.actions import Placing, take_over
from campaign.files.archive.restoring import parse_archive, restore_archive
from campaign.files.archive.writing import write_archive
from campaign.models import Campaign, HouseScenario
from campaign.people.actions.links import personal_link, reissue_links
from campaign.people.actions.seats import reissue_link, remove_player
from campaign.season.actions.ending import end_campaign
from campaign.season.actions.veterans import veterans_for
from campaign.season.honours import honours
from scenarios.rules.changes import Change, Kind
from scenarios.rules.library import shipped
from tests.cast import Person
from tests.club.organising import WARDENS, take
from warbands.ledger.audit import faults
from warbands.rules import marks


def start(club, **fields):
    if not club.state.campaign.ended:
        club.do(end_campaign, [1], "")
    sent = club.organiser.send(club.url("next-season"), {"name": "Two", "format": "btb", **fields})
    assert sent.status_code == 302
    return state_of(Campaign.objects.get(last_season=club.campaign))


def state_of(campaign):
    return CampaignState(Campaign.objects.get(pk=campaign.pk))


def url(state, tail=""):
    return state.campaign.get_absolute_url() + tail


@pytest.mark.parametrize("format", ["btb", "mordheim", "staff"])
def test_the_club_moves_on_once_with_all_that_is_its_own(new_club, django_user_model, format):
    club = new_club(cp_for_winning=3, added_scenarios=["ours", "blockade"], warbands=3)
    take(club, WARDENS)
    body = shipped()["skirmish"].model_dump(mode="json")
    HouseScenario.objects.create(campaign=club.campaign, number=1, slug="ours", body=body)
    club.campaign.organisers.add(django_user_model.objects.create_user("second"))
    club.give("cp", 5)
    club.do(remove_player, 3)
    new = start(club, format=format)
    assert start(club).campaign == new.campaign
    assert Campaign.objects.count() == 2
    assert (new.campaign.format, new.campaign.cp_for_winning) == (format, 3)
    assert new.campaign.organisers.count() == 2
    assert [(s.player, s.warband.cp) for s in new.seats.values()] == [
        ("Player 1", 0),
        ("Player 2", 0),
    ]
    assert [band.name for band in new.club.warbands] == ["River Wardens"]
    assert new.campaign.house_scenarios.get().body == club.campaign.house_scenarios.get().body
    assert "ours" in new.campaign.added_scenarios
    assert ("blockade" in new.campaign.added_scenarios) == (format != "mordheim")
    assert url(new) in club.organiser.get(club.url("dashboard")).text
    assert club.url("ending") in club.organiser.get(url(new)).text


def test_phones_keep_their_seats_and_no_link_grants_more_than_it_did(club):
    phone, lost = club.player, club.rival
    club.do(reissue_link, 2)
    new = start(club)
    assert "Player 1’s warband" in phone.get(url(new)).text
    assert phone.get(club.url("ending")).status_code == 200
    assert lost.get(url(new)).status_code == 404

    by_old_link, by_new_link = Person(), Person()
    by_old_link.send(personal_link(club.state.seats[1]))
    by_new_link.send(personal_link(new.seats[1]))
    assert url(new) not in by_old_link.get(club.url("ending")).text
    assert by_old_link.get(url(new)).status_code == 404
    assert club.url("ending") not in by_new_link.get(url(new)).text
    assert by_new_link.get(club.url("ending")).status_code == 404

    with acting(new.campaign, "Organiser") as writer:
        reissue_links(writer)
    assert phone.get(url(new)).status_code == 404


def test_a_paper_warband_with_no_rating_may_keep_its_name_and_type(club):
    club.do(take_over, [Placing(player="Player 1", warband="River Rats", type="Skaven")])
    phone, new = club.player, start(club, veterans="on")
    assert phone.send(url(new, "warbands/1/veterans/")).status_code == 302
    now = state_of(new.campaign)
    assert (now.warbands[1].name, now.warbands[1].type) == ("River Rats", "Skaven")
    assert veterans_for(now, 1) is None


def test_a_player_chooses_veterans_and_may_think_again(club):
    captain, *_ = club.muster()
    club.give("gold", 35)
    club.give("cp", 9)
    club.give("xp", 4, warrior=captain)
    club.give("item", 1, name="Sword")
    club.give("mark", 1, name=marks.CAPTIVE, warrior=captain)
    club.give("mark", 1, name=marks.REROLLS)
    club.give("rating", 140, warband=2)
    phone, rival, was = club.player, club.rival, club.roster()
    new = start(club, veterans="on")
    assert "Carry them over" in phone.get(url(new, "warbands/1/start/")).text

    written = StringIO()
    write_archive(new.campaign, written.write)
    assert "last_season" not in json.loads(written.getvalue())["campaign"]
    copy = restore_archive(parse_archive(written.getvalue().encode()))
    assert veterans_for(state_of(copy), 1) == veterans_for(new, 1)

    assert rival.send(url(new, "warbands/1/veterans/")).status_code == 404
    rival.send(url(new, "warbands/2/veterans/"))
    for _ in range(2):
        phone.send(url(new, "warbands/1/veterans/"))
    now = state_of(new.campaign)
    roster = now.rosters[1]
    assert (roster.name, roster.gold, roster.cp) == (was.name, 35, 0)
    assert [(m.name, m.xp, m.models) for m in roster.members] == [
        (m.name, m.xp, m.models) for m in was.members
    ]
    assert (roster.count(Kind.ITEM, "Sword"), roster.count(Kind.MARK, marks.REROLLS)) == (1, 1)
    assert not roster.members[0].count(Kind.MARK, marks.CAPTIVE)
    assert (now.rating(1), now.rating(2)) == (club.state.rating(1), 140)
    assert faults(now.campaign.ledger) == []

    with acting(new.campaign, "Player 1", organiser=False) as writer:
        undo_act(writer, writer.campaign.ledger.acts.get(owner=1).number, player=1)
    assert veterans_for(state_of(new.campaign), 1)


def test_no_veterans_without_the_organisers_leave(club):
    club.muster()
    phone, new = club.player, start(club)
    phone.send(url(new, "warbands/1/veterans/"))
    assert state_of(new.campaign).rosters[1].members == ()


def test_the_podium_and_the_roll_of_honour(club):
    captain, *_ = club.muster()
    club.give("rating", 300, warband=2)
    rating, battle = club.state.rating(1), club.battle("skirmish")
    club.settle(battle)
    club.play(battle, 1, {f"warrior-{captain}/kills": 3}, until="injuries")
    chest = {"kind": Kind.GOLD, "warband": 2, "rule": "test", "text": "Chest", "dice": (6,)}
    for amount in (40, 90):
        act = club.post(Change(amount=amount, **chest), battle=battle)
    club.do(undo_act, act.number)
    found = {honour.title: (honour.feat, honour.holders) for honour in honours(club.state)}
    assert found["Most kills"] == ("3 put out of action", [(1, "Captain")])
    assert found["Most seasoned hero"][1] == [(1, "Captain")]
    assert found["Richest find"] == ("40 gc", [(2, "Chest")])
    assert found["Greatest upset"] == (f"Beat a rating {300 - rating} higher", [(1, "")])
    club.do(end_campaign, [2], "")
    podium = club.player.get(club.url("ending")).context["podium"]
    assert [(row.place, row.warband.number) for row in podium] == [(1, 2), (2, 1)]
