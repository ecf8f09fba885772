"""Scenarios 9 to 16: each is unlocked in play, drawn at its step, and pays its rewards."""

from campaign.battles.actions.corrections import void_battle
from campaign.objectives.rules.holdings import LIBER, SKULL, post_owner
from campaign.rounds.actions.drawing import finish_draw
from campaign.rounds.actions.nights import start_round
from scenarios.rules.changes import Kind
from tests.objectives.table import DAMNED, LURE, PROTECTORATE, SCION, SCOURGE, SILENT, scripted

MOST_CP_CHOOSES = {"progress": [4]}


def draw(table, present=None, **answers):
    """The next round's first battle."""
    club = table.club
    club.do(start_round, present or club.state.playing)
    club.do(finish_draw, scripted(answers))
    return club.state.latest_round.battles.standing().with_sides().first()


def drawn_as(battle):
    return battle.scenario, battle.selection["step"], battle.selection["picker"]


def roles(battle):
    return {side.warband: side.role for side in battle.sides.all()}


def five_of(face):
    """A paper warband's exploration, after a battle that it lost."""
    return {"exploration/heroes": "5", "exploration/dice": [face] * 5}


def paid(table, warband, battle, kind):
    """What the scenario itself gave, leaving out the three standard awards."""
    own = (e for e in table.entries(warband, kind) if e.act.battle == battle.number)
    standard = ("survived", "winning-leader", "kills")
    return [
        (e.name, e.amount) if e.name else e.amount
        for e in own
        if e.rule.startswith(battle.scenario) and not e.rule.endswith(standard)
    ]


def test_burglary_adds_the_heist_when_choosing(table_of):
    table = table_of(SILENT, LURE)
    table.raise_to(1, 14)
    table.give(2, Kind.ITEM, "Lesser Artefact")
    table.fight()
    battle = draw(table, **MOST_CP_CHOOSES, scenario="heist")
    assert (drawn_as(battle), roles(battle)[1]) == (("heist", 4, 1), "defender")
    table.play(battle.number, report={"ending": "thief-escaped"}, w1={"won": [2]})
    assert [table[n].owned(Kind.ITEM, "Lesser Artefact") for n in (1, 2)] == [1, 0]
    assert table.cp(1, battle.number) == [("btb/played", 1), ("btb/won", 2)]
    assert table.rights(1) == {"unlock:heist": 1}


def test_a_hired_thief_forces_the_heist_once(table_of):
    table = table_of(SCOURGE, LURE, paper=(2,))
    table.raise_to(2, 9)
    table.fight(w1={"exploration/dice": [3, 3, 3], "table-thief/roll-1": "Hire him"})
    assert drawn_as(draw(table)) == ("heist", 2, 1)
    assert table.rights(1) == {}


def test_information_unlocks_the_lost_caravans(table_of):
    table = table_of(SCOURGE, LURE, paper=(2,))
    table.fight("traces-to-emprise", report={"points/warband-1": 10, "points/warband-2": 2})
    battle = draw(table, scenario="lost-caravans")
    assert drawn_as(battle) == ("lost-caravans", 3, 1), "with the choice that 6 points gave"
    table.play(
        battle.number, report={"rescued": True}, w1={"thanks": [5], "table-artefact/roll-1": [4]}
    )
    assert paid(table, 1, battle, Kind.XP) == [1]
    assert table.rights(1) == {"unlock:lost-caravans": 1, "unlock:dragon-hunt": 1}


def test_the_dragon_is_hunted_until_it_falls(table_of):
    table = table_of(SCOURGE, LURE, paper=(2,))
    table.happen(table.fight(winner=2), 1, happened=["rumour"])
    battle = draw(table)
    assert drawn_as(battle) == ("dragon-hunt", 2, 1)
    table.play(battle.number, report={"dragon-slain": True, "slayer": "1", "lair": "1"})
    assert paid(table, 1, battle, Kind.XP) == [2]
    found = [name for name, _ in paid(table, 1, battle, Kind.ITEM)]
    assert found == ["Dragon Scale Armour", "Shield", "Short Bow", "Sword", "Helmet"], "on 3s"
    assert draw(table).scenario != "dragon-hunt"
    table.club.do(void_battle, battle.number)
    assert (table.artefacts(1), draw(table).scenario) == ([], "dragon-hunt")


