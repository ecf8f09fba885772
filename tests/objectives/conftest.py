import pytest

from tests.objectives.table import Table


@pytest.fixture
def table_of(new_club):
    """A campaign with one warband for each objective named, numbered from 1."""

    def make(*objectives, paper=(), **settings):
        return Table(
            new_club(warbands=0, **{"objectives": True, **settings}), *objectives, paper=paper
        )

    return make
