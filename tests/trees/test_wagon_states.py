"""Every action on the secret wagon, in every state, and what the pages then offer."""

import re
from contextlib import suppress

import pytest
from django.db import transaction

from campaign.battles.actions.results import report_result
from campaign.models import Engagement, Seal
from campaign.trees.actions import wagons
from campaign.trees.actions.armies import engagement_of, keep_elsewhere, take_back_list
from campaign.trees.actions.pairs import replace_player
from campaign.trees.rules.wagon_states import ALLOWS, WagonAction, WagonState, refusal
from scenarios.rules.refusal import Refusal
from tests.trees.war import E, L, fight, won_by

ACTIONS = {
    "seal": (wagons.seal_wagon, 2, 4),
    "note": (wagons.note_on_paper, 2),
    "take-back": (wagons.take_back_note, 2),
    "claim": (wagons.claim_wagon, 2, 3),
    "deny": (wagons.deny_claim, 2),
    "open": (wagons.open_wagon, 2, 3),
}
BUTTONS = {
    "seal": ">Seal it<",
    "note": "I have noted it on paper instead",
    "take-back": "Take that back",
    "claim": "Ask them to open it",
    "deny": "It was not captured",
    "open": "Open it for both to see",
}
ELVES, LIZARDS = (keep_elsewhere, 2, E, 13), (keep_elsewhere, 2, L, 9)
SEAL, REOPEN = ACTIONS["seal"], (take_back_list, 2, E)
# How battle B gets to each state, and what may then be done.
STATES = {
    "uncounted": ([], {"note"}),
    "unsealed": ([ELVES], {"seal", "note"}),
    "on-paper": ([ELVES, ACTIONS["note"]], {"take-back", "seal"}),
    "sealed-early": ([ELVES, SEAL], {"open"}),
    "recounting": ([ELVES, LIZARDS, SEAL, REOPEN], set()),
    "sealed": ([ELVES, SEAL, LIZARDS], {"claim", "open"}),
    "claimed": ([ELVES, SEAL, LIZARDS, ACTIONS["claim"]], {"claim", "deny", "open"}),
    "found": ([ELVES, SEAL, LIZARDS, (wagons.open_wagon, 2, 4)], set()),
    "closed": ([ELVES, SEAL, LIZARDS, (report_result, 2, 1, won_by(E) | {"wagon": E})], set()),
}


@pytest.fixture
def in_b(war):
    fight(war, E)
    return war


def do(war, *steps):
    for step in steps:
        war.do(*step)


def card(war, person):
    return re.search(r'id="wagons".*?</section>', person.get(war.url("battle", 2)).text, re.S)[0]


def test_the_table_is_whole_and_gives_a_reason_for_every_refusal():
    assert (set(STATES), set(ACTIONS)) == (set(WagonState), set(WagonAction))
    for state in WagonState:
        assert {a for a in WagonAction if not refusal(state, a)} == ALLOWS[state]


@pytest.mark.parametrize("state", STATES)
def test_every_action_in_every_state(in_b, state):
    steps, allowed = STATES[state]
    do(in_b, *steps)
    assert engagement_of(in_b.state, 2).wagon_state == state
    done = set()
    for name, action in ACTIONS.items():
        with suppress(Refusal), transaction.atomic():
            in_b.do(*action)
            done.add(name)
            transaction.set_rollback(True)
    assert done == allowed
    owner, enemy = (
        {name for name, button in BUTTONS.items() if button in page}
        for page in (card(in_b, in_b.player), card(in_b, in_b.rival))
    )
    # From paper, the way to the seal is through taking the note back.
    assert owner == allowed - {"claim", "seal" if state == "on-paper" else ""}
    assert enemy == allowed & {"claim"}


def test_the_number_of_wagons_is_hidden_until_both_lists_are_in(in_b):
    do(in_b, ELVES, SEAL)
    assert "one of 7 wagons" in card(in_b, in_b.player)
    assert not re.search(r"\b7\b|Wagon \d", re.sub("<[^>]*>", "", card(in_b, in_b.rival)))
    for wagon in (7, 8):
        said = in_b.rival.send(in_b.url("claim-wagon", 2), {"wagon": wagon}, follow=True).text
        assert "counted once both lists are in" in said
    # The archive holds every engagement.
    assert Engagement.objects.get(battle__number=2).wagons == 0
    do(in_b, LIZARDS)
    assert "one of 7 wagons" in card(in_b, in_b.rival)


@pytest.mark.parametrize("secret", ["seal", "note"])
@pytest.mark.parametrize(("units", "count", "afresh"), [(15, 8, True), (14, 7, False)])
def test_a_reopened_list_counts_the_wagons_again(in_b, secret, units, count, afresh):
    do(in_b, ELVES, ACTIONS[secret], LIZARDS, REOPEN, (keep_elsewhere, 2, E, units))
    engagement = engagement_of(in_b.state, 2)
    assert (wagons.wagon_count(engagement), engagement.wagon_state == "unsealed") == (count, afresh)
    assert ("Seal the secret wagon" in in_b.player.get(in_b.url("player", 1)).text) == afresh


def test_a_note_on_paper_is_taken_back_and_a_newcomer_seals_afresh(in_b):
    do(in_b, ELVES, ACTIONS["note"])
    in_b.player.send(in_b.url("wagon-on-paper", 2), {"take-back": ""})
    assert BUTTONS["seal"] in card(in_b, in_b.player)
    do(in_b, ACTIONS["note"], (replace_player, 1, L, in_b.seat()))
    assert engagement_of(in_b.state, 2).wagon_state == "on-paper"
    in_b.do(replace_player, 1, E, in_b.seat())
    assert engagement_of(in_b.state, 2).wagon_state == "unsealed"


def test_the_organiser_is_warned_of_an_open_wagon_before_and_after_replacing_its_owner(in_b):
    do(in_b, ELVES, SEAL, LIZARDS)
    warning, organiser, newcomer = "Wagon 3 is already open", in_b.organiser, in_b.seat()
    assert warning not in organiser.get(in_b.url("pair", 1)).text
    do(in_b, ACTIONS["open"])
    assert warning in organiser.get(in_b.url("pair", 1)).text
    sent = {"replace-side": E, "replace-warband": newcomer}
    assert organiser.send(in_b.url("replace-player", 1), sent, follow=True).text.count(warning) == 2
    assert Seal.objects.get().wagon == 4
