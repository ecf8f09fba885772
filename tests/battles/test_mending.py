"""A correction, or a mended die, posts only the difference, once it is whole."""

from copy import deepcopy

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.battles.actions.corrections import preview_correction, void_battle
from campaign.core.corrections.past import Past
from campaign.core.undo import start_again, undo_act
from campaign.files.archive.restoring import parse_archive, restore_archive
from campaign.files.archive.writing import write_archive
from campaign.models import Campaign, KeptRules
from campaign.rosters.actions.between_battles import choose_objective
from campaign.rosters.actions.house_rules import rule_on_item
from campaign.rosters.actions.trading import finish_trading, give_order
from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal
from tests.battles.mending import (
    answering,
    asked,
    chests,
    correct,
    entries,
    fought,
    last_correction,
    posts_nothing_for_the_same_result,
    run_of,
    take_back,
)
from warbands.models import Entry
from warbands.rules import counters, marks
from warbands.rules.dealing.shop import Order
from warbands.rules.experience import advances_owed, thresholds
from warbands.rules.founding import new_member

BAND = "Reikland Mercenaries"


def figures(club):
    return [(roster.cp, roster.gold) for roster in club.state.rosters.values()]


def out(*warriors):
    return {f"warrior-{number}/state": "out" for number in warriors}


def short_of_an_advance(club, warrior, by):
    member = club.roster().member(warrior)
    club.give("xp", thresholds(member)[0] - member.xp - by, warrior=warrior)
    return thresholds(member)[0]


def advances(club, warrior):
    member = club.roster().member(warrior)
    return member.count(Kind.MARK, marks.ADVANCES), advances_owed(member)


def promoted(club):
    """A henchman is promoted after The Wizard's Tower, and is bought three things."""
    *_, lads = club.muster()
    club.give("xp", 1, warrior=lads)
    club.give("gold", 100)
    battle = fought(club, dice={f"warrior-{lads}/advance": 5}, **chests(2, 1))
    hero = club.roster().heroes[-1]
    for item in ("Sword", "Light Armour", "Helmet"):
        club.do(give_order, 1, Order("buy", hero.number, item))
    assert (hero.type, club.roster().member(hero.number).count(Kind.ITEM, "Helmet")) == (
        "Warrior",
        1,
    )
    return battle, hero.number


def test_a_battle_keeps_the_cp_that_were_on_offer(club):
    battle = fought(club, **chests(2, 1))
    Campaign.objects.update(cp_for_winning=3, cp_for_playing=2)
    posts_nothing_for_the_same_result(club, battle)
    correct(club, battle, **chests(0, 1))
    assert figures(club) == [(1, 0), (2, 9)]


def test_a_battle_keeps_its_house_rules_and_battles_share_a_copy(club):
    first, second = fought(club), fought(club)
    club.do(rule_on_item, "Sword", price="99")
    third, state = fought(club), club.state
    prices = [state.rules_of(state.battle(n)).ruleset.prices for n in (first, second, third)]
    assert (prices, KeptRules.objects.count()) == ([{}, {}, {"Sword": "99"}], 2)


def test_a_battle_keeps_its_charts(club):
    club.muster()
    battle = club.battle("skirmish")
    club.settle(battle)
    body = deepcopy(KeptRules.objects.get().body)
    body["charts"]["income"]["prices"] = [
        [7] * len(row) for row in body["charts"]["income"]["prices"]
    ]
    club.campaign.battles.update(kept_rules=KeptRules.keep(body))
    club.finish(battle, answering())
    posts_nothing_for_the_same_result(club, battle)
    correct(club, battle, winner=2)
    club.finish(battle, answering())
    sales = Entry.objects.standing().filter(warband=1, rule="mordheim/selling", kind="gold")
    assert [sale.amount for sale in sales] == [7]


def test_an_added_chest_that_is_empty_changes_nothing(club):
    battle, _ = promoted(club)
    before = club.state.rosters
    correct(club, battle, **chests(3, 1))
    assert (club.state.rosters, club.stage(battle)) == (before, "rewards")
    club.finish(battle, answering(treasure=1))
    assert (club.state.rosters, club.stage(battle)) == (before, None)


