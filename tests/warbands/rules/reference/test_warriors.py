from scenarios.rules.changes import Kind
from tests.warbands.rules.post_battle.table import REIKLAND, band
from warbands.rules import catalogue
from warbands.rules.entries.club import Club
from warbands.rules.reference.explanations import explain, of_type
from warbands.rules.reference.warriors import WarriorRules, summaries
from warbands.rules.ruleset import Ruleset


def card(kind="Champion", warband=REIKLAND, **held):
    roster = band(warband, (kind, held))
    return WarriorRules(roster, roster.members[0], Ruleset())


def labels(rules):
    return {heading: [each.label for each in row] for heading, row in rules.rows}


def test_a_card_has_each_thing_once_and_says_what_it_does():
    rules = card(
        item={"Flail": 1, "Dagger": 2, "Helmet": 1, "Gran's Ladle": 1},
        skill={"Resilient": 1},
        condition={"Hates the Ashen Hand": 1},
    )
    assert [(each.label, weapon.strength) for weapon, each in rules.weapons] == [
        ("2 × Dagger", "3"),
        ("Flail", "5"),
    ]
    assert labels(rules) == {
        "Gear": ["Gran's Ladle", "Helmet"],
        "Skills": ["Resilient"],
        "Bears": ["Hates the Ashen Hand"],
    }
    assert [each.label for each in rules.everything if not each.known] == ["Gran's Ladle"]
    printed = dict(summaries(rules.everything))
    assert {"Flail", "Two-Handed", "Resilient", "Hates"} <= printed.keys()
    assert "Gran's Ladle" not in printed


def test_the_save_says_where_it_comes_from_and_what_it_costs():
    save = card(item={"Heavy Armour": 1, "Shield": 1, "Flail": 1}).save
    assert save.label == "4+ (5+ two-handed)"
    for words in ("Heavy Armour", "Shield", "no hand for the shield", "1 Movement"):
        assert words in save.summary
    assert card().save.label == "None"


def test_the_leader_rule_goes_to_whoever_leads():
    assert "Rules" not in labels(card())
    assert labels(card(tag={"leader": 1}))["Rules"] == ["Leader"]


def test_a_spell_learnt_twice_is_easier():
    assert labels(card(spell={"Fires of U'Zhul": 2}))["Spells"] == ["Fires of U'Zhul (6)"]


def test_one_name_in_two_kinds_is_two_things():
    mount, spell = explain(Kind.ITEM, "Nightmare"), explain(Kind.SPELL, "Nightmare")
    assert (mount.kind, dict(mount.profile)["M"]) == ("Mount", 8)
    assert (spell.kind, spell.profile) == ("Spell or prayer", ())


def test_all_that_a_shipped_warrior_comes_with_is_explained():
    own = [warrior for each in catalogue.warband_types() for warrior in each.warriors]
    for known in (*own, *catalogue.hirelings()):
        named = {Kind.ITEM: known.gear, Kind.SKILL: known.starting_skills, Kind.SPELL: known.knows}
        for kind, names in named.items():
            assert [name for name in names if not explain(kind, name).known] == [], known.name


def test_a_campaigns_own_words_reach_the_rules_that_a_thing_brings():
    words = {"weapon_rules": {"Parry": "Our parry."}, "rules": {"Leader": "Our leader."}}
    rules = Ruleset(club=Club(summaries=words))
    assert explain(Kind.ITEM, "Sword", rules).rules == (("Parry", "Our parry."),)
    captain = catalogue.warrior_type("Witch Hunters", "Witch Hunter Captain")
    assert ("Leader", "Our leader.") in of_type(captain, rules, "Witch Hunters").rules