def horde(table):
    table.raise_to(1, 20)
    battle = draw(table, [1, 2], **{"replace-with-horde-approaches": True})
    assert drawn_as(battle) == ("horde-approaches", 4, 1)
    assert roles(battle) == {1: "attacker", 2: "defender"}
    return battle


def test_the_horde_forces_a_siege_that_waits_for_everyone(table_of):
    table = table_of(SCION, PROTECTORATE, SCOURGE, DAMNED, paper=(1, 2, 3, 4))
    battle = horde(table)
    table.play(battle.number, report={"ending": "messenger-slain"})
    assert paid(table, 1, battle, Kind.CP) == [1]
    assert draw(table, [1, 3]).scenario != "siege"
    siege = draw(table)
    assert drawn_as(siege) == ("siege", 1, 1)
    assert roles(siege) == {1: "outside", 2: "inside", 3: "alone", 4: "inside"}
    table.play(siege.number, 4, {"winners": ["2", "4"]})
    assert (table.artefacts(2), table.artefacts(4)) == ([LIBER], [])
    assert "force:siege" not in table.rights(1)


def test_a_warned_town_leaves_the_siege_to_the_scion(table_of):
    table = table_of(SCION, PROTECTORATE, paper=(1, 2))
    battle = horde(table)
    table.play(battle.number, 2, {"ending": "messenger-escaped"})
    assert paid(table, 2, battle, Kind.CP) == [3]
    assert draw(table, **{"step-1": "keep"}).scenario != "siege"
    assert table.rights(1)["play:siege"] == 1
    table.club.do(void_battle, battle.number)
    assert table.rights(1) == {"replace:horde-approaches": 1}


def test_a_rival_who_finds_the_restored_post_may_burn_it(table_of):
    table = table_of(LURE, SCOURGE, paper=(1, 2))
    table.fight(winner=2, w1=five_of(1))
    table.errand(1, "trading-post", heroes=2, pairs=3)
    table.fight(w2=five_of(1))
    assert post_owner([table[1]])
    assert table.rights(2) == {"play:hostile-embargo:1": 1}
    battle = draw(table)
    assert (drawn_as(battle), roles(battle)[1]) == (("hostile-embargo", 2, 2), "defender")
    table.play(battle.number, 2, {"ending": "post-destroyed"})
    told = [e.text for e in table.entries(2, Kind.NOTE) if e.rule == "hostile-embargo/fuse"]
    assert "+1 XP" in told[0], "a paper warband counts this for itself"
    assert (post_owner([table[1]]), table[1].count(Kind.MARK, "rare-bonus")) == (None, 0)


def test_the_tomb_is_open_until_its_skull_is_found(table_of):
    table = table_of(SCOURGE, LURE, paper=(1, 2))
    table.raise_to(1, 9)
    table.fight(winner=2, w1=five_of(5))
    battle = draw(table, **MOST_CP_CHOOSES, scenario="ghartoks-tomb")
    assert drawn_as(battle) == ("ghartoks-tomb", 4, 1)
    table.play(battle.number, report={"ending": "skull", "robber": "1"})
    assert (table.artefacts(1), paid(table, 1, battle, Kind.XP)) == ([SKULL], [1])
    assert draw(table, **MOST_CP_CHOOSES, scenario="ghartoks-tomb").scenario != "ghartoks-tomb"


def test_a_laden_caravan_sets_out_for_home(table_of):
    table = table_of(LURE, SCOURGE, SCION, paper=(1, 2, 3))
    table.raise_to(1, 36)
    table.fight(winner=2, w1={"paper-cargo": 12, "paper-wagons": 1})
    battle = draw(table)
    assert (drawn_as(battle), roles(battle)[1]) == (("journey-home", 2, 1), "defender")
    table.play(battle.number, report={"ending": "wagon-home", "carts/warband-2": 1})
    assert paid(table, 2, battle, Kind.XP) == [3]
    assert table.campaign.winners == [1]
