from dataclasses import replace

import pytest

from campaign.rounds.rules.arranging import arrange
from campaign.rounds.rules.league import pair_league
from campaign.rounds.rules.tables import tables
from scenarios.rules.library import shipped
from scenarios.rules.procedure import replay
from tests.rounds.rules.cast import A, B, C, D, E, answers, asked, battles, btb, finished, holding


def arranged(slug, sides, **given):
    return replay(arrange(shipped()[slug], sides, sides[0]), answers(**given))


@pytest.mark.parametrize(
    ("slug", "sides", "given", "roles"),
    [
        ("avalanche", [A, B], {}, ["", ""]),
        ("heist", [A, B], {}, ["defender", "attacker"]),
        ("heist", [holding(A, "unlock:heist"), B], {"A_role": "2"}, ["attacker", "defender"]),
        ("horde-approaches", [A, B], {}, ["attacker", "defender"]),
        ("hostile-embargo", [A, B], {}, ["attacker", "defender"]),
        ("wyrd-ball", [C, A], {}, ["attacker", "defender"]),
        ("wyrd-ball", [D, E], {"D_role_1": [5], "E_role_1": [2]}, ["defender", "attacker"]),
        (
            "wyrd-ball",
            [A, C, D],
            {"A_role_1": [1], "C_role_1": [6], "D_role_1": [2]},
            ["attacker", "defender", "attacker"],
        ),
        (
            "defend-the-find",
            [replace(A, models=9), replace(B, models=7)],
            {},
            ["attacker", "defender"],
        ),
        (
            "enemy-of-my-enemy",
            [A, B, C],
            {"A_role": "3", "A_territory": "steppes"},
            ["attacker", "attacker", "defender"],
        ),
        (
            "siege",
            [replace(A, allegiance="outside"), replace(B, allegiance="alone"), C],
            {"C_side": "inside"},
            ["outside", "alone", "inside"],
        ),
    ],
)
def test_roles(slug, sides, given, roles):
    assert list(arranged(slug, sides, **given).outcome.roles.values()) == roles


def test_a_paper_warbands_size_is_asked():
    assert asked(arranged("defend-the-find", [replace(A, models=9), B])) == ["warband-1/role"]


@pytest.mark.parametrize(
    ("dice", "territory"),
    [
        ([1, 2], "northern-wastes"),
        ([2, 2], "steppes"),
        ([3, 3], "steppes"),
        ([4, 4], "mountains-of-mourn"),
        ([5, 5], "mountains-of-mourn"),
        ([5, 6], "cathayan-borderlands"),
    ],
)
def test_the_highest_rating_rolls_man_hunts_territory(dice, territory):
    assert arranged("man-hunt", [A, C], C_territory_roll=dice).outcome.territory == territory


def test_seven_is_the_rollers_pick():
    progress = arranged("journey-home", [A, B, C], A_territory_roll=[3, 4])
    assert (asked(progress), len(progress.questions[0].options)) == (
        ["warband-1/territory-pick"],
        4,
    )


@pytest.mark.parametrize(
    ("total", "scenario"),
    [
        (3, "street-fight"),
        (4, "hidden-treasure"),
        (5, "wyrdstone-hunt"),
        (6, "occupy"),
        (7, "skirmish"),
        (8, "breakthrough"),
        (9, "surprise-attack"),
        (10, "chance-encounter"),
        (11, "defend-the-find"),
    ],
)
def test_the_rulebooks_table(total, scenario):
    draw = btb([A, B], offered=tables().league.standard, table=tables().league.table)
    (battle,) = battles(finished(draw, pair_league, A_table_1=[total // 2, total - total // 2]))
    assert (battle.scenario, battle.territory, battle.selection) == (scenario, "", None)
