"""The audit's three rules, each broken on purpose."""

import gzip
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from campaign.core.undo import undo_act
from campaign.files.archive.restoring import parse_archive, restore_archive
from campaign.files.archive.soundness import check_playable
from scenarios.rules.changes import Change, Kind
from scenarios.rules.roster import Member
from tests.cast import Club
from warbands.ledger.audit import faults
from warbands.ledger.writer import LedgerWriter
from warbands.rules.dealing.equipping import MOVE
from warbands.rules.experience import next_advance_at

STORED = Path(__file__).parents[1] / "stored" / "1"


@pytest.fixture
def released(db, monkeypatch):
    """A club whose ledger puts nothing right by itself, as in the first release."""
    monkeypatch.setattr(LedgerWriter, "reconcile", lambda self, rng=None: None)
    return Club()


def advance(club, warrior):
    return club.give("mark", 1, warrior=warrior, name="advances")


def test_an_advance_that_no_experience_earned_fails_until_it_is_undone(club):
    _, champion, _ = club.muster()
    club.give("xp", 3, warrior=champion)  # From 8 to 11, which earns one.
    advance(club, champion)
    assert club.audit() == []
    second = advance(club, champion)
    assert club.audit() == ["warband 1 (The Ashen Hand): Champion took 1 advance not yet earned"]
    club.do(undo_act, second.number)


def test_losing_the_experience_leaves_him_ahead_and_that_counts_against_his_next(club):
    _, champion, _ = club.muster()
    club.give("xp", 3, warrior=champion)
    advance(club, champion)
    club.give("xp", -3, warrior=champion)
    assert club.audit() == []
    assert next_advance_at(club.roster().member(champion)) == 14
    club.give("xp", 3, warrior=champion)
    again = advance(club, champion)
    assert "1 advance not yet earned" in club.audit()[0]
    club.do(undo_act, again.number)


def test_two_leaders_fail_the_command_but_the_campaign_still_opens(released, capsys, monkeypatch):
    monkeypatch.setattr("campaign.management.base.migrate", lambda starting: None)
    _, champion, _ = released.muster()
    released.give("tag", 1, warrior=champion, name="leader")
    with pytest.raises(CommandError):
        call_command("audit")
    assert "it has 2 leaders: Captain and Champion" in capsys.readouterr().out
    assert check_playable(released.state.campaign) == ""


def come_back_with_a_shield(club):
    *_, lads = club.muster()
    death = club.post(Change(warband=1, warrior=lads, kind=Kind.MODELS, amount=-1, rule="injury"))
    club.give("item", 1, warrior=lads, name="Shield")
    death.needed_by.clear()  # As with a battle's injuries, which no purchase needs.
    club.do(undo_act, death.number)


def never_join_with_a_sword(club):
    joined = club.post(*Member(number=-1, name="Lad").enlist(1, "promotion"))
    found = Change(warband=1, warrior=1, kind=Kind.ITEM, name="Sword", amount=1, rule="find")
    club.post(found, battle=2)
    club.do(undo_act, joined.number)


def test_gear_that_appears_with_a_model_fails_until_it_is_paid_by_hand(released):
    come_back_with_a_shield(released)
    [fault] = released.audit()
    assert "one of The Lads came back in act 6 with a Shield" in fault
    released.post(Change(warband=1, kind=Kind.GOLD, amount=-5, rule="by-hand"))
    assert released.audit() == []


def test_gear_that_vanishes_with_a_warrior_fails(released):
    never_join_with_a_sword(released)
    assert released.audit() == ["warband 1 (The Ashen Hand): Sword vanished with Lad in act 5"]


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        (come_back_with_a_shield, "nobody has paid for the Shield"),
        (never_join_with_a_sword, "Sword goes with Lad, who never joined"),
    ],
)
def test_an_undo_now_says_why(club, steps, reason):
    steps(club)
    assert reason in club.state.campaign.ledger.entries.get(kind="note").text


def test_a_move_that_arms_three_with_one_shield_fails(released):
    *_, lads = released.muster()
    released.give("item", 1, name="Shield")
    released.post(
        Change(warband=1, kind=Kind.ITEM, name="Shield", amount=-1, rule=MOVE),
        Change(warband=1, kind=Kind.ITEM, name="Shield", amount=1, rule=MOVE, warrior=lads),
    )
    assert "moves Shield, but not as many as it takes" in released.audit()[0]


def test_an_item_with_no_rule_fails(released):
    released.post(Change(warband=1, kind=Kind.ITEM, name="Sword", amount=1, rule=""))
    assert "gives no reason for its Sword" in released.audit()[0]


@pytest.mark.parametrize("slug", ["btb", "mordheim"])
def test_the_stored_released_campaigns_pass(db, slug):
    archive = gzip.decompress((STORED / f"{slug}.json.gz").read_bytes())
    assert faults(restore_archive(parse_archive(archive)).ledger) == []
