import pytest
from django.http import QueryDict

from campaign.core.question_form import QuestionForm, account
from scenarios.rules.dice import Dice
from scenarios.rules.questions import Number, Roll, YesNo

GOLD = Roll(key="gold", prompt="Gold", dice=Dice(3))
FOUND = YesNo(key="found", prompt="Found?")
OPENED = YesNo(key="opened", prompt="Opened?", when=("found", ("yes",)))
GEMS = Number(key="gems", prompt="Gems", most=3, when=("opened", ("yes",)))


@pytest.mark.parametrize(
    "sent",
    [
        "gold=2 3 6",
        "gold=2,3,6",
        "gold=236",
        "gold= 2%2B3%2B6 ",
        "gold%230=2&gold%231=3&gold%232=6",
    ],
)
def test_dice_are_read_however_they_are_written(sent):
    assert QuestionForm([GOLD], QueryDict(sent)).answers == {"gold": [2, 3, 6]}


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ("gold=11", "needs 3 dice"),
        ("gold=2 3 9", "never 9"),
        ("gold=a b c", "never a"),
        ("gold%230=2&roll-for-me=", "needs 3 dice"),
        ("", "Give the dice"),
    ],
)
def test_bad_dice_name_the_cause(sent, cause):
    (field,) = QuestionForm([GOLD], QueryDict(sent)).errors
    assert cause in field.error


def test_roll_for_me_leaves_blank_dice_to_the_server():
    form = QuestionForm([GOLD, FOUND], QueryDict("roll-for-me=&found=yes"))
    assert (form.is_valid(), form.rolling, form.answers) == (True, True, {"found": True})


def test_a_hidden_question_takes_its_default_and_hides_those_that_depend_on_it():
    form = QuestionForm([FOUND, OPENED, GEMS], QueryDict("found=no&opened=yes&gems=junk"))
    assert form.answers == {"found": False, "opened": False, "gems": 0}
    assert account(form.questions, form.answers) == [("Found?", "No")]
