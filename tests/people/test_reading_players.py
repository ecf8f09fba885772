from dataclasses import astuple

import pytest

from campaign.people.rules import read_players
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.importers.files import delimited, ods, xlsx

TABLE = [
    ["Winter league"],
    ["Pos", "Player", "Warband", "Faction", "Played", "Campaign points", "Rating"],
    [1, "Anna", "The Ashen Hand", "undead", 3, 7, 150],
    [2, "Björn", "Gutter Kings", "Gospodars", 3, 4, 200],
    ["Total", "", "", "", 6, 11, 350],
]


def lines(data):
    return [astuple(line) for line in read_players(data).lines]


@pytest.mark.parametrize(
    "data",
    [
        delimited(TABLE, delimiter=";").encode("cp1252"),
        delimited(TABLE, delimiter="\t"),
        delimited(TABLE),
        xlsx({"League": TABLE}),
        ods(TABLE),
    ],
    ids=["csv", "pasted", "commas", "xlsx", "ods"],
)
def test_a_league_table(data):
    assert lines(data) == [
        ("Anna", "The Ashen Hand", "Undead", "7", "150"),
        ("Björn", "Gutter Kings", "Gospodars", "4", "200"),
    ]
    assert [str(finding) for finding in read_players(data).findings] == [
        "Row 1: “Winter league” is not read.",
        "The column “Played” is not read.",
        "Row 4: “Gospodars” is kept as a custom type of warband.",
        "Row 5: “Total, 6, 11, 350” is not read.",
    ]


def test_a_list_from_a_chat():
    assert lines("1. Anna ✅\n2) Ben (Skaven)\n\n- Carl - The Ashen Hand\nDora, Rats, 4, 120") == [
        ("Anna", "", "", "", ""),
        ("Ben", "", "Skaven", "", ""),
        ("Carl", "The Ashen Hand", "", "", ""),
        ("Dora", "Rats", "", "4", "120"),
    ]


def test_names_on_one_line():
    assert [line[0] for line in lines("Anna, Ben and Carl")] == ["Anna", "Ben", "Carl"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Anna,3,2,7\nBen,3,1,4", "Add a row of headings"),
        ("Player,CP", "No players"),
        ("\n".join(f"Player {n}" for n in range(201)), "at most 200"),
    ],
    ids=range(3),
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_players(text)
