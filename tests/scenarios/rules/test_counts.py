"""Counts on the result form that depend on the other sides."""

from random import Random

import pytest

from scenarios.rules.battle import Contender
from scenarios.rules.library import shipped
from scenarios.rules.results import result_step
from scenarios.rules.roster import Roster


def form(slug, warbands=2, reporter=None):
    scenario = shipped()[slug].model_copy(update={"most": warbands})
    roles = [*scenario.roles, *[""] * warbands]
    sides = [
        Contender(roster=Roster(number=n, name=f"Warband {n}"), role=roles[n - 1], rating=100)
        for n in range(1, warbands + 1)
    ]
    step = result_step(scenario, sides, reporter)
    return step, {question.key: question.likely(Random(0)) for question in step.questions}


@pytest.mark.parametrize("reporter", [1, 2, None])
def test_by_default_the_winner_of_the_tower_has_the_one_chest(reporter):
    step, answers = form("wizards-tower", reporter=reporter)
    chests = {n: answers[f"chests/warband-{n}"] for n in "12"}
    assert (chests.pop(answers["winner"]), *chests.values()) == (1, 0)
    assert step.objection(answers) is None


@pytest.mark.parametrize("ending", ["rout", "chests-off"])
def test_the_tower_cannot_end_with_no_chest(ending):
    step, answers = form("wizards-tower", reporter=1)
    none = answers | {"ending": ending, "chests/warband-1": 0}
    assert "must be 1 or more" in step.objection(none)
    assert step.objection(none | {"chests/warband-2": 1}) is None


@pytest.mark.parametrize(("warbands", "books"), [(2, range(2, 7)), (3, range(3, 10))])
def test_each_leader_of_the_windy_city_places_a_d3_of_books(warbands, books):
    step, answers = form("windy-city", warbands, 1)
    asked = {question.key: question for question in step.questions}
    assert [n for n in range(20) if not asked["placed"].fault(n)] == [*books]
    assert asked["books/warband-1"].most == books[-1]
    assert step.objection(answers | {"placed": books[-1], "books/warband-1": books[-1]}) is None
