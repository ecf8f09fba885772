from campaign.files.actions import Placing, take_over
from scenarios.rules.changes import Kind
from tests.files.forms import bring_in
from tests.objectives.table import PROTECTORATE, SCOURGE


def test_what_an_imported_leader_earned_before_is_not_paid_again(table_of):
    table = table_of(PROTECTORATE, SCOURGE, paper=(2,))
    club = table.club
    club.do(take_over, [Placing(player=club.state.seats[2].player, cp=19)])
    bring_in(club, "Grok (Orc Boss, 36 XP)\n3 Orc Boyz", warband=2)
    assert table[2].cp == 19
    table.give(2, Kind.XP, amount=9, warrior=table[2].leader.number)
    assert table[2].cp == 20
