import re
import tomllib
from pathlib import Path

import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.library import shipped
from scenarios.rules.reading import Unreadable, read_toml
from tests.warbands.rules.dealing.band import LEADER, Band
from warbands.rules import catalogue, limits
from warbands.rules.catalogue.references import References
from warbands.rules.catalogue.renames import under_todays_names
from warbands.rules.entries import Club, HiredSword, Item, Traits, WarbandType, WarriorType
from warbands.rules.entries.tags import vocabulary
from warbands.rules.ruleset import Ruleset

PAGE = (Path(__file__).parents[3] / "docs" / "warband-format.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
RELEASED = tomllib.loads(Path(__file__).with_name("released-names.toml").read_text("utf-8"))


def example(old="", new=""):
    assert old in EXAMPLE
    return read_toml(WarbandType, EXAMPLE.replace(old, new, 1))


def test_the_documented_example_loads_and_is_built():
    club = Club(warbands=(example(),))
    assert list(References(Ruleset(club=club)).of_warband(example())) == []
    band = Band("reik patrol", club=club)
    assert band.order("buy", LEADER, "Crossbow") == 20
    band.hire("Oarsman", 2)
    assert (band.roster.type, band.roster.gold, band.faults) == ("River Wardens", 370, [])


@pytest.mark.parametrize("model", [WarbandType, WarriorType, HiredSword, Traits])
def test_the_page_explains_every_key(model):
    assert [key for key in model.model_fields if f"`{key}`" not in PAGE] == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('["leader"]', '["leader", "slow-advanse"]', "warriors 1 > tags 2: “slow-advanse” is no"),
        ('["leader"]', '["leader", "slow-advanse"]', "Did you mean “slow-advance”?"),
        ('"good"', '"goood"', "tags 1: “goood” is no tag"),
        ("smaller_sale", "smaler_sale", "traits > smaler_sale: The format has no such key."),
        ('"lure-of-fortune"', '"lure"', "objectives 2: “lure” is no objective"),
        ('"mercenaries"', '"mercs"', "people: “mercs” is no people"),
        ('["Leader"]', '["Ledaer"]', "rules 1: “Ledaer” is no special rule"),
        ('step = "selling"', 'step = "lunch"', "rules 2 > step: “lunch” is unknown"),
        ('race = "human"', 'race = "humn"', "warriors 1 > race: The race “humn” has no maxima."),
        ('["Warden"]', '["Wardn"]', "warriors 1 > lists: There is no equipment list “Wardn”."),
        ("4 4 4 3 3 1 4 1 8", "4 4 4", "warriors 1 > profile: A profile is nine figures"),
        ("4 4 4 3 3 1 4 1 8", "4 4 4 3 3 1 4 1 x", "warriors 1 > profile"),
        ('"Oarsman"', '"Sergeant"', "Two warriors are called “Sergeant”."),
        ('kind = "hero"', 'kind = "henchman"', "Only one warrior, a hero, can be tagged"),
        ("cost = 25", 'cost = 25\nper = { most = 1, of = ["Mate"] }', "no warrior called “Mate”"),
    ],
)
def test_loading_refuses_what_it_does_not_know_and_names_it(old, new, said):
    with pytest.raises(Unreadable, match=re.escape(said)):
        example(old, new)


def test_an_items_restrictions_are_checked_too():
    with pytest.raises(ValueError, match="“skavn” is no tag"):
        Item(name="Claw", category="melee", only=("skavn",))


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"Sword"', '"Sord"', ("lists", "Warden")),
        ('"Combat"', '"Sord"', ("warriors", 0, "skills")),
        ("smaller_sale = 1", 'never_uses = ["Sord"]', ("traits",)),
    ],
)
def test_a_name_that_refers_to_nothing_is_found(old, new, place):
    ((at, sentence),) = References(Ruleset()).of_warband(example(old, new))
    assert at == place
    assert "“Sord”" in sentence


