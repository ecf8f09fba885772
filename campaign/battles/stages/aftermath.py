from campaign.core.stage import Stage
from warbands.rules.experience import underdog
from warbands.rules.post_battle.absence import roll_call
from warbands.rules.post_battle.advances import advances
from warbands.rules.post_battle.captives import captive, ransom
from warbands.rules.post_battle.exploration import LATE_ADVANCES, exploration
from warbands.rules.post_battle.income import selling
from warbands.rules.post_battle.injuries import injuries

STAGES = (
    Stage(
        slug="muster",
        title="Before the battle",
        label="Roll before the battle",
        procedure=roll_call,
        before_battle=True,
        stands_alone=True,
    ),
    Stage(slug="injuries", title="Injuries", label="Roll for injuries", procedure=injuries),
    Stage(slug="underdog", title="Underdog", label="Take the underdog's bonus", procedure=underdog),
    Stage(slug="advances", title="Advances", label="Roll advances", procedure=advances),
    Stage(slug="exploration", title="Exploration", label="Explore", procedure=exploration),
    Stage(slug="selling", title="Income", label="Sell your finds", procedure=selling),
    Stage(slug=LATE_ADVANCES, title="More advances", label="Roll advances", procedure=advances),
    Stage(slug="captive", title="A captive", label="Decide a captive's fate", procedure=captive),
    Stage(slug="ransom", title="A ransom", label="Answer a ransom demand", procedure=ransom),
)
