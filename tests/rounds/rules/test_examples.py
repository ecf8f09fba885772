"""Worked examples for docs/rulings/selection.md."""

import pytest

from campaign.rounds.rules.values import Bye, Selection
from tests.rounds.rules.cast import (
    FIVE,
    A,
    B,
    C,
    D,
    E,
    asked,
    battles,
    btb,
    drawn,
    finished,
    holding,
    offered,
    said,
)


def test_equal_cp_picks_by_rating():
    (question,) = drawn(btb(FIVE)).questions
    assert (question.key, question.who) == ("warband-2/opponent", 2)


@pytest.mark.parametrize(("roll", "chooser"), [(1, 3), (2, 3), (4, 2), (5, 2), (6, 2)])
def test_the_progress_table_compares_cp(roll, chooser):
    progress = drawn(btb(FIVE), B_opponent="3", B_progress=[roll])
    assert asked(progress) == [f"warband-{chooser}/scenario"]


def test_an_outcome_explains_itself():
    assert said(drawn(btb(FIVE), B_opponent="3", B_progress=[2])) == [
        "Step 4: B has the highest rating (170) of those left on 7 CP, and picks C.",
        "Progress roll 2: C has fewer CP (4 against 7) and chooses.",
    ]


@pytest.mark.parametrize(
    ("dice", "scenario"),
    [
        ([1, 2], "wyrdstone-hunt"),
        ([2, 2], "avalanche"),
        ([2, 3], "horrors-of-the-underground"),
        ([3, 3], "blockade"),
        ([3, 4], "tainted-copse"),
        ([4, 4], "man-hunt"),
        ([4, 5], "traces-to-emprise"),
        ([5, 5], "last-orders"),
        ([5, 6], "enemy-of-my-enemy"),
    ],
)
def test_the_dice_name_the_scenario(dice, scenario):
    first, *_ = battles(finished(btb(FIVE), B_opponent="3", B_progress=[3], B_table_1=dice))
    assert first.scenario == scenario
    assert first.selection == Selection(
        step=4, picker=2, opponent=3, progress_roll=3, table_rolls=(sum(dice),)
    )


@pytest.mark.parametrize(("dice", "chooser"), [([1, 1], 2), ([6, 6], 3)])
def test_two_and_twelve_compare_ratings(dice, chooser):
    first, *_ = battles(finished(btb(FIVE), B_opponent="3", B_progress=[3], B_table_1=dice))
    assert (first.selection.chooser, first.selection.table_rolls) == (chooser, (sum(dice),))


def test_equal_cp_on_a_low_roll_goes_to_the_higher_rating():
    assert asked(drawn(btb(FIVE), B_opponent="1", B_progress=[1])) == ["warband-2/scenario"]


def test_equal_ratings_on_the_table_go_to_the_higher_cp():
    level = holding(C, rating=170)
    progress = drawn(btb([B, level]), B_progress=[3], B_table_1=[1, 1])
    assert asked(progress) == ["warband-2/scenario"]


def test_an_invitation_never_leaves_one_over():
    given = {"B_opponent": "3", "B_progress": [3], "B_table_1": [4, 4]}
    (question,) = drawn(btb(FIVE), **given).questions
    assert (question.who, list(question.counts)) == (2, [0, 1, 3])
    assert question.fault(["1", "4"]) == "Pick 0, 1 or 3, not 2."


def test_the_last_three_roll_off_to_choose_among_scenarios_for_three():
    draw = btb([A, D, E])
    assert asked(drawn(draw, A_progress=[1])) == ["warband-4/choice-1", "warband-5/choice-1"]
    tied = {"A_progress": [1], "D_choice_1": [3], "E_choice_1": [3]}
    assert asked(drawn(draw, **tied)) == ["warband-4/choice-2", "warband-5/choice-2"]
    progress = drawn(draw, **tied, D_choice_2=[2], E_choice_2=[5])
    assert asked(progress) == ["warband-5/scenario"]
    assert {"man-hunt", "last-orders", "enemy-of-my-enemy"} <= set(offered(progress))
    assert all(draw.scenarios[slug].seats(3) for slug in offered(progress))


def test_the_last_three_roll_a_two_player_scenario_again():
    (battle,) = battles(
        finished(btb([A, D, E]), A_progress=[3], A_table_1=[3, 4], A_table_2=[4, 4])
    )
    assert (battle.scenario, set(battle.roles)) == ("man-hunt", {1, 4, 5})
    assert battle.selection == Selection(step=6, picker=1, progress_roll=3, table_rolls=(7, 8))


@pytest.mark.parametrize("entrants", [[B, C], [A, B, C, D]])
def test_eleven_is_rolled_again_when_three_cannot_be_seated(entrants):
    progress = drawn(btb(entrants), B_opponent="3", B_progress=[3], B_table_1=[5, 6])
    assert asked(progress) == ["warband-2/table-2"]


def test_the_choosers_list():
    progress = drawn(btb([A, B, C, D]), B_opponent="3", B_progress=[6])
    assert set(offered(progress)) == {
        *("avalanche", "horrors-of-the-underground", "blockade", "tainted-copse", "man-hunt"),
        *("traces-to-emprise", "last-orders", "wyrdstone-hunt"),
        *("windy-city", "wizards-tower", "wyrd-ball"),
    }


def test_priority_rolls_off_until_the_tie_breaks():
    draw = btb([D, E])
    assert asked(drawn(draw)) == ["warband-4/priority-1", "warband-5/priority-1"]
    tied = {"D_priority_1": [4], "E_priority_1": [4]}
    assert asked(drawn(draw, **tied, D_priority_2=[1], E_priority_2=[2])) == ["warband-5/progress"]


def test_the_bye_goes_to_whoever_has_had_fewest():
    rested = [A, B, C, holding(D, byes=1), holding(E, byes=1)]
    bye, *pairs = finished(btb(rested, bye=True)).outcome
    assert bye == Bye(3)
    assert [len(pair.roles) for pair in pairs] == [2, 2]


def test_the_campaigns_own_row_replaces_the_printed_one():
    draw = btb([B, C])
    draw = btb([B, C], table={**draw.table, 7: "wizards-tower"})
    (battle,) = battles(finished(draw, B_progress=[3], B_table_1=[3, 4]))
    assert battle.scenario == "wizards-tower"


def test_a_table_that_seats_nobody_hands_the_choice_to_the_picker():
    draw = btb([A, B, C], table=dict.fromkeys(range(2, 13), "blockade"))
    assert asked(drawn(draw, B_progress=[3])) == ["warband-2/scenario"]
