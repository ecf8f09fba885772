"""Each route counts its own attempts, in the database, so that every process sees one count."""

from dataclasses import replace

import pytest

from campaign.core import rate_limits
from campaign.models import Attempts

LIMITED_ROUTES = [
    ("sign-in", "PASSWORD_FROM_ONE_PLACE"),
    ("sign-in", "PASSWORD_FROM_ANYWHERE"),
    ("account", "PASSWORD_FROM_ONE_PLACE"),
    ("join", "JOINING"),
    ("return-to-seat", "JOINING"),
    ("personal-link", "OPENING_A_LINK"),
    ("sign-up", "SIGNING_UP"),
    ("invitation", "SIGNING_UP"),
    ("new-campaign", "NEW_CAMPAIGNS"),
    ("import-archive", "NEW_CAMPAIGNS"),
    ("demo", "DEMOS"),
]


def test_a_route_at_its_limit_says_when_to_come_back_and_lets_nobody_in(visitor, tour, monkeypatch):
    for name, limit in LIMITED_ROUTES:
        form = next(request for request, got in tour.forms if request.name == name and got.changed)
        with monkeypatch.context() as patch:
            patch.setattr(rate_limits, limit, replace(getattr(rate_limits, limit), most=0))
            answer = visitor.ask(form)
        assert (answer.status, answer.changed) == (429, False), (name, limit)
        assert "Try again in" in answer.text
        assert 0 < int(answer.headers["Retry-After"]) <= 301


def test_the_count_lives_in_the_database_and_nowhere_else(db):
    limit = rate_limits.Limit("tries", 2)
    limit.count("anna")
    replace(limit).count("anna")
    with pytest.raises(rate_limits.TooMany):
        limit.count("anna")
    limit.count("ben")
    Attempts.objects.all().delete()
    limit.count("anna")
