"""Random campaigns, with acts undone and battles voided or corrected at random."""

import os
from random import Random

import pytest

from campaign.battles.actions.corrections import correct_result, void_battle
from campaign.battles.actions.results import report_result
from campaign.core.runs import answer_run, finish_post_battle
from campaign.core.undo import undo_act
from campaign.demo.answers import as_a_player
from campaign.demo.warbands import muster_at_random, trade_at_random
from campaign.models import Battle, Run
from campaign.objectives.rules.book import open_to
from campaign.rosters.actions.between_battles import choose_objective
from scenarios.rules.library import shipped
from scenarios.rules.procedure import random_answers

# RANDOM_CAMPAIGNS=100 looks further afield.
SEEDS = range(int(os.environ.get("RANDOM_CAMPAIGNS", "2")))
BATTLES = 2
WARBANDS = (1, 2, 3)
WARBAND_PAGES = ("warband", "trade", "ledger")


def any_result(club, battle, rng):
    state = club.state
    return as_a_player(rng)(state.format.result_step(state, state.battle(battle), None), {})


def fight(club, rng):
    """Each side stops at the trading post, deals there, and may leave its visit open."""
    sides = rng.sample(WARBANDS, 2)
    slugs = [slug for slug, each in shipped().items() if each.seats(2) and not each.everyone]
    battle = club.battle(rng.choice(slugs), sides)
    club.do(report_result, battle, None, any_result(club, battle, rng))
    for warband in sides:
        if stage := club.stage(battle, warband):
            club.do(answer_run, battle, warband, stage, {}, auto_answerer=as_a_player(rng))
        club.do(trade_at_random, warband)
        if rng.random() < 0.7:
            club.do(finish_post_battle, battle, warband, random_answers(rng))


def undo(club, rng):
    acts = club.campaign.ledger.acts.filter(undoable=True, undone_by=None).order_by("number")
    act = rng.choice(list(acts.filter(battle__isnull=rng.random() < 0.4) or acts))
    # Only a result, which is voided instead, is beyond the organiser's undo.
    if not Battle.objects.filter(act=act).exists():
        club.do(undo_act, act.number)


def confirmed(club):
    battles = club.campaign.battles.filter(state=Battle.State.CONFIRMED).order_by("number")
    return list(battles.values_list("number", flat=True))


def void(club, rng):
    if battles := confirmed(club):
        club.do(void_battle, rng.choice(battles))


def correct(club, rng):
    if battles := confirmed(club):
        battle = rng.choice(battles)
        answers = any_result(club, battle, rng)
        club.do(correct_result, battle, answers, winner_only=rng.random() < 0.2)


def assert_sound(club):
    assert club.audit() == []
    for roster in club.state.rosters.values():
        assert roster.cp >= 0
        for holder in (roster, *roster.members):
            counts = [held for kind, held in holder.holdings.items() if kind != "stat"]
            assert all(count > 0 for held in counts for count in held.values()), holder
        assert all(member.xp >= 0 for member in roster.members)
        assert sum(member.tagged("leader") for member in roster.members) <= 1


def pages(club):
    yield from (club.url(name) for name in ("dashboard", "log", "memorial"))
    for number, roster in club.state.rosters.items():
        yield from (club.url(name, number) for name in WARBAND_PAGES)
        yield from (club.url("warrior", member.number) for member in roster.members[:1])
    for battle in club.campaign.battles.with_sides():
        yield club.url("battle", battle.number)
        yield from (club.url("part", battle.number, warband) for warband in battle.warbands)


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_is_taken_back_the_audit_agrees_and_the_campaign_plays_on(new_club, seed):
    rng, btb = Random(seed), seed % 2 == 0
    club = new_club(format="btb" if btb else "mordheim", warbands=3, objectives=btb)
    club.seeds = iter(range(seed * 1000, seed * 1000 + 1000))
    for warband in WARBANDS[:2]:
        club.do(muster_at_random, warband)
    for warband in WARBANDS if btb else ():
        club.do(choose_objective, warband, rng.choice(open_to(club.roster(warband))).slug)

    for _ in range(BATTLES):
        fight(club, rng)
        for meddle in rng.choices([undo, void, correct], [5, 1, 2], k=4):
            meddle(club, rng)
            assert_sound(club)

    organiser = club.organiser
    for url in pages(club):
        assert organiser.get(url, follow=True).status_code == 200, url
    fight(club, rng)
    for battle in confirmed(club):
        club.finish(battle, random_answers(rng))
    assert not club.campaign.runs.filter(state=Run.State.OPEN).exists()
    assert_sound(club)
