"""The search for a Dramatis Persona, and what hirelings do after a battle."""

from random import Random

import pytest

from scenarios.rules.battle import Aftermath, Contender, Facts, Verdict
from scenarios.rules.changes import Kind
from scenarios.rules.library import shipped
from scenarios.rules.procedure import likely_answers, random_answers, replay
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.dealing.band import LEADER, Band
from warbands.rules import catalogue, experience
from warbands.rules.dealing import market, seeking, terms
from warbands.rules.dealing.orders import dealing
from warbands.rules.dealing.shop import Order
from warbands.rules.employment import Employer
from warbands.rules.founding import new_member
from warbands.rules.post_battle.exploration import exploration
from warbands.rules.post_battle.injuries import injuries

JOHANN = "Johann the Knife"


def seek(band, name, rolls):
    """`rolls` has a die for each hero who goes."""
    dice = {f"warrior-{hero}/seek": [face] for hero, face in rolls.items()}
    band.order("seek", name=name, seekers=map(str, rolls), **dice)


def engaged(name, type_name="Reikland Mercenaries", **rules):
    band = Band(type_name, **rules).after_a_battle()
    seek(band, name, {LEADER: 1})
    return band


def with_a(name):
    band = Band()
    band.post(new_member("", name).enlist(1, "test"))
    return band


def played(band, stage, answers, won=True, **facts):
    after = Aftermath(
        scenario=shipped()["skirmish"],
        side=Contender(roster=band.roster),
        enemies=(),
        verdict=Verdict((1 if won else 2,), ""),
        facts=Facts(**facts),
    )
    progress = replay(stage(after, band.shop.rules), answers, likely_answers(Random(0)))
    band.post(progress.outcome.changes)
    return progress


@pytest.mark.parametrize(("dice", "found"), [((4, 3), False), ((3, 6), True), ((1, 1), True)])
def test_one_roll_under_initiative_finds_him(dice, found):
    band = Band()
    champion, stays = band.hire("Champion"), band.hire("Youngblood")
    seek(band.after_a_battle(), JOHANN, {LEADER: dice[0], champion: dice[1]})
    assert band.roster.count(Kind.MARK, f"visit:found:{JOHANN}") == found
    assert [hero.number for hero in seeking.seekers(band.roster)] == [stays]
    with pytest.raises(Refusal, match="has no rarity roll"):
        band.order("search", LEADER, "Lucky Charm")


def test_the_odds_are_those_of_any_one_succeeding():
    band = Band()
    band.hire("Champion")
    assert seeking.chance(band.roster, band.roster.heroes) == pytest.approx(1 - 3 / 6 * 4 / 6)


def test_nobody_looks_before_a_battle_or_after_falling_or_seeking_an_item():
    with pytest.raises(Refusal, match="only after a battle"):
        Band().order("seek", name=JOHANN)
    busy = Band().after_a_battle()
    busy.order("search", LEADER, "Lucky Charm", rarity=[1, 1])
    for band in (busy, Band().after_a_battle(out_of_action={LEADER: 1})):
        with pytest.raises(Refusal, match="No hero has a search left"):
            band.order("seek", name=JOHANN)
    with pytest.raises(Refusal, match="won't join this warband"):
        Band("Skaven").after_a_battle().order("seek", name=JOHANN)


def test_he_is_hired_once_found_and_there_is_one_of_him():
    with pytest.raises(Refusal, match="must be found first"):
        Band().after_a_battle().hire(JOHANN)
    band = engaged(JOHANN)
    before = band.rating
    assert band.order("hire", name=JOHANN) == 70
    johann = band.roster.members[-1]
    assert (johann.name, band.rating - before, experience.thresholds(johann)) == (JOHANN, 60, [])
    gold = band.after_a_battle().roster.gold
    with pytest.raises(Refusal, match="already"):
        band.order("seek", name=JOHANN)
    band.stage(market.trade)
    assert gold - band.roster.gold == 30


def test_a_find_lasts_until_the_next_battle():
    with pytest.raises(Refusal, match="must be found first"):
        engaged(JOHANN).after_a_battle().hire(JOHANN)


def test_johann_takes_crimson_shade_for_his_fee():
    band = engaged(JOHANN)
    band.give(Kind.ITEM, name="Crimson Shade")
    assert (band.order("barter", name=JOHANN), band.gear()) == (0, {})


def test_a_wanderer_stays_away_for_one_battle():
    band = engaged("Aenur")
    band.hire("Aenur")
    assert len(band.after_a_battle().roster.members) == 1
    with pytest.raises(Refusal, match="fought another battle"):
        band.order("seek", name="Aenur")
    seek(band.after_a_battle(), "Aenur", {LEADER: 1})
    assert band.order("hire", name="Aenur") == 150


