from random import Random

import pytest

from campaign.club.rules.boxes import merged
from campaign.club.rules.editing import Subject
from campaign.club.rules.files import read_file, with_what_it_names, written
from campaign.club.rules.kinds import KINDS, WARBANDS, data_of
from campaign.club.rules.outlines import Outlines
from campaign.club.rules.revising import with_entries
from campaign.club.rules.wording import printed_wordings, with_wording
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Roster
from tests.club.organising import GAFF, WARDENS
from warbands.rules import catalogue
from warbands.rules.entries import Club
from warbands.rules.founding import new_member
from warbands.rules.ruleset import Ruleset

BOOK = Ruleset()


def taken(text, rules=BOOK):
    return Ruleset(club=with_entries(rules, (), read_file(text)))


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_whatever_we_ship_comes_back_whole_from_a_file(kind):
    every = kind.every(BOOK)
    for at in range(0, len(every), 20):
        club = Club(**{kind.key: every[at : at + 20]})
        assert set(map(repr, map(data_of, kind.of(read_file(written(club)))))) == set(
            map(repr, map(data_of, kind.of(club)))
        )


def test_a_shipped_warbands_own_file_can_be_uploaded():
    text = (catalogue.DATA / "warbands" / "skaven.toml").read_text("utf-8")
    assert read_file(text).warbands == (catalogue.warband_type("Skaven"),)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_copy_keeps_every_key_whether_or_not_it_has_a_box(kind):
    subject = Subject(kind)
    form = subject.form(BOOK)
    for original in Random(4).sample(list(kind.every(BOOK)), 12):
        began = subject.beginning(BOOK, original.name)
        typed = form.draft_of(began) | {"name": "Ours"}
        typed["other"] += "\n# Looked at."
        copy = data_of(subject.finished(BOOK, began, typed))
        apart = dict.fromkeys(
            ["name", "also", "grade", "like", *(["lists"] * (kind.key == "skills"))]
        )
        assert copy | apart == data_of(original) | apart


def test_junk_in_any_box_is_saved_or_refused_in_words():
    rng, rules = Random(6), taken(WARDENS)
    junk = [
        "",
        " ",
        "-1",
        "9" * 30,
        "x 1, 2",
        "é" * 700,
        "\x07",
        "traits = 3",
        "tags = 5",
        "per = 1",
    ]
    subjects = [Subject(kind, kind.of(rules.club)[0].name) for kind in KINDS.values()]
    saved = refused = 0
    for subject in [*subjects, Subject(WARBANDS, "River Wardens", "Oarsman")]:
        began = subject.beginning(rules)
        draft = subject.form(rules).draft_of(began)
        boxes = [key for key, value in draft.items() if isinstance(value, str)]
        for key in [*rng.sample(boxes, 12), "other", "other", "name"]:
            try:
                entry = subject.finished(rules, began, draft | {key: rng.choice(junk)})
                with_entries(rules, (), Club(**{subject.kind.key: [entry]}))
                saved += 1
            except Refusal:
                refused += 1
    assert min(saved, refused) > 10


