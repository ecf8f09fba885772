import csv
from io import StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scenarios.rules.changes import Change, Kind
from tests.files.forms import bring_in, downloaded
from tests.warbands.rules.importers.files import CLUB_SHEET

FORMULA = '=HYPERLINK("x")'


def table(club, name, *args):
    data = downloaded(club.player.get(club.url(name, *args)))
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(StringIO(data.decode("utf-8-sig"))))


def test_a_roster_that_has_fought_imports_again_unchanged(new_club):
    club, other = new_club(), new_club()
    bring_in(club, CLUB_SHEET)
    battle = club.battle()
    club.settle(battle)
    club.finish(battle)
    exported = downloaded(club.player.get(club.url("export-roster", 1)))
    bring_in(other, exported)
    assert downloaded(other.player.get(other.url("export-roster", 1))) == exported
    assert other.state.rating(1) == club.state.rating(1) != 168


def test_the_template_imports(club):
    bring_in(club, downloaded(club.player.get(club.url("roster-template"))))
    assert club.roster().gold == 35


def test_standings_battles_and_the_ledger(club):
    club.settle(club.battle(), winner=2)
    club.battle("wizards-tower")
    assert [(r["Place"], r["Warband"], r["CP"]) for r in table(club, "export-standings")] == [
        ("1", "Gutter Kings", "2"),
        ("2", "The Ashen Hand", "1"),
    ]
    assert [(r["Battle"], r["Opponents"], r["Result"]) for r in table(club, "export-battles")] == [
        ("1", "Gutter Kings", "lost"),
        ("1", "The Ashen Hand", "won"),
        ("2", "Gutter Kings", ""),
        ("2", "The Ashen Hand", ""),
    ]
    points = [row for row in table(club, "export-ledger") if row["Kind"] == "cp"]
    assert sorted((row["Warband"], row["Rule"], row["Amount"]) for row in points) == [
        ("Gutter Kings", "btb/played", "1"),
        ("Gutter Kings", "btb/won", "1"),
        ("The Ashen Hand", "btb/played", "1"),
    ]


def test_a_paper_warbands_purse_is_blank_in_the_standings(club):
    club.muster(1)
    for warband in (1, 2):
        club.give("gold", 12, warband)
    purses = {r["Warband"]: (r["Gold"], r["Shards"]) for r in table(club, "export-standings")}
    assert purses == {"The Ashen Hand": ("12", "0"), "Gutter Kings": ("", "")}


def test_no_cell_is_a_formula_and_a_debt_stays_a_number(club):
    number = club.seat(FORMULA, paper=False)
    club.battle(warbands=(1, number))
    club.post(Change(warband=number, kind=Kind.GOLD, amount=-30, rule="test", text=f"\t{FORMULA}"))
    for name, *args in (("standings",), ("battles",), ("ledger",), ("roster", number)):
        cells = [str(cell) for row in table(club, f"export-{name}", *args) for cell in row.values()]
        assert f"'{FORMULA}" in cells
        assert not [cell for cell in cells if cell.lstrip().startswith("=")]
    assert table(club, "export-ledger")[-1]["Amount"] == "-30"


@pytest.mark.parametrize("public", [False, True])
def test_downloads_follow_the_campaigns_visibility_but_the_archive_is_the_organisers(
    new_club, public
):
    club = new_club(public=public)
    for name in ("exports", "export-standings", "export-battles", "export-ledger"):
        assert club.outsider.get(club.url(name)).status_code == (200 if public else 404)
    people = (club.organiser, club.player, club.outsider)
    assert [person.get(club.url("archive")).status_code for person in people] == [200, 404, 404]


def test_query_counts_do_not_grow_with_the_campaign(new_club):
    club = new_club(public=True)
    api = f"/api/v1/campaigns/{club.campaign.slug}"
    urls = [club.url(name) for name in ("export-standings", "export-battles", "export-ledger")]
    urls += [club.url("exports"), api, f"{api}/ledger", f"{api}/rosters", f"{api}/battles"]

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {club.outsider.get(url).status_code for url in urls} == {200}
        return len(captured)

    club.settle(club.battle())
    few = queries()
    bring_in(club, CLUB_SHEET, club.seat())
    club.settle(club.battle(warbands=(3, club.seat())), winner=3)
    assert queries() == few
