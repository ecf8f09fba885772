"""Which of a player's pages their phone saves, to open them without signal."""

from collections.abc import Iterator

from django.http import HttpResponse, JsonResponse

from campaign.site.offline import assets
from campaign.views.visit import Access, Visit, page

MOST_BATTLES = 3

# An address, and its title in the list of saved pages.
Page = tuple[str, str]


@page(Access.MEMBER)
def copies(visit: Visit) -> HttpResponse:
    pages = dict([*_own_pages(visit), *_battle_pages(visit)])
    return JsonResponse({"campaign": visit.url("home"), "pages": pages, "assets": assets()})


def _own_pages(visit: Visit) -> Iterator[Page]:
    for number in visit.own:
        name = visit.warbands[number].name
        yield visit.url("player", number), f"Home: {name}"
        if visit.format.has_warbands:
            yield visit.url("warband", number), f"Roster: {name}"
    for pair in () if visit.format.has_warbands else visit.pairs:
        for side, number in pair.players.items():
            if number in visit.own:
                battle = pair.latest.battle
                yield visit.url("army", battle.number, side), f"Your army: {battle.name}"


def _battle_pages(visit: Visit) -> Iterator[Page]:
    ahead = [b for b in visit.battles_in_hand if b.unsettled and visit.own.keys() & b.warbands]
    for battle in sorted(ahead, key=lambda battle: -battle.number)[:MOST_BATTLES]:
        titles = {"battle": "Battle", "briefing": "Briefing", "report": "Report the result"}
        if battle.definition_id:
            titles["companion"] = "Companion"
        for name, title in titles.items():
            yield visit.url(name, battle.number), f"{title}: {battle.name}"
