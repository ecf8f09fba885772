"""Whatever an earlier version stored, this one opens. `make.py` adds a version's files."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from campaign.api.answers import overview
from campaign.core.state import CampaignState
from campaign.files.archive.restoring import parse_archive, restore_archive
from campaign.files.archive.tables import VERSION
from campaign.models import Campaign
from scenarios.rules.library import read_scenario
from tests.battles.mending import posts_nothing_for_the_same_result

HERE = Path(__file__).parent
KEPT = sorted(path.parent for path in HERE.glob("*/standings.json"))
each_version = pytest.mark.parametrize("folder", KEPT, ids=lambda folder: folder.name)


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def check(folder, slug, archive):
    """Restoring audits the ledger and replays every unfinished step."""
    campaign = restore_archive(parse_archive(archive))
    then = json.loads((folder / "standings.json").read_text())[slug]
    now = overview(CampaignState(campaign)).model_dump()["standings"]
    assert [{name: row[name] for name in then[0]} for row in now] == then


def test_this_version_of_the_archive_is_kept():
    assert VERSION in {json.loads(unpacked(folder / "btb.json.gz"))["version"] for folder in KEPT}


@each_version
@pytest.mark.parametrize("slug", ["btb", "mordheim", "staff"])
def test_an_archive_opens(db, folder, slug):
    check(folder, slug, unpacked(folder / f"{slug}.json.gz"))


@each_version
@pytest.mark.parametrize("slug", ["btb", "mordheim", "staff"])
def test_every_battle_is_unmoved_by_its_own_result_under_new_settings(club, folder, slug):
    club.campaign = restore_archive(parse_archive(unpacked(folder / f"{slug}.json.gz")))
    Campaign.objects.update(cp_for_winning=7, house_rules={"prices": {"Sword": "99"}})
    battles = club.campaign.battles.filter(state="confirmed")
    assert battles
    for battle in battles:
        posts_nothing_for_the_same_result(club, battle.number)


def test_a_released_battle_keeps_the_cp_that_it_paid(db):
    archive = parse_archive(unpacked(HERE / "1" / "mordheim.json.gz"))
    archive["campaign"] |= {"cp_for_playing": 4, "cp_for_winning": 7}
    state = CampaignState(restore_archive(archive))
    won = state.campaign.battles.filter(sides__won=True, sides__earns_cp=True)
    kept = {(rules.cp_for_playing, rules.cp_for_winning) for rules in map(state.rules_of, won)}
    assert kept == {(1, 1)}


@each_version
def test_a_database_opens(db, folder, tmp_path):
    (tmp_path / "musterroll.sqlite3").write_bytes(unpacked(folder / "database.sqlite3.gz"))
    exported = subprocess.run(
        [sys.executable, HERE.parents[1] / "manage.py", "export", "btb"],
        env=os.environ | {"MUSTERROLL_HOME": str(tmp_path), "DATABASE_URL": ""},
        capture_output=True,
    )
    assert exported.returncode == 0, exported.stderr.decode()
    check(folder, "btb", exported.stdout)
    assert all(b["kept_rules"] for b in json.loads(exported.stdout)["battles"] if b["act"])


@each_version
def test_a_scenario_file_opens(folder):
    scenario = read_scenario((folder / "scenario.toml").read_text(encoding="utf-8"))
    assert scenario.slug == "windy-city"
