"""Where things go on a chart."""

from itertools import pairwise
from random import Random

import pytest

from campaign.chronicle.rules import charts
from campaign.chronicle.rules.charts import Record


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
