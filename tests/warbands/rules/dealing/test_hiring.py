"""Who may hire whom, and on what terms."""

from dataclasses import replace

import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.dealing.band import LEADER, Band
from warbands.rules import catalogue, limits
from warbands.rules.dealing import by_hand, kits, market, prices, wages
from warbands.rules.employment import Employer
from warbands.rules.founding import new_member
from warbands.rules.ruleset import HouseItem, Ruleset


def willing(type_name, among=catalogue.hired_swords):
    employer = Employer(Band(type_name).roster)
    return {sword.name for sword in among() if employer.has_room_for(sword)}


def hired(band, name):
    band.order("hire", name=name)
    return band.roster.members[-1]


def ruled(band, **rules):
    band.shop = replace(band.shop, rules=Ruleset(**rules))
    return band


def test_the_whole_list_ships():
    assert (len(catalogue.hired_swords()), len(catalogue.dramatis_personae())) == (72, 30)
    assert all(sword.grade and sword.source for sword in catalogue.hirelings())
    assert catalogue.lore().skills["Elf Ranger"] == ("Fey", "Luck")


def test_everybody_has_an_employer_and_shuns_only_what_exists():
    types = [band.name for band in catalogue.warband_types()]
    wanted = set().union(*(willing(name, catalogue.hirelings) for name in types))
    assert {sword.name for sword in catalogue.hirelings()} == wanted
    warriors = [*catalogue.hirelings(), *(w for b in catalogue.warband_types() for w in b.warriors)]
    known = {
        word for w in warriors for word in (w.name, w.race, *w.tags, *(r.name for r in w.rules))
    }
    known |= {"evil", "greenskin", *catalogue.known_names(Kind.SKILL)}
    known |= set(catalogue.known_names(Kind.CONDITION))
    assert {word for sword in catalogue.hirelings() for word in sword.not_beside} <= known


@pytest.mark.parametrize("type_name", ["Merchant Caravans", "Kislevites", "Pirates"])
def test_those_who_hire_as_mercenaries_get_all_that_mercenaries_do(type_name):
    assert {"Elf Ranger", "Freelancer", "Dwarf Troll Slayer"} <= willing(type_name)
    assert willing("Marienburg Mercenaries") <= willing(type_name)


@pytest.mark.parametrize(
    ("type_name", "names"),
    [
        (
            "Marauders of Chaos",
            "Pit Fighter, Ogre Bodyguard, Norse Shaman, Imperial Assassin, Witch, Warlock, "
            "Chaos Centaur, Chaos Fury, Ungor Trapper",
        ),
        (
            "Lustrian Reavers",
            "Ogre Bodyguard, Dwarf Troll Slayer, Tilean Marksman, Big Game Hunter",
        ),
        ("Battle Monks of Cathay", "Cathayan Merchant, Ninja, Pyromaniac, Swordsmith"),
        ("Carnival of Chaos", "Chaos Fury, Emissary of Chaos, Ogre Slave Master"),
        ("Ostlander Mercenaries", "Ogre Bodyguard, Dwarf Slayer Pirate"),
        ("Amazons (Lustria)", ""),
    ],
)
def test_a_closed_list_admits_only_its_own_and_those_who_name_the_warband(type_name, names):
    assert willing(type_name) == set(filter(None, names.split(", ")))


def test_a_warband_refuses_by_name_or_by_kind():
    assert {"Bard", "Kislev Ranger"} <= willing("Pit Fighters")
    assert "Elf Ranger" not in willing("Pit Fighters")
    assert "Wood Elf Hunter" in willing("Sisters of Sigmar") - willing("Dwarf Rangers")
    assert "Aenur" not in willing("Dwarf Treasure Hunters", catalogue.dramatis_personae)
    assert willing("Amazons (Lustria)", catalogue.dramatis_personae) == {"Penthesilea"}


def test_a_leaders_skill_opens_a_closed_list():
    band = Band("Maneaters")
    with pytest.raises(Refusal, match="No Freelancer will join"):
        hired(band, "Freelancer")
    band.give(Kind.SKILL, name="Dog of War", warrior=LEADER)
    assert hired(band, "Freelancer").base_rating == 21


def test_the_mark_of_arkhar_keeps_wizards_away_whichever_comes_first():
    band = Band("Marauders of Chaos")
    seer, warlock = band.hire("Seer"), hired(band, "Warlock")
    with pytest.raises(Refusal, match=r"Warlock: won't serve beside .* \(Mark of Arkhar\)"):
        band.order("mark", seer, "Mark of Arkhar")
    band.order("dismiss", warlock.number)
    band.order("mark", seer, "Mark of Arkhar")
    for verb, name in (("hire", "Warlock"), ("recruit", "Warlock"), ("approach", "Witch")):
        with pytest.raises(Refusal, match="Mark of Arkhar"):
            band.order(verb, name=name)


