"""The objectives' rules, with no database."""

from dataclasses import replace
from random import Random

import pytest

from campaign.objectives.rules import progress, trading_post, unlocks
from campaign.objectives.rules.between_battles import ERRANDS
from campaign.objectives.rules.book import (
    book,
    is_heretical,
    may_ally,
    objectives_for,
    open_to,
    pursued_by,
)
from campaign.objectives.rules.choosing import give_up, take_up
from campaign.objectives.rules.deeds import deeds
from campaign.objectives.rules.earning import dues
from campaign.objectives.rules.follow import follow
from campaign.objectives.rules.happenings import happenings
from campaign.objectives.rules.holdings import (
    ARTEFACTS,
    BROADSWORD,
    LIBER,
    SKULL,
    artefacts_of,
    bearer,
)
from campaign.objectives.rules.specials import specials
from campaign.objectives.rules.stage import objective_stage
from scenarios.rules.battle import Aftermath, Contender, Facts, Verdict
from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import Dice
from scenarios.rules.library import shipped
from scenarios.rules.procedure import random_answers, replay
from scenarios.rules.rights import Right
from scenarios.rules.roster import Roster
from tests.objectives.table import (
    DAMNED,
    LURE,
    PROTECTORATE,
    SCION,
    SCOURGE,
    SILENT,
    WARBANDS,
    scripted,
)
from warbands.rules import catalogue
from warbands.rules.entries import Club
from warbands.rules.entries.tags import vocabulary
from warbands.rules.experience import advances_ahead, advances_owed
from warbands.rules.founding import founding, new_member
from warbands.rules.ledger_math import applied, numbered
from warbands.rules.ruleset import Ruleset

RULES = Ruleset(setting="btb", objectives=True)
SILK = "Cathayan Silk Clothes"


class Books:
    """Warbands numbered from 1. Warband n's leader is warrior n1, its other hero n2."""

    def __init__(self, *objectives, paper=()):
        self.rosters = {}
        for number, objective in enumerate(objectives, 1):
            name, *types = WARBANDS[objective]
            members = [
                new_member(name, each, number * 10 + at, models=4 if at == 3 else 1)
                for at, each in enumerate(types, 1)
            ]
            on_paper = number in paper
            roster = Roster(
                number=number,
                name=f"Band {number}",
                type=name,
                paper=on_paper,
                members=() if on_paper else tuple(members),
            )
            roster = applied(roster, founding(number, name, RULES))
            self.rosters[number] = applied(roster, take_up(roster, objectives_for(None)[objective]))
        self.playing = set(self.rosters)

    def __getitem__(self, number):
        return self.rosters[number]

    def others(self, number):
        return tuple(self[n] for n in sorted(self.playing) if n != number)

    def post(self, changes):
        changes, _ = numbered(
            list(changes),
            max(m.number for r in self.rosters.values() for m in (*r.members, r)) + 100,
        )
        for batch in (changes, None):
            batch = follow(self.rosters, self.playing, changes) if batch is None else batch
            self.rosters = {n: applied(roster, batch) for n, roster in self.rosters.items()}

    def give(self, warband, kind, name="", amount=1, warrior=None):
        self.post(
            [
                Change(
                    warband=warband,
                    warrior=warrior,
                    kind=kind,
                    name=name,
                    amount=amount,
                    rule="test",
                )
            ]
        )

    def after(self, warband=1, enemies=(2,), scenario="wyrdstone-hunt", winners=(1,), **more):
        return Aftermath(
            scenario=shipped()[scenario],
            side=Contender(roster=self[warband]),
            enemies=tuple(Contender(roster=self[n]) for n in enemies),
            verdict=Verdict(winners, ""),
            others=self.others(warband),
            **more,
        )

    def errand(self, warband, slug, /, **answers):
        errand = next(each for each in ERRANDS if each.slug == slug)
        assert errand.offered(self[warband], self.others(warband))
        self.post(play(errand.procedure(self[warband], self.others(warband)), **answers))

    def offered(self, warband):
        return [each.slug for each in ERRANDS if each.offered(self[warband], self.others(warband))]

    def dues(self, warband):
        return [(due.earn.cp, due.subject) for due in dues(self[warband])]


# Hired swords that players enter by hand.
UNLISTED = ("Ippan Shu", "Coachman")


def play(procedure, **answers):
    return replay(procedure, {}, scripted(answers)).outcome


def asked(procedure):
    return [question.key for question in replay(procedure, {}).questions]