def test_a_warband_is_whole_while_a_correction_waits_and_fights_on(club):
    battle, hero = promoted(club)
    correct(club, battle, **chests(3, 1))
    xp = club.roster().member(hero).xp
    fought(club, given={f"warrior-{hero}/kills": 6})
    assert club.roster().member(hero).xp == xp + 7
    after = club.state.rosters
    club.finish(battle, answering(treasure=1))
    assert club.state.rosters == after
    assert all(advances_owed(member) == 0 for member in club.roster().members)


def test_a_promotion_that_is_no_longer_earned_goes_with_its_purchases(club):
    battle, hero = promoted(club)
    lads = club.roster().members[2].number
    take_back(club, battle, "advances")
    club.finish(battle, answering())
    roster = club.roster()
    assert (roster.member(hero), roster.member(lads).models, roster.gold) == (None, 3, 118)


def test_a_new_hero_keeps_his_number_and_gear_when_his_name_is_mended(club):
    battle, hero = promoted(club)
    answers = run_of(club, battle, "advances").answers
    [name] = (key for key in answers if key.endswith("/name"))
    take_back(club, battle, "advances")
    club.finish(battle, answering(answers | {name: "Otto"}))
    member = club.roster().member(hero)
    assert (member.name, member.count(Kind.ITEM, "Helmet")) == ("Otto", 1)
    posts_nothing_for_the_same_result(club, battle)


@pytest.mark.parametrize(("was", "now", "gained"), [(2, 1, 1), (1, 2, -1)])
def test_one_advance_a_threshold_whichever_battle_it_was_taken_in(club, was, now, gained):
    captain, *_ = club.muster()
    short_of_an_advance(club, captain, by=2)
    first = fought(club, **chests(3, 2) if was == 1 else chests(2, 3))
    fought(club, winner=2)
    before = club.roster().member(captain)
    correct(club, first, **chests(2, 1) if now == 1 else chests(1, 2))
    after = club.roster().member(captain)
    assert (after.xp, after.holdings) == (before.xp + gained, before.holdings)
    assert (advances(club, captain), club.stage(first)) == ((1, 0), None)


def test_an_advance_is_rolled_or_taken_back_with_the_experience_that_earns_it(club):
    captain, *_ = club.muster()
    short_of_an_advance(club, captain, by=2)
    battle = fought(club, **chests(1, 2))
    before = club.roster()
    correct(club, battle, **chests(1, 0))
    assert (club.stage(battle), club.roster().members) == ("advances", before.members)
    club.finish(battle, answering())
    assert advances(club, captain) == (1, 0)
    correct(club, battle, **chests(1, 2))
    assert club.roster() == before


def test_a_preview_says_what_will_change_and_what_waits_on_a_die(club):
    club.muster(1), club.muster(2)
    battle = fought(club, **chests(3, 1))
    seen = preview_correction(club.state, battle, club.result(battle, **chests(1, 3)))
    net = {warband: {gain.what for gain in gains} for warband, gains in seen.net.items()}
    assert net == {1: {"−1 CP", "−18 gc", "−1 XP"}, 2: {"+1 CP"}}
    assert [gain.what for gain in seen.later[2]] == ["+1 XP"]
    [waits] = seen.waiting
    assert waits.startswith("Gutter Kings: Roll for your rewards")
    assert waits.count("Chest") == 2


def test_a_preview_only_reads_and_reads_no_older_battle(club):
    club.muster(1), club.muster(2)
    costs = []
    for _ in range(2):
        battle = [fought(club, **chests(2, 1)) for _ in range(2)][-1]
        state, answers = club.state, club.result(battle, **chests(2, 3))
        with CaptureQueriesContext(connection) as queries:
            preview_correction(state, battle, answers)
        assert all(q["sql"].startswith("SELECT") and "FOR UPDATE" not in q["sql"] for q in queries)
        read = Past(state, state.battle(battle)).entries
        assert {entry.act.battle for entry in read} == {battle}
        costs.append(len(queries))
    assert costs[1] <= costs[0]


