from dataclasses import astuple

import pytest

from campaign.people.rules import read_players
from campaign.people.rules.names import Seated, anyone_meant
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


SEATED = [Seated(1, "Björn", "The River Rats"), Seated(2, "Anna Karlsson", "Tin Saints")]


def short(text, seated=()):
    found = read_players(text, seated=seated)
    return ["/".join(astuple(line)).rstrip("/") for line in found.lines]


def told(text):
    return " ".join(finding.text for finding in read_players(text).findings)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Anna - Blood, Sweat and Tears", "Anna/Blood, Sweat and Tears"),
        ("Ben - Skaven, The Gnawers", "Ben/The Gnawers/Skaven"),
        ("Ben - Skaven, Clan Pestilens", "Ben//Skaven of Clan Pestilens"),
        ("Carl (Undead) - The Pale Court", "Carl/The Pale Court/Undead"),
        ("Dee: Sisters (Celestial Protectorate)", "Dee//Sisters of Sigmar"),
        ("1. Anna (Skaven) 12 pts", "Anna//Skaven/12"),
        ("1st Anna – Skaven – 12CP", "Anna//Skaven/12"),
        ("#2 Anna: CP 12 rating 150", "Anna///12/150"),
        ("🥇 **Anna** (Skaven, 12 CP, 150 rating)", "Anna//Skaven/12/150"),
        ("Anna Skaven 12", "Anna//Skaven/12"),
        ("Anna-Skaven", "Anna//Skaven"),
        ("Anna ...... 12", "Anna///12"),
        ("Ben - Skaven, Clan Eshin", "Ben//Skaven"),
        ("Anna: 12", "Anna///12"),
        ("Anna, Rats, 150, 12", "Anna/Rats//12/150"),
        ("Anna (Skaven) 3-1-0, 7 pts", "Anna//Skaven/7"),
        ("Anna - 500 pts - 9 CP", "Anna///9"),
        ("Anna’s Witch Hunters", "Anna//Witch Hunters"),
        ("@Anna playing Undead", "Anna//Undead"),
        ("Skaven - Anna", "Anna//Skaven"),
        ("The Ashen Hand (Anna)", "Anna/The Ashen Hand"),
        ("Anna - The Hanseatic League", "Anna/The Hanseatic League"),
        ("Anna - The Rats (Skaven)", "Anna/The Rats/Skaven"),
        ("Anna (Gospodars) - Ice Riders", "Anna/Ice Riders/Gospodars"),
        ('Anna,"Blood, Sweat and Tears",Undead', "Anna/Blood, Sweat and Tears/Undead"),
        ("Anna\tBlood, Sweat and Tears", "Anna/Blood, Sweat and Tears"),
        ("[12/03/26, 18:22] Anna: Undead", "Anna//Undead"),
        ("- [x] Jean-Luc (maybe)", "Jean-Luc"),
        ("Anna - The 13th Claw", "Anna/The 13th Claw"),
        ("Bjorn, The River Rats", "Bjorn/The River Rats"),
        ("Anna, Skaven", "Anna//Skaven"),
        ("Tom 2", "Tom 2"),
    ],
)
def test_a_line_is_one_player_alone_or_in_a_list(typed, read):
    assert short(typed) == [read]
    assert short(f"Zoe\n{typed}\r\nYann") == ["Zoe", read, "Yann"]


@pytest.mark.parametrize(
    ("typed", "read", "named"),
    [
        ("Player, Army, Points, CP\nAnna, Skaven, 20, 7", ["Anna//Skaven/7"], "“Points” is not"),
        ("Player, Army, Points\nAnna, Rats, 500", ["Anna/Rats"], "“Points” is not"),
        ("Name, Player, CP\nAsh Rats, Per, 7", ["Per/Ash Rats//7"], ""),
        ("Name;Player;Warband\nAsh Rats;Per;Skaven", ["Per/Ash Rats/Skaven"], ""),
        ("Name,Wins,Pts\nPer (Skaven),2,7", ["Per//Skaven/7"], "“Wins” is not"),
        ("Player,CP,CP\nPer,2,7", ["Per///2"], "“CP” is not"),
        ("| # | **Player** | Rating |\n|:-:|---|--:|\n| 1 | Ola | 131 |", ["Ola////131"], ""),
        ("Player    Warband     CP\nOla Berg  Tin Saints  4", ["Ola Berg/Tin Saints//4"], ""),
        ("Player,CP\nA,1\nB,2\n\nAs of May", ["A///1", "B///2"], "“As of May” is not"),
        ("Players:\nAnna\nBen", ["Anna", "Ben"], ""),
        ("Who is in?\n1. Anna\n2. Ben\n3.", ["Anna", "Ben"], "“Who is in?” is not"),
        ("Standings after round 3\nAnna 12\nBen 9", ["Anna///12", "Ben///9"], "“Standings after"),
        ("Anna - Skaven, Ben - Undead", ["Anna//Skaven", "Ben//Undead"], ""),
        ("Anna (Skaven), Ben (Undead)", ["Anna//Skaven", "Ben//Undead"], ""),
        ("Anna, Ben", ["Anna", "Ben"], "two players"),
        ("Dee: Undead (Scion of Chaos)", ["Dee//Undead"], "is an objective"),
        ("Anna 3 wins 7 CP", ["Anna///7"], "“3 wins” is not"),
        ("Anna - Rats - Skaven - Tuesdays", ["Anna/Rats/Skaven"], "“Tuesdays” is not"),
    ],
)
def test_what_is_not_used_is_named(typed, read, named):
    assert short(typed) == read
    assert named in told(typed) if named else not told(typed)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Warband,CP\nriver rats,4", "Björn/The River Rats//4"),
        ("Tin Saints - 4 CP", "Anna Karlsson/Tin Saints//4"),
        ("Anna, Tin Saints", "Anna Karlsson/Tin Saints"),
        ("Gutter Kings - Björn", "Björn/Gutter Kings"),
    ],
)
def test_a_seated_warband_or_player_says_whose_line_it_is(typed, read):
    assert short(typed, SEATED) == [read]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Bjorn", (1, True)),
        ("BJOERN", (1, True)),
        ("Bjørn", (1, True)),
        ("river rats", (1, True)),
        ("Anna K.", (2, False)),
        ("Bjron", (1, False)),
        ("Ben", None),
        ("", None),
    ],
)
def test_a_typed_name_finds_its_seat(typed, meant):
    found = anyone_meant(typed, SEATED)
    assert (found and (found.seated.number, found.sure)) == meant


def test_a_name_that_fits_two_seats_finds_neither():
    assert anyone_meant("Anna", [*SEATED, Seated(3, "Anna Berg")]) is None
    assert anyone_meant("Bjorn", [*SEATED, Seated(3, "Bjorn")]).seated.number == 3


def test_a_bracket_that_could_be_the_player_is_pointed_out():
    found = read_players("Pale Court (Carl)\nAnna (Skaven)\nBen (The Rats)")
    assert [(f.where, "“Carl” is no type" in f.text) for f in found.findings] == [("Row 1", True)]
