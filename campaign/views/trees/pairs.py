"""The pairs of a tree campaign, and each pair's own page."""

from django.http import Http404, HttpResponse

from campaign.actions.trees import pairs as actions
from campaign.forms.pairs import ConcedeForm, PairForm, ReplaceForm
from campaign.models import Pair
from campaign.models.trees import standing_pairs
from campaign.rules.trees.briefing import place_name
from campaign.rules.trees.course import endings_left
from campaign.rules.trees.tree import trees
from campaign.views.submit import press, submit, version
from campaign.views.trees.war import PairCard, War
from campaign.views.visit import Access, Visit, page


@page(Access.READER)
def pairs(visit: Visit) -> HttpResponse:
    return _show_pairs(visit)


@page(Access.ORGANISER, "POST")
def make_pair(visit: Visit) -> HttpResponse:
    war = _war(visit)
    form = PairForm(visit.request.POST, visit, war.tree, war.unpaired)
    if not form.is_valid():
        visit.status = 422
    elif submit(visit, lambda s: actions.make_pair(s, form.cleaned_data), "The pair is made."):
        return visit.go("pairs")
    return _show_pairs(visit, form)


@page(Access.ORGANISER, "POST")
def pair_everyone(visit: Visit) -> HttpResponse:
    _war(visit)
    return press(visit, actions.pair_everyone, visit.url("pairs"), "Pairs and sides are drawn.")


@page(Access.READER)
def pair(visit: Visit, number: int) -> HttpResponse:
    return _show_pair(visit, _pair(visit, number))


@page(Access.ORGANISER, "POST")
def replace_player(visit: Visit, number: int) -> HttpResponse:
    found = _pair(visit, number)
    form = _replace_form(visit, found, bound=True)
    if form.is_valid():
        side, warband = form.cleaned_data["side"], form.cleaned_data["warband"]
        if submit(visit, lambda s: actions.replace_player(s, number, side, warband)):
            return visit.go("pair", number)
    else:
        visit.status = 422
    return _show_pair(visit, found, replace_form=form)


@page(Access.ORGANISER, "POST")
def concede(visit: Visit, number: int, battle: int) -> HttpResponse:
    found = _pair(visit, number)
    form = ConcedeForm(visit.request.POST, found.tree)
    if form.is_valid():
        side, war = form.cleaned_data["side"], form.cleaned_data["war"]
        if submit(visit, lambda s: actions.concede(s, number, side, battle, war=war)):
            return visit.go("pair", number)
    else:
        visit.status = 422
    return _show_pair(visit, found, concede_form=form)


@page(Access.ORGANISER, "POST")
def replay_draw(visit: Visit, number: int) -> HttpResponse:
    battle, sent = _pair(visit, number).latest.battle.number, version(visit)
    then = visit.url("pair", number)
    return press(visit, lambda scribe: actions.replay_draw(scribe, battle, sent), then)


@page(Access.ORGANISER, "POST")
def disband(visit: Visit, number: int) -> HttpResponse:
    _war(visit)
    said = "The pair is disbanded."
    return press(visit, lambda s: actions.disband_pair(s, number), visit.url("pairs"), said)


def _war(visit: Visit) -> War:
    if visit.format.has_warbands:
        raise Http404
    return War(visit, trees()[actions.TREE])


def _pair(visit: Visit, number: int) -> Pair:
    for found in standing_pairs(visit.campaign, number):
        return found
    raise Http404


def _show_pairs(visit: Visit, form: PairForm | None = None) -> HttpResponse:
    war = _war(visit)
    form = form or PairForm(None, visit, war.tree, war.unpaired)
    return visit.show("campaign/staff/pairs.html", war=war, form=form)


def _replace_form(visit: Visit, pair: Pair, *, bound: bool) -> ReplaceForm:
    others = [number for number in visit.playing if number not in pair.players.values()]
    free = actions.unpaired(visit, visit.pairs)
    return ReplaceForm(visit.request.POST if bound else None, visit, pair.tree, others, free)


def _show_pair(visit: Visit, pair: Pair, **forms: object) -> HttpResponse:
    tree, course = pair.tree, pair.course
    if visit.organiser:
        blank = {"concede_form": ConcedeForm(None, tree)}
        forms = blank | {"replace_form": _replace_form(visit, pair, bound=False)} | forms
    return visit.show(
        "campaign/staff/pair.html",
        pair=pair,
        card=PairCard(visit, pair),
        endings=[place_name(tree, ending) for ending in endings_left(tree, course)],
        drawn=pair.latest.result and not pair.latest.result.winner,
        voided=pair.engagements.filter(on_path=False).select_related("battle").reverse()[:20],
        **forms,
    )
