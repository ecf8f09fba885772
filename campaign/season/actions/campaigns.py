from collections.abc import Sequence
from secrets import token_hex
from typing import Any

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.utils.text import slugify

from campaign.core.writer import acting, once
from campaign.models import Campaign
from campaign.people.actions.seats import Newcomer, add_players
from warbands.models import Ledger


@transaction.atomic
def create_campaign(organiser: User, name: str, format: str = "btb", **fields: Any) -> Campaign:
    campaign = Campaign(name=name, format=format, ledger=Ledger.objects.create(), **fields)
    campaign.slug = slug = campaign.slug or slugify(name)[:60].strip("-") or "campaign"
    try:
        with transaction.atomic():
            campaign.save()
    except IntegrityError:
        campaign.slug = f"{slug}-{token_hex(3)}"
        campaign.save()
    campaign.organisers.add(organiser)
    return campaign


@transaction.atomic
def start_campaign(
    organiser: User, key: str, players: Sequence[Newcomer], name: str, **fields: Any
) -> Campaign:
    """Creates a campaign and seats its players, once for each form's key."""
    User.objects.select_for_update().get(pk=organiser.pk)  # There is no ledger to lock yet.
    if earlier := organiser.campaigns.filter(submission__key=key, name=name).first():
        return earlier
    campaign = create_campaign(organiser, name, **fields)
    with acting(campaign, organiser.username) as writer:
        once(writer, key, "", lambda writer: add_players(writer, players))
    return campaign
