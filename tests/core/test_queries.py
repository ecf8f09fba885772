import pytest
from django.db import connection
from django.template import Context, Template

from warbands.models import Entry


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It is SQLite's planner that errs.")
def test_standing_entries_are_found_by_their_campaign(db):
    plan = Entry.objects.standing().filter(ledger_id=1, warrior=1).explain()
    assert "ledger_id=?" in plan


def test_the_url_tag_takes_keywords_and_a_name():
    page = Template("{% url 'campaign:battle' slug='silk-road' number=3 as link %}[{{ link }}]")
    assert page.render(Context()) == "[/c/silk-road/battles/3/]"
