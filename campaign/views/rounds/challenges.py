from functools import partial

from django.http import Http404, HttpResponse

from campaign.actions.rounds import challenges
from campaign.actions.rounds.inputs import is_league
from campaign.views.rounds.common import needs_rounds, sent_number, take_answers
from campaign.views.submit import posted, press, submit
from campaign.views.visit import Access, Visit, page


@page(Access.MEMBER, "GET", "POST")
def board(visit: Visit) -> HttpResponse:
    needs_rounds(visit)
    if not is_league(visit):
        raise Http404
    if posted(visit) is not None:
        challenger = sent_number(visit, "challenger")
        challenged = sent_number(visit, "challenged")
        if not visit.organiser:
            visit.own_warband(challenger)
        issue = partial(challenges.issue_challenge, challenger=challenger, challenged=challenged)
        if submit(visit, issue):
            return visit.go("challenge", challenger, challenged)
    runs = [run for run in visit.open_runs if run.stage == challenges.STAGE]
    return visit.show(
        "campaign/rounds/challenges.html",
        open=[(*challenges.between(run), run) for run in runs],
        challengers=[number for number in visit.playing if visit.acts_for(number)],
        standings=visit.standings(),
    )


@page(Access.MEMBER, "GET", "POST")
def challenge(visit: Visit, challenger: int, challenged: int) -> HttpResponse:
    pair = [visit.warband(challenger).number, visit.warband(challenged).number]
    run = challenges.open_challenges(visit).filter(subject=f"{challenger}-{challenged}").first()
    progress = challenges.progress_of(visit, run) if run else None
    if posted(visit) is not None and not any(map(visit.acts_for, pair)):
        raise Http404
    answer = partial(challenges.answer_challenge, challenger=challenger, challenged=challenged)
    form, done = take_answers(visit, progress.questions if progress else (), answer)
    if done:
        return visit.go("battle", done.result) if done.result else visit.go("challenge", *pair)
    # A player who was waiting on this page is shown what came of it.
    shared = visit.campaign.battles.unsettled().filter(round=None, sides__warband=challenger)
    return visit.show(
        "campaign/rounds/challenge.html",
        challenger=challenger,
        challenged=challenged,
        progress=progress,
        form=form,
        party=any(map(visit.acts_for, pair)),
        battle=None if run else shared.filter(sides__warband=challenged).last(),
    )


@page(Access.MEMBER, "POST")
def withdraw(visit: Visit, challenger: int, challenged: int) -> HttpResponse:
    if not (visit.acts_for(challenger) or visit.acts_for(challenged)):
        raise Http404
    action = partial(challenges.withdraw_challenge, challenger=challenger, challenged=challenged)
    return press(visit, action, visit.url("challenges"), "The challenge is withdrawn.")
