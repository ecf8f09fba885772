import pytest

from tests.campaign.staff.war import at_war


@pytest.fixture
def war(new_club):
    return at_war(new_club)
