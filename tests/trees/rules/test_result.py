from random import Random

import pytest

from campaign.trees.rules.course import Fought, follow, onward
from campaign.trees.rules.deciders import Field
from campaign.trees.rules.result import fought, judge, result_step
from campaign.trees.rules.tree import trees
from scenarios.rules.procedure import random_answers
from tests.warbands.rules.warmaster.armies import EAGLE_SHIP, TEMPLE_HOST

WAR = trees()["war-of-the-staff"]
E, L = "high-elves", "lizardmen"
ROADS = {"A": (), "B": (E,), "C": (L,), "D": (E, E), "E": (E, L), "F": (L, L)}
ARMIES = {E: EAGLE_SHIP, L: TEMPLE_HOST}


def field(node, **known):
    return Field(tree=WAR, course=follow(WAR, map(Fought, ROADS[node])), **known)


def filled(at, answers):
    step = result_step(at)
    given = {q.key: q.likely(Random(0)) for q in step.questions} | answers
    assert given.keys() == {q.key for q in step.questions}
    assert not any(q.fault(given[q.key]) for q in step.questions)
    return given


def judged(node, answers, **known):
    at = field(node, **known)
    return judge(at, filled(at, answers))


@pytest.mark.parametrize("node", "ABCDF")
@pytest.mark.parametrize(("leaver", "winner"), [(E, L), (L, E)])
def test_a_lone_withdrawal_loses(node, leaver, winner):
    assert judged(node, {"end": f"{leaver}-withdrew"}).winner == winner


@pytest.mark.parametrize("node", "ABCDEF")
def test_a_concession_loses(node):
    assert judged(node, {"end": "high-elves-conceded"}).winner == L


@pytest.mark.parametrize("end", ["time", "both-withdrew", "wagon-left"])
def test_the_wagon_decides_and_is_its_owners_until_taken(end):
    assert [judged(node, {"end": end}).winner for node in "AB"] == [L, E]
    assert judged("A", {"end": end}, prize_wagon_taken=True).winner == E
    assert judged("B", {"end": end, "wagon": L}).winner == L


@pytest.mark.parametrize(("stands", "winner"), [(0, E), (1, E), (2, L)])
def test_one_stand_across_the_river_is_not_enough(stands, winner):
    assert judged("C", {"end": "time", "aim": stands}).winner == winner


def test_the_players_may_leave_the_staff_with_the_beaten_lizardmen():
    at = field("C")
    answers = filled(at, {"end": "lizardmen-withdrew", "prize-taken": False})
    course = onward(WAR, at.course, fought(judge(at, answers).winner, answers))
    assert (course.place, course.holder) == ("E", L)


@pytest.mark.parametrize(("inside", "winner"), [(True, E), (False, L)])
def test_the_stone_circle(inside, winner):
    assert judged("D", {"end": "time", "aim": inside}).winner == winner


@pytest.mark.parametrize(
    ("end", "elves", "lizardmen", "winner"),
    [
        ("time", 700, 695, E),
        ("time", 700, 700, None),
        ("high-elves-withdrew", 900, 800, None),
        ("high-elves-withdrew", 700, 800, L),
        ("both-withdrew", 900, 800, E),
    ],
)
def test_victory_points_typed(end, elves, lizardmen, winner):
    answers = {"end": end, f"{E}/points": elves, f"{L}/points": lizardmen}
    assert judged("E", answers).winner == winner


def test_victory_points_totted_up_from_the_units_lost():
    answers = {
        "end": "time",
        # The Wizard with his Ring, 120, and half the Archers, 40.
        f"{E}/destroyed": ["2"],
        f"{E}/halved": ["5"],
        # The Kroxigor, 135, and half a unit of Skinks, 20.
        f"{L}/destroyed": ["13"],
        f"{L}/halved": ["5"],
    }
    verdict = judged("E", answers, armies=ARMIES)
    assert verdict.reason == "The Lizardmen win: 160 victory points to 155."


def test_a_unit_is_not_lost_twice_and_a_character_is_not_halved():
    at = field("E", armies=ARMIES)
    step = result_step(at)
    twice = filled(at, {"end": "time", f"{E}/destroyed": ["5"], f"{E}/halved": ["5"]})
    assert step.objection(twice) == "Archers can't be both destroyed and down to one stand."
    halved = next(q for q in step.questions if q.key == f"{E}/halved")
    assert halved.fault(["1"])


def test_the_lizardmen_need_more_of_the_castle_than_the_elves():
    held = {"end": "time", f"{L}/wall": 3, f"{L}/tower": 1, "gateway": L}
    held |= {f"{E}/wall": 3, "courtyard": E}
    tied = judged("F", held)
    assert (tied.winner, "400 victory points to 400" in tied.reason) == (E, True)
    assert judged("F", held | {f"{L}/wall": 4}).winner == L


def test_the_castle_is_only_so_big():
    at = field("F")
    towers = filled(at, {"end": "time", f"{L}/tower": 6, f"{E}/tower": 5})
    assert "hold 11 in all" in result_step(at).objection(towers)


@pytest.mark.parametrize("node", "ABCDEF")
def test_any_legal_answers_lead_somewhere(node):
    at, rng = field(node, armies=ARMIES), Random(node)
    for _ in range(50):
        answers = random_answers(rng)(result_step(at), {})
        course = onward(WAR, at.course, fought(judge(at, answers).winner, answers))
        assert course.place in WAR.nodes[node].branches
