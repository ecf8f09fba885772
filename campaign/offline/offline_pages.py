"""Which of a player's pages their phone saves, to open them without signal."""

from collections.abc import Iterator

from django.http import HttpResponse, JsonResponse

from campaign.core.request import Access, CampaignRequest, page
from campaign.offline.scripts import assets

MOST_BATTLES = 3

# An address, and its title in the list of saved pages.
Page = tuple[str, str]


@page(Access.MEMBER)
def copies(request: CampaignRequest) -> HttpResponse:
    pages = dict([*_own_pages(request), *_battle_pages(request)])
    return JsonResponse({"campaign": request.url("home"), "pages": pages, "assets": assets()})


def _own_pages(request: CampaignRequest) -> Iterator[Page]:
    for number in request.own:
        name = request.warbands[number].name
        yield request.url("player", number), f"Home: {name}"
        yield from request.format.saved_pages(request, number)


def _battle_pages(request: CampaignRequest) -> Iterator[Page]:
    ahead = [b for b in request.battles_in_hand if b.unsettled and request.own.keys() & b.warbands]
    for battle in sorted(ahead, key=lambda battle: -battle.number)[:MOST_BATTLES]:
        titles = {"battle": "Battle", "briefing": "Briefing", "report": "Report the result"}
        if battle.definition_id:
            titles["companion"] = "Companion"
        for name, title in titles.items():
            yield request.url(name, battle.number), f"{title}: {battle.name}"