@pytest.mark.parametrize(
    ("type_name", "slugs"),
    [
        ("Reikland Mercenaries", [PROTECTORATE, LURE, SILENT]),
        ("Cult of the Possessed", [SCION, SILENT]),
        ("Witch Hunters", [PROTECTORATE, DAMNED]),
        ("Restless Dead", [SCOURGE, SILENT]),
        ("Dwarf Treasure Hunters", [PROTECTORATE, LURE]),
        ("Black Dwarfs", [SCOURGE, LURE]),
        ("Maneaters", [SCOURGE, PROTECTORATE, LURE]),
        ("Norse", [SCION, LURE]),
        ("Lizardmen", [DAMNED]),
        ("Vampire Hunters", [SCION, SCOURGE, PROTECTORATE, LURE, SILENT, DAMNED]),
        ("Orchard Guard", [SCION, SCOURGE, PROTECTORATE, LURE, SILENT, DAMNED]),
        ("Chaos Dwarfs", [SCOURGE, LURE]),
        ("Sorcerous Society", [SCION, SCOURGE, PROTECTORATE, LURE, SILENT, DAMNED]),
    ],
)
def test_objectives_are_offered_by_type(type_name, slugs):
    assert [each.slug for each in open_to(Roster(number=1, name="", type=type_name))] == slugs


def test_a_types_file_decides_its_objectives_and_no_word_of_its_name_does():
    own = catalogue.warband_type("Undead").model_copy(update={"objectives": (LURE,)})
    roster = Roster(number=1, name="", type="Undead", club=Club(warbands=(own,)))
    assert [each.slug for each in open_to(roster)] == [LURE]
    assert not is_heretical(Roster(number=1, name="", type="Vampire Hunters"))


def test_the_data_names_only_things_that_exist():
    peoples = set(book().peoples)
    slugs = set(objectives_for(None))
    assert (peoples, slugs) == (set(vocabulary().peoples), set(vocabulary().objectives))
    for people in (None, *peoples):
        for objective in objectives_for(people).values():
            assert [each.at for each in objective.achievements] == [5, 10, 15, 20, 25, 35, 40]
            assert set(objective.open_to) <= peoples
            for each in (*objective.earns, *objective.achievements):
                assert not each.foes or (
                    set(each.foes.peoples) <= peoples and set(each.foes.objectives) <= slugs
                )
            for earn in objective.earns:
                Dice.parse(earn.cp)
            for achievement in objective.achievements:
                assert all(
                    Right.named(name).scenario in shipped()
                    for name in achievement.grants.get(Kind.RIGHT, ())
                )
                named = (name.split(":")[1:] for name in achievement.grants.get(Kind.MARK, ()))
                assert all(
                    catalogue.item(thing) or catalogue.hired_sword(thing) or thing in UNLISTED
                    for things in named
                    for thing in things
                )
    assert {*specials().scenarios, *specials().hazardous} <= set(shipped())
    assert all(
        len(open_to(Roster(number=1, name="", type=band.name))) < 6
        for band in catalogue.warband_types()
    )


def test_the_black_dwarfs_trade_in_captives():
    books = Books(LURE)
    books.rosters[1] = replace(books[1], type="Black Dwarfs")
    books.give(1, Kind.ITEM, SILK, 3)
    assert books[1].cp == 0
    books.give(1, Kind.ITEM, "Captive", 6)
    assert books[1].cp == 2
    assert pursued_by(books[1]).achievements[1].name == "Slave Masters"


def test_alliance_bans_hold_from_either_side():
    books = Books(SCION, SCOURGE, PROTECTORATE, LURE, SILENT, DAMNED)
    banned = {
        (a, b) for a in range(1, 7) for b in range(a + 1, 7) if not may_ally(books[a], books[b])
    }
    assert banned == {(1, 2), (1, 3), (1, 6), (3, 5), (5, 6)}


def test_an_achievement_stays_when_cp_are_lost_and_is_not_given_twice():
    books = Books(SCION)
    for amount in (10, -4, 5):
        books.give(1, Kind.CP, amount=amount)
        assert (len(books[1].held(Kind.ACHIEVEMENT)), books[1].count(Kind.MARK, "max-size")) == (
            2,
            2,
        )
    assert progress.track_of(books[1]).to_go == 4


@pytest.mark.parametrize("objective", WARBANDS)
def test_giving_up_an_objective_takes_back_all_that_it_granted(objective):
    books = Books(objective, SCION)
    bare = applied(books[1], give_up(books[1]))
    books.give(1, Kind.CP, amount=35)
    assert applied(books[1], give_up(books[1])) == replace(bare, cp=35)


