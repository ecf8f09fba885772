"""Which of a player's pages their phone saves, to open them without signal."""

from collections.abc import Iterator

from django.http import HttpResponse, JsonResponse

from campaign.site.offline import assets
from campaign.views.visit import Access, Visit, page

MOST_BATTLES = 3


@page(Access.MEMBER)
def copies(visit: Visit) -> HttpResponse:
    pages = [*_own_pages(visit), *_battle_pages(visit)]
    return JsonResponse({"campaign": visit.url("home"), "pages": pages, "assets": assets()})


def _own_pages(visit: Visit) -> Iterator[str]:
    for number in visit.own:
        yield visit.url("player", number)
        if visit.format.has_warbands:
            yield visit.url("warband", number)
    for pair in () if visit.format.has_warbands else visit.pairs:
        for side, number in pair.players.items():
            if number in visit.own:
                yield visit.url("army", pair.latest.battle.number, side)


def _battle_pages(visit: Visit) -> Iterator[str]:
    ahead = [b for b in visit.battles_in_hand if b.unsettled and visit.own.keys() & b.warbands]
    for battle in sorted(ahead, key=lambda battle: -battle.number)[:MOST_BATTLES]:
        for name in ("battle", "briefing", "report"):
            yield visit.url(name, battle.number)
        if battle.definition_id:
            yield visit.url("companion", battle.number)
