"""Times the preview of a recent battle's correction after 10 rounds and after 100, as JSON.

python -m tests.benchmarks.previews CACHE
"""

import json
import sys
from pathlib import Path
from random import Random
from time import process_time

import django

django.setup()

from django.db import transaction  # noqa: E402

from campaign.battles.actions.corrections import preview_correction  # noqa: E402
from campaign.core.state import CampaignState  # noqa: E402
from campaign.demo.answers import as_a_player  # noqa: E402
from campaign.files.archive.restoring import parse_archive, restore_archive  # noqa: E402
from campaign.models import Campaign  # noqa: E402
from campaign.site.database import migrate  # noqa: E402
from tests.benchmarks.campaigns import play  # noqa: E402

WARBANDS, ROUNDS = 4, (10, 100)
# The battles of the last three rounds, each corrected to this many other results.
RECENT, RESULTS = 6, 8


def previews(campaign, rng):
    recent = campaign.battles.filter(state="confirmed").reverse()[:RECENT]
    for battle in [*recent] * RESULTS:
        state = CampaignState(Campaign.objects.select_related("ledger").get(pk=campaign.pk))
        answers = as_a_player(rng)(state.format.result_step(state, battle, None), {})
        start = process_time()
        preview_correction(state, battle.number, answers)
        yield process_time() - start


def main(cache):
    migrate()
    archives = {rounds: cache / f"{WARBANDS}x{rounds}.json" for rounds in ROUNDS}
    if not all(path.exists() for path in archives.values()):
        with transaction.atomic():
            play(WARBANDS, archives)
            transaction.set_rollback(True)
    campaigns = [restore_archive(parse_archive(path.read_bytes())) for path in archives.values()]
    # The two take turns, so that both meet the same noise.
    in_turn = zip(*(previews(campaign, Random(0)) for campaign in campaigns), strict=False)
    print(json.dumps(list(zip(*in_turn, strict=True))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
