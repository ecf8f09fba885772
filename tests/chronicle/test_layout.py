"""Where things go on a screen, a chart and a roster sheet."""

from itertools import pairwise
from random import Random

import pytest

from campaign.chronicle.rules import charts
from campaign.chronicle.rules.charts import Record
from campaign.printing.rules import experience_boxes
from campaign.projector.rules import FULL, screens
from scenarios.rules.roster import Member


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


@pytest.mark.parametrize(
    ("low", "high", "levels"),
    [(0, 0, [0, 1]), (0, 9, [0, 5, 10]), (72, 165, [50, 100, 150, 200]), (100, 100, [100, 101])],
)
def test_a_scale_encloses_its_figures_in_round_numbers(low, high, levels):
    assert list(charts.scale(low, high)) == levels


def test_lines_share_one_scale_and_a_latecomer_starts_late():
    chart = charts.chart(["Start", "1", "2"], {1: [0, 5, 10], 2: [None, 0, 5]}, from_zero=True)
    first, late = chart.traces[1].points, chart.traces[2].points
    assert (first[0].x, first[0].y) == (charts.LEFT, charts.BOTTOM)
    assert (first[2].x, first[2].y) == (charts.RIGHT, charts.TOP)
    assert (late[0].x, late[1].y) == (first[1].x, first[1].y)
    assert chart.traces[2].words == "0, 5"


def test_points_stay_in_the_frame_and_ticks_keep_their_distance():
    rng = Random(3)
    for length in range(2, 22):
        series = {n: [rng.randint(0, 3000) for _ in range(length)] for n in range(4)}
        chart = charts.chart([str(at) for at in range(length)], series, from_zero=False)
        for point in (point for trace in chart.traces.values() for point in trace.points):
            assert charts.LEFT <= point.x <= charts.RIGHT
            assert charts.TOP <= point.y <= charts.BOTTOM
        places = [tick.x for tick in chart.ticks]
        assert (places[0], places[-1]) == (charts.LEFT, charts.RIGHT)
        assert all(b - a > 25 for a, b in pairwise(places))


def test_a_record_is_told_by_shape_and_in_words():
    ahead = Record().plus(True, False, 2).plus(False, False, 1).plus(False, True, 1)
    assert ahead.words == "won 2, level in 1 and lost 1"
    rows = charts.grid({7: {3: ahead, 9: ahead}, 3: {7: Record(lost=1), 5: Record(level=1)}, 5: {}})
    assert [[mark.x for mark in row.marks] for row in rows] == [[20], [0, 40], []]
    assert len({mark.shape for row in rows for mark in row.marks}) == 3


def advances(member):
    return [box.xp for box in experience_boxes(member) if box.advance]


def test_experience_boxes_follow_the_rulebooks_tracks():
    hero = Member(number=1, name="Karl", xp=9)
    assert advances(hero) == [
        *(2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90)
    ]
    assert [box.earned for box in experience_boxes(hero)] == [True] * 9 + [False] * 81
    assert advances(Member(number=2, name="Lads", kind="henchman")) == [2, 5, 9, 14]


def test_ogres_need_twice_the_boxes_and_animals_none():
    def group(tag):
        return Member(number=1, name="Them", kind="henchman", holdings={"tag": {tag: 1}})

    assert advances(group("slow-advance")) == [4, 10, 18, 28]
    assert experience_boxes(group("no-xp")) == []