def test_swapping_the_winner_keeps_the_exploration_dice_and_what_they_found(club):
    for warband in (1, 2):
        club.muster(warband)
    battle = club.battle("windy-city")
    club.settle(battle)
    club.play(battle, 1, {"exploration/dice": [2, 2, 5]})
    club.play(battle, 2, {"exploration/dice": [4, 4]})
    finds = Entry.objects.standing().filter(rule="btb/location").order_by("number")
    found = list(finds.all())
    correct(club, battle, winner=2)
    assert asked(club, battle, 2) == ["exploration/dice/3"]
    club.finish(battle, answering(dice=1))
    kept = Entry.objects.standing().filter(rule="mordheim/exploration").order_by("warband")
    assert [sorted(entry.dice) for entry in kept] == [[2, 2], [1, 4, 4]]
    assert {entry.warband for entry in found} == {1, 2}
    assert list(finds.all()) == found


@pytest.mark.parametrize(("played", "xp"), [([1], [22, 21]), ([], [21, 22]), ([1, 2], [22, 21])])
def test_fixing_the_winner_alone_leaves_one_leader_with_the_winners_experience(club, played, xp):
    club.muster(1), club.muster(2)
    battle = club.battle("skirmish")
    club.settle(battle)
    for warband in played:
        club.play(battle, warband)
    seen = preview_correction(club.state, battle, club.result(battle, 2), winner_only=True)
    assert ["without the winner's experience" in note for note in seen.notes] == [True] * (
        played == [1]
    )
    correct(club, battle, winner=2, winner_only=True)
    club.finish(battle, answering())
    assert [(r.cp, r.leader.xp) for r in club.state.rosters.values()] == [(1, xp[0]), (2, xp[1])]
    correct(club, battle, winner=2)
    club.finish(battle, answering())
    assert [r.leader.xp for r in club.state.rosters.values()] == [21, 22]


def test_the_cp_for_a_leaders_experience_outlive_him(new_club):
    club = new_club(objectives=True)
    captain, *_ = club.muster()
    club.do(choose_objective, 1, "scourge-of-the-realm")
    club.give("xp", 8, warrior=captain)
    battle = fought(club, **chests(2, 1))
    assert Entry.objects.filter(act__battle=battle, kind="cp", text__contains="30 experience")
    fought(club, given=out(captain), dice={f"warrior-{captain}/injury": 1})
    assert club.roster().member(captain) is None
    cp, gold = figures(club)[0]
    correct(club, battle, **chests(1, 0))
    assert figures(club)[0] == (cp, gold - 9)


@pytest.mark.parametrize(("books", "carried"), [(1, 1), (0, 0)])
def test_a_find_that_was_handed_out_stays_only_if_it_is_found_again(club, books, carried):
    captain, *_ = club.muster()
    battle = fought(club, "windy-city", dice={"book": 4}, **{"books/warband-1": 1})
    club.do(give_order, 1, Order("take", captain, "Halfling Cookbook"))
    before = club.state.rosters
    correct(club, battle, **{"books/warband-1": books, "books/warband-2": 1})
    roster = club.roster()
    assert roster.member(captain).count(Kind.ITEM, "Halfling Cookbook") == carried
    assert roster.count(Kind.ITEM, "Halfling Cookbook") == 0
    club.do(undo_act, last_correction(club))
    assert club.state.rosters == before


@pytest.mark.parametrize("rolled", [False, True])
def test_a_correction_is_undone_from_the_log(club, rolled):
    battle, _ = promoted(club)
    before, outcome = club.state.rosters, club.state.battle(battle).outcome
    correct(club, battle, **chests(1, 3))
    if rolled:
        club.finish(battle, answering(treasure=6))
    undo, organiser = club.url("undo", last_correction(club)), club.organiser
    assert undo in organiser.get(club.url("log")).text
    assert "+1 CP" in organiser.get(undo).text
    organiser.send(undo)
    assert (club.state.rosters, club.state.battle(battle).outcome) == (before, outcome)
    assert club.stage(battle, 2) is None
    # The dice that it asked for are not rolled twice.
    correct(club, battle, **chests(1, 3))
    assert club.stage(battle, 2) == (None if rolled else "rewards")


