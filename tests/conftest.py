import pytest

from tests.cast import Club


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