def test_every_box_gives_back_what_it_showed():
    outlines = Outlines(BOOK)
    for band in Random(5).sample(catalogue.warband_types(), 15):
        form = outlines.warrior(data_of(band))
        for warrior in band.warriors:
            data = form.applied({"also": warrior.also}, form.draft_of(data_of(warrior)))
            again = data_of(type(warrior)(**data))
            for key, value in data_of(warrior).items():
                if key in ("tags", "skills"):
                    assert set(again[key]) == set(value)
                else:
                    assert again[key] == value


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("size = 12", "size = ", "line 8"),
        ("size = 12", "sise = 12", "River Wardens > sise: The format has no such key."),
        ("cost = 25", 'cost = "dear"', "River Wardens > warriors 2 > cost: Give a whole number."),
        ('"Sword", "Cr', '"Swrod", "Cr', "lists > Warden: There is no item called “Swrod”."),
        ("price = 8", 'price = "-D6"', "Gaff > price: “-D6” is not a price"),
        ("4 4 4 3 3 1 4 1 8", "4 4 4 3 3 1 4 1 80", "of Sergeant is above 20"),
        ("rating = 12", "rating = -1", "Ferryman > rating"),
        ("price = 8", "price = 8, sells_for = 9999999999", "Gaff > sells_for: No number"),
        ("price = 8", 'price = 8, opens = ["Rowing"]', "Gaff > opens: There is no skill list"),
        ('["Combat"], summary', '["Combat"], needs = ["Swim"], summary', "River Legs > needs"),
        ("Ferryman", "Ferry\\u0000man", "name: This has a control character"),
        ("Gaff = { price", "Oar = 3\nGaff = { price", "melee > Oar: Write its keys in braces"),
        ("[skills]", "[misc]\ngaff = {}\n[skills]", "Another item has or had this name."),
        ("[skills]", '[summaries.items]\nSpoon = "Stirs."\n[skills]', "Spoon: We ship nothing"),
        (
            "[skills]",
            "[misc]\n" + "".join(f"n{n} = {{}}\n" for n in range(200)) + "[skills]",
            "200",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_refused_with_its_line_or_key(old, new, said):
    assert old in WARDENS
    with pytest.raises(Refusal) as refused:
        taken(WARDENS.replace(old, new, 1))
    assert said in str(refused.value)


def test_one_entrys_file_has_what_it_names_and_no_more():
    club = taken(WARDENS).club
    alone = taken(written(with_what_it_names(club.warbands[0], club))).club
    assert (alone.warbands, alone.items) == (club.warbands, club.items)
    assert (alone.hired_swords, alone.skills) == ((), ())


def test_a_rename_is_followed_by_all_that_named_it():
    rules = taken('[melee]\nBoathook = { price = 9, also = ["Gaff"] }', taken(WARDENS))
    assert "Boathook" in rules.club.warbands[0].lists["Warden"]
    assert rules.club.hired_swords[0].gear == {"Boathook": 1}
    again = taken("[melee]\nBoathook = { price = 7 }", rules)
    assert catalogue.item("gaff", again).price == "7"


def test_an_alias_never_takes_a_shipped_entry_over():
    rules = taken(WARDENS.replace("Reik Patrol", "Skaven"))
    assert WARBANDS.find("Skaven", rules).name == "Skaven"


def test_a_stored_club_is_read_once():
    assert Ruleset().club is Ruleset().club
    assert Ruleset().model_dump(mode="json", exclude_defaults=True) == {}
    stored = taken(GAFF).model_dump(mode="json", exclude_defaults=True)
    assert Ruleset(**stored).club is Ruleset(**stored).club
    assert Ruleset(**stored).club == taken(GAFF).club


def test_every_summary_can_be_reworded():
    club = Club(summaries={kind: {} for kind, _ in printed_wordings()})
    for kind, key in printed_wordings():
        club.summaries[kind][key] = "Ours."
    rules = Ruleset(club=club)
    lore = catalogue.lore(rules)
    seen = [*catalogue.items(rules), *catalogue.weapon_rules(rules).values()]
    seen += [*lore.every_skill, *lore.every_spell, *lore.every_condition]
    for band in catalogue.warband_types():
        roster = Roster(number=1, name="", type=band.name, club=club)
        seen += catalogue.rules_of(roster)
        for row in band.warriors:
            seen += catalogue.rules_of(roster, new_member(band.name, row.name))
    for row in catalogue.hirelings():
        roster = Roster(number=1, name="", club=club)
        seen += catalogue.rules_of(roster, new_member("", row.name))
    assert {row.summary for row in seen} == {"Ours."}
    assert catalogue.item("Flail").summary != "Ours."


def test_the_printed_words_take_a_rewording_away():
    flail = printed_wordings()["items", "Flail"]
    assert with_wording(with_wording(Club(), flail, "Ours."), flail, flail.printed) == Club()


def test_two_peoples_ticks_and_rows_are_merged():
    row = {"name": "Tolls"}
    seen = {"tags": ["a", "b"], "rules": [], "size": "12"}
    mine = {"tags": ["a", "c"], "rules": [row], "size": "12"}
    theirs = {"tags": ["b", "a", "d"], "rules": [{"name": "Fog"}], "size": "15"}
    both = {"tags": ["a", "c", "d"], "rules": [row, {"name": "Fog"}], "size": "15"}
    assert merged(seen, mine, theirs) == (both, {})
