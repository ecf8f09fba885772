from random import Random

import pytest

from scenarios.rules.dice import D6
from scenarios.rules.procedure import (
    Line,
    ask,
    likely_answers,
    random_answers,
    replay,
    roll,
    server_dice,
    together,
)
from scenarios.rules.questions import Number, Option, PickMany, Roll, Step, YesNo


def chest(name):
    found = yield from roll(f"{name}/chest", "Chest", D6)
    yield Line(f"{name} rolls {found.total}", found.faces)
    if found.total == 6:
        return (yield from roll(f"{name}/gold", "Gold", D6)).total
    return 0


def books():
    questions = [
        Roll(key="die", prompt="", dice=D6),
        Number(key="ours", prompt="", most=6),
        Number(key="theirs", prompt="", most=6),
    ]
    answers = yield Step(questions, lambda a: "Too many." if a["ours"] + a["theirs"] > 2 else None)
    return answers["ours"] + answers["theirs"]


def keys(progress):
    return [question.key for question in progress.questions]


def test_procedures_run_together_share_a_screen():
    def both():
        return together([chest("a"), chest("b")])

    assert keys(replay(both(), {})) == ["a/chest", "b/chest"]
    halfway = replay(both(), {"a/chest": [6], "b/chest": [1]})
    assert keys(halfway) == ["a/gold"]
    assert [line.text for line in halfway.lines] == ["a rolls 6", "b rolls 1"]
    assert replay(both(), {**halfway.answers, "a/gold": [4]}).outcome == [4, 0]


@pytest.mark.parametrize("answer", [[7], [0], [1, 2], "3", [True]])
def test_an_answer_that_the_dice_do_not_admit_is_asked_again(answer):
    assert keys(replay(chest("a"), {"a/chest": answer})) == ["a/chest"]


def test_an_objection_asks_the_choices_again_but_keeps_the_dice():
    progress = replay(books(), {"die": [3], "ours": 2, "theirs": 1})
    assert (progress.objection, keys(progress)) == ("Too many.", ["ours", "theirs"])
    assert progress.answers == {"die": [3]}


def test_server_dice_stop_at_a_real_choice_and_never_roll_again():
    progress = replay(books(), {}, server_dice(Random(1)))
    assert keys(progress) == ["ours", "theirs"]
    for seed in range(10):
        assert (
            replay(books(), progress.answers, server_dice(Random(seed))).answers == progress.answers
        )


def test_auto_answerers_finish_with_legal_answers():
    assert replay(books(), {}, likely_answers(Random(0))).outcome == 0
    totals = {replay(books(), {}, random_answers(Random(seed))).outcome for seed in range(50)}
    assert totals == {0, 1, 2}


def test_a_key_asked_twice_is_a_fault_in_the_procedure():
    def twice():
        yield from ask(YesNo(key="again", prompt=""))
        yield from ask(YesNo(key="again", prompt=""))

    with pytest.raises(ValueError, match="twice"):
        replay(twice(), {"again": True})


def test_picking_the_wrong_number_says_what_is_allowed():
    invite = PickMany(key="", prompt="", options=[Option(v, v) for v in "ADE"], counts=[0, 1, 3])
    assert invite.fault(["A", "D"]) == "Pick 0, 1 or 3, not 2."
    assert invite.fault(["A"]) is None
