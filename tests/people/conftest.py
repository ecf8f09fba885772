import pytest
from django.contrib.auth.models import User

from tests.cast import Person


@pytest.fixture
def visitor(db):
    return Person()


@pytest.fixture
def greta(db):
    """An organiser with no campaign yet, signed in."""
    person = Person()
    person.force_login(User.objects.create_user("Greta", password="wyrdstone!"))
    return person
