from tests.everywhere.fixtures import places, tour, visitor, world  # noqa: F401
