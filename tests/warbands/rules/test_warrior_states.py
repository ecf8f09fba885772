"""Every action of a warrior in every state, who may lead, and the names of newcomers."""

from dataclasses import replace
from random import Random

import pytest

from scenarios.rules.changes import Change, Kind
from scenarios.rules.procedure import likely_answers, replay
from scenarios.rules.refusal import Refusal
from tests.warbands.rules.post_battle.table import REIKLAND, after, band, play
from warbands.rules.counters import SEARCH
from warbands.rules.dealing.by_hand import buy_custom
from warbands.rules.dealing.orders import dealing
from warbands.rules.dealing.shop import Order, Override, Shop
from warbands.rules.ledger_math import applied
from warbands.rules.post_battle.absence import kept_away
from warbands.rules.post_battle.advances import owed_advances
from warbands.rules.post_battle.captives import captive
from warbands.rules.post_battle.succession import succession
from warbands.rules.ruleset import Ruleset
from warbands.rules.warrior_states import WarriorState

GRID = """
           ready recovering captive unaccounted out-of-action
fight      yes   -          -       yes         yes
lead       yes   yes        -       yes         yes
search     yes   -          -       yes         -
buy        yes   yes        -       yes         -
buy-custom yes   yes        -       yes         -
take       yes   yes        -       yes         -
stow       yes   yes        -       -           -
sell       yes   yes        -       -           -
dismiss    yes   yes        -       -           -
"""
STATES, *ROWS = (line.split() for line in GRID.strip().splitlines())
MARKS = {"recovering": {"games-to-miss": 1}, "captive": {"captive": 1}}
ITEMS = {"buy": "Helmet", "take": "Axe", "search": "Lucky Charm", "stow": "Sword", "sell": "Sword"}
CHAMPION = 2


def shop_with_a_champion(state, override=None):
    champion = {"item": {"Sword": 1}, "mark": {SEARCH: 1, **MARKS.get(state, {})}}
    roster = band(REIKLAND, "Mercenary Captain", ("Champion", champion), gold=99, item={"Axe": 1})
    in_battle = {} if state in MARKS else {CHAMPION: WarriorState(state)}
    return Shop(roster, Ruleset(), override=override, fought=True, in_battle=in_battle)


def gone(roster, warrior):
    return Change(warband=roster.number, warrior=warrior, kind=Kind.MODELS, amount=-1, rule="test")


def leaderless(roster):
    """The roster once its first warrior has died and been succeeded, if he can be."""
    death = [gone(roster, 1)]
    return applied(roster, [*death, *replay(succession(roster, death), {}).outcome])


def order(shop, verb, name=""):
    procedure = dealing(shop, Order(verb, None if verb == "recruit" else CHAMPION, name))
    return replay(procedure, {}, likely_answers(Random(0))).outcome


def can(shop, action):
    if action == "fight":
        return not kept_away(shop.member(CHAMPION))
    if action == "lead":
        return leaderless(shop.roster).leader is not None
    try:
        if action == "buy-custom":
            return bool(buy_custom(shop, CHAMPION, "Odd Hat", 1))
        return bool(order(shop, action, ITEMS.get(action, "")))
    except Refusal:
        return False


@pytest.mark.parametrize("state", WarriorState)
def test_every_action_in_every_state(state):
    shop = shop_with_a_champion(state.value)
    allowed = {row[0] for row in ROWS if row[1 + STATES.index(state)] == "yes"}
    assert {row[0] for row in ROWS if can(shop, row[0])} == allowed


def test_an_organiser_overrides_any_state_but_dismisses_no_captive():
    word = Override("Agreed at the table")
    assert can(shop_with_a_champion("out-of-action", word), "dismiss")
    assert can(shop_with_a_champion("captive", word), "stow")
    assert not can(shop_with_a_champion("captive", word), "dismiss")


def test_a_captive_is_passed_over_for_a_lesser_hero():
    roster = band(
        REIKLAND, "Mercenary Captain", ("Champion", {"mark": {"captive": 1}}), "Youngblood"
    )
    assert leaderless(roster).leader.type == "Youngblood"


@pytest.mark.parametrize(("fate", "dice", "leads"), [("release", "", True), ("sell", "3", False)])
def test_a_sole_heir_who_is_a_captive_leads_if_he_comes_back(fate, dice, leads):
    owner = leaderless(shop_with_a_champion("captive").roster)
    captor = band("Skaven", "Assassin Adept", number=2)
    inputs = {"owner": 1, "warrior": CHAMPION, "refusals": 0}
    played = play(captive, after(captor, enemies=(owner,), inputs=inputs), dice, fate)
    assert (applied(owner, played.outcome.changes).leader is not None) == leads
    assert ("breaks up" in played.told) != leads


@pytest.mark.parametrize("kind", ["Champion", "Warrior"])
def test_no_recruit_takes_the_name_of_one_who_is_gone(kind):
    shop, names = shop_with_a_champion("ready", Override("Free", gold=0)), []
    for _ in range(60):
        roster = applied(shop.roster, order(shop, "recruit", kind).changes)
        names.append(roster.members[-1].name)
        shop = replace(shop, roster=applied(roster, [gone(roster, roster.members[-1].number)]))
    assert len({*names}) == 60


def test_lads_who_are_promoted_together_get_different_new_names():
    def promoted(roster):
        def talent(step, _):
            likely = {q.key: q.likely(rng) for q in step.questions}
            return likely | {key: [6, 6] for key in likely if key.endswith("/advance-1")}

        rng = Random(0)
        heroes = applied(roster, replay(owed_advances(roster), {}, talent).outcome).heroes
        return [hero.name for hero in heroes]

    roster = band(REIKLAND, *[("Warrior", {"xp": 2, "models": n}) for n in (2, 1, 3)])
    used = []
    for _ in range(12):
        used += promoted(replace(roster, former_names=tuple(used)))
    assert len({*used}) == 36
