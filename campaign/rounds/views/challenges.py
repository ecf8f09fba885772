from functools import partial

from django.http import Http404, HttpResponse

from campaign.core.request import Access, CampaignRequest, page
from campaign.core.submit import posted, press, submit
from campaign.rounds.actions import challenges
from campaign.rounds.actions.inputs import is_league
from campaign.rounds.rules.states import RoundAction
from campaign.rounds.views.common import needs_rounds, sent_number, take_answers, turned_away


@page(Access.MEMBER, "GET", "POST")
def board(request: CampaignRequest) -> HttpResponse:
    needs_rounds(request)
    if not is_league(request):
        raise Http404
    if elsewhere := turned_away(request, RoundAction.ADD_BATTLE):
        return elsewhere
    if posted(request) is not None:
        challenger = sent_number(request, "challenger")
        challenged = sent_number(request, "challenged")
        if not request.organiser:
            request.own_warband(challenger)
        issue = partial(challenges.issue_challenge, challenger=challenger, challenged=challenged)
        if submit(request, issue):
            return request.go("challenge", challenger, challenged)
    runs = [run for run in request.open_runs if run.stage == challenges.STAGE]
    return request.show(
        "rounds/challenges.html",
        open=[(*challenges.between(run), run) for run in runs],
        challengers=[number for number in request.playing if request.acts_for(number)],
        standings=request.standings(),
    )


@page(Access.MEMBER, "GET", "POST")
def challenge(request: CampaignRequest, challenger: int, challenged: int) -> HttpResponse:
    pair = [request.warband(challenger).number, request.warband(challenged).number]
    run = challenges.open_challenges(request).filter(subject=f"{challenger}-{challenged}").first()
    if run and (elsewhere := turned_away(request, RoundAction.ADD_BATTLE)):
        return elsewhere
    progress = challenges.progress_of(request, run) if run else None
    if posted(request) is not None and not any(map(request.acts_for, pair)):
        raise Http404
    answer = partial(challenges.answer_challenge, challenger=challenger, challenged=challenged)
    form, done = take_answers(request, progress.questions if progress else (), answer)
    if done:
        return request.go("battle", done.result) if done.result else request.go("challenge", *pair)
    # A player who was waiting on this page is shown what came of it.
    shared = request.campaign.battles.unsettled().filter(round=None, sides__warband=challenger)
    return request.show(
        "rounds/challenge.html",
        challenger=challenger,
        challenged=challenged,
        progress=progress,
        form=form,
        party=any(map(request.acts_for, pair)),
        battle=None if run else shared.filter(sides__warband=challenged).last(),
    )


@page(Access.MEMBER, "POST")
def withdraw(request: CampaignRequest, challenger: int, challenged: int) -> HttpResponse:
    if not (request.acts_for(challenger) or request.acts_for(challenged)):
        raise Http404
    action = partial(challenges.withdraw_challenge, challenger=challenger, challenged=challenged)
    return press(request, action, request.url("challenges"), "The challenge is withdrawn.")
