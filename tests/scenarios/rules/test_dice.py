from itertools import product

import pytest

from scenarios.rules.dice import Dice


@pytest.mark.parametrize(
    ("written", "faces", "total"),
    [
        ("D6", [4], 4),
        ("3d6", [2, 3, 6], 11),
        ("D3+1", [2], 3),
        ("D6 × 10", [5], 50),
        ("100+D6x10", [3], 130),
        ("-D3", [2], -2),
        ("D66", [6, 1], 61),
        (5, [], 5),
    ],
)
def test_totals(written, faces, total):
    dice = Dice.parse(written)
    assert dice.total(faces) == total
    assert Dice.parse(str(dice)) == dice


@pytest.mark.parametrize("written", ["D6", "2D6", "3D4x2", "D3+1", "-D3", "D66", "7"])
def test_possible_totals_match_brute_force(written):
    dice = Dice.parse(written)
    every = product(range(1, dice.sides + 1), repeat=dice.count)
    assert dice.totals() == sorted({dice.total(faces) for faces in every})


@pytest.mark.parametrize(
    ("written", "cause"), [("lots", "not dice"), ("101D6", "1 to 100"), ("D1", "2 to 100")]
)
def test_bad_dice_name_the_cause(written, cause):
    with pytest.raises(ValueError, match=cause):
        Dice.parse(written)
