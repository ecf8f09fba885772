from random import Random

import pytest

from scenarios.rules.editor.awarding import TABLES
from scenarios.rules.editor.boxes import Known
from scenarios.rules.editor.checking import Checked
from scenarios.rules.editor.drafts import draft_of, new_draft, tidy
from scenarios.rules.editor.edits import Buttons, give_slugs, with_page
from scenarios.rules.editor.layout import Layout
from scenarios.rules.editor.outline import SCENARIO, SECTIONS
from scenarios.rules.editor.pasting import add_table, read_rows
from scenarios.rules.editor.trial import trial_battle, trial_report, trial_roll
from scenarios.rules.library import read_scenario, shipped, written
from scenarios.rules.refusal import Refusal

ITEMS = ["Sword", "Axe", "Dwarf Axe"]


def looted(pasted="1-3 Ashes\n4-6 Coins: 2D6 gc", roller="counters"):
    draft = new_draft("Grave Robbers")
    add_table(draft, "In the urn", pasted, roller, "Urns held", ITEMS)
    return draft


def faults(draft):
    return {fault.box: fault.text for fault in Checked(draft, "graves").faults}


def chain(length, last=None):
    """Tables that each lead to the next."""
    draft = new_draft("Deep")
    for n in range(length):
        onward = f"t{n + 1}" if n + 1 < length else last
        effects = [{"do": "table", "table": onward}] if onward else []
        rows = [{"roll": "1-6", "name": "Down", "effects": effects}]
        draft["tables"].append(tidy({"slug": f"t{n}", "name": f"Level {n}", "rows": rows}, TABLES))
    return draft


@pytest.mark.parametrize("scenario", shipped().values(), ids=shipped())
def test_a_shipped_scenario_survives_a_download_and_a_trial(scenario):
    assert read_scenario(written(scenario)) == scenario
    rng = Random(1)
    report = {q.key: q.likely(rng) for q in trial_report(scenario).questions}
    verdict, shares = trial_battle(scenario, report, rng)
    assert verdict.endswith(".")
    assert len(shares) >= 2
    assert all(trial_roll(scenario, table, rng) for table in scenario.tables)


def test_a_pasted_table_asks_for_counters_and_rolls_for_each():
    scenario = Checked(looted(), "graves").scenario
    assert [(ask.name, ask.kind) for ask in scenario.asks] == [("Urns held", "each-side")]
    report = {"winner": "1", "urns-held/warband-1": 0, "urns-held/warband-2": 3}
    _, (reds, blues) = trial_battle(scenario, report, Random(0))
    rolls = [sum("of 3:" in line.text for line in share.lines) for share in (reds, blues)]
    assert rolls == [0, 3]


@pytest.mark.parametrize(
    ("line", "name", "effects"),
    [
        ("1 Nothing", "Nothing", []),
        ("1. Coins: 2D6 gold crowns", "Coins", [("gold", "2D6")]),
        ("1\tHoard - d6 x 10 gc", "Hoard", [("gold", "D6x10")]),
        ("| 1 | Trap | Lose 10gc |", "Trap", [("gold", "-10")]),
        ("1 D3 shards and a sword", "D3 shards and a sword", [("shards", "D3"), ("Sword", "1")]),
        ("1 Cache\n  two lines, 2 Dwarf Axes, +1 XP", "Cache", [("Dwarf Axe", "2"), ("xp", "1")]),
    ],
)
def test_pasted_rows_are_read(line, name, effects):
    _, [row] = read_rows(line, ITEMS)
    found = [(e.get("item", e["do"]), e["amount"]) for e in row["effects"] if e]
    assert (row["roll"], row["name"], found) == ("1", name, effects)


@pytest.mark.parametrize(
    ("pasted", "dice"),
    [
        ("1–2 a\n3 b", "D3"),
        ("2-6 a\n7-12 b", "2D6"),
        ("11-36 a\n41-66 b", "D66"),
        ("D8\n1+ a", "D8"),
    ],
)
def test_the_dice_follow_from_the_rolls(pasted, dice):
    assert read_rows(pasted, ())[0] == dice


def test_a_paste_with_no_rolls_is_refused():
    with pytest.raises(Refusal, match="Start each row"):
        read_rows("Ashes\nCoins", ())


def test_a_gap_and_an_overlap_point_at_their_places():
    assert faults(looted("1-2 a\n4-6 b")) == {"tables.0.rows": "No row covers a roll of 3 on D6."}
    draft = looted("1-3 a\n3-6 b")
    Buttons(draft, "in-the-urn").restore("table.rows.0", {})
    # The empty row is left out of the scenario, but still has its place on the page.
    assert faults(draft) == {"tables.0.rows.2.roll": "An earlier row already covers 3."}


