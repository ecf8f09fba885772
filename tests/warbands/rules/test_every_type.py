"""Every shipped type, from its founding through a battle to the end of trading."""

from contextlib import suppress
from random import Random

import pytest

from scenarios.rules.changes import Kind
from scenarios.rules.procedure import random_answers, replay, server_dice
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.dealing.band import Band
from tests.warbands.rules.post_battle.table import after
from warbands.rules import catalogue
from warbands.rules.dealing import auto_builder, gear, market
from warbands.rules.dealing.equipping import why_not_for_sale
from warbands.rules.dealing.orders import dealing
from warbands.rules.experience import advances_owed
from warbands.rules.faults import faults
from warbands.rules.founding import new_member
from warbands.rules.importers import glossary
from warbands.rules.post_battle.absence import roll_call
from warbands.rules.post_battle.advances import advances
from warbands.rules.post_battle.exploration import exploration
from warbands.rules.post_battle.income import selling
from warbands.rules.post_battle.injuries import injuries

SAME_WARRIORS = [
    {f"{home} Mercenaries" for home in ("Reikland", "Middenheim", "Marienburg", "Ostermark")},
    {f"Tileans ({city})" for city in ("Miragliano", "Remas", "Trantio")},
]

every_type = pytest.mark.parametrize("known", catalogue.warband_types(), ids=lambda row: row.name)


@every_type
def test_it_plays_a_whole_night(known):
    rng = Random(known.name)
    band = Band(known.name, setting="btb")
    band.post(auto_builder.suggest(band.shop, rng).changes)
    assert band.faults == []
    assert band.roster.leader

    def play(stage, **facts):
        aftermath = after(band.roster, winners=(1,), **facts)
        progress = replay(stage(aftermath, band.shop.rules), {}, random_answers(rng))
        assert progress.finished
        band.post(progress.outcome.changes)
        return progress.outcome.facts

    facts = play(roll_call)
    fallen = {member.number: 1 for member in after(band.roster, **facts).fought[1::2]}
    facts = {**facts, "out_of_action": fallen}
    play(injuries, **facts)
    for member in band.roster.members:
        if not member.tagged("no-xp"):
            band.give(Kind.XP, 8, warrior=member.number)
    assert any(map(advances_owed, band.roster.members))
    play(advances, **facts)
    assert not any(map(advances_owed, band.roster.members))
    before = band.roster.shards
    play(exploration, **facts)
    assert band.roster.shards > before
    play(selling, **facts)
    play(market.open_market, **facts)
    for order in auto_builder.trading(lambda: band.shop, rng):
        with suppress(Refusal):
            band.post(replay(dealing(band.shop, order), {}, server_dice(rng)).outcome.changes)
    play(market.trade, **facts)
    assert band.roster.gold >= 0
    assert [fault for fault in faults(band.roster, band.shop.rules) if fault.over] == []


@every_type
def test_each_warrior_may_use_all_that_his_list_offers_him_from_the_start(known):
    band = Band(known.name)
    for warrior in known.warriors:
        member = new_member(known.name, warrior.name, 99)
        for name in gear.equipment_list(band.roster, member):
            item = catalogue.item(name)
            if not (name in warrior.gear or item.skill or item.category == "vehicle"):
                assert gear.unusable(band.roster, member, item, band.shop.rules) is None
                assert not why_not_for_sale(band.shop, item, member), (warrior.name, name)


@every_type
def test_an_importer_knows_it_by_any_of_its_names_and_by_its_warriors(known):
    for name in (known.name, *known.also):
        assert glossary.warband_types().exact(name.lower()).name == known.name
    for warrior in known.warriors:
        for name in (warrior.name, *warrior.also):
            assert glossary.own_type(known.name, name, warrior.kind).name == warrior.name
    likeliest = glossary.likeliest_warbands([(row.name, row.kind) for row in known.warriors])
    alike = next((names for names in SAME_WARRIORS if known.name in names), {known.name})
    assert set(likeliest) == alike


@pytest.mark.parametrize("name", ["Lustrian Reavers", "Imperial Outriders", "Lizardmen", "Pirates"])
def test_the_gear_that_a_warrior_comes_with_breaks_no_limit(name):
    known = catalogue.warband_type(name)
    for warrior in known.warriors:
        if warrior.gear and warrior is not known.leader:
            band = Band(known.name)
            held = band.gear(band.hire(warrior.name))
            assert all(held[item] >= count for item, count in warrior.gear.items())
