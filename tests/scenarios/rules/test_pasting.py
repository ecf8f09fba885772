from random import Random

import pytest

from scenarios.rules.editor.checking import Checked
from scenarios.rules.editor.drafts import new_draft
from scenarios.rules.editor.pasting import add_table, read_table
from scenarios.rules.editor.trial import trial_roll
from scenarios.rules.refusal import Refusal
from warbands.rules import catalogue
from warbands.rules.dealing.prices import sale_value

ITEMS = ["Sword", "Axe", "Dagger", "Lucky Charm", "Light Armour", "Gem", "Rope & Hook", "Pistol"]
CHEST = "Automatic 3D6 gc\n5+ D3 wyrdstone\n4+ Light armour"


def given(row):
    return ", ".join(
        " ".join(filter(None, (e.get("amount"), e.get("item", e["do"]), e.get("learner"))))
        + (f" on {e['need']}+" if int(e.get("need", 0)) else "")
        for e in row["effects"]
        if e
    )


@pytest.mark.parametrize(
    ("words", "gives"),
    [
        ("2D6 + 10 gc", "2D6+10 gold"),
        ("15+2D6 gc", "2D6+15 gold"),
        ("5 + D6 gc", "D6+5 gold"),
        ("D6*10 gc", "D6x10 gold"),
        ("10 x D6 gold crowns", "D6x10 gold"),
        ("(D6+1) x 10 GC", "D6x10+10 gold"),
        ("D6+D3 gc", "D6 gold, D3 gold"),
        ("D3-1 shards", "D3-1 shards"),
        ("1,000 gc", "1000 gold"),
        ("20gcs", "20 gold"),
        ("-10 gc", "-10 gold"),
        ("twenty-five crowns", "25 gold"),
        ("Gold: 2D6", "2D6 gold"),
        ("three daggers", "3 Dagger"),
        ("2x Sword, axe x3", "2 Sword, 3 Axe"),
        ("A brace of pistols", "2 Pistol"),
        ("a suit of light armor", "1 Light Armour"),
        ("Rope and hook", "1 Rope & Hook"),
        ("two shards", "2 shards"),
        ("A piece of wyrdstone", "1 shards"),
        ("Lucky Charm - and 5 gc", "1 Lucky Charm, 5 gold"),
        ("5 gc and D6 gc", "5 gold, D6 gold"),
        ("Sword: you find a sword", "1 Sword"),
        ("Axe trap: lose 10 gc", "-10 gold"),
        ("A gem worth 50 gc", "1 Gem worth 50 gc"),
        ("D3 rubies worth 10 gc each", "D3 Ruby worth 10 gc"),
        ("A gold ring (worth 15gc) and a dagger", "1 Gold ring worth 15 gc, 1 Dagger"),
        ("Pay a toll of 10 gc", "-10 gold"),
        ("Lose D6+2 gc and a shard", "-D6-2 gold, -1 shards"),
        ("Pay 10 gc for a sword", "-10 gold, 1 Sword"),
        ("10 gc is stolen", "-10 gold"),
        ("The leader gains +1 XP", "1 xp leader"),
        ("Each hero gains 1 experience", "1 xp each-hero"),
        ("A sword on a 4+", "1 Sword on 4+"),
        ("A 50 gc gem", "1 Gem worth 50 gc"),
        ("A gem that sells for 20 gc", "1 Gem worth 20 gc"),
        ("You are robbed of 10 gc", "-10 gold"),
        ("A fine of 5 gc", "-5 gold"),
        ("Costs you 10 gc", "-10 gold"),
        ("You have lost 2 shards", "-2 shards"),
        ("Nothing", ""),
    ],
)
def test_a_row_whose_every_word_is_used(words, gives):
    for lead in ("3\t", "3. ", "| 3 | ", "3 - "):
        table = read_table(f"1-2 Nothing\n{lead}{words}\n4-6 Nothing", ITEMS)
        assert [row["roll"] for row in table.rows] == ["1-2", "3", "4-6"]
        assert (given(table.rows[1]), table.notes) == (gives, [])


@pytest.mark.parametrize(
    ("words", "gives", "named"),
    [
        ("A gold ring", "", "A gold ring"),
        ("A treasure chest with 5 gc", "5 gold", "treasure chest"),
        ("A Sword of Doom", "", "Sword of Doom"),
        ("A sword or an axe", "", "A sword or an axe"),
        ("10 gc per hero", "", "10 gc per hero"),
        ("5 gc. If he is a wizard, 1 XP", "5 gold", "1 XP"),
        ("No sword here", "", "No sword"),
        ("Between 10-20 gc", "", "10-20 gc"),
        ("A sword (10 gc)", "1 Sword", "10 gc"),
        ("Two-handed sword", "1 Sword", "Two-handed"),
        ("Your opponent gains 10 gc", "", "opponent"),
        ("Some daggers", "", "daggers"),
        ("A gem worth D6x10 gc", "D6x10 gold", "A gem"),
        ("A mule and 5 gc", "5 gold", "A mule"),
        ("A merchant pays you 10 gc", "10 gold", "merchant pays"),
    ],
)
def test_words_that_give_nothing_are_named(words, gives, named):
    table = read_table(f"1-6: {words}", ITEMS)
    assert given(table.rows[0]) == gives
    assert named in table.notes[0]


@pytest.mark.parametrize(
    ("pasted", "rolls"),
    [
        ("1 - 3 daggers\n2 - 10 gc\n3 - 6 Nothing", ["1", "2", "3-6"]),
        ("1, 2: a\n3 or 4 b\n5 or more c", ["1, 2", "3, 4", "5+"]),
        ("| D6 | Result |\n|--|--|\n| 1 to 5 | a |\n| 6 | b\n10 gc", ["1-5", "6"]),
    ],
)
def test_rolls(pasted, rolls):
    assert [row["roll"] for row in read_table(pasted, ITEMS).rows] == rolls


@pytest.mark.parametrize(
    "pasted",
    [CHEST, "Item\tD6 result needed\n3D6 gc\tAutomatic\nD3 wyrdstone\t5+\nLight armour (4+)"],
)
def test_a_chest_rolls_for_each_row(pasted):
    read = read_table(pasted, ITEMS)
    assert given(read.rows[0]) == "3D6 gold, D3 shards on 5+, 1 Light Armour on 4+"
    assert read.notes == []
    draft = new_draft("Vault")
    slug = add_table(draft, "Chest", pasted, "winner", "", ITEMS)
    scenario = Checked(draft, "vault").scenario
    assert [effect.need for effect in scenario.tables[slug].rows[0].effects] == [0, 5, 4]
    rolled = [str(trial_roll(scenario, slug, Random(seed))) for seed in range(12)]
    assert len(set(rolled)) > 4


def test_a_chest_keeps_the_words_that_give_nothing():
    [row] = read_table("Always: a goat and 5 gc\n4+ A parrot", ITEMS).rows
    assert row["text"] == "Always: a goat and 5 gc."
    assert row["effects"][1] == {"do": "note", "note": "A parrot", "need": "4"}


def test_a_valuable_sells_for_what_its_name_says():
    assert sale_value(catalogue.item("Gem worth 50 gc")) == 50
    sword = catalogue.item("Sword worth 30 gc")
    assert (sale_value(sword), sword.like, sword.rules) == (30, "Sword", ("Parry",))


def test_a_paste_past_its_limit_is_refused():
    with pytest.raises(Refusal, match="at most 40,000"):
        read_table("1 Nothing\n" * 5000, ITEMS)