@pytest.mark.parametrize(
    ("effect", "box", "words"),
    [
        ({"amount": "101D6"}, "amount", "a roll takes 1 to 100"),
        ({"amount": "lots"}, "amount", "is not dice"),
        ({"do": "teleport"}, "do", "“teleport” is unknown"),
        ({"do": "item"}, "item", "Say which item"),
        ({"do": "table", "table": "gone", "amount": "1"}, "table", "is gone"),
        ({"do": "note"}, "note", "needs its words"),
    ],
)
def test_a_faulty_effect_is_marked_at_its_own_box(effect, box, words):
    draft = looted()
    draft["tables"][0]["rows"][1]["effects"][0] |= effect
    [(place, text)] = faults(draft).items()
    assert place == f"tables.0.rows.1.effects.0.{box}"
    assert words in text


def test_an_award_with_no_name_has_one_fault():
    draft = looted()
    draft["awards"][0] |= {"name": "", "slug": ""}
    assert faults(draft) == {"awards.0.name": "This is needed."}


def test_loops_and_depth_are_told_by_the_tables_names():
    loop = "These tables go round in a loop: Level 0 → Level 1 → Level 0."
    assert faults(chain(2, last="t0")) == {"tables.0": loop}
    assert not faults(chain(8))
    assert "more than 8 deep: Level 0 →" in faults(chain(9))["tables.0"]


def test_a_scenario_past_256_kb_can_not_be_played():
    draft = new_draft("Long")
    rows = [{"roll": str(n + 1), "name": "Row", "text": "x" * 400} for n in range(100)]
    table = {"name": "Long", "dice": "D100", "rows": rows}
    draft["tables"] = [tidy(table | {"slug": f"t{n}"}, TABLES) for n in range(7)]
    assert "256 kB at most" in faults(draft)[""]


def test_the_preview_keeps_what_is_sound():
    checked = Checked(looted("1 a\n6 b"), "graves")
    assert checked.scenario is None
    assert (checked.sound_part.name, len(checked.sound_part.asks)) == ("Grave Robbers", 1)
    assert not checked.sound_part.tables


def test_renaming_a_role_carries_what_names_it():
    draft = draft_of(shipped()["blockade"])
    sent = {"role_1": ["Toll keeper"], "role_2": ["Attacker"]}
    scenario = Checked(with_page(Known(draft), SECTIONS["sides"].members, sent), "toll").scenario
    assert scenario.roles == ("toll-keeper", "attacker")
    assert "role:toll-keeper" in written(scenario)


def test_buttons_move_remove_and_restore():
    draft = looted()
    buttons, rows = Buttons(draft, "in-the-urn"), draft["tables"][0]["rows"]
    buttons.move_up("table.rows.1")
    assert [row["name"] for row in rows] == ["Coins", "Ashes"]
    buttons.remove("table.rows.0")
    assert [row["name"] for row in rows] == ["Ashes"]
    buttons.restore("table.rows.0", buttons.removed)
    assert [row["name"] for row in rows] == ["Coins", "Ashes"]
    for junk in ("", "table.rows.9", "table.rows.-1", "table.name.0", "table.rows.x.effects.0"):
        with pytest.raises(Refusal, match="no longer there"):
            buttons.remove(junk)


JUNK = [
    "",
    " ",
    "0",
    "-1",
    "²",
    "9" * 5000,
    "D0",
    "Ω",
    "a:b|",
    "{}",
    "not ",
    "right",
    "rolled",
    "\a",
]


def boxes_of(part):
    for key, value in part.items():
        if isinstance(value, str):
            yield part, key
        else:
            yield from (box for each in value if isinstance(each, dict) for box in boxes_of(each))


def test_junk_in_any_box_gives_a_scenario_or_a_fault_that_has_a_place_on_the_form():
    rng = Random(5)
    for scenario in [*shipped().values()] * 3:
        draft = draft_of(scenario)
        for part, key in rng.sample([*boxes_of(draft)], 8):
            part[key] = rng.choice(JUNK)
        draft = tidy(draft)
        give_slugs(draft)
        checked = Checked(draft, "junk")
        places = dict(Layout(Known(draft), {}, "").part(SCENARIO, draft).messages())
        assert checked.scenario or checked.faults
        assert {fault.box for fault in checked.faults} <= places.keys()
        assert checked.sound_part
