from campaign.stages.stage import Stage
from scenarios.rules.rewards import rewards
from scenarios.rules.tally import tally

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
        procedure=lambda after, rules: rewards(after),
    ),
)
