from random import Random

from campaign.projector.rules import FULL, screens


def battles_of(warbands, rng):
    sides = []
    while left := warbands - sum(sides):
        wanted = rng.choice([2, 2, 2, 3, 4, rng.randint(2, left)])
        sides.append(wanted if left - wanted >= 2 else left)
    return sides


def test_any_round_of_up_to_24_warbands_fits_one_screen():
    rng = Random(1)
    for _ in range(500):
        assert len(screens(battles_of(rng.randint(2, 24), rng))) == 1


def test_a_larger_round_takes_turns_and_shows_each_battle_once_in_order():
    rng = Random(2)
    for _ in range(50):
        sides = battles_of(rng.randint(25, 200), rng)
        found = screens(sides)
        shown = [at for screen in found for column in screen.columns for at in column]
        assert shown == list(range(len(sides)))
        assert all(screen.lines <= FULL for screen in found)


def test_twelve_tables_make_two_even_columns_and_one_crowd_stands_abreast():
    assert screens([2] * 12)[0].columns == (range(6), range(6, 12))
    assert screens([2, 2])[0].columns == (range(2),)
    assert screens([24])[0].abreast == 2
    assert screens([]) == []