def test_milestones_pay_once():
    books = Books(SCOURGE, LURE)
    books.give(1, Kind.XP, amount=25, warrior=11)
    assert books[1].cp == 2, "20 + 25 passes 30 and 45"
    for amount in (7, -5, 4):
        books.give(2, Kind.ITEM, SILK, amount)
    assert books[2].cp == 2, "3 and 6, and 6 again is nothing"


def test_only_an_additional_wagon_expands_the_enterprise():
    books = Books(LURE)
    for amount, owed in ((1, []), (-1, []), (1, []), (1, [("D6", "2 wagons")])):
        books.give(1, Kind.ITEM, "Trade Wagon", amount)
        assert books.dues(1) == owed


def test_an_artefact_is_unique_and_a_scions_leader_carries_it():
    books = Books(SCION, PROTECTORATE, SCION)
    books.give(1, Kind.ITEM, SKULL, warrior=12)
    assert bearer(books[1], SKULL) == 11
    assert [books.dues(n) for n in (1, 2, 3)] == [[("D6", SKULL)], [], [("-D3", SKULL)]]
    books.give(2, Kind.ITEM, SKULL)
    books.give(1, Kind.ITEM, SKULL)
    assert [books[n].owned(Kind.ITEM, SKULL) for n in (1, 2)] == [1, 0]
    assert books.dues(2) == []


def test_a_dropped_artefact_changes_hands_and_foils_a_prophecy_once():
    books = Books(SCION, DAMNED)
    books.give(1, Kind.ITEM, BROADSWORD)
    books.errand(1, "dues")
    assert asked(objective_stage(books.after(), RULES)) == []
    for _ in range(2):
        after = books.after(facts=Facts(out_of_action={11: 1}))
        books.post(play(objective_stage(after, RULES), Damnation="2").changes)
        assert (artefacts_of(books[1]), bearer(books[2], BROADSWORD), books[2].cp) == ([], 21, 1)
        books.errand(2, "hand-over")


def test_an_ownerless_artefact_replaces_the_next_lesser_one():
    books = Books(SCION, LURE)
    books.give(1, Kind.ITEM, LIBER)
    books.give(2, Kind.ITEM, "Lesser Artefact")
    books.playing.remove(1)
    books.give(2, Kind.ITEM, "Lesser Artefact")
    assert (artefacts_of(books[1]), artefacts_of(books[2])) == ([], [LIBER])
    assert books[2].count(Kind.ITEM, "Lesser Artefact") == 1


def test_nothing_is_asked_where_nothing_could_apply():
    books = Books(SCOURGE, LURE, SCION, DAMNED)
    for warband, enemy in ((1, 2), (2, 1), (3, 2), (4, 2)):
        after = books.after(warband, (enemy,), facts=Facts(out_of_action={warband * 10 + 1: 1}))
        done = replay(objective_stage(after, RULES), {})
        assert (done.asked, list(done.outcome.follow_ups)) == ({}, [])
    assert asked(objective_stage(books.after(1, (3,)), RULES)) == ["traces"]


@pytest.mark.parametrize(("die", "cp"), [(5, 0), (6, 1)])
def test_traces_to_chaos_pay_on_a_six(die, cp):
    books = Books(SCOURGE, SCION)
    books.post(play(objective_stage(books.after(), RULES), traces=[die]).changes)
    assert books[1].cp == cp


def test_with_monsters_about_the_enemy_is_asked_before_he_is_credited():
    books = Books(SCION, SCOURGE)
    lost = play(objective_stage(books.after(facts=Facts(out_of_action={11: 1})), RULES))
    after = books.after(2, (1,), "man-hunt", inputs=lost.follow_ups[0].inputs)
    assert [c.amount for c in play(deeds(after, RULES)).changes] == [1]
    assert play(deeds(after, RULES), ours=[]).changes == []
    assert play(deeds(replace(after, earns_cp=False), RULES)).changes == []


def test_death_by_poison_replaces_the_point_for_poisoning():
    books = Books(SILENT, LURE)
    heroes = [
        {"warrior": 21, "name": "A", "leader": True, "died": True},
        {"warrior": 22, "name": "B", "leader": False, "died": False},
    ]
    after = books.after(inputs={"victim": 2, "heroes": heroes})
    paid = play(deeds(after, RULES), poisoned=["21", "22"], **{"dead/21": [2]}).changes
    assert [(c.rule, c.amount) for c in paid] == [("btb/death-by-poison", 2), ("btb/poisoned", 1)]


def test_a_paper_warband_declares_what_a_roster_would_show():
    books = Books(LURE, SCOURGE, paper=(1, 2))
    declared = {"paper-cargo": 9, "paper-wagons": 1}
    books.post(play(objective_stage(books.after(), RULES), **declared).changes)
    books.post(play(objective_stage(books.after(2, (1,)), RULES), **{"leader-xp": 31}).changes)
    assert (books[1].cp, books[2].cp) == (3, 1)