def test_undoing_a_correction_keeps_the_steps_taken_since(club):
    club.muster(1), club.muster(2)
    battle = club.battle("wizards-tower")
    club.settle(battle, **chests(2, 1))
    correct(club, battle, **chests(2, 3))
    club.finish(battle, answering())
    club.do(give_order, 2, Order("buy", club.roster(2).leader.number, "Sword"))
    club.do(undo_act, last_correction(club))
    assert figures(club) == [(2, 18), (1, 9 - 10)]
    assert [r.leader.xp for r in club.state.rosters.values()] == [22, 21]
    assert not club.campaign.runs.filter(state="open").exists()


def test_undoing_a_correction_leaves_a_player_mending_his_step(club):
    battle = fought(club, **chests(2, 1))
    correct(club, battle, **chests(1, 0))
    take_back(club, battle, "rewards")
    club.do(undo_act, last_correction(club))
    assert asked(club, battle) == ["treasure/1", "treasure/2"]
    club.play(battle, 1, {"treasure/1": [1]})
    assert figures(club) == [(2, 9), (1, 9)]


def test_a_correction_that_waits_travels_in_an_archive(club):
    battle, _ = promoted(club)
    before = club.state.rosters
    club.do(void_battle, battle, replay=True)
    club.do(undo_act, last_correction(club))
    correct(club, battle, **chests(1, 3))
    parts = []
    write_archive(club.campaign, parts.append)
    club.campaign = restore_archive(parse_archive("".join(parts).encode()))
    club.finish(battle, answering())
    assert figures(club)[1] == (2, 27)
    club.do(undo_act, last_correction(club))
    assert club.state.rosters == before


@pytest.mark.parametrize("replay", [False, True])
def test_a_void_is_undone_from_the_log(club, replay):
    battle, _ = promoted(club)
    correct(club, battle, **chests(1, 0))
    before = club.state.rosters
    for _ in range(2):
        club.do(void_battle, battle, replay=replay)
        assert figures(club) == [(0, 100), (0, 0)]
        club.organiser.send(club.url("undo", last_correction(club)))
        assert (club.state.rosters, club.state.battle(battle).state) == (before, "confirmed")
    posts_nothing_for_the_same_result(club, battle)


def test_an_achievement_goes_with_the_win_that_brought_it_in_reach(new_club):
    club = new_club(objectives=True)
    club.muster()
    club.do(choose_objective, 1, "scourge-of-the-realm")
    club.give("cp", 2)
    battle = fought(club, **chests(2, 1))
    point = Change(warband=1, kind=Kind.CP, amount=5 - club.roster().cp, rule="test")
    assert club.post(point, battle=battle).entries.filter(kind="achievement")
    correct(club, battle, **chests(0, 1))
    assert (club.roster().cp, club.roster().held(Kind.ACHIEVEMENT)) == (4, {})


def test_a_choice_that_changed_nothing_is_not_asked_twice(club):
    heroes = club.muster()[:2]
    recover = {f"warrior-{hero}/injury": [4, 4] for hero in heroes}
    battle = fought(club, "skirmish", winner=2, given=out(*heroes) | recover)
    correct(club, battle, winner=1)
    club.finish(battle, answering({"selling/shards": "0"}))
    assert club.roster().shards == 1
    posts_nothing_for_the_same_result(club, battle)


def test_what_is_earned_again_while_a_battle_is_void_counts_once(new_club):
    club = new_club(objectives=True)
    captain, *_ = club.muster()
    club.do(choose_objective, 1, "scourge-of-the-realm")
    club.give("xp", 8, warrior=captain)
    club.give("cp", 3)
    battle = fought(club)
    once = club.roster()
    assert once.held(Kind.ACHIEVEMENT)
    club.do(void_battle, battle)
    void = last_correction(club)
    fought(club)
    assert (club.roster().cp, club.roster().held(Kind.ACHIEVEMENT)) == (
        once.cp,
        once.held(Kind.ACHIEVEMENT),
    )
    club.do(undo_act, void)
    leader_cp = Entry.objects.standing().filter(kind="cp", text__contains="30 experience")
    assert (leader_cp.count(), club.roster().held(Kind.ACHIEVEMENT)) == (
        1,
        once.held(Kind.ACHIEVEMENT),
    )
    assert club.roster().held(Kind.RIGHT) == once.held(Kind.RIGHT)


