"""A captive whose captor is no longer there to decide."""

from campaign.battles.stages import CAPTIVE
from campaign.core.runs import answer_run
from campaign.core.writer import CampaignWriter
from campaign.models import Run
from scenarios.rules.procedure import likely_answers


def settle_leavers_captives(writer: CampaignWriter) -> None:
    """Each gets the likely fate, which is freedom unless his captor's kind never frees anyone."""
    leavers = writer.warbands.keys() - {*writer.playing}
    held = writer.campaign.runs.filter(
        stage=CAPTIVE.slug, state=Run.State.OPEN, warband__in=leavers
    )
    for battle, captor, subject in held.values_list("battle__number", "warband", "subject"):
        assert battle is not None
        assert captor is not None
        likely = likely_answers(writer.rng)
        answer_run(writer, battle, captor, CAPTIVE.slug, {}, subject=subject, auto_answerer=likely)