def test_every_shipped_name_refers_to_something():
    known = References(Ruleset())
    found = {
        **{row.name: list(known.of_warband(row)) for row in catalogue.warband_types()},
        **{f"hired {row.name}": list(known.of_warrior(row)) for row in catalogue.hirelings()},
        **{f"item {row.name}": list(known.of_item(row)) for row in catalogue.shipped_items()},
    }
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_a_types_file_is_named_after_it_and_no_name_is_used_twice():
    bands = catalogue.warband_types()
    stems = {path.stem for path in catalogue.DATA.glob("warbands/*.toml")}
    assert stems == {"-".join(re.findall(r"\w+", b.name.lower().replace("'", ""))) for b in bands}
    assert all(band.grade for band in bands)
    for rows in (bands, catalogue.hirelings(), *(band.warriors for band in bands)):
        names = [name.casefold() for row in rows for name in (row.name, *row.also)]
        assert len(names) == len(set(names)), names


def test_every_released_name_still_finds_its_entry():
    lore, tags = catalogue.lore(), vocabulary()

    def spelt(kind):
        return lambda name: catalogue.spelt(kind, name) in catalogue.known_names(kind)

    finders = {
        "hired_swords": catalogue.hired_sword,
        "items": catalogue.item,
        "skills": spelt(Kind.SKILL),
        "spells": spelt(Kind.SPELL),
        "skill_lists": lore.skills.get,
        "spell_lists": lore.spells.get,
        "mutations": lore.mutations.get,
        "marks": lore.marks.get,
        "races": lore.maxima.get,
        "tags": {**tags.warband, **tags.warrior}.get,
        "scenarios": shipped().get,
        "objectives": tags.objectives.count,
    }
    lost = [name for kind, find in finders.items() for name in RELEASED[kind] if not find(name)]
    for band, warriors in RELEASED["warriors"].items():
        lost += [(band, name) for name in warriors if not catalogue.warrior_type(band, name)]
    for band, tribes in RELEASED["tribes"].items():
        lost += set(tribes) - {tribe.name for tribe in catalogue.warband_type(band).tribes}
    assert lost == []


def test_a_roster_stored_under_old_names_keeps_its_rules():
    band = Band("River Wardens", club=Club(warbands=(example(),)))
    renamed = EXAMPLE.replace('"River Wardens"\nalso = [', '"Wardens"\nalso = ["River Wardens", ')
    renamed = renamed.replace('name = "Sergeant"', 'name = "Bailiff"\nalso = ["Sergeant"]')
    band.shop = type(band.shop)(band.roster, Ruleset(club={"warbands": [tomllib.loads(renamed)]}))
    assert catalogue.type_of(band.roster, band.roster.leader).name == "Bailiff"
    assert (limits.max_size(band.roster), limits.fielded(band.roster)) == (12, {"Bailiff": 1})


def test_house_rules_made_under_old_names_still_bind():
    old = {"prices": {"Rope and Hook": "9"}, "banned_types": ["Reik Patrol", "Sky Pirates"]}
    rules = under_todays_names(Ruleset(club=Club(warbands=(example(),)), **old))
    assert catalogue.item("Rope & Hook", rules).price == "9"
    assert rules.banned_types == ("River Wardens", "Sky Pirates")


def test_a_campaigns_own_entries_are_seen_by_it_alone_and_survive_storage():
    sword = HiredSword(name="Ferryman", cost=10, rating=7, profile="4 3 3 3 3 1 3 D3 7")
    oar = Item(name="Oar", category="melee", price="4", like="Sword", only=("River Wardens",))
    rules = Ruleset(club=Club(warbands=(example(),), hired_swords=(sword,), items=(oar,)))
    band = Band("River Wardens", club=rules.club)
    assert band.order("buy", LEADER, "Oar") == 4
    band.hire("Ferryman")
    assert band.roster.members[-1].base_rating == 7
    assert catalogue.warband_type("River Wardens") is catalogue.item("Oar", Ruleset()) is None
    assert catalogue.hired_sword("Ferryman", Band().roster) is None
    assert Ruleset(**rules.model_dump(mode="json", exclude_defaults=True)) == rules
