"""Taking back a round or a battle that was started by mistake."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.core.format import Feature
from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, previewed, submit, version
from campaign.rounds.actions import taking_back


@page(Access.ORGANISER, "GET", "POST")
def take_back_round(request: CampaignRequest, number: int) -> HttpResponse:
    request.needs(Feature.ROUNDS)
    action = partial(taking_back.take_back_round, number=number)
    if posted(request) is not None:
        said = f"Round {number} is taken back."
        submit(request, partial(action, started=version(request)), said)
        return request.go("dashboard")
    round = get_object_or_404(request.campaign.rounds, number=number)
    seen = previewed(request, action)
    return request.show(
        "rounds/take_back.html",
        round=round,
        started=taking_back.start_of(round),
        # Its battles are listed as called off. That warning is for a tree's later ones.
        preview=seen and replace(seen, voided=()),
    )


@page(Access.MEMBER, "POST")
def take_back_battle(request: CampaignRequest, number: int) -> HttpResponse:
    request.needs(Feature.ROUNDS)
    battle = request.battle(number)
    own = request.side_in(battle) or battle.warbands[0]
    action = partial(
        taking_back.take_back_battle, number=number, warband=own, version=version(request)
    )
    if submit(request, action, f"Battle {number} is taken back."):
        return request.go("home")
    return request.go("battle", number)