def test_a_void_is_not_undone_over_a_new_result(club):
    battle = fought(club)
    club.do(void_battle, battle, replay=True)
    void = last_correction(club)
    club.settle(battle, 2)
    with pytest.raises(Refusal, match="reported again"):
        club.do(undo_act, void)


def test_an_ogre_who_lives_after_all_is_owed_his_upkeep(club):
    club.muster()
    club.post(*new_member(BAND, "Ogre Bodyguard").enlist(1, "test"))
    ogre = club.roster().members[-1].number
    club.give("gold", 100)
    battle = fought(club, given=out(ogre), dice={f"warrior-{ogre}/injury": 1}, **chests(1, 0))
    assert (club.roster().member(ogre), club.roster().gold) == (None, 109)
    take_back(club, battle, "injuries")
    club.finish(battle, answering(injury=4))
    assert (club.roster().member(ogre).models, club.roster().gold) == (1, 79)
    take_back(club, battle, "injuries")
    club.finish(battle, answering(injury=1))
    assert (club.roster().member(ogre), club.roster().gold) == (None, 109)


@pytest.mark.parametrize("fights_on", [False, True])
def test_a_hero_who_lives_after_all_has_no_rarity_roll_left_over(club, fights_on):
    _, champion, _ = club.muster()
    fought(club)
    battle = fought(club, given=out(champion), dice={f"warrior-{champion}/injury": 1})
    if fights_on:
        fought(club)
    club.do(undo_act, run_of(club, battle, "injuries").act.number)
    club.finish(battle, answering(injury=4))
    assert club.roster().member(champion).count(Kind.MARK, counters.SEARCH) == 0


def test_mending_one_injury_changes_only_that(club):
    _, champion, lads = club.muster()
    club.give("models", 2, warrior=lads)
    club.give("xp", 1, warrior=lads)
    club.give("gold", 200)
    battle = club.battle("wizards-tower")
    club.settle(battle)
    injury = f"warrior-{champion}/injury"
    given = out(champion) | {injury: [4, 4], f"warrior-{lads}/advance-1": [5, 5]}
    club.play(battle, 1, given, until="trading")
    hero = club.roster().heroes[-1].number
    with club.acting() as writer:
        writer.rng.randint = lambda least, most: most
        give_order(writer, 1, Order("search", hero, "Lucky Charm"))
    club.do(give_order, 1, Order("buy-offer", hero, "Lucky Charm"))
    club.do(give_order, 1, Order("take", hero, "Lucky Charm"))
    club.do(give_order, 1, Order("buy", lads, "Shield"))
    before, count = club.roster(), entries(club)

    take_back(club, battle, "injuries")
    assert (club.roster(), entries(club)) == (before, count)
    assert club.player.get(club.url("part", battle, 1)).context["form"].fields[0].typed
    club.do(start_again, battle, 1, "injuries")
    club.play(battle, 1, {injury: [2, 2]}, until="trading")
    changed = Entry.objects.filter(number__gt=count).values_list("warrior", flat=True)
    assert set(changed) == {champion}
    assert club.roster().member(champion).stat("M") == before.member(champion).stat("M") - 1
    assert club.roster().member(hero).count(Kind.ITEM, "Lucky Charm") == 1
    assert "Leg Wound" in club.player.get(club.url("part", battle, 1)).text
    club.do(finish_trading, 1)


def test_a_captive_who_was_never_caught_is_not_sold(club):
    _, champion, _ = club.muster()
    injury = f"warrior-{champion}/injury"
    battle = fought(
        club, given=out(champion) | {injury: [6, 1], "captive/fate": "sell"}, **chests(1, 0)
    )
    assert (club.roster().member(champion), club.roster(2).gold) == (None, 15)
    take_back(club, battle, "injuries")
    club.finish(battle, answering(injury=4))
    assert (club.roster().member(champion).xp, club.roster(2).gold) == (9, 0)