def test_conclave_works_in_the_borderlands_and_never_piles_up():
    books = Books(PROTECTORATE, LURE)
    books.give(1, Kind.CP, amount=10)

    def sizes_off_after(territory):
        books.post(play(objective_stage(books.after(territory=territory), RULES)).changes)
        return books[1].count(Kind.MARK, "smaller-sale")

    home = "cathayan-borderlands"
    assert [sizes_off_after(each) for each in ("steppes", home, home, "steppes", home)] == [
        0,
        1,
        1,
        0,
        1,
    ]
    books.give(1, Kind.MARK, "smaller-sale", -1)
    assert sizes_off_after(home) == 1


def test_a_henchman_killed_by_a_scion_is_replaced_with_his_gear_and_no_experience():
    books = Books(PROTECTORATE, SCION, LURE)
    books.give(1, Kind.CP, amount=15)
    dead = {"warrior": 13, "name": "The Watch", "kind": "henchman", "type": "Soldier", "models": 2}
    dead |= {"leader": False, "profile": {"WS": 3}, "tags": {}, "items": {"Spear": 1}}
    facts = Facts(fallen=[dead, dead | {"warrior": 14, "tags": {"no-xp": 1}}])
    assert play(objective_stage(books.after(1, (3,), facts=facts), RULES)).changes == []
    books.post(play(objective_stage(books.after(facts=facts), RULES)).changes)
    [relief] = books[1].members[3:]
    assert (relief.type, relief.models, relief.xp, relief.held(Kind.ITEM)) == (
        "Soldier",
        2,
        0,
        {"Spear": 1},
    )


def test_journey_home_needs_a_wagon_and_a_cargo_of_twelve():
    books = Books(LURE, SCION)
    books.give(1, Kind.CP, amount=40)
    for name, count in ((SILK, 7), ("Lesser Artefact", 1), (SKULL, 1), ("Trade Wagon", 1)):
        assert unlocks.usable_rights(books[1], books.others(0)) == []
        books.give(1, Kind.ITEM, name, count)
    assert unlocks.usable_rights(books[1], books.others(0)) == [Right("always", "journey-home")]
    books.give(1, Kind.MARK, "victory")
    assert unlocks.usable_rights(books[1], books.others(0)) == []


def test_portents_need_a_seer_and_the_tomb_needs_its_skull():
    books = Books(SCION, PROTECTORATE)
    books.give(1, Kind.CP, amount=20)
    books.give(1, Kind.RIGHT, "unlock:ghartoks-tomb")
    assert len(unlocks.usable_rights(books[1], books.others(0))) == 2
    books.give(1, Kind.MODELS, amount=-1, warrior=12)
    books.give(2, Kind.ITEM, SKULL)
    books.give(2, Kind.CP, amount=40)
    assert unlocks.usable_rights(books[1], books.others(0)) == []
    assert unlocks.usable_rights(books[2], books.others(0)) == [Right("unlock", "ghartoks-tomb")]


def test_siege_sides_go_by_objective():
    books = Books(SCION, SCOURGE, PROTECTORATE, LURE, SILENT, DAMNED)
    sides = [unlocks.siege_role(roster) for roster in books.others(0)]
    assert sides == ["outside", "alone", "inside", None, "outside", "inside"]
    assert unlocks.siege_role(replace(books[4], type="Black Dwarfs")) == "outside"


def test_the_briefing_names_what_acts_at_this_table():
    books = Books(PROTECTORATE, SCION, LURE)
    books.give(1, Kind.CP, amount=26)
    books.give(2, Kind.CP, amount=21)
    assert dict(progress.reminders(books[1], [books[3]], "blockade")) == {}
    assert list(dict(progress.reminders(books[1], [books[2]], "siege"))) == [
        "Zealous Belief",
        "Divine Retribution",
    ]
    assert progress.peasants(books[1], [books[2]]) == 8
    books.give(2, Kind.MARK, "horde-won")
    assert progress.peasants(books[1], [books[2]]) == 8 - 5


def test_the_trading_post_keeps_its_price_and_takes_its_time():
    books = Books(LURE, SCION)
    for warband in (1, 2):
        books.give(warband, Kind.MARK, "found-trading-post")
    assert books.offered(2) == [], "Marauders don't keep shop"
    books.errand(1, "trading-post", price=[2], begin=False)
    books.errand(1, "trading-post", price=[1], heroes=["12"], pairs=2)
    assert (books[1].gold, books[1].member(12).count(Kind.MARK, "games-to-miss")) == (600 - 200, 3)
    for _ in range(3):
        assert books[1].count(Kind.MARK, "rare-bonus") == 0
        books.post(trading_post.work_on(books[1], books.others(0)))
    assert (books[1].count(Kind.MARK, "rare-bonus"), books.dues(1)[0][0]) == (3, "D6")


