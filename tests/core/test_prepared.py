"""The short cuts that pages take give what the long way gives."""

import pytest
from django.db import connection
from django.urls import reverse

from campaign.core.paths import path_of
from warbands.models import Entry, Warband
from warbands.models.prepared import prepared


@prepared
def named(ledger, numbers, other_than):
    found = Warband.objects.filter(ledger_id=ledger, number__in=numbers)
    return found.exclude(name=other_than).values_list("number", flat=True)


def test_a_prepared_query_takes_each_call_s_own_values(new_club):
    one, two = (new_club(warbands=count).campaign.ledger_id for count in (3, 2))
    assert named(one, [1, 3], "") == [1, 3]
    assert named(two, [2, 3], "") == [2]
    assert named(one, [1, 2, 3], "Gutter Kings") == [1, 3]
    assert named(one, [1], "' OR 1 = 1 --") == [1]
    assert named(one, [], "") == []


def test_a_prepared_query_remembers_no_rows(club):
    assert named(club.campaign.ledger_id, [3], "") == []
    club.seat()
    assert named(club.campaign.ledger_id, [3], "") == [3]


def test_a_query_that_works_on_its_argument_is_refused(db):
    with pytest.raises(TypeError, match="did not reach the query unchanged"):
        prepared(lambda number: Warband.objects.filter(number=number - 1))(5)


@pytest.mark.parametrize("args", [("home",), ("part", 3, 4), ("aside", 1, 2, "a b/-/c")])
def test_a_remembered_path_is_what_reverse_gives(args):
    name, *rest = args
    for slug in ("silk-road", "-"):
        expected = reverse(f"campaign:{name}", args=[slug, *rest])
        assert path_of(f"campaign:{name}", slug, *rest) == expected


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is SQLite's planner that errs.")
def test_standing_entries_are_found_by_their_campaign(db):
    plan = Entry.objects.standing().filter(ledger_id=1, warrior=1).explain()
    assert "ledger_id=?" in plan
