import pytest
from pydantic import ValidationError

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from tests.warbands.rules.dealing.band import LEADER, Band
from warbands.rules import catalogue, limits
from warbands.rules.founding import starting_gold
from warbands.rules.ruleset import Ruleset

# Starting gold, maximum size, and the leader's cost.
PRINTED = {
    "Reikland Mercenaries": (500, 15, 60),
    "Middenheim Mercenaries": (500, 15, 60),
    "Marienburg Mercenaries": (600, 15, 60),
    "Cult of the Possessed": (500, 15, 70),
    "Witch Hunters": (500, 12, 60),
    "Sisters of Sigmar": (500, 15, 70),
    "Undead": (500, 15, 110),
    "Skaven": (500, 20, 60),
    "Dwarf Treasure Hunters": (500, 12, 85),
    "Orc Mob": (500, 20, 80),
    "Marauders of Chaos": (500, 15, 95),
    "Battle Monks of Cathay": (500, 15, 60),
    "Merchant Caravans": (600, 12, 50),
    "Black Dwarfs": (500, 15, 85),
    "Maneaters": (500, 12, 145),
    "Restless Dead": (500, 12, 125),
    "Amazons (Lustria)": (500, 15, 70),
    "Amazons (Mordheim)": (500, 15, 70),
    "Arabian Tomb Raiders": (500, 15, 60),
    "Averlander Mercenaries": (500, 15, 60),
    "Beastmen Raiders": (500, 15, 65),
    "Black Orcs": (500, 12, 90),
    "Bretonnian Chapel Guard": (500, 15, 75),
    "Bretonnians": (500, 12, 80),
    "Carnival of Chaos": (500, 15, 70),
    "Court of the Profane Pleasures": (500, 15, 70),
    "Cursed Cavalcade": (500, 13, 70),
    "Dark Elves": (500, 12, 70),
    "Dwarf Rangers": (500, 12, 85),
    "Forest Goblins": (500, 20, 50),
    "Gunnery School of Nuln": (500, 15, 60),
    "Hochland Bandits": (500, 12, 60),
    "Horned Hunters": (500, 12, 60),
    "Imperial Outriders": (500, 12, 85),
    "Kislevites": (500, 15, 60),
    "Lizardmen": (500, 20, 60),
    "Lustrian Reavers": (500, 10, 150),
    "Mootlanders": (500, 20, 55),
    "Night Goblins": (500, 20, 45),
    "Norse Explorers": (500, 15, 70),
    "Ostermark Mercenaries": (500, 15, 60),
    "Ostlander Mercenaries": (500, 15, 60),
    "Outlaws of Stirwood Forest": (500, 15, 60),
    "Pirates": (500, 15, 60),
    "Pit Fighters": (500, 15, 80),
    "Shadow Warriors": (500, 12, 70),
    "Skaven of Clan Pestilens": (500, 15, 85),
    "Sons of Hashut": (500, 14, 85),
    "Tileans (Miragliano)": (500, 15, 60),
    "Tileans (Remas)": (500, 15, 60),
    "Tileans (Trantio)": (600, 15, 60),
    "Tomb Guardians": (500, 15, 150),
}


def test_every_type_has_its_printed_figures():
    shipped = {b.name: (b.gold, b.size, b.leader.cost) for b in catalogue.warband_types()}
    assert shipped == PRINTED


def test_every_name_in_the_data_refers_to_something():
    lore, bands = catalogue.lore(), catalogue.warband_types()
    for band in bands:
        names = {warrior.name for warrior in band.warriors}
        listed = {item for warrior in band.warriors for item in band.equipment(warrior)}
        assert listed <= set(catalogue.known_names(Kind.ITEM))
        assert band.starting_prices.keys() <= listed
        assert band.names in catalogue.names()
        assert all(set(warrior.per.of) <= names for warrior in band.warriors if warrior.per)
    for warrior in (*(w for band in bands for w in band.warriors), *catalogue.hired_swords()):
        # A hired sword's race also says who resents him, so he has one even if he never advances.
        if warrior.kind != "hired" or "no-xp" not in warrior.tags:
            assert (warrior.race in lore.maxima) != ("no-xp" in warrior.tags), warrior.name
        assert set(warrior.skills) <= lore.skills.keys()
        assert set(warrior.marks) <= lore.marks.keys()
        assert warrior.magic in ("", *lore.spells)
    assert {len(spells) for spells in lore.spells.values()} == {6}
    assert lore.skill_traits.keys() <= set(catalogue.known_names(Kind.SKILL))


@pytest.mark.parametrize(
    ("name", "price", "rarity"),
    [("Ithilmar Sword", "30", 9), ("gromril axe", "20", 11), ("Obsidian Halberd", "40", 12)],
)
def test_rare_metals_multiply_a_weapons_price(name, price, rarity):
    assert (catalogue.item(name).price, catalogue.item(name).rarity) == (price, rarity)


def test_custom_things_are_unknown_and_still_work():
    king = Member(number=1, name="Max", type="Slayer")
    roster = Roster(number=1, name="Test", type="Vampire Hunters", members=(king,))
    assert catalogue.warband_type(roster.type) is catalogue.item("Harpoon") is None
    assert catalogue.maxima(roster, king) is catalogue.spell_list(roster, king) is None
    assert tuple(catalogue.skill_lists(roster, king)) == catalogue.STANDARD_SKILL_LISTS
    assert limits.max_size(roster) == 15


def test_marks_widen_maxima_and_skill_lists():
    band = Band("Undead")
    band.give(Kind.MARK, name="maximum:WS", warrior=LEADER)
    band.give(Kind.MARK, name="skill-list:Shooting", warrior=LEADER)
    assert catalogue.maxima(band.roster, band.roster.leader)["WS"] == 9
    assert "Shooting" in catalogue.skill_lists(band.roster, band.roster.leader)


@pytest.mark.parametrize(
    ("type_name", "swords"),
    [
        ("Skaven", {"Warlock"}),
        ("Undead", {"Ogre Bodyguard", "Warlock"}),
        ("Sisters of Sigmar", {"Pit Fighter", "Ogre Bodyguard", "Halfling Scout"}),
        ("Orc Mob", {"Pit Fighter", "Ogre Bodyguard", "Warlock"}),
        ("Maneaters", {"Ogre Bodyguard", "Halfling Scout"}),
        ("Battle Monks of Cathay", set()),
    ],
)
def test_who_may_be_hired(type_name, swords):
    hireable = limits.hireable(Band(type_name).roster, Ruleset())
    assert {s.name for s in hireable if s.source == "Mordheim rulebook"} == swords


def test_house_gold_keeps_a_rich_types_difference():
    rules = Ruleset(starting_gold=750)
    assert [starting_gold(t, rules) for t in ("Skaven", "Marienburg Mercenaries")] == [750, 850]


@pytest.mark.parametrize("price", ["cheap", "-5", "D66", "999999", "101D6"])
def test_a_house_price_must_be_payable(price):
    with pytest.raises(ValidationError):
        Ruleset(prices={"Sword": price})
