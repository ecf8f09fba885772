"""The world is built, and toured, once in each process; a test gets a copy of its rows."""

import logging
import os
from functools import partial

import pytest

from campaign.demo import play
from tests.everywhere import rows
from tests.everywhere.places import places_in
from tests.everywhere.visitor import Visitor
from tests.everywhere.visitor import tour as make_tour
from tests.everywhere.world import build

# Set it to try everything, where the suite tries a seeded sample.
WIDE = bool(os.environ.get("WIDE"))
_made = {}


@pytest.fixture
def world(db, settings, monkeypatch):
    settings.OPEN_SIGN_UP = True
    monkeypatch.setattr(play, "play_demo", partial(play.play_demo, warbands=2, rounds=0))
    # Thousands of refusals would each be logged.
    for log in ("django.request", "django.security.csrf"):
        monkeypatch.setattr(logging.getLogger(log), "disabled", True)
    # Copying each template's context would take longer than drawing it.
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *_, **__: None)
    if _made:
        rows.put_back(_made["rows"])
    else:
        _made.update(world=build(), rows=rows.keep())
    return _made["world"]


@pytest.fixture
def places(world):
    return places_in(world)


@pytest.fixture
def visitor(world):
    return Visitor(world)


@pytest.fixture
def tour(visitor, places):
    if "tour" not in _made:
        _made["tour"] = make_tour(visitor, places)
    return _made["tour"]
