"""Plays The War of the Staff through the actions that its pages call."""

from dataclasses import replace
from random import Random

from campaign.battles.actions.results import confirm_result, report_result
from campaign.core.writer import CampaignWriter, acting
from campaign.demo.armies import random_army
from campaign.models import Campaign
from campaign.trees.actions.armies import draft_of, engagement_of, hand_in, replace_army
from campaign.trees.actions.pairs import pair_everyone
from campaign.trees.actions.rolls import roll_length, roll_reserve, turns_of
from campaign.trees.actions.wagons import open_wagon, seal_wagon, wagon_count
from campaign.trees.rules.result import END, conceded
from scenarios.rules.procedure import random_answers
from scenarios.rules.questions import Answers
from warbands.rules.warmaster.army import Army
from warbands.rules.warmaster.drafting import with_changed

NAMES = ("The Dawn Watch", "The Unbowed", "Sons of the Serpent", "The Long March", "First Blood")


def play_staff(campaign: Campaign, battles: int, rng: Random, actor: str = "Demo") -> None:
    """Pairs the campaign's seated players, and has each pair fight up to so many battles."""
    with acting(campaign, actor, rng=rng) as writer:
        pair_everyone(writer)
    for _ in range(battles):
        due = list(campaign.battles.unsettled().values_list("number", flat=True))
        if not due:
            return
        for battle in due:
            with acting(campaign, actor, organiser=False, rng=rng) as writer:
                _fight(writer, battle)


def _fight(writer: CampaignWriter, battle: int) -> None:
    engagement, rng = engagement_of(writer, battle), writer.rng
    for side in engagement.tree.sides:
        army = random_army(draft_of(writer, engagement, side).muster, rng)
        replace_army(writer, battle, side, _with_a_name(army, rng))
        hand_in(writer, battle, side)
    if not engagement.node.turns:
        roll_length(writer, battle)
    for side in engagement.tree.sides:
        while (turns := turns_of(engagement_of(writer, battle), side)) and turns[-1].due:
            roll_reserve(writer, battle, side, turns[-1].turn)
    if engagement.node.wagons:
        wagons = wagon_count(engagement_of(writer, battle)) or 1
        seal_wagon(writer, battle, rng.randint(1, wagons))
        open_wagon(writer, battle, rng.randint(1, wagons))
    reporter, confirmer = rng.sample(list(engagement.players.values()), 2)
    report_result(writer, battle, reporter, _account(writer, battle))
    confirm_result(writer, battle, confirmer)


def _with_a_name(army: Army, rng: Random) -> Army:
    unit = rng.choice(army)
    unused = [name for name in NAMES if all(other.name != name for other in army)]
    return with_changed(army, replace(unit, name=unit.name or rng.choice(unused)))


def _account(writer: CampaignWriter, battle: int) -> Answers:
    """Any legal result that was fought out, true to the wagons opened, with losses totted up."""
    engagement = engagement_of(writer, battle)
    step = writer.format.result_step(writer, engagement.battle, None)
    usual = (q for q in step.questions if q.key.endswith(("wagon", "scoring")))
    known = {question.key: question.likely(writer.rng) for question in usual}
    while True:
        answers = {**random_answers(writer.rng)(step, known), **known}
        if answers[END] not in map(conceded, engagement.tree.sides):
            return answers
