"""Each word of the warband format, on a type made for the purpose."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from scenarios.rules.battle import GAMES_TO_MISS
from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.dealing.band import LEADER, Band
from tests.warbands.rules.post_battle.table import REIKLAND, after, band, having, play
from warbands.rules import catalogue, counters, limits
from warbands.rules.dealing import auto_builder, by_hand, market, prices, searching
from warbands.rules.entries import Club
from warbands.rules.post_battle import absence
from warbands.rules.post_battle.advances import advances
from warbands.rules.post_battle.captives import captive
from warbands.rules.post_battle.exploration import exploration
from warbands.rules.post_battle.income import mouths, selling
from warbands.rules.post_battle.injuries import injuries
from warbands.rules.rating import rout_threshold
from warbands.rules.traits import traits

BOSS, MATE, HAND = "Boss", "Mate", "Hand"


def crew(boss=None, mate=None, hand=None, **keys):
    plain = {"cost": 10, "profile": "4 3 3 3 3 1 3 1 7", "race": "human", "lists": ["All"]}
    hero = {**plain, "kind": "hero", "skills": ["Combat", "Shooting", "Strength"]}
    warriors = [
        {**hero, "name": BOSS, "tags": ["leader"], "most": 1, **(boss or {})},
        {**hero, "name": MATE, **(mate or {})},
        {**plain, "name": HAND, "kind": "henchman", **(hand or {})},
    ]
    lists = {"All": ["Dagger", "Sword", "Bow", "Pistol", "Light Armour"], "Few": ["Dagger"]}
    own = {"source": "", "tags": ["human"], "size": 12, "names": "empire", "lists": lists}
    return Band("Crew", club=Club(warbands=[{"name": "Crew", "warriors": warriors, **own, **keys}]))


def refused(band, *order, **more):
    with pytest.raises(Refusal) as refusal:
        band.order(*order, **more)
    return str(refusal.value)


def played(band, stage, dice="", *choices, **facts):
    return play(stage, after(band.roster, **facts), dice, *choices, rules=band.shop.rules)


def test_types_that_share_a_limit():
    own = crew(limits=[{"most": 2, "of": [BOSS, MATE]}])
    own.hire(MATE)
    assert "only 2 between them" in refused(own, "recruit", name=MATE)


def test_a_warband_below_its_least_hires_nobody_else():
    own = crew(hand={"least": 4})
    group = own.hire(HAND, 3)
    assert own.faults == ["Hand: the warband must have at least 4."]
    assert "up to 4 first" in refused(own.after_a_battle(), "recruit", name=MATE)
    own.order("reinforce", group)
    assert own.hire(MATE)


def test_a_suggested_warband_makes_up_its_least():
    own = crew(hand={"least": 7})
    own.post(auto_builder.suggest(own.shop, Random(1)).changes)
    assert own.faults == []


def test_a_warrior_who_needs_something_else():
    own = crew(hand={"needs": [MATE, "Mark of Tchar"]})
    assert "that has Mate or Mark of Tchar" in refused(own, "recruit", name=HAND)
    own.give(Kind.CONDITION, name="Mark of Tchar", warrior=LEADER)
    assert own.hire(HAND)


def test_warriors_who_are_not_for_hire_or_hired_only_once():
    own = crew(mate={"tags": ["hired-once"]}, hand={"tags": ["not-for-hire"]})
    assert "only as a captive" in refused(own, "recruit", name=HAND)
    own.hire(MATE)
    assert "only one Mate in its life" in refused(own.after_a_battle(), "recruit", name=MATE)


def test_who_counts_towards_size_income_and_routs():
    mob = crew(hand={"tags": ["counts-as-one"], "largest_group": 8, "rating": 1})
    mob.hire(HAND, 8)
    assert (limits.size(mob.roster, mob.shop.rules), mouths(mob.roster)) == (2, 2)
    assert (rout_threshold(mob.roster), mob.rating) == (1, 13)
    thralls = crew(mate={"traits": {"size": 2}}, hand={"tags": ["outside-size"], "most": 2})
    thralls.hire(MATE), thralls.hire(MATE), thralls.hire(HAND, 2)
    assert limits.size(thralls.roster, thralls.shop.rules) == 3
    assert limits.max_size(thralls.roster) == 14
    assert "only 2" in refused(thralls, "recruit", name=HAND)


def test_what_a_warriors_cost_includes_is_neither_bought_again_nor_refunded():
    own = crew(hand={"gear": {"Sword": 1}, "starting_skills": ["Strongman"]})
    group = own.hire(HAND)
    assert own.gear(group) == {"Dagger": 1, "Sword": 1}
    assert own.roster.member(group).count(Kind.SKILL, "Strongman")
    assert own.order("reinforce", group) == 10
    assert (own.order("buy", group, "Sword"), own.order("sell", group, "Sword")) == (20, -20)
    assert own.order("sell", group, "Sword") == 0


def test_what_he_never_uses_is_barred_even_by_a_skill_or_as_leader():
    own = crew(mate={"lists": ["Few"], "traits": {"never_uses": ["missile"]}})
    mate = own.hire(MATE)
    own.after_a_battle().give(Kind.SKILL, name="Weapons Expert", warrior=mate)
    own.give(Kind.TAG, -1, "leader", LEADER)
    own.give(Kind.TAG, 1, "leader", mate)
    assert "never uses Bow" in refused(own, "buy", mate, "Bow")
    assert own.order("buy", mate, "Sword") == 10


def test_a_warbands_own_limits_on_gear():
    own = crew(traits={"most_missiles": 1}, most_items={"Sword": 1})
    own.order("buy", LEADER, "Bow"), own.order("buy", LEADER, "Sword")
    assert "1 missile weapon" in refused(own, "buy", LEADER, "Pistol")
    assert "only 1" in refused(own, "buy", own.hire(MATE), "Sword")


def test_prices_that_last_and_prices_that_are_one_warriors_own():
    own = crew(mate={"starting_prices": {"Sword": 4}}, traits={"prices": {"Light Armour": 50}})
    mate = own.hire(MATE)
    assert [own.order("buy", who, "Sword") for who in (LEADER, mate)] == [10, 4]
    own.after_a_battle()
    assert [own.order("buy", mate, item) for item in ("Sword", "Light Armour")] == [10, 50]


def test_rarity_for_some_items_and_from_another_warrior():
    help = {"traits": {"warband_rarity": 1}}
    own = crew(hand=help, traits={"rarity_for": {"missile": 2}, "common": ["Lucky Charm"]})
    own.hire(HAND, 2), own.hire(HAND)
    shop = own.after_a_battle().shop
    rolls = [searching.needed(shop, shop.roster.leader, shop.item(n)) for n in ("Pistol", "Lance")]
    assert rolls == [8 - 2 - 1, 8 - 1]
    assert own.order("buy", LEADER, "Lucky Charm") == 10


def test_scarce_veterans_take_more_of_the_pool_but_no_more_gold():
    own = crew(hand={"traits": {"veteran_percent": 50}})
    group = own.hire(HAND)
    own.after_a_battle().give(Kind.XP, 3, warrior=group)
    own.order("veterans", veterans=(4, 5))
    assert own.order("reinforce", group) == 10 + 2 * 3
    assert "needs 5 experience. The veteran pool has 4 left" in refused(own, "reinforce", group)


ADEPT = {"name": "Adept", "price": 30, "summary": "", "magic": "Lesser Magic", "tags": ["wizard"]}
BRUTE = {"name": "Brute", "price": 10, "summary": "", "stats": {"S": 1}, "skills": ["Speed"]}


def test_one_upgrade_is_bought_as_he_is_hired():
    own = crew(mate={"upgrades": [ADEPT, BRUTE | {"most": 1}]})
    first, second = own.hire(MATE), own.hire(MATE)
    assert own.order("upgrade", first, "Brute") == 10
    assert own.roster.member(first).stat("S") == 4
    assert "Speed" in catalogue.skill_lists(own.roster, own.roster.member(first))
    assert "can't take" in refused(own, "upgrade", first, "Adept")
    assert "only 1" in refused(own, "upgrade", second, "Brute")
    assert "on hiring" in refused(own.after_a_battle(), "upgrade", second, "Adept")


def test_an_upgrade_that_is_put_back_leaves_no_trace():
    own = crew(mate={"upgrades": [ADEPT]})
    mate = own.hire(MATE)
    before = own.roster
    own.order("upgrade", mate, "Adept"), own.order("learn", mate, "Luck of Shemtek")
    assert own.roster.member(mate).tagged("wizard")
    own.order("undo-upgrade", mate, "Adept")
    assert own.roster == before


def test_where_no_type_leads_the_player_picks():
    own = crew(boss={"tags": []})
    mate = own.hire(MATE)
    assert own.roster.leader.number == LEADER
    own.order("lead", mate)
    assert own.roster.leader.number == mate
    assert "can't be made the leader" in refused(own.after_a_battle(), "lead", LEADER)


def test_a_first_heir_comes_before_better_leadership():
    own = crew(mate={"tags": ["first-heir"]})
    rival, mate = own.hire(HAND), own.hire(MATE)
    hero = having(own.roster.member(rival), kind="hero", stat={"Ld": 2})
    roster = replace(own.roster, members=(own.roster.leader, hero, own.roster.member(mate)))
    assert play(injuries, after(roster, out_of_action={1: 1}), "11").roster.leader.number == mate


@pytest.mark.parametrize(
    ("his", "dice", "left"),
    [
        ({}, "3", 2),
        ({"dies_on": 3}, "3", 1),
        ({"dies_on": 3}, "4", 2),
        ({"injury_rerolls": 1}, "15", 2),
    ],
)
def test_a_henchmans_injury_roll(his, dice, left):
    own = crew(hand={"traits": his})
    group = own.hire(HAND, 2)
    assert played(own, injuries, dice, out_of_action={group: 1}).roster.member(group).models == left


def test_a_promoted_henchman_is_kept_from_barred_and_reserved_lists():
    lists = {"skills": ["Combat", "Shooting", "Strength", "Speed", "Academic"]}
    own = crew(boss=lists, hand={"barred_skills": ["Strength"]}, reserved_skills=["Academic"])
    own.give(Kind.XP, 2, warrior=own.hire(HAND))
    offered = played(own, advances, "66 34").question("lists").options
    assert [option.value for option in offered] == ["Combat", "Shooting", "Speed"]


def test_a_warbands_own_race_has_its_maxima():
    own = crew(boss={"race": "eel"}, maxima={"eel": "9 1 1 1 1 1 1 1 2"})
    assert catalogue.maxima(own.roster, own.roster.leader)["M"] == 9


def test_exploration_dice_of_the_warband_and_re_rolls_of_each_henchman_left_standing():
    own = crew(hand={"traits": {"exploration_rerolls": 1}}, traits={"exploration_dice": 1})
    group = own.hire(HAND, 3)
    search = played(own, exploration, "46", [], out_of_action={group: 1})
    assert search.question("dice").dice.count == 2
    assert search.question("re-roll").prompt == "Re-roll up to 2 dice?"


@pytest.mark.parametrize(("hands", "gold"), [(2, 90), (5, 90)])
def test_a_smaller_sale_stops_at_the_first_column(hands, gold):
    own = crew(traits={"smaller_sale": 1})
    own.hire(HAND, hands), own.give(Kind.SHARDS, 4)
    assert played(own, selling).gains == {"shards": -4, "gold": gold}


@pytest.mark.parametrize(
    ("his", "fates"),
    [
        ({"never_sells_captives": True}, ["release", "ransom"]),
        ({"never_frees_captives": True, "sacrifices": True}, ["sell", "sacrifice"]),
        ({"captives_become": HAND}, ["release", "ransom", "sell", "raise"]),
    ],
)
def test_what_may_become_of_a_captive(his, fates):
    owner = band(REIKLAND, "Mercenary Captain", ("Champion", {"mark": {"captive": 1}}), number=2)
    inputs = {"owner": 2, "warrior": 102, "refusals": 0}
    dice = "1" * (fates[-1] == "sell")
    fate = played(crew(traits=his), captive, dice, fates[-1], enemies=(owner,), inputs=inputs)
    assert [option.value for option in fate.question("fate").options] == fates
    assert ("new Hand" in fate.gains) == (fates[-1] == "raise")


def test_a_reminder_comes_at_its_step_and_only_for_those_whom_it_concerns():
    frail = {"name": "Frail", "summary": "Roll twice.", "step": "injuries"}
    omen = {"name": "Omen", "summary": "Roll a D6.", "step": "before-battle"}
    own = crew(hand={"rules": [frail]}, rules=[omen])
    group = own.hire(HAND)
    assert played(own, injuries).told == ""
    said = f"To do by hand. Frail ({own.roster.member(group).name}): Roll twice."
    assert played(own, injuries, "6", out_of_action={group: 1}).told.startswith(said)
    assert absence.reminders(own.roster) == ["Omen: Roll a D6."]


def test_a_beast_stays_in_camp_when_its_handler_misses_the_battle():
    own = crew(hand={"fights_with": [MATE]})
    mate, beasts = own.hire(MATE), own.hire(HAND, 5)
    assert played(own, absence.roll_call).outcome.facts == {}
    own.give(Kind.MARK, name=GAMES_TO_MISS, warrior=mate)
    assert played(own, absence.roll_call).outcome.facts == {"absent": [mate, beasts]}
    assert rout_threshold(own.roster) == 1
    assert absence.reminders(own.roster)[-1].endswith("stays in camp, with no Mate.")


def test_a_troll_that_cannot_be_paid_eats_two_goblins_and_stays():
    mob = Band("Orc Mob")
    goblins, troll = mob.hire("Goblin", 2), mob.hire("Troll")
    assert "Nobody is going hungry" in refused(mob.after_a_battle(), "feed", goblins)
    mob.give(Kind.GOLD, 14 - mob.roster.gold)
    mob.order("feed", goblins)
    assert mob.roster.member(troll).count(Kind.MARK, counters.UPKEEP_DUE) == 15
    mob.order("feed", goblins)
    mob.stage(market.trade)
    assert [member.number for member in mob.roster.members] == [LEADER, troll]
    assert mob.roster.gold == 14


def test_one_item_is_bought_at_half_price_as_he_is_hired():
    own = crew(mate={"half_price": ["melee"]})
    mate = own.hire(MATE)
    assert "at half price" in refused(own, "heirloom", mate, "Bow")
    assert [own.order(verb, mate, "Sword") for verb in ("heirloom", "buy")] == [5, 10]
    assert "at half price" in refused(own, "heirloom", mate, "Dagger")
    assert [own.order("sell", mate, "Sword") for _ in range(2)] == [-10, -5]
    assert own.order("heirloom", mate, "Dagger") == 1
    late = own.hire(MATE)
    assert "at half price" in refused(own.after_a_battle(), "heirloom", late, "Sword")


def merchant_dies(*others):
    caravan = Band("Merchant Caravans")
    for other in others:
        caravan.hire(other)
    fate = played(caravan, injuries, "11", out_of_action={LEADER: 1})
    caravan.post(fate.outcome.changes)
    return caravan.after_a_battle(), fate.told


def test_the_merchants_heir_counts_as_the_merchant():
    caravan, _ = merchant_dies("Knights Vanguard", "Apprentice")
    heir = caravan.roster.leader
    assert heir.type == "Apprentice"
    assert "Merchant" in catalogue.skill_lists(caravan.roster, heir)
    caravan.give(Kind.ITEM, name="Lucky Charm")
    assert caravan.order("peddle", heir.number, "Lucky Charm", sale=(5,)) == -15


def test_with_no_heir_an_apprentice_is_hired_first_and_leads():
    caravan, told = merchant_dies("Knights Vanguard")
    assert "a new Apprentice must be hired" in told
    assert "breaks up" not in told
    assert "Apprentice must be hired" in refused(caravan, "recruit", name="Sell-sword")
    assert caravan.hire("Apprentice") == caravan.roster.leader.number
    assert traits(caravan.roster, caravan.roster.leader).sells_rare_items
    assert caravan.hire("Sell-sword")


def test_monks_who_lose_their_last_hero_hire_an_emissary():
    told = played(Band("Battle Monks of Cathay"), injuries, "11", out_of_action={LEADER: 1}).told
    assert "a new Emissary must be hired" in told


def spent_on_mutations(bought, put_back):
    cult = Band("Cult of the Possessed")
    mutant = cult.hire("Mutant")
    spent = sum(cult.order("mutate", mutant, name) for name in bought)
    return spent + sum(cult.order("unmutate", mutant, name) for name in put_back)


@pytest.mark.parametrize(
    ("bought", "put_back", "gold"),
    [
        (["Daemon Soul", "Great Claw"], ["Daemon Soul"], 50),
        (["Daemon Soul", "Great Claw"], ["Great Claw"], 20),
        (["Daemon Soul", "Spines", "Great Claw"], ["Daemon Soul"], 50 + 2 * 35),
        (["Daemon Soul", "Spines", "Great Claw"], ["Spines"], 20 + 2 * 50),
        (["Extra Arm", "Extra Arm"], ["Extra Arm"], 40),
    ],
)
def test_putting_a_mutation_back_leaves_what_the_rest_would_have_cost(bought, put_back, gold):
    assert spent_on_mutations(bought, put_back) == gold


def test_putting_every_mutation_back_in_any_order_costs_nothing():
    bought = ["Daemon Soul", "Extra Arm", "Extra Arm", "Great Claw"]
    assert {spent_on_mutations(bought, order) for order in set(permutations(bought))} == {0}


def test_a_tribes_bargains_do_not_outlast_a_change_of_tribe():
    marauders = Band("Marauders of Chaos")
    marauders.order("tribe", name="Hung")
    assert marauders.order("buy", LEADER, "Warhorse") == 40
    assert "Put back each Warhorse" in refused(marauders, "tribe", name="Norse")


def test_a_custom_type_is_offered_no_other_warbands_own_gear_but_may_enter_it():
    own = Band("Sky Pirates")
    offered = {item.name for item in prices.on_sale(own.shop)}
    assert {"Sword", "Warhorse"} <= offered
    assert offered.isdisjoint({"Sigmarite Warhammer", "Squig Prodder", "Gromril Dwarf Axe"})
    own.post(by_hand.buy_custom(own.shop, None, "Squig Prodder", 15).changes)
    assert own.gear() == {"Squig Prodder": 1}


def test_a_warband_stored_before_its_type_had_a_tag_is_treated_as_having_it():
    stored = replace(Band("Skaven").roster, holdings={})
    assert {"skaven", "evil"} <= limits.tags_of(stored)
    assert "evil" not in limits.tags_of(having(stored, tag={"skaven": 1, "good": 1}))
