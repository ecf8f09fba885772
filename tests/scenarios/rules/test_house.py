"""Whatever the format lets a club write must play through."""

from dataclasses import replace
from random import Random
from typing import get_args

from scenarios.rules.battle import Facts
from scenarios.rules.effects import Do, Effect, To
from scenarios.rules.page import Page
from scenarios.rules.procedure import likely_answers, random_answers, replay
from scenarios.rules.reading import Unreadable, validated
from scenarios.rules.results import awards, result_step
from scenarios.rules.rewards import rewards
from scenarios.rules.scenario import Scenario
from scenarios.rules.tally import tally
from tests.scenarios.rules.table import ASH, BONE, CROW, PAPER, battle, seated
from warbands.rules.ledger_math import applied, shortfalls

CONDITIONS = [
    *("won", "not lost", "double", "role:thief", "ending:time", "fact:a", "not fact:b 2+"),
    *("warrior:wizard", "not stat:BS", "suffers:Frenzy", "not rival:evil", "has:Sword", "gold:5"),
]
NAMES = {"item": ["Sword", "Mordheim Map"], "stat": ["BS"], "right": ["choose", "play:siege"]}


def valid(model, draw):
    while True:
        try:
            return validated(model, draw())
        except Unreadable:
            pass


def when(rng):
    return rng.sample(CONDITIONS, rng.choice([0, 0, 0, 1, 2]))


def effects(rng, tables):
    def draw():
        do = rng.choice([do for do in get_args(Do) if do not in ("hook", "table")])
        do = "table" if tables and rng.random() < 0.3 else do
        return {
            "do": do,
            "name": rng.choice(tables if do == "table" else NAMES.get(do, ["Frenzy"])),
            "amount": rng.choice(["1", "1", "2", "-1", "0", "D3", "-D6", "D3-2", "rolled"]),
            "to": rng.choice(["", rng.choice(get_args(To))]),
            "need": rng.choice([0, 0, 4]),
            "when": when(rng),
            "text": "Words" if do == "note" else "",
        }

    return [valid(Effect, draw) for _ in range(rng.randint(1, 3))]


def table(rng, below):
    kind = rng.choice(["roll", "choice", "first", "test"])
    rolls = {"roll": ["1-3", "4+"], "test": ["pass", "fail"]}.get(kind, ["", ""])
    rows = [
        {
            "roll": roll,
            "name": f"Row {n}",
            "effects": effects(rng, below),
            "when": [] if roll else when(rng),
        }
        for n, roll in enumerate(rolls)
    ]
    return {"name": "Table", "kind": kind, "stat": "T", "rows": rows}


def ask(rng, slug):
    kind = rng.choice(["yes-no", "number", "each-side", "one-side", "own"])
    return {
        "slug": slug,
        "name": slug,
        "kind": kind,
        "most": rng.choice([1, 3, 9]),
        "default": 0 if kind == "own" else rng.choice([0, 1]),
        "endings": rng.choice([[], [], ["time"]]),
        "side": rng.choice(["", "", "thief"]),
        "holders": "" if kind in ("yes-no", "number") else rng.choice(["", "heroes", "all"]),
        "standing": rng.random() < 0.5,
        "once": rng.random() < 0.5,
    }


def written(rng):
    time = rng.choice([{"winner": "draw"}, {"winner": "role", "role": "guard"}, {}])
    return {
        "slug": "ours",
        "name": "Ours",
        "most": 3,
        "shared_wins": rng.random() < 0.5,
        "roles": ["thief", "guard"],
        "endings": [{"slug": "rout", "name": "By rout"}, {"slug": "time", "name": "Time", **time}],
        "asks": [ask(rng, "a"), ask(rng, "b")],
        "awards": [
            {
                "slug": f"award-{n}",
                "name": "Award",
                "when": when(rng),
                "per": rng.choice(["", "a", "b", "kills"]),
                "cap": rng.choice(["", "", "b"]),
                "effects": effects(rng, ["outer", "inner"]),
            }
            for n in range(2)
        ],
        "tables": {"outer": table(rng, ["inner"]), "inner": table(rng, [])},
        "post_battle": {"fate": rng.choice(["", "Lost"])},
    }


def test_any_valid_scenario_is_shown_and_plays_through():
    rng = Random(1)
    for _ in range(150):
        scenario = valid(Scenario, lambda: written(rng))
        page = Page(scenario)
        assert len(page.experience() + page.rewards()) == 5
        assert len(page.battle_tables() + page.reward_tables()) == 2
        rosters = (rng.choice([ASH, ASH, PAPER]), BONE, CROW)[: rng.choice([2, 3])]
        auto_answerer = rng.choice([random_answers, random_answers, likely_answers])(rng)
        report = auto_answerer(result_step(scenario, seated(scenario, rosters), 1), {})
        after = battle(scenario, report, rosters=rosters)
        after = replace(after, facts=Facts(**replay(tally(after), {}, auto_answerer).outcome.facts))
        changes = [*awards(after), *replay(rewards(after), {}, auto_answerer).outcome.changes]
        for roster in rosters:
            assert list(shortfalls(applied(roster, changes))) == []