@pytest.mark.parametrize(
    "pair",
    [
        ("Highwayman", "Roadwarden"),
        ("Witch Hunter", "Warlock"),
        ("Ninja Gnoblar", "Ogre Bodyguard"),
    ],
)
@pytest.mark.parametrize("way", [1, -1])
def test_some_will_not_serve_together(pair, way):
    band, (first, second) = Band(), pair[::way]
    hired(band, first)
    with pytest.raises(Refusal, match="won't serve beside"):
        hired(band, second)


def test_a_hired_sword_is_not_the_warbands_own_warrior_of_that_name():
    band = Band("Pit Fighters")
    own, sword = band.hire("Pit Fighter", 2), hired(band, "Pit Fighter")
    assert (band.roster.member(own).kind, sword.kind, band.faults) == ("henchman", "hired", [])
    with pytest.raises(Refusal, match="may have only 1"):
        hired(band, "Pit Fighter")


def test_a_priest_takes_a_heros_place():
    band = Band("Middenheim Mercenaries")
    band.hire("Champion")
    priest = hired(band, "Wolf Priest of Ulric")
    assert priest in band.roster.heroes
    with pytest.raises(Refusal, match="takes the place of a Champion"):
        band.hire("Champion")
    assert band.order("buy", priest.number, "Flail") == 15
    with pytest.raises(Refusal, match="not on the equipment list"):
        band.order("buy", priest.number, "Sword")


def test_his_arms_are_picked_as_he_joins():
    band = Band()
    ogre = hired(band, "Ogre Bodyguard").number
    assert band.order("kit", ogre, "Double-Handed Weapon") == 0
    assert band.gear(ogre) == {"Double-Handed Weapon": 1, "Light Armour": 1}
    with pytest.raises(Refusal, match="picked on joining"):
        band.after_a_battle().order("kit", ogre, "2 × Axe")


def test_every_kit_has_a_name_of_its_own():
    shop = Band().shop
    for sword in catalogue.hirelings():
        assert len(kits.open_kits(shop, new_member("", sword.name))) == len(sword.kits), sword.name


@pytest.mark.parametrize(
    ("type_name", "name", "fee", "upkeep"),
    [
        ("Reikland Mercenaries", "Beggar", 10, 5),
        ("Skaven", "Beggar", 15, 5),
        ("Reikland Mercenaries", "Knight of the White Wolf", 55, 20),
        ("Middenheim Mercenaries", "Knight of the White Wolf", 55, 10),
        ("Reikland Mercenaries", "Warrior Priest of Sigmar", 40, 20),
    ],
)
def test_his_terms_can_depend_on_the_warband(type_name, name, fee, upkeep):
    band = Band(type_name)
    assert band.order("hire", name=name) == fee
    assert prices.upkeep(band.roster, band.roster.members[-1]) == upkeep


def test_famed_travellers_get_nobody_for_nothing():
    band = Band()
    band.give(Kind.MARK, name="hire-at-upkeep")
    assert [band.order("hire", name=name) for name in ("Bard", "Elf Mage")] == [10, 45]


def test_a_coachman_is_cheaper_for_each_stored_silk():
    band = Band()
    coachman = hired(band, "Coachman")
    band.give(Kind.MARK, name="upkeep-off-per:Coachman:Cathayan Silk Cloak")
    band.give(Kind.ITEM, 3, "Cathayan Silk Cloak")
    assert prices.upkeep(band.roster, coachman) == 7


def test_a_beast_hunter_asks_nothing_after_fighting_beastmen():
    band = Band()
    hunter = hired(band, "Beast Hunter")
    for enemy, gold in (("Beastmen Raiders", 0), ("Skaven", 15)):
        assert wages.upkeep(band.shop, hunter, [Band(enemy).roster]).gold == gold


def test_a_prospector_is_paid_in_shards_and_leaves_without_them():
    band = Band().after_a_battle()
    band.give(Kind.SHARDS, 1)
    with pytest.raises(Refusal, match="asks 2 shards"):
        hired(band, "Old Prospector")
    band.give(Kind.SHARDS, 2)
    assert (band.order("hire", name="Old Prospector"), band.roster.shards) == (0, 1)
    for members in (2, 1):
        band.after_a_battle().stage(market.trade)
        assert (band.roster.shards, len(band.roster.members)) == (0, members)


