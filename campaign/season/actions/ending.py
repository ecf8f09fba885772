from collections.abc import Sequence

from django.utils import timezone

from campaign.core.writer import CampaignWriter
from scenarios.rules.refusal import Stale


def end_campaign(writer: CampaignWriter, winners: Sequence[int], why: str) -> None:
    campaign = writer.campaign
    if campaign.ended:
        raise Stale("The campaign has already ended.")
    campaign.ended, campaign.winners, campaign.ending = timezone.now(), list(winners), why
    campaign.save()
    won = f" Won by {writer.names(list(winners))}." if winners else ""
    writer.log(f"The campaign ends.{won} {why}".strip())


def reopen_campaign(writer: CampaignWriter) -> None:
    campaign = writer.campaign
    if not campaign.ended:
        raise Stale("The campaign is already under way.")
    campaign.ended, campaign.winners, campaign.ending = None, [], ""
    campaign.save()
    writer.log("The campaign is reopened")
