"""Random legal answers, with the few habits that make them look like a player's."""

from random import Random

from campaign.objectives.rules.feats import CLEANSING
from scenarios.rules.procedure import AutoAnswerer, random_answers
from scenarios.rules.questions import Answers, Number, Pick, Question, Step
from scenarios.rules.tally import ABSENT, STANDING
from warbands.rules.dealing import market

# In the draw, the suggested answers use every right and avoid rematches.
AS_SUGGESTED = ("step-", "replace-with-", "opponent")
RATING_SWING = (-5, 18)


def as_a_player(rng: Random) -> AutoAnswerer:
    at_random = random_answers(rng)

    def auto_answerer(step: Step, given: Answers) -> Answers:
        # Stops at the trading post, where the player has dealings to do first.
        if any(question.key in market.FINISHED for question in step.questions):
            return {}
        habits = {
            question.key: habit
            for question in step.questions
            if question.key not in given and (habit := _habit(question, rng)) is not None
        }
        return {**at_random(step, {**habits, **given}), **habits}

    return auto_answerer


def _habit(question: Question, rng: Random) -> object:
    about = question.key.rpartition("/")[2]
    if question.who and (
        about.startswith(AS_SUGGESTED) or (about == "scenario" and rng.random() < 0.5)
    ):
        return question.likely(rng)
    # Even odds would leave half of every warband at home or dead.
    if isinstance(question, Pick) and question.default == STANDING:
        return question.default if rng.random() < 0.5 else _hurt(question, rng)
    # Nobody is driven out of a demo.
    if question.key == CLEANSING:
        return []
    if isinstance(question, Number) and question.key == "rating":
        return min(max(question.default + rng.randint(*RATING_SWING), 1), question.most)
    return None


def _hurt(question: Pick, rng: Random) -> str:
    return rng.choice([o.value for o in question.options if o.value != ABSENT])