def test_a_bounty_is_added_to_and_collected():
    books = Books(SILENT, LURE, SCOURGE)
    books.give(1, Kind.CP, amount=20)
    books.errand(1, "bounty", warband="2", hero="2/22", gold=20)
    books.errand(3, "add-to-bounty", gold=5)
    lost = play(objective_stage(books.after(2, (3,), facts=Facts(out_of_action={22: 1})), RULES))
    books.post(play(deeds(books.after(3, (2,), inputs=lost.follow_ups[0].inputs), RULES)).changes)
    assert (books[1].gold, books[3].gold) == (480, 500 - 5 + 25)
    assert books.offered(3) == []


def test_the_cabals_powers_work_once():
    books = Books(SILENT, SCION)
    books.give(1, Kind.CP, amount=35)
    books.give(2, Kind.ITEM, SKULL)
    books.errand(1, "alter-ego")
    assert (books[1].members[-1].type, books[1].members[-1].kind) == ("Seer", "hired")
    books.errand(1, "assassination")
    assert (books[2].member(21), bearer(books[2], SKULL)) == (None, 22)
    assert books.offered(1) == ["bounty"]


@pytest.mark.parametrize(("xp", "taken"), [(10, 0), (14, 2)])
def test_an_alter_ego_arrives_owed_nothing(xp, taken):
    books = Books(SILENT, SCION)
    books.give(1, Kind.CP, amount=35)
    seer = {"warband": 2, "warrior": 22, "rule": "test"}
    books.post(
        [
            Change(kind=Kind.XP, amount=xp - books[2].member(22).xp, **seer),
            Change(kind=Kind.MARK, name="advances", amount=taken, **seer),
        ]
    )
    books.errand(1, "alter-ego")
    double = books[1].members[-1]
    assert (double.xp, advances_owed(double), advances_ahead(double)) == (xp, 0, 0)


def test_the_monastery_heals_an_injury():
    books = Books(PROTECTORATE, LURE)
    books.give(1, Kind.CP, amount=20)
    books.give(1, Kind.CONDITION, "Leg Wound", warrior=12)
    books.give(1, Kind.STAT, "M", -1, warrior=12)
    books.errand(1, "haven", stay=[2])
    officer = books[1].member(12)
    assert (officer.stat("M"), officer.held(Kind.CONDITION)) == (4, {})
    assert officer.count(Kind.MARK, "games-to-miss") == 3


def test_a_protectorate_makes_no_truce_with_a_scion():
    books = Books(PROTECTORATE, SCION)
    for warband in (1, 2):
        books.give(warband, Kind.CP, amount=4)
    books.give(1, Kind.MARK, "intrigue")
    books.errand(1, "intrigue", plot="truce", price=[2])
    assert (books[1].cp, books[2].cp, books.offered(1)) == (2, 3, [])


def test_the_scandalmonger_unlocks_the_dragon_hunt():
    books = Books(LURE, SCION)
    books.post(play(happenings(books.after(), RULES), happened=["rumour"], fee="50").changes)
    assert (books[1].gold, dict(books[1].held(Kind.RIGHT))) == (550, {"always:dragon-hunt": 1})


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_done_there_is_at_most_one_of_each_artefact(seed):
    rng = Random(seed)
    books = Books(*WARBANDS, paper=(seed + 1,))
    for _ in range(40):
        warband, enemy = rng.sample(range(1, 7), 2)
        books.give(warband, Kind.CP, amount=rng.randint(0, 9))
        books.give(warband, Kind.ITEM, rng.choice((*ARTEFACTS, "Lesser Artefact")))
        down = Facts(out_of_action={hero.number: 1 for hero in books[warband].heroes})
        for stage in (objective_stage, happenings):
            after = books.after(warband, (enemy,), winners=(warband,), facts=down)
            books.post(replay(stage(after, RULES), {}, random_answers(rng)).outcome.changes)
        for errand in ERRANDS:
            if errand.offered(books[warband], books.others(warband)):
                procedure = errand.procedure(books[warband], books.others(warband))
                books.post(replay(procedure, {}, random_answers(rng)).outcome)
        for name in ARTEFACTS:
            assert sum(roster.owned(Kind.ITEM, name) for roster in books.others(0)) <= 1
