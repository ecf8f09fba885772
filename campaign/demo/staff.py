"""Plays The War of the Staff through the actions that its pages call."""

from dataclasses import replace
from random import Random

from campaign.actions.battles import confirm_result, report_result
from campaign.actions.scribe import Scribe, acting
from campaign.actions.trees.armies import draft_of, engagement_of, hand_in, replace_army
from campaign.actions.trees.pairs import pair_everyone
from campaign.actions.trees.tree_rolls import roll_length, roll_reserve, turns_of
from campaign.actions.trees.wagons import open_wagon, seal_wagon, wagon_count
from campaign.demo.armies import random_army
from campaign.models import Campaign
from campaign.rules.trees.result import END, conceded
from scenarios.rules.procedure import random_answers
from scenarios.rules.questions import Answers
from warbands.rules.warmaster.army import Army
from warbands.rules.warmaster.drafting import with_changed

NAMES = ("The Dawn Watch", "The Unbowed", "Sons of the Serpent", "The Long March", "First Blood")


def play_staff(campaign: Campaign, battles: int, rng: Random, actor: str = "Demo") -> None:
    """Pairs the campaign's seated players, and has each pair fight up to so many battles."""
    with acting(campaign, actor, rng=rng) as scribe:
        pair_everyone(scribe)
    for _ in range(battles):
        due = list(campaign.battles.unsettled().values_list("number", flat=True))
        if not due:
            return
        for battle in due:
            with acting(campaign, actor, organiser=False, rng=rng) as scribe:
                _fight(scribe, battle)


def _fight(scribe: Scribe, battle: int) -> None:
    engagement, rng = engagement_of(scribe, battle), scribe.rng
    for side in engagement.tree.sides:
        army = random_army(draft_of(scribe, engagement, side).muster, rng)
        replace_army(scribe, battle, side, _with_a_name(army, rng))
        hand_in(scribe, battle, side)
    if not engagement.node.turns:
        roll_length(scribe, battle)
    for side in engagement.tree.sides:
        while (turns := turns_of(engagement_of(scribe, battle), side)) and turns[-1].due:
            roll_reserve(scribe, battle, side, turns[-1].turn)
    if engagement.node.wagons:
        wagons = wagon_count(engagement_of(scribe, battle)) or 1
        seal_wagon(scribe, battle, rng.randint(1, wagons))
        open_wagon(scribe, battle, rng.randint(1, wagons))
    reporter, confirmer = rng.sample(list(engagement.players.values()), 2)
    report_result(scribe, battle, reporter, _account(scribe, battle))
    confirm_result(scribe, battle, confirmer)


def _with_a_name(army: Army, rng: Random) -> Army:
    unit = rng.choice(army)
    unused = [name for name in NAMES if all(other.name != name for other in army)]
    return with_changed(army, replace(unit, name=unit.name or rng.choice(unused)))


def _account(scribe: Scribe, battle: int) -> Answers:
    """Any legal result that was fought out, true to the wagons opened, with losses totted up."""
    engagement = engagement_of(scribe, battle)
    step = scribe.format.result_step(scribe, engagement.battle, None)
    usual = (q for q in step.questions if q.key.endswith(("wagon", "scoring")))
    known = {question.key: question.likely(scribe.rng) for question in usual}
    while True:
        answers = {**random_answers(scribe.rng)(step, known), **known}
        if answers[END] not in map(conceded, engagement.tree.sides):
            return answers
