from campaign.core.stage import Stage
from campaign.objectives.rules import deeds
from campaign.objectives.rules.happenings import happenings
from campaign.objectives.rules.stage import objective_stage

OBJECTIVE = Stage(
    slug="objective",
    title="Objective",
    label="See to your objective",
    procedure=objective_stage,
)
ENEMY_HEROES = Stage(
    slug=deeds.STAGE,
    title="Enemy heroes",
    label="Claim for enemy heroes",
    procedure=deeds.deeds,
)
HAPPENINGS = Stage(
    slug="happenings",
    title="Happenings",
    label="Anything else happened?",
    procedure=happenings,
    on_request=True,
)
