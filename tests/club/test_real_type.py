import pytest

from campaign.club.actions import give_real_type
from campaign.core.undo import undo_act
from campaign.rosters.actions import house_rules, rosters
from campaign.rosters.actions.trading import recruit_by_hand
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import STATS, Member
from tests.club.organising import Form, take
from warbands.rules import catalogue

PROFILE = dict(zip(STATS, [4, 5, 4, 3, 3, 1, 4, 1, 8], strict=True))


@pytest.fixture
def custom(club):
    club.do(rosters.begin_roster, 1, "The Ashen Hand", "River wardns", copying=True)
    for name, type_name, kind in (
        ("Otto", "Boss", "hero"),
        ("Lads", "Oarsmen", "henchman"),
        ("Kurt", "Oarsman", "hero"),
        ("Rex", "Dog", "henchman"),
    ):
        held = {"tag": {"leader": 1}} if name == "Otto" else {}
        member = Member(
            number=-1, name=name, type=type_name, kind=kind, xp=4, profile=PROFILE, holdings=held
        )
        club.do(recruit_by_hand, 1, member, 10, 0)
    club.do(rosters.finish_copying, 1)
    return club


def test_it_becomes_its_real_type_with_its_history_and_can_go_back(custom):
    custom.settle(battle := custom.battle())
    custom.finish(battle)
    take(custom)
    before, url = custom.roster(), custom.url("real-type", 1)
    assert url in custom.player.get(custom.url("warband", 1)).text
    assert "It is River Wardens" in custom.player.get(url).text
    assert custom.rival.get(url).status_code == 404
    assert Form(custom.player, f"{url}?type=River+Wardens").send().status_code == 302

    after = custom.roster()
    assert (after.type, after.gold, after.tagged("good")) == ("River Wardens", before.gold, True)
    assert [m.type for m in after.members] == ["Sergeant", "Oarsman", "Oarsman", "Dog"]
    for was, now in zip(before.members, after.members, strict=True):
        assert (now.number, now.xp, now.profile, now.kind) == (
            was.number,
            was.xp,
            PROFILE,
            was.kind,
        )
    assert list(catalogue.skill_lists(after, after.members[2])) == ["Combat", "Shooting"]

    custom.do(undo_act, custom.campaign.ledger.acts.latest("number").number, 1)
    assert custom.roster() == before


def test_a_wizard_gains_his_tag_and_a_spell_to_roll_and_nobody_else_leads(custom):
    custom.do(give_real_type, 1, "Undead", {1: "Necromancer", 3: "Vampire", 4: "Dire Wolf"})
    otto, _, kurt, rex = custom.roster().members
    assert (otto.tagged("wizard"), otto.count("mark", "spells-to-learn")) == (True, 1)
    assert (otto.tagged("leader"), kurt.tagged("leader"), rex.tagged("no-xp")) == (
        True,
        False,
        True,
    )
    custom.do(give_real_type, 1, "Undead", {2: "Ghoul"})
    assert custom.roster().members[1].type == "Ghoul"
    with pytest.raises(Refusal, match="of the Undead already"):
        custom.do(give_real_type, 1, "Skaven", {})


def test_henchmen_are_no_heroes_and_a_ban_holds(custom):
    with pytest.raises(Refusal, match="Lads can't be a Vampire"):
        custom.do(give_real_type, 1, "Undead", {2: "Vampire"})
    custom.do(house_rules.ban_types, ["Undead"])
    refused = Form(custom.player, f"{custom.url('real-type', 1)}?type=Undead").send()
    assert "banned here" in refused.text
