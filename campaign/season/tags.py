from django import template

from campaign.core.request import Access, CampaignRequest
from campaign.models import Campaign
from campaign.season.actions.next_season import next_season_of
from campaign.season.actions.veterans import veterans_for
from warbands.rules.rating import rating

register = template.Library()


def _if_readable(request: CampaignRequest, other: Campaign | None) -> Campaign | None:
    return other if other and CampaignRequest(request.http, other.slug).may(Access.READER) else None


@register.simple_tag
def next_season(request: CampaignRequest) -> Campaign | None:
    return _if_readable(request, next_season_of(request.campaign))


@register.simple_tag
def last_season(request: CampaignRequest) -> Campaign | None:
    return _if_readable(request, request.campaign.last_season)


@register.simple_tag
def veterans_on_offer(request: CampaignRequest, warband: int) -> dict[str, object] | None:
    roster = veterans_for(request, warband)
    return None if roster is None else {"roster": roster, "rating": rating(roster, request.rules)}
