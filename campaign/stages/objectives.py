from campaign.rules.objectives import deeds
from campaign.rules.objectives.happenings import happenings
from campaign.rules.objectives.stage import objective_stage
from campaign.stages.stage import Stage

STAGES = [
    Stage(
        slug="objective",
        title="Objective",
        label="See to your objective",
        procedure=objective_stage,
    ),
    Stage(
        slug=deeds.STAGE,
        title="Enemy heroes",
        label="Claim for enemy heroes",
        procedure=deeds.deeds,
    ),
    Stage(
        slug="happenings",
        title="Happenings",
        label="Anything else happened?",
        procedure=happenings,
        on_request=True,
    ),
]
