import json
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from campaign.demo.play import play_demo
from campaign.models import Campaign
from warbands.ledger.audit import differences
from warbands.rules import catalogue


@pytest.fixture
def demo(db, monkeypatch):
    monkeypatch.setattr("campaign.management.base.migrate", lambda starting: None)

    def run(*arguments):
        call_command("demo", "--json", *arguments, stdout=(printed := StringIO()))
        result = json.loads(printed.getvalue())
        campaign = Campaign.objects.get(slug=result["slug"])
        assert list(differences(campaign.ledger)) == []
        return result, campaign

    return run


def entries(campaign):
    fields = ("warband", "warrior", "kind", "amount", "name", "rule", "dice")
    return list(campaign.ledger.entries.order_by("number").values_list(*fields))


def test_a_seed_plays_the_same_campaign_to_the_end_of_every_step(demo, client):
    result, campaign = demo("--seed", "3", "--warbands", "5", "--rounds", "1")
    assert entries(demo("--seed", "3", "--warbands", "5", "--rounds", "1")[1]) == entries(campaign)
    assert not campaign.runs.filter(state="open").exists()
    assert not campaign.ledger.entries.filter(rule="undo").exists()
    assert {warband.paper for warband in campaign.ledger.warbands.all()} == {True, False}
    standings = client.get(f"/api/v1/campaigns/{campaign.slug}").json()["standings"]
    assert all(row["objective"] for row in standings)
    assert client.get(result["path"], follow=True).status_code == 200
    assert client.get(result["players"][4]["link"]).status_code == 200
    assert client.login(**result["organiser"])


def test_a_warband_that_the_scenario_cannot_seat_is_absent(demo):
    _, campaign = demo("--scenario", "enemy-of-my-enemy", "--warbands", "4", "--rounds", "1")
    [battle] = campaign.battles.all()
    assert (battle.scenario, len(battle.warbands), battle.selection) == (
        "enemy-of-my-enemy",
        3,
        None,
    )
    assert campaign.ledger.entries.filter(rule="btb/missed-round").count() == 1


@pytest.mark.parametrize("format", ["mordheim", "staff"])
def test_the_other_formats_play(demo, format):
    _, campaign = demo("--format", format, "--warbands", "2", "--rounds", "1", "--seed", "1")
    assert campaign.battles.filter(state="confirmed").count() == 1


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--warbands", "1"], "2 to 200"),
        (["--rounds", "-1"], "0 to 1000"),
        (["--scenario", "picnic"], "no scenario “picnic”"),
        (["--scenario", "journey-home", "--warbands", "2"], "at least 3"),
        (["--format", "staff", "--warbands", "3"], "in pairs"),
    ],
)
def test_what_cannot_be_played_is_refused_before_anything_is_made(demo, arguments, why):
    with pytest.raises(CommandError, match=why):
        demo(*arguments)
    assert not User.objects.exists()


def test_the_buttons_demo_belongs_to_its_organiser_and_has_a_night_under_way(db):
    organiser = User.objects.create_user("Kit")
    campaign = play_demo(organiser, warbands=2, rounds=0, seed=1)
    assert (list(organiser.campaigns.all()), campaign.public) == ([campaign], False)
    assert campaign.battles.unsettled().count() == 1


@pytest.mark.sweep
@pytest.mark.parametrize("format", ["btb", "mordheim"])
def test_every_type_is_dealt_before_any_repeats_and_plays_a_round(demo, format):
    shipped = {band.name for band in catalogue.warband_types()}
    count = str(len(shipped))
    _, campaign = demo("--format", format, "--warbands", count, "--rounds", "1", "--seed", "1")
    assert {warband.type for warband in campaign.ledger.warbands.all()} == shipped
    assert not campaign.runs.filter(state="open").exists()
