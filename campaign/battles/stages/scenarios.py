from campaign.core.stage import Stage
from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Outcome
from scenarios.rules.procedure import Procedure
from scenarios.rules.rewards import rewards
from scenarios.rules.tally import tally
from warbands.rules.post_battle.succession import succession
from warbands.rules.reminders import reminding
from warbands.rules.ruleset import Ruleset


@reminding("after-battle")
def _rewards(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    """A club's own reward table can kill the leader."""
    changes = (yield from rewards(after)).changes
    return Outcome([*changes, *(yield from succession(after.roster, changes))])


STAGES = (
    Stage(
        slug="tally",
        title="Your side's account",
        label="Say how your warriors fared",
        procedure=lambda after, rules: tally(after),
    ),
    Stage(
        slug="rewards",
        title="Experience and rewards",
        label="Roll for your rewards",
        procedure=_rewards,
    ),
)
