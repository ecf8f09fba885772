from dataclasses import replace
from random import Random

import pytest

from scenarios.rules.library import shipped
from scenarios.rules.questions import Roll
from scenarios.rules.results import judge, result_step
from tests.scenarios.rules.table import ASH, BONE, CROW, battle, seated

THREE = (ASH, BONE, CROW)


def objection(slug, answers, rosters=(ASH, BONE)):
    scenario = shipped()[slug]
    step = result_step(scenario, seated(scenario, rosters), 1)
    return step.objection({q.key: q.likely(Random(0)) for q in step.questions} | answers)


@pytest.mark.parametrize("scenario", shipped().values(), ids=lambda s: s.slug)
def test_pressing_send_says_that_the_reporter_won(scenario):
    sides = seated(scenario, THREE[: scenario.fewest])
    forms = []
    for reporter in (1, 2):
        step = result_step(scenario, sides, reporter)
        answers = {question.key: question.default for question in step.questions}
        assert not any(q.fault(answers[q.key]) or isinstance(q, Roll) for q in step.questions)
        assert step.objection(answers) is None
        assert judge(scenario, sides, answers).winners == (reporter,)
        forms.append([replace(question, default=None) for question in step.questions])
    assert forms[0] == forms[1]


def test_a_skirmish_asks_only_who_won():
    scenario = shipped()["skirmish"]
    (question,) = result_step(scenario, seated(scenario, (ASH, BONE)), None).questions
    assert [option.label for option in question.options] == ["Ash", "Bone", "Nobody: a draw"]
    assert question.default is None


@pytest.mark.parametrize(
    ("chests", "casualties", "winners", "reason"),
    [
        ((2, 1), (0, 9), (1,), "Ash wins on chests, 2 to 1."),
        ((1, 1), (3, 5), (2,), "Bone wins on casualties caused, 5 to 3, after a tie on chests."),
        ((1, 1), (4, 4), (), "A draw: level on chests and casualties caused."),
    ],
)
def test_the_tower_goes_by_chests_and_then_casualties(chests, casualties, winners, reason):
    report = {"ending": "chests-off"}
    for side in (1, 2):
        report[f"chests/warband-{side}"] = chests[side - 1]
        report[f"casualties/warband-{side}"] = casualties[side - 1]
    verdict = battle("wizards-tower", report).verdict
    assert (verdict.winners, verdict.reason) == (winners, reason)


@pytest.mark.parametrize(
    ("slug", "report", "winners"),
    [
        ("wizards-tower", {"chests/warband-2": 3}, (1,)),
        ("avalanche", {"ending": "snowed-under"}, ()),
        ("skirmish", {"winner": "nobody"}, ()),
        ("blockade", {"ending": "tower-taken"}, (2,)),
        ("traces-to-emprise", {"ending": "all-visited", "points/warband-2": 1}, (2,)),
        ("traces-to-emprise", {"ending": "all-visited"}, ()),
        ("heist", {"ending": "thief-caught"}, (2,)),
        ("horde-approaches", {"ending": "messenger-escaped"}, (2,)),
        ("hostile-embargo", {"ending": "post-destroyed"}, (2,)),
        ("hostile-embargo", {"ending": "wagon-fled", "winner": "2"}, (1,)),
        ("defend-the-find", {"ending": "overrun"}, (2,)),
        ("breakthrough", {"ending": "through"}, (2,)),
        ("occupy", {"ending": "time", "buildings/warband-1": 1, "buildings/warband-2": 2}, (2,)),
        ("occupy", {"ending": "time", "buildings/warband-1": 2, "buildings/warband-2": 2}, ()),
    ],
)
def test_who_wins(slug, report, winners):
    assert battle(slug, report).verdict.winners == winners


def test_allies_share_a_win():
    verdict = battle("enemy-of-my-enemy", {"winners": ["2", "3"]}, rosters=THREE).verdict
    assert (verdict.winners, verdict.reason) == ((2, 3), "Bone and Crow share the win by rout.")


def test_a_siege_preselects_the_reporters_allies():
    assert battle("siege", winner=2, rosters=THREE).verdict.winners == (2, 3)


def test_a_draw_has_no_winners():
    assert "A draw has no winners" in objection("man-hunt", {"winners": ["1", "nobody"]}, THREE)


def test_no_more_books_are_held_than_were_placed():
    books = {"books/warband-1": 2, "books/warband-2": 2}
    assert objection("windy-city", {"placed": 4, **books}) is None
    assert objection("windy-city", {"placed": 3, **books}) == (
        "“Books held” adds up to 4, but “Books placed” is only 3."
    )


def test_a_hidden_count_is_not_checked():
    buildings = {"buildings/warband-1": 3, "buildings/warband-2": 3}
    assert "only 5 in all" in objection("occupy", {"ending": "time", **buildings})
    assert objection("occupy", {"ending": "rout", **buildings}) is None
