"""Every action of a round in every state, and that the pages offer just what the actions take."""

from contextlib import suppress

import pytest
from django.db import transaction

from campaign.models import Campaign
from campaign.rounds.actions import by_hand, challenges, drawing, nights, seating, taking_back
from campaign.rounds.actions.allowed import state_of
from campaign.rounds.rules.states import RoundState
from campaign.season.actions.ending import end_campaign
from scenarios.rules.refusal import Refusal
from scenarios.rules.rights import Right
from tests.rounds.night import ranked

ACTIONS = {
    "start": lambda w: nights.start_round(w, [1, 2]),
    "answer": lambda w: drawing.answer_draw(w, {}, roll=True, number=1),
    "finish": lambda w: drawing.finish_draw(w, number=1),
    "undo": lambda w: drawing.undo_step(w, number=1),
    "redraw": lambda w: drawing.redraw(w, number=1),
    "seat": lambda w: seating.seat_warband(w, 6, number=1),
    "release": lambda w: seating.release_warband(w, 1, number=1),
    "bye": lambda w: (seating.seat_warband(w, 6, number=1), seating.give_bye(w, 6, number=1)),
    "set": lambda w: by_hand.set_round_battle(w, "avalanche", [1, 2], number=1),
    "close": lambda w: nights.close_round(w, 1),
    "back": lambda w: taking_back.take_back_round(w, 1),
    "carry": lambda w: nights.carry_over(w, 1),
    "absence": lambda w: nights.settle_absence(w, 1, 5, catch_up=False),
    "add": lambda w: by_hand.add_battle(w, "avalanche", [1, 2]),
    "grant": lambda w: drawing.grant_right(w, 1, Right("choose")),
}
OPEN = "start finish undo redraw seat release bye set close back carry absence add grant"
# By hand, from the manual.
TAKEN = {
    "not started": "start add grant",
    "drawing": f"{OPEN} answer",
    "under way": OPEN,
    "closed": "start back carry absence add grant",
    "ended": "absence",
    # An earlier release left the round open.
    "ended in mid-draw": "absence",
}
# Where an organiser's pages offer each. The others appear only with a warband in need of them.
OFFERS = {
    "answer": 'name="shown"',
    "undo": ("undo-step", 1),
    "redraw": ("redraw", 1),
    "seat": ("seat-warband", 1),
    "release": ("release-warband", 1),
    "set": ("set-battle", 1),
    "close": ("close-round", 1),
    "back": ("take-back-round", 1),
    "carry": "Carry over</button>",
    "absence": ("settle-absence", 1, 5),
    "grant": ("grant-right",),
    "start": 'name="automatically"',
}


def club_in(new_club, state):
    club = ranked(new_club, 6)
    club.battle()
    if state != "not started":
        club.do(nights.start_round, [1, 2, 3, 4], catch_ups=[5])
        club.do(drawing.answer_draw, {"warband-1/opponent": "2"})
    if state in ("under way", "closed", "ended"):
        club.do(drawing.finish_draw)
    if state == "closed":
        club.do(nights.close_round)
    if state == "ended":
        club.do(end_campaign, [1], "")
    if state == "ended in mid-draw":
        Campaign.objects.update(ended=club.campaign.created)
    return club


def taken(club, actions):
    found = set()
    for name, action in actions.items():
        with suppress(Refusal), transaction.atomic():
            club.do(action)
            found.add(name)
            transaction.set_rollback(True)
    return found


@pytest.mark.parametrize("state", TAKEN)
def test_each_state_takes_and_offers_its_own_actions_and_no_others(new_club, state):
    club, expected = club_in(new_club, state), set(TAKEN[state].split())
    now = club.state
    assert state_of(now, now.latest_round) == state.removesuffix(" in mid-draw").replace(" ", "_")
    assert taken(club, ACTIONS) == expected

    organiser, pages = club.organiser, [("dashboard",), ("rounds",), ("new-round",), ("round", 1)]
    text = "".join(organiser.get(club.url(*page)).text for page in pages)
    signs = {
        name: sign if isinstance(sign, str) else club.url(*sign) for name, sign in OFFERS.items()
    }
    assert {name for name, sign in signs.items() if sign in text} == expected & OFFERS.keys()
    forms = {"add": ("add-battle",), "grant": ("grant-right",), "set": ("set-battle", 1)}
    shown = {
        name for name, form in forms.items() if organiser.get(club.url(*form)).status_code == 200
    }
    assert shown == expected & forms.keys()


def test_the_grid_has_every_state():
    assert {state.replace("_", " ") for state in RoundState} <= TAKEN.keys()


def test_an_ended_league_takes_no_challenge_and_offers_none(new_club):
    club = new_club(format="mordheim", warbands=3)
    club.do(challenges.issue_challenge, 1, 2)
    actions = {
        "issue": lambda w: challenges.issue_challenge(w, 1, 3),
        "answer": lambda w: challenges.answer_challenge(w, 1, 2, {"warband-2/accept": True}),
    }
    assert taken(club, actions) == actions.keys()
    club.do(end_campaign, [1], "")
    assert taken(club, actions) == set()
    for page in ("challenges",), ("challenge", 1, 2):
        assert "campaign has ended" in club.rival.get(club.url(*page), follow=True).text


def test_roles_are_offered_only_until_there_is_a_report(club):
    url = club.url("change-roles", club.battle("blockade"))
    assert club.organiser.get(url).status_code == 200
    club.settle(1)
    assert "already has a report" in club.organiser.get(url, follow=True).text
    assert taken(club, {"roles": lambda w: by_hand.change_roles(w, 1, {})}) == set()
