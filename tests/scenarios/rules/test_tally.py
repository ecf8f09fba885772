from random import Random

import pytest

from scenarios.rules.battle import Facts
from scenarios.rules.procedure import replay
from scenarios.rules.tally import tally
from tests.scenarios.rules.table import BONE, CAPTAIN, GROUP, PAPER, WIZARD, battle, tallied

TWO_BOOKS = {"books/warband-1": 2}


def objection(after, answers):
    questions = replay(tally(after), {}).questions
    return replay(tally(after), {q.key: q.likely(Random(0)) for q in questions} | answers).objection


def test_one_screen_gives_every_fact():
    facts = tallied(
        battle("windy-city", TWO_BOOKS),
        {
            "warrior-1/state": "out",
            "warrior-1/kills": 2,
            "warrior-3/state": "absent",
            "warrior-3/kills": 5,
            "warrior-5/out": 3,
            "groups/absent": ["6"],
            "books/1": "5",
            "books/2": "2",
        },
    ).facts
    assert facts.absent == (3, 6)
    assert facts.out_of_action == {CAPTAIN: 1, GROUP: 3}
    assert facts.kills == {CAPTAIN: 2}
    assert facts.counts["books"] == {GROUP: 1, WIZARD: 1}


def test_those_known_to_be_away_are_preselected_and_hold_nothing():
    facts = tallied(battle("windy-city", TWO_BOOKS, facts=Facts(absent=(CAPTAIN, GROUP)))).facts
    assert facts.absent == (CAPTAIN, GROUP)
    assert CAPTAIN not in facts.counts["books"]


def test_only_heroes_are_asked_for_kills_and_never_in_wyrd_ball():
    def killers(slug):
        asked = replay(tally(battle(slug)), {}).questions
        return [question.heading for question in asked if question.key.endswith("/kills")]

    assert killers("skirmish") == ["Captain", "Wizard", "Mutant", "Priest"]
    assert killers("wyrd-ball") == []


@pytest.mark.parametrize(
    ("slug", "report", "answers", "message"),
    [
        ("windy-city", TWO_BOOKS, {"warrior-1/state": "out"}, "Captain went out of action, so"),
        ("windy-city", TWO_BOOKS, {"warrior-1/state": "absent"}, "Captain took no part, so"),
        ("windy-city", TWO_BOOKS, {"books/1": "5", "warrior-5/out": 4}, "Swordsmen went out"),
        ("avalanche", {}, {"warrior-5/out": 3, "warrior-5/fate": 2}, "has 4 models, so 5"),
        ("skirmish", {}, {"warrior-5/out": 1, "groups/absent": ["5"]}, "took no part"),
        ("wyrd-ball", {"shards/warband-1": 7}, {"warrior-1/shards": 3}, "9 here, but the agreed"),
        ("wyrd-ball", {"shards/warband-1": 7}, {"warrior-1/shards": 0}, "6 here, but the agreed"),
        (
            "wyrd-ball",
            {"ending": "rolled-off"},
            {"warrior-5/pushers": 2, "warrior-5/out": 3},
            "has only 1 model",
        ),
    ],
)
def test_impossible_accounts_are_refused(slug, report, answers, message):
    assert message in objection(battle(slug, report), answers)


def test_the_meteors_victims_are_out_of_action_but_spared():
    fallen = {"warrior-1/state": "fate", "warrior-5/fate": 1, "warrior-5/out": 2}
    facts = tallied(battle("wyrd-ball"), fallen).facts
    assert facts.out_of_action == {CAPTAIN: 1, GROUP: 3}
    assert facts.spared == {CAPTAIN: 1, GROUP: 1}


def test_the_buried_are_not_spared():
    facts = tallied(battle("avalanche"), {"warrior-1/state": "fate"}).facts
    assert (facts.out_of_action, facts.spared) == ({CAPTAIN: 1}, {})
    assert facts.counts["fate"] == {CAPTAIN: 1}


def test_a_paper_warband_is_asked_only_what_changes_its_books():
    assert replay(tally(battle("man-hunt", rosters=(PAPER, BONE))), {}).finished
    asked = replay(tally(battle("last-orders", rosters=(PAPER, BONE))), {}).questions
    assert [question.key for question in asked] == ["renegade", "sword"]
