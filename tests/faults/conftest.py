"""FAULTS=full runs every fault at full size, on both databases. `make faults` sets it."""

import os
from contextlib import ExitStack

import pytest

from tests.faults.hall import FULL, Hall
from tests.rig.databases import POSTGRES

SUITE_DATABASE = "postgresql" if os.environ.get("DATABASE_URL") else "sqlite"


@pytest.fixture(scope="module", params=["sqlite", "postgresql"] if FULL else [SUITE_DATABASE])
def vendor(request):
    if request.param == "postgresql" and not POSTGRES and not os.environ.get("CI"):
        pytest.skip("PostgreSQL's server programs are not installed.")
    return request.param


@pytest.fixture
def new_hall(vendor, tmp_path_factory):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(Hall(tmp_path_factory.mktemp("hall"), vendor))


@pytest.fixture(scope="module")
def open_hall(vendor, tmp_path_factory):
    with Hall(tmp_path_factory.mktemp("hall"), vendor) as hall:
        hall.open()
        yield hall
        hall.audit()


@pytest.fixture
def hall(open_hall):
    """A running server, with a round's battles to be played. Its books are checked afterwards."""
    open_hall.next_round()
    yield open_hall
    open_hall.audit_ledger()
