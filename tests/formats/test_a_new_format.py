"""A format that the source knows nothing of."""

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from campaign.battles.stages import INJURIES
from campaign.core.format import Feature, Format
from campaign.core.stage import Stage
from campaign.models import Campaign
from scenarios.rules.changes import Change, Kind, Outcome
from scenarios.rules.dice import D6
from scenarios.rules.procedure import roll
from tests.cast import Person


def cheers(after, rules):
    rolled = yield from roll("cheers", "How loud is the crowd?", D6)
    won = Change(warband=after.roster.number, kind=Kind.CP, amount=rolled.total, rule="arena/crowd")
    return Outcome([won] if after.won else [])


class Arena(Format):
    slug = "arena"
    name = "Arena"
    blurb = "Fights for the crowd's favour."
    features = frozenset({Feature.POINTS})
    force = "troupe"
    sequence = (
        Stage(slug="crowd", title="The crowd", label="Face the crowd", procedure=cheers),
        INJURIES,
    )
    pages = (("Hall of fame", "pictures"),)


@pytest.fixture(autouse=True)
def arena(settings):
    settings.CAMPAIGN_FORMATS = settings.CAMPAIGN_FORMATS | {"arena": f"{__name__}.Arena"}


def test_it_can_be_chosen_for_a_new_campaign(db):
    organiser = Person()
    organiser.force_login(User.objects.create_user("organiser"))
    assert "Fights for the crowd" in organiser.get(reverse("new-campaign")).text
    organiser.send(reverse("new-campaign"), {"name": "Pit", "format": "arena", "players": "Anna"})
    assert Campaign.objects.get(format="arena").seats.get().warband.name == "Anna’s troupe"


def test_it_plays_a_battle_through_its_own_stages(new_club):
    club = new_club(format="arena")
    battle = club.battle("skirmish")
    club.settle(battle, winner=1)
    assert "Face the crowd" in club.player.get(club.url("player", 1)).text
    assert "How loud is the crowd?" in club.player.get(club.url("part", battle, 1)).text
    for warband in (1, 2):
        club.play(battle, warband, {"cheers": [5]})
    # 1 for playing, 1 for winning, and the winner's 5 from the crowd.
    assert [club.roster(warband).cp for warband in (1, 2)] == [7, 1]
    assert not club.state.open_runs


def test_it_has_the_shared_pages_and_its_own_and_no_others(new_club):
    club = new_club(format="arena")
    club.settle(club.battle("skirmish"))
    organiser = club.organiser
    for page in ("dashboard", "history", "chronicle", "pictures", "wall", "log", "settings"):
        assert organiser.get(club.url(page)).status_code == 200, page
    for page in ("rounds", "memorial", "house-rules", "house-scenarios", "objectives", "pairs"):
        assert organiser.get(club.url(page)).status_code == 404, page
    dashboard = organiser.get(club.url("dashboard")).text
    assert "Hall of fame" in dashboard
    assert "Memorial" not in dashboard
