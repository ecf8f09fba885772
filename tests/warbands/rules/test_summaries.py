"""Whatever a warrior can come to have is in the catalogue, and says what it does."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.reading import Unreadable
from warbands.rules import catalogue
from warbands.rules.entries import Item
from warbands.rules.entries.basics import read_rows
from warbands.rules.post_battle.charts import injury_chart

ROOT = Path(__file__).parents[3]
LORE, ITEMS = catalogue.lore(), catalogue.shipped_items()
KINDS = (ITEMS, LORE.every_skill, LORE.every_spell, LORE.every_condition)
EVERY = [row for rows in KINDS for row in rows]


def tables_in(data):
    if isinstance(data, dict):
        yield data
    for inner in data.values() if isinstance(data, dict) else data:
        if isinstance(inner, dict | list):
            yield from tables_in(inner)


def test_every_entry_has_a_summary_of_a_sentence_or_two():
    for row in (*EVERY, *catalogue.weapon_rules().values()):
        assert row.summary.endswith((".", "!")), row.name
        assert 10 < len(row.summary) < 320, row.name


def test_the_catalogue_is_whole():
    assert len([row for row in ITEMS if not row.material]) >= 246
    assert all(len(spells) == 6 for spells in LORE.spells.values())
    assert len(LORE.spells) >= 32
    assert len(LORE.every_skill) >= 187


def test_no_name_means_two_things():
    for rows in KINDS:
        names = Counter(name.casefold() for row in rows for name in (row.name, *row.also))
        assert [name for name, count in names.items() if count > 1] == []


def test_no_skill_is_written_in_two_files():
    files = (catalogue.DATA / "skills").glob("*.toml")
    read = [tomllib.loads(path.read_text(encoding="utf-8")) for path in files]
    for table in ("lists", "skills"):
        names = Counter(name for file in read for name in file[table])
        assert [name for name, count in names.items() if count > 1] == []


def test_whatever_a_chart_or_scenario_gives_is_known():
    paths = [*ROOT.glob("scenarios/data/**/*.toml"), *ROOT.glob("warbands/data/post-battle/*")]
    given = {
        (Kind(table["do"]), table["name"])
        for path in paths
        for table in tables_in(tomllib.loads(path.read_text(encoding="utf-8")))
        if table.get("do") in ("item", "condition") and table.get("name")
    }
    given |= {
        (Kind.CONDITION, row.name)
        for table in injury_chart().tables.values()
        for row in table.rows
        if any(effect.name.startswith("lasting") for effect in row.effects)
    }
    assert len(given) > 80
    assert [each for each in given if not catalogue.entry(*each)] == []


def test_a_hatred_or_a_curse_is_known_whomever_it_names():
    assert "Re-rolls" in catalogue.condition("Hates the Ashen Hand").summary
    assert "Old Crone" in catalogue.condition("Cursed: -1 WS").summary
    assert catalogue.spelt(Kind.CONDITION, "Hates Bob") == "Hates Bob"
    assert catalogue.condition("Hardened Liver") is None


def test_entries_name_only_what_exists():
    skills = {row.name for row in LORE.every_skill}
    types = {w.name for band in catalogue.warband_types() for w in band.warriors}
    types |= {row.name for row in (*catalogue.warband_types(), *catalogue.hired_swords())}
    assert {name for names in LORE.skills.values() for name in names} <= skills
    for row in EVERY:
        assert set(row.opens) <= LORE.skills.keys(), row.name
        named = {word for word in (*row.only, *row.never) if word != word.lower()}
        assert named <= types | LORE.marks.keys(), row.name
        assert set(row.weapons.lifts) <= catalogue.weapon_rules().keys(), row.name
    for skill in LORE.every_skill:
        assert set(skill.needs) <= skills, skill.name
        assert {*skill.one_from, skill.extra_on} - {""} <= LORE.skills.keys(), skill.name
        assert not skill.counts_as or skill.counts_as in types, skill.name
    for item in ITEMS:
        assert not item.like or catalogue.item(item.like), item.name


def test_an_item_for_certain_warriors_is_on_somebodys_list():
    listed = {name for band in catalogue.warband_types() for name in band.all_equipment}
    assert [row.name for row in ITEMS if row.listed and row.name not in listed] == []


def test_missiles_have_a_range_and_beasts_a_profile():
    assert all(row.range for row in ITEMS if row.category == "missile")
    assert all(row.profile for row in ITEMS if row.category in ("animal", "mount"))


def test_an_unknown_weapon_rule_is_refused_by_name():
    with pytest.raises(Unreadable, match=r"Sabre > rules 1: “Parrry”.*Did you mean “Parry”"):
        read_rows(Item, {"Sabre": {"rules": ["Parrry"]}}, category="melee")
