import pytest

from tests.trees.war import at_war


@pytest.fixture
def war(new_club):
    return at_war(new_club)
