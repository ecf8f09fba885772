import pytest

from campaign.battles.actions.results import set_battle
from campaign.models import Battle
from scenarios.rules.scenario import Scenario


@pytest.mark.parametrize(
    ("row", "times"),
    [
        ({"name": "2D6 gold crowns"}, 1),
        ({"name": "A purse", "text": "You find 2D6 gc in it."}, 1),
        ({"name": "A purse"}, 1),
        ({"name": "2D6 rats, and a purse"}, 2),
    ],
)
def test_a_printed_loot_row_gives_its_effect_once(club, row, times):
    rows = [{"roll": "1-6", "effects": [{"do": "gold", "amount": "2D6"}], **row}]
    scenario = Scenario(slug="urns", name="Urns", tables={"urn": {"name": "Urn", "rows": rows}})
    club.do(set_battle, scenario, {1: "", 2: ""}, kind=Battle.Kind.SET)
    assert club.player.get(club.url("print-briefing", 1)).text.count("2D6") == times
