import gc
from pathlib import Path

import pytest

from tests.cast import Club

# They go over the whole product, or start real servers, so `make sweeps` runs them apart.
SWEEPS = ("everywhere", "faults", "browser/test_every_page.py", "browser/test_game_night.py")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    sweeps = [Path(__file__).parent / name for name in SWEEPS]
    for item in items:
        if any(map(item.path.is_relative_to, sweeps)):
            item.add_marker("sweep")


def pytest_collection_finish():
    # Looking again and again through everything that was imported took a tenth of the time.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def new_club(db):
    """Makes campaigns, and audits each of them when the test is over."""
    clubs = []

    def make(**options):
        clubs.append(Club(**{"slug": f"silk-road-{len(clubs) + 1}", **options}))
        return clubs[-1]

    yield make
    for club in clubs:
        assert club.audit() == []


@pytest.fixture
def club(new_club):
    return new_club()
