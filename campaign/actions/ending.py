from collections.abc import Sequence

from django.utils import timezone

from campaign.actions.scribe import Scribe
from scenarios.rules.refusal import Stale


def end_campaign(scribe: Scribe, winners: Sequence[int], why: str) -> None:
    campaign = scribe.campaign
    if campaign.ended:
        raise Stale("The campaign has already ended.")
    campaign.ended, campaign.winners, campaign.ending = timezone.now(), list(winners), why
    campaign.save()
    won = f" Won by {scribe.names(list(winners))}." if winners else ""
    scribe.log(f"The campaign ends.{won} {why}".strip())


def reopen_campaign(scribe: Scribe) -> None:
    campaign = scribe.campaign
    if not campaign.ended:
        raise Stale("The campaign is already under way.")
    campaign.ended, campaign.winners, campaign.ending = None, [], ""
    campaign.save()
    scribe.log("The campaign is reopened")
