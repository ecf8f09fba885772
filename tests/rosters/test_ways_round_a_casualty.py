"""Adjusting, importing and disbanding save nobody that the trading post would not."""

import pytest

from campaign.core.undo import undo_act
from campaign.files.actions import import_roster, roster_version
from campaign.objectives.actions import restart_warband
from campaign.rosters.actions.rosters import adjust
from campaign.rosters.actions.trading import give_order
from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from warbands.rules.dealing.by_hand import Adjustment
from warbands.rules.dealing.shop import Order
from warbands.rules.importers.roster import draft_of, read_roster

WITHOUT_HIM = b"Name,Type,Count,XP\nCaptain,Mercenary Captain,1,20"


def test_a_fallen_or_captive_hero_and_his_gear_stay_put(club):
    _, champion, _ = club.muster()
    club.give("item", 1, name="Sword", warrior=champion)
    disarm = Adjustment(warrior=champion, reason="Mine", counts={(Kind.ITEM, "Sword"): 0})
    remove = Adjustment(warrior=champion, reason="Mine", particulars={"models": 0})
    reading = read_roster(draft_of(WITHOUT_HIM), club.state.rules, club.roster().type)

    def refused(why, action, *args):
        with pytest.raises(Refusal, match=why), club.acting(organiser=False) as writer:
            action(writer, 1, *args)

    def nothing_works(why):
        refused(why, adjust, disarm)
        refused(why, adjust, remove)
        refused(why, import_roster, reading, roster_version(club.roster()))

    club.settle(battle := club.battle("skirmish"), 2)
    club.play(battle, 1, {f"warrior-{champion}/state": "out"}, until="injuries")
    nothing_works("went out of action")
    club.play(battle, 1, {f"warrior-{champion}/injury": [6, 1]})
    nothing_works("is a captive")
    refused("is a captive", restart_warband, "Afresh")
    club.do(adjust, 1, disarm)
    assert not club.roster().member(champion).count(Kind.ITEM, "Sword")


def test_a_renamed_warriors_old_name_is_not_given_to_the_next_recruit(club):
    club.muster()
    club.give("gold", 100)

    def recruit():
        club.do(give_order, 1, Order("recruit", name="Youngblood"))
        return club.roster().members[-1]

    first = recruit()
    club.do(adjust, 1, Adjustment(warrior=first.number, particulars={"name": "Little Otto"}))
    renamed = club.state.campaign.ledger.last_act
    second = recruit()
    assert second.name != first.name
    club.do(undo_act, renamed)
    assert [each.name for each in club.roster().members[-2:]] == [first.name, second.name]
