"""Each objective, played to victory. Only the long middle of the track is skipped."""

from campaign.battles.actions.corrections import correct_result, void_battle
from campaign.core.undo import undo_act
from campaign.people.actions.seats import leave
from campaign.season.actions.ending import reopen_campaign
from scenarios.rules.changes import Kind
from tests.battles.mending import last_correction
from tests.objectives.table import DAMNED, LURE, PROTECTORATE, SCION, SCOURGE, SILENT


def gather_three(table, warband):
    """The Skull, the armour and the Broadsword, each from where the book puts it."""
    rival = 3 - warband
    sides = (warband, rival)
    tomb = table.fight("ghartoks-tomb", sides, warband, {"ending": "skull"})
    table.happen(tomb, warband, happened=["broadsword"])
    hoard = {"ending": "lair-held", "dragon-slain": True, "lair": str(warband)}
    table.fight("dragon-hunt", sides, warband, hoard)


def test_the_scion_ascends(table_of):
    table = table_of(SCION, SCOURGE, paper=(2,))
    gather_three(table, 1)
    table.raise_to(1, 40)
    assert not table.campaign.ended, "40 CP alone is not a win"
    table.fight("siege", (1, 2), winner=1)
    leader = table[1].leader
    assert (leader.stat("M"), leader.stat("W")) == (8, 2)
    assert table.campaign.winners == [1]
    assert "Ascension" in table.campaign.ending


def test_the_scourge_kills_the_foremost_scion(table_of):
    table = table_of(SCOURGE, SCION, SCION, paper=(1, 2, 3))
    table.raise_to(1, 38)
    table.raise_to(3, 9)
    table.fight(warbands=(1, 2), w1={"duel": True})
    assert table[1].cp == 40
    assert not table.campaign.ended, "that was the lesser Scion"
    table.fight(warbands=(1, 3), winner=3, w1={"duel": False})
    assert not table.campaign.ended
    table.fight(warbands=(1, 3), w1={"duel": True})
    assert table.campaign.winners == [1]


def test_with_no_scion_the_scourge_duels_a_champion_unless_he_was_out_of_action(table_of):
    table = table_of(SCOURGE, LURE, paper=(2,))
    table.raise_to(1, 40)
    table.fight(w1={"duel": True, f"warrior-{table[1].leader.number}/state": "out"})
    assert not table.campaign.ended
    table.fight(winner=2, w1={"duel": True})
    assert "Chaos Champion" in table.campaign.ending


def test_the_protectorate_buries_the_artefacts(table_of):
    table = table_of(PROTECTORATE, SCOURGE, paper=(1, 2))
    gather_three(table, 1)
    table.raise_to(1, 39)
    table.fight(winner=2)
    assert len(table.artefacts(1)) == 4, "the Liber Chaotica comes with the fortieth point"
    assert table.rights(1) == {"unlock:ghartoks-tomb": 1}
    table.fight("ghartoks-tomb", w1={"burial": True})
    assert table.campaign.winners == [1]


def test_the_lure_of_fortune_gets_home_and_a_void_reopens_the_campaign(table_of):
    table = table_of(LURE, SCOURGE, SCION, paper=(2, 3))
    table.raise_to(1, 40)
    table.fight("journey-home", (1, 2, 3), winner=2)
    assert not table.campaign.ended
    battle = table.fight("journey-home", (1, 2, 3), report={"ending": "wagon-home"})
    assert table.campaign.winners == [1]
    table.club.do(void_battle, battle)
    assert (table.campaign.ended, table.campaign.winners) == (None, [])
    table.club.do(undo_act, last_correction(table.club))
    assert table.campaign.winners == [1]


def test_a_correction_takes_the_victory_away_or_leaves_it(table_of):
    table = table_of(LURE, SCOURGE, SCION, paper=(1, 2, 3))
    table.raise_to(1, 40)
    battle = table.fight("journey-home", (1, 2, 3))
    table.club.do(correct_result, battle, table.club.result(battle, 1, ending="wagon-home"))
    assert table.campaign.winners == [1]
    table.club.do(correct_result, battle, table.club.result(battle, 2))
    assert not table.campaign.ended


def test_the_silent_threat_robs_every_objective(table_of):
    table = table_of(SILENT, LURE, SILENT, paper=(1, 2, 3))
    table.raise_to(1, 40)
    escaped = {"ending": "thief-escaped"}
    table.fight("heist", (1, 2), report=escaped)
    table.fight("heist", (3, 1), report={"ending": "thief-caught"})
    assert not table.campaign.ended, "its own objective counts, and only as the thief"
    table.fight("heist", (1, 3), report=escaped)
    assert table.campaign.winners == [1]


def test_the_damned_burn_and_a_void_brings_them_back(table_of):
    table = table_of(DAMNED, SCION, SCOURGE, paper=(1, 3))
    table.raise_to(1, 38)
    battle = table.fight(w1={"cleansing": ["2"]})
    assert table.club.state.playing == [1, 3]
    assert table.campaign.winners == [1], "orcs are evil, but no heretics"
    table.club.do(void_battle, battle)
    assert table.club.state.playing == [1, 2, 3]
    assert not table.campaign.ended
    table.club.do(undo_act, last_correction(table.club))
    assert (table.club.state.playing, table.campaign.winners) == ([1, 3], [1])


def test_eradication_comes_when_the_last_heretic_walks_out(table_of):
    table = table_of(DAMNED, SCION, LURE, paper=(1, 2, 3))
    table.raise_to(1, 40)
    assert not table.campaign.ended
    table.club.do(leave, 2)
    assert table.campaign.winners == [1]


def test_a_reopened_campaign_plays_on(table_of):
    table = table_of(DAMNED, DAMNED, paper=(1, 2))
    table.raise_to(1, 40)
    table.club.do(reopen_campaign)
    table.raise_to(2, 40)
    table.fight()
    assert not table.campaign.ended


def test_undoing_the_points_that_won_it_reopens_it(table_of):
    table = table_of(DAMNED, LURE, paper=(1, 2))
    slip = table.give(1, Kind.CP, amount=41)
    assert table.campaign.ended
    table.club.do(undo_act, slip.number)
    assert not table.campaign.ended
    assert table[1].held(Kind.ACHIEVEMENT) == {}
