from dataclasses import replace

from tests.warbands.rules.post_battle.table import REIKLAND, after, band, play
from warbands.rules.founding import new_member
from warbands.rules.ledger_math import applied
from warbands.rules.post_battle.captives import captive, ransom

HELD = {"mark": {"captive": 1}, "item": {"Sword": 1}}
OWNER = band(REIKLAND, "Mercenary Captain", ("Champion", HELD), gold=40)
SKAVEN = band("Skaven", "Assassin Adept", number=2)
INPUTS = {"owner": 1, "warrior": 2, "refusals": 0}


def decided(dice, *choices, captor=SKAVEN, owner=OWNER, inputs=INPUTS):
    played = play(captive, after(captor, enemies=(owner,), inputs=inputs), dice, *choices)
    return played, applied(owner, played.outcome.changes)


def answered(price, pays):
    (demand,) = decided("", "ransom", price)[0].outcome.follow_ups
    assert (demand.stage, demand.warband) == ("ransom", 1)
    return play(ransom, after(OWNER, enemies=(SKAVEN,), inputs=demand.inputs), "", pays)


def test_an_exchange_returns_him_with_his_gear():
    champion = decided("", "release")[1].member(2)
    assert (champion.count("mark", "captive"), champion.count("item", "Sword")) == (0, 1)


def test_a_ransom_moves_no_gold_until_the_owner_agrees():
    assert decided("", "ransom", 25)[0].outcome.changes == ()
    paid = answered(25, True)
    assert (paid.roster.gold, applied(SKAVEN, paid.outcome.changes).gold) == (15, 25)
    assert not paid.roster.member(2).count("mark", "captive")


def test_a_refusal_goes_back_to_the_captor_as_a_new_run():
    (again,) = answered(25, False).outcome.follow_ups
    assert (again.stage, again.warband, again.subject) == ("captive", 2, "warrior-2-1")


def test_a_ransom_cannot_be_paid_with_gold_that_is_not_there():
    assert "only 40 gc" in answered(41, True).progress.objection


def test_a_dramatis_personas_gear_is_no_use_to_his_captor():
    aenur = new_member("", "Aenur", number=2)
    aenur = replace(aenur, holdings={**aenur.holdings, "mark": {"captive": 1}})
    played, owner = decided("4", "sell", owner=replace(OWNER, members=(OWNER.leader, aenur)))
    assert (played.roster.gold, played.roster.held("item"), owner.member(2)) == (20, {}, None)


def test_selling_him_pays_d6x5_and_keeps_his_gear():
    played, owner = decided("4", "sell")
    assert (played.roster.gold, played.roster.held("item")) == (20, {"Dagger": 1, "Sword": 1})
    assert owner.member(2) is None


def test_only_the_undead_raise_him_and_only_the_possessed_sacrifice_him():
    offered = decided("")[0].question("fate").options
    assert [option.value for option in offered] == ["release", "ransom", "sell"]
    undead = decided("", "raise", captor=band("Undead", "Vampire", number=2))[0].roster
    assert [member.type for member in undead.members] == ["Vampire", "Zombie"]
    cult = band("Cult of the Possessed", "Magister", number=2)
    assert decided("", "sacrifice", captor=cult)[0].roster.leader.xp == 21


def test_a_leader_who_is_sold_has_a_successor():
    owner = band(REIKLAND, ("Mercenary Captain", HELD), "Champion")
    assert decided("1", "sell", owner=owner, inputs=INPUTS | {"warrior": 1})[1].leader.number == 2


def test_a_paper_captor_decides_too():
    assert decided("6", "sell", captor=band(number=2, paper=True))[0].roster.gold == 30


def test_nothing_is_asked_about_one_who_was_freed_meanwhile():
    played, _ = decided("", owner=band(REIKLAND, "Mercenary Captain", "Champion"))
    assert (played.progress.asked, played.outcome.changes) == ({}, ())