@pytest.mark.parametrize(("gap", "die", "comes"), [("6", 5, False), ("3", 3, True)])
def test_bertha_comes_more_readily_against_a_greater_enemy(gap, die, comes):
    band, name = engaged("Bertha", "Sisters of Sigmar"), "Bertha Bestraufrung"
    asking = dealing(band.shop, Order("approach", name=name))
    band.post(replay(asking, {"underdog": gap, "consent": [die]}).outcome.changes)
    assert [sword.name for sword in terms.waiting(band.shop)] == [name] * comes


@pytest.mark.parametrize(
    ("setting", "marks", "gold", "left"),
    [("btb", 0, 75, [7, 5]), ("btb", 1, 0, [9, 7]), ("mordheim", 0, 75, [10, 10])],
)
def test_ippan_shu_is_paid_in_campaign_points_where_there_are_any(setting, marks, gold, left):
    band = engaged("Ippan Shu", setting=setting)
    band.give(Kind.CP, 10)
    band.give(Kind.MARK, marks, "fee-in-cp:Ippan Shu")
    assert band.order("hire", name="Ippan Shu") == gold
    hired = band.roster.cp
    band.after_a_battle().stage(market.trade)
    assert [hired, band.roster.cp] == left


def test_maglah_brings_two_to_five_scouts():
    band = engaged("Maglah Khan")
    band.hire("Maglah Khan")
    assert "Hobgoblin Scout: Maglah Khan must have at least 2." in band.faults
    for _ in range(5):
        band.hire("Hobgoblin Scout")
    with pytest.raises(Refusal, match="may have only 5"):
        band.hire("Hobgoblin Scout")


def test_a_persona_is_injured_as_a_hero_and_a_hired_sword_as_a_henchman():
    band = with_a(JOHANN)
    played(band, injuries, {"warrior-2/injury": [2, 2]}, out_of_action={2: 1})
    assert band.roster.member(2).stat("M") == 3
    for name, die, lives in (
        ("Bard", 3, 1),
        ("Human Scout", 3, 0),
        ("Goblin Lantern Bearer", 2, 1),
    ):
        band = with_a(name)
        played(band, injuries, {"warrior-2/injury": [die]}, out_of_action={2: 1})
        assert len(band.roster.members) == 1 + lives, name


# These two dice find one shard.
EXPLORED = {"exploration/dice": [1, 2]}


@pytest.mark.parametrize(("die", "shards", "upkeep"), [(1, 1, 0), (4, 5, 15), (6, 5, 0)])
def test_the_halfling_thief_is_an_uneasy_ally(die, shards, upkeep):
    band = with_a("Halfling Thief")
    band.give(Kind.SHARDS, 3)
    played(band, exploration, EXPLORED | {"warrior-2/uneasy-ally": [die]})
    assert (band.roster.shards, band.roster.member(2) is None) == (shards, die == 1)
    assert band.after_a_battle().roster.owned(Kind.MARK, "upkeep-due") == upkeep


def test_a_highwayman_steals_only_what_is_there():
    for fallen in ({}, {LEADER: 1}):
        band, answers = with_a("Highwayman"), EXPLORED | {"warrior-2/unscrupulous": [1]}
        played(band, exploration, answers, won=not fallen, out_of_action=fallen)
        assert band.roster.shards == 0


@pytest.mark.parametrize(("name", "rolled", "kept"), [("Beggar", 3, 3), ("Dwarf Pathfinder", 3, 2)])
def test_some_bring_an_exploration_die(name, rolled, kept):
    progress = played(with_a(name), exploration, {})
    (found,) = (c for c in progress.outcome.changes if c.rule == "mordheim/exploration")
    assert (len(progress.answers["exploration/dice"]), len(found.dice)) == (rolled, kept)


@pytest.mark.sweep
def test_every_hireling_can_be_engaged_and_serves_through_a_battle():
    rng, types = Random(11), [band.name for band in catalogue.warband_types()]
    employers = [(name, Employer(Band(name).roster)) for name in types]
    for sword in catalogue.hirelings():
        fit = [name for name, employer in employers if employer.has_room_for(sword)]
        fit.sort(key=lambda name: "wizard" not in catalogue.warband_type(name).leader.tags)
        band = Band(fit[0] if sword.summoned else fit[-1], setting="btb")
        band.give(Kind.SHARDS, 5)
        band.give(Kind.CP, 9)
        fresh = band.after_a_battle(gold=200).shop
        while not any(member.type == sword.name for member in band.roster.members[1:]):
            if terms.obstacle(band.shop, sword) or not seeking.seekers(band.roster):
                band.shop = band.shop if sword in terms.waiting(band.shop) else fresh
            order = Order(terms.next_step(band.shop, sword), name=sword.name)
            band.post(replay(dealing(band.shop, order), {}, random_answers(rng)).outcome.changes)
        played(band, exploration, {}, won=False)
        band.after_a_battle().stage(market.trade)
        assert min(band.roster.gold, band.roster.shards, band.roster.cp) >= 0, sword.name