def test_a_ninjas_fee_is_rolled_once_and_he_does_one_job():
    band = Band()
    with pytest.raises(Refusal, match="only after a roll"):
        hired(band, "Ninja")
    band.order("approach", name="Ninja", fee=[1, 2, 6])
    with pytest.raises(Refusal, match="needs no roll"):
        band.order("approach", name="Ninja", fee=[1, 1, 1])
    assert band.order("hire", name="Ninja") == 79
    assert len(band.after_a_battle().roster.members) == 1
    band.order("approach", name="Ninja", fee=[1, 1, 1])
    assert band.order("hire", name="Ninja") == 73


def test_a_witch_is_asked_once_between_battles():
    band = Band()
    band.order("approach", name="Witch", consent=[3])
    for verb in ("approach", "hire"):
        with pytest.raises(Refusal, match="after the next battle"):
            band.order(verb, name="Witch", consent=[6])
    band.after_a_battle().order("approach", name="Witch", consent=[4])
    assert band.order("hire", name="Witch") == 30


@pytest.mark.parametrize(
    ("dice", "cost", "comes", "misses"),
    [([4, 4], 0, True, 0), ([4, 5], 30, False, 0), ([1, 1], 30, False, 1)],
)
def test_a_fury_is_summoned_on_a_leadership_test(dice, cost, comes, misses):
    band = Band("Cult of the Possessed").after_a_battle()
    assert band.order("approach", name="Chaos Fury", summoning=dice, visions=[4]) == cost
    assert band.roster.count(Kind.MARK, "visit:willing:Chaos Fury") == comes
    assert band.roster.leader.count(Kind.MARK, "games-to-miss") == misses


def test_a_bone_goliath_costs_the_liche_wounds_unless_the_warband_starts_with_it():
    founded = Band("Restless Dead")
    assert founded.order("hire", name="Bone Goliath") == 225
    assert (founded.roster.leader.stat("W"), founded.roster.members[-1].base_rating) == (4, 50)
    band = Band("Restless Dead").after_a_battle()
    band.give(Kind.STAT, -1, "W", LEADER)
    assert band.order("approach", name="Bone Goliath", wounds=[3]) == 225
    assert band.roster.leader.stat("W") == 1
    assert not band.roster.leader.count(Kind.MARK, "visit:search")


def test_no_goliath_is_built_after_a_search_for_rare_items():
    band = Band("Restless Dead").after_a_battle()
    band.order("search", LEADER, "Lucky Charm", rarity=[1, 1])
    with pytest.raises(Refusal, match="has sought rare items"):
        band.order("approach", name="Bone Goliath", wounds=[1])


@pytest.mark.parametrize(
    "ban", [{"banned_types": ["Ogre Bodyguard"]}, {"banned_hired_grades": ["1a"]}]
)
def test_a_ban_stops_new_hires_and_makes_no_fault_of_old_ones(ban):
    band = Band()
    hired(band, "Ogre Bodyguard")
    before = band.faults
    assert ruled(band, **ban).faults == before
    shop = Band(**ban).shop
    assert "Ogre Bodyguard" not in [
        sword.name for sword in limits.hireable(shop.roster, shop.rules)
    ]
    with pytest.raises(Refusal, match="Ogre Bodyguard is banned"):
        Band(**ban).hire("Ogre Bodyguard")
    with pytest.raises(Refusal, match="Ogre Bodyguard is banned"):
        by_hand.recruit_custom(shop, new_member("", "Ogre Bodyguard"), 80)


def test_grades_of_warbands_and_of_hired_swords_are_banned_apart():
    with pytest.raises(Refusal, match="Pirates are banned"):
        Band("Pirates", banned_warband_grades=["1b"])
    assert Band(banned_warband_grades=["1b"]).order("hire", name="Bard") == 20
    assert Band("Pirates", banned_hired_grades=["1b"]).roster.type == "Pirates"


@pytest.mark.parametrize(
    ("name", "said"),
    [("Sword", "is banned"), ("Oar", "is banned"), ("Steel Whip", "not open"), ("Axe", "the list")],
)
def test_only_what_is_on_the_list_is_to_be_bought_from_it(name, said):
    band = Band(banned_items=["Sword", "Oar"], added_items=[HouseItem(name="Oar", price="4")])
    with pytest.raises(Refusal, match=said):
        by_hand.buy_custom(band.shop, LEADER, name, 1)
