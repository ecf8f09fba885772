"""Shortcuts for the tests of corrections."""

from random import Random

from campaign.battles.actions.corrections import correct_result
from campaign.core.post_battle import PostBattle
from campaign.core.undo import undo_act
from campaign.models import Correction, Run
from scenarios.rules.procedure import likely_answers
from scenarios.rules.questions import Roll


def chests(first, second):
    return {"ending": "chests-off", "chests/warband-1": first, "chests/warband-2": second}


def answering(given=None, **faces):
    """These answers; otherwise likely choices, and 3s but for rolls with a word in `faces`."""

    def auto_answerer(step, already):
        answers = likely_answers(Random(0))(step, already)
        for roll in (q for q in step.questions if isinstance(q, Roll) and q.key in answers):
            face = faces.pop(next((word for word in faces if word in roll.key), ""), 3)
            answers[roll.key] = [face] * roll.dice.count
        return answers | {key: a for key, a in (given or {}).items() if key in answers}

    return auto_answerer


def fought(club, scenario="wizards-tower", winner=1, dice=None, given=None, **answers):
    battle = club.battle(scenario)
    club.settle(battle, winner, **answers)
    club.finish(battle, answering(given, **dice or {}))
    return battle


def accepted(club, battle):
    return club.state.battle(battle).reports.get(state="accepted").answers


def correct(club, battle, winner=1, winner_only=False, **answers):
    answers = club.result(battle, winner, **answers)
    club.do(correct_result, battle, answers, winner_only=winner_only)


def last_correction(club):
    return Correction.objects.filter(battle__campaign=club.campaign).latest("pk").act.number


def run_of(club, battle, stage, warband=1):
    return Run.objects.get(
        campaign=club.campaign, battle__number=battle, warband=warband, stage=stage
    )


def take_back(club, battle, stage, warband=1):
    club.do(undo_act, run_of(club, battle, stage, warband).act.number, warband)


def asked(club, battle, warband=1):
    state = club.state
    post_battle = PostBattle(state, state.battle(battle), warband)
    return [question.key for question in post_battle.progress(post_battle.current).questions]


def entries(club):
    return club.state.campaign.ledger.last_entry


def posts_nothing_for_the_same_result(club, battle):
    """Also where the report is worded otherwise, which has every stage replayed."""
    before, count = club.state.rosters, entries(club)
    waiting = Run.objects.filter(campaign=club.campaign, state="open")
    waiting = waiting.values_list("battle__number", "warband", "stage")
    were_waiting = set(waiting.all())
    behind = any(
        side.played_as for side in club.state.battle(battle).sides.all() if not side.mending
    )
    same = accepted(club, battle)
    reworded = {**same, "reworded": same.get("reworded", 0) + 1}
    # A replay also moves a side on from a step that later battles have left nothing to ask.
    sides = [side.warband for side in club.state.battle(battle).sides.all()]
    overtaken = any(club.stage(battle, n) and not asked(club, battle, n) for n in sides)
    for answers in [same] if overtaken else [same, reworded]:
        club.do(correct_result, battle, answers, winner_only=behind)
        posted = club.campaign.ledger.entries.filter(number__gt=count)
        assert [entry.change for entry in posted] == []
        assert set(waiting.all()) == were_waiting, set(waiting.all()) ^ were_waiting
    assert club.state.rosters == before
