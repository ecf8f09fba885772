from dataclasses import replace
from random import Random

import pytest

from scenarios.rules.battle import Aftermath, Contender
from scenarios.rules.companion import moves
from scenarios.rules.companion.answers import result_answers, tally_answers
from scenarios.rules.companion.board import Band
from scenarios.rules.companion.chance import Lots, by_chance
from scenarios.rules.companion.events import Shift
from scenarios.rules.companion.turns import rout_warning
from scenarios.rules.library import shipped
from scenarios.rules.procedure import random_answers, replay
from scenarios.rules.questions import Roll
from scenarios.rules.results import judge, result_step
from scenarios.rules.roster import Member, Roster
from scenarios.rules.scenario import Scenario
from scenarios.rules.tally import tally

NAMES = {1: "Reds", 2: "Blues", 3: "Greens"}
# Each side's leader, its other hero, and its group of six.
ADA, BEN, CAI, DOV = "1-11-1", "1-12-1", "2-21-1", "2-22-1"
REDS, BLUES = ([f"{side}-{side}3-{n}" for n in range(1, 7)] for side in (1, 2))


def members(side):
    first, second = {1: ("Ada", "Ben"), 2: ("Cai", "Dov"), 3: ("Eli", "Fay")}[side]
    profile = {"S": 3, "I": 3, "Ld": 7}
    boss = {"profile": profile | {"I": 4, "Ld": 8}, "holdings": {"tag": {"leader": 1}}}
    return (
        Member(number=side * 10 + 1, name=first, **boss),
        Member(number=side * 10 + 2, name=second, profile=profile),
        Member(
            number=side * 10 + 3, name=NAMES[side][:-1], kind="henchman", models=6, profile=profile
        ),
    )


class Table:
    def __init__(self, scenario, sides=2, paper=(), ratings=(100, 120, 140), rolled=True):
        self.scenario = shipped()[scenario] if isinstance(scenario, str) else scenario
        roles = (*self.scenario.roles, "", "")
        self.bands = [
            Band(
                number=n,
                name=NAMES[n],
                role=roles[n > 1],
                rating=ratings[n - 1],
                members=() if n in paper else members(n),
            )
            for n in range(1, sides + 1)
        ]
        self.shifts, self.rolled = [], rolled

    @property
    def board(self):
        return moves.lay_out(self.scenario, self.bands, self.shifts, roles_rolled=self.rolled)

    def offered(self, key):
        return moves.find(self.board, key) is not None

    def attempt(self, key, *answers):
        """Answers the questions in the order asked. A bare number is one die."""
        left = list(answers)

        def next_in_line(step, given):
            taken = {q: left.pop(0) for q in range(min(len(step.questions), len(left)))}
            return {
                q.key: [taken[at]]
                if isinstance(q, Roll) and isinstance(taken[at], int)
                else taken[at]
                for at, q in enumerate(step.questions)
                if at in taken
            }

        progress = replay(moves.play(moves.find(self.board, key)[0]), {}, next_in_line)
        assert not left
        return progress

    def do(self, key, *answers):
        progress = self.attempt(key, *answers)
        assert progress.finished
        self.keep(progress.outcome)
        return " ".join(line.text for line in progress.lines)

    def keep(self, shift):
        self.shifts.append(
            Shift.model_validate(shift.model_dump(mode="json", exclude_defaults=True))
        )

    def next_turn(self):
        return self.do(f"turn-{self.board.turn.count + 1}")

    def push(self, reds, blues=(), *deviation):
        return self.do(f"push-{self.board.turn.count}", list(reds), list(blues), *deviation)

    def state(self, figure):
        return self.board.state(self.board.figures[figure])

    @property
    def contenders(self):
        return [
            Contender(
                roster=Roster(
                    number=b.number, name=b.name, paper=not b.members, members=tuple(b.members)
                ),
                role=b.role,
            )
            for b in self.bands
        ]

    def report(self):
        step = result_step(self.scenario, self.contenders, 1)
        answers = preselected(step, result_answers(self.board))
        assert step.objection(answers) is None
        return answers

    def verdict(self):
        return judge(self.scenario, self.contenders, self.report())

    def tally(self, side):
        own = self.contenders[side - 1]
        enemies = tuple(each for each in self.contenders if each != own)
        after = Aftermath(
            scenario=self.scenario,
            side=own,
            enemies=enemies,
            verdict=self.verdict(),
            report=self.report(),
        )
        tracked = tally_answers(self.board, after)
        progress = replay(tally(after), {}, lambda step, _: preselected(step, tracked))
        assert progress.objection is None
        return progress.outcome.facts


def preselected(step, tracked):
    return {
        q.key: q.likely(Random(0)) if q.fault(tracked.get(q.key)) else tracked[q.key]
        for q in step.questions
    }


@pytest.fixture
def city():
    table = Table("windy-city")
    table.do("books", 1, 2)
    table.do("start", "1")
    return table


@pytest.fixture
def tower():
    table = Table("wizards-tower")
    table.do("start")
    return table


@pytest.fixture
def ball():
    table = Table("wyrd-ball")
    table.do("start")
    return table


def test_turns_go_round_and_skip_a_side_that_has_routed():
    table = Table("man-hunt", sides=3)
    table.do("start", "2", "3")
    table.do("out-3-31-1", ADA)
    table.do("out-3-32-1", ADA)
    table.do("rout-3")
    assert [table.next_turn(), table.next_turn()] == [
        "Turn 1: Reds to play.",
        "Turn 2: Blues to play.",
    ]


def test_there_is_no_turn_after_a_scenarios_last():
    table = Table("occupy")
    table.do("start", "1")
    for _ in range(15):
        table.next_turn()
    assert (table.board.turn.round, moves.up_next(table.board)) == (8, None)


def test_a_quarter_out_means_a_rout_test_at_the_start_of_the_sides_next_turn():
    table = Table("skirmish")
    table.do("start", "1")
    table.do(f"out-{REDS[0]}", CAI)
    assert rout_warning(table.board, 1) == "One from rout tests"
    assert "has lost a quarter" in table.do(f"out-{REDS[1]}", CAI)
    assert moves.up_next(table.board).label == "Next turn"
    table.next_turn()
    table.next_turn()
    assert moves.up_next(table.board).key == "rout-test-1-3"
    assert "fights on" in table.do("rout-test-1-3", 8, [4, 4])
    assert not table.offered("rout-test-1-3")
    table.next_turn()
    table.next_turn()
    table.do("rout-test-1-5", 8, [4, 5])
    assert table.verdict().winners == (2,)
    assert (table.tally(1)["out_of_action"], table.tally(2)["kills"]) == ({13: 2}, {21: 2})


@pytest.mark.parametrize(("tag", "losses"), [("ignored-for-rout", 0), ("counts-as-one", 1)])
def test_some_groups_count_for_less_towards_a_rout(tag, losses):
    table = Table("skirmish")
    *heroes, group = members(1)
    tagged = replace(group, holdings={"tag": {tag: 1}})
    table.bands[0] = replace(table.bands[0], members=(*heroes, tagged))
    table.do("start", "1")
    for figure in REDS:
        table.do(f"out-{figure}", CAI)
    assert table.board.losses(1) == losses


def test_a_paper_line_up_can_change_but_not_lose_a_warrior_in_the_story():
    table = Table("skirmish", paper=[2])
    table.do("line-up-2", 3, 5, 1, 0, 0, 0)
    assert table.board.rout_at(2) == 3
    table.do("profile-2-3-1", "Snik", 4, 5, 6)
    table.do("out-2-3-1", ADA)
    assert "leaves out Snik" in table.attempt("line-up-2", 2, 5, 1, 0, 0, 0).objection
    table.do("line-up-2", 3, 5, 0, 0, 0, 0)
    assert (table.board.rout_at(2), table.board.figures["2-3-1"].strength) == (2, 4)


def test_wind_3_blows_strength_3_two_inches_on_a_5_and_not_at_all_on_a_3(city):
    assert "towards edge 3. Shooting is at -1" in city.do("wind-1", 3)
    said = city.do("gale-1-1", REDS, 5, 3)
    assert (
        'Ada (Strength 3) is blown 2" towards edge 3; a collision is a Strength 2 hit on each'
        in said
    )
    assert "Ben (Strength 3) stays." in said
    assert moves.up_next(city.board).key == "gale-2-1"


@pytest.mark.parametrize("face", [5, 6])
def test_in_a_calm_nobody_tests(city, face):
    assert "calm" in city.do("wind-1", face)
    assert moves.up_next(city.board).label == "Next turn"


def test_a_book_takes_a_leadership_test_and_no_more_are_held_than_were_placed(city):
    assert "dares not" in city.do(f"take-books-{BEN}", 7, [4, 4])
    for holder in (BEN, BEN, CAI):
        city.do(f"take-books-{holder}", 7, [3, 4])
    assert not city.offered(f"take-books-{ADA}")
    assert [city.report()[k] for k in ("placed", "books/warband-1", "books/warband-2")] == [3, 2, 1]
    assert city.tally(1)["counts"]["books"] == {12: 2}


def test_only_models_still_in_action_hold_books(city):
    city.do(f"take-books-{BEN}", 7, [1, 1])
    assert "Ben drops the book." in city.do(f"out-{BEN}", CAI)
    assert (city.report()["books/warband-1"], len(city.board.loose("books"))) == (0, 3)


def test_the_ambushers_go_first_and_heroes_come_out_once_a_turn(tower):
    assert tower.board.turn.side == 2
    assert "Ben has a chest" in tower.do("heroes-1", 1, [BEN], 6)
    assert (tower.state(ADA).place, tower.state(BEN).cursed) == ("tower", True)
    tower.next_turn()
    assert not tower.offered("heroes-1")
    tower.next_turn()
    tower.do("heroes-2", 6, 1)
    assert tower.board.holders("chests", 1) == [BEN]


def test_when_every_hero_is_out_and_none_rolled_a_6_one_at_random_gets_a_chest(tower):
    tower.do("heroes-1", 1, [ADA], 5)
    assert not tower.board.tokens("chests")
    tower.next_turn()
    tower.next_turn()
    dice = replay(
        moves.find(tower.board, "heroes-2")[0].play(), {"heroes": [1], f"chest/{BEN}": [2]}
    )
    drawn = {
        replay(moves.find(tower.board, "heroes-2")[0].play(), dice.answers, by_chance(Random(seed)))
        .outcome.tokens["chests/1"]
        .holder
        for seed in range(12)
    }
    assert drawn == {ADA, BEN}


def test_the_curse_is_a_d4_and_passes_to_whoever_its_bearer_fells(tower):
    tower.do("heroes-1", 2, 6, 1)
    assert str(tower.attempt(f"down-{BEN}", CAI).questions[0].dice) == "D4"
    assert "Ben is drained." in tower.do(f"down-{BEN}", CAI, 3)
    assert "passes the curse to Dov, and is no longer drained" in tower.do(f"down-{DOV}", BEN)
    assert (tower.state(BEN).cursed, tower.state(BEN).afflictions) == (False, ())
    assert "Dov is blind." in tower.do(f"down-{DOV}", REDS[0], 1)


def test_a_teleported_hero_drops_his_chest_and_is_back_in_his_next_turn(tower):
    tower.do("heroes-1", 2, 6, 1)
    tower.do(f"down-{ADA}", CAI, "no", 4)
    assert (tower.state(ADA).place, len(tower.board.loose("chests"))) == ("tower", 1)
    assert "Ada steps out of the tower" in tower.next_turn()


def test_chests_2_to_1():
    table = Table("wizards-tower", paper=[1])
    table.do("line-up-1", 3, 1, 0, 0, 0, 0)
    table.do("start")
    table.do("heroes-1", 3, 6, 6, 6)
    table.do("hand-chests-1-2-1", "1-1-1")
    table.do("out-1-3-1", CAI, "yes")
    table.do("off-1-1-1")
    assert table.board.end is None
    table.do(f"off-{CAI}")
    assert table.verdict().reason == "Reds wins on chests, 2 to 1."


@pytest.mark.parametrize(("by_reds", "by_blues", "winners"), [(3, 5, (2,)), (2, 2, ())])
def test_level_chests_go_to_casualties_caused(tower, by_reds, by_blues, winners):
    tower.do("heroes-1", 2, 6, 6)
    tower.do(f"down-{BEN}", CAI, "yes", 2)
    for fallen, victor in ((BLUES[:by_reds], REDS[5]), (REDS[:by_blues], DOV)):
        for figure in fallen:
            tower.do(f"out-{figure}", victor)
    tower.do(f"off-{ADA}")
    tower.do(f"off-{CAI}")
    assert tower.verdict().winners == winners


def test_a_side_that_routs_keeps_only_the_chests_that_it_carried_off(tower):
    tower.do("heroes-1", 2, 6, 6)
    tower.do(f"off-{ADA}")
    for figure in REDS[:2]:
        tower.do(f"out-{figure}", CAI)
    tower.do("rout-1")
    assert [tower.report()[k] for k in ("winner", "chests/warband-1", "chests/warband-2")] == [
        "2",
        1,
        1,
    ]


def test_of_two_the_lower_rating_defends_and_plays_last():
    table = Table("wyrd-ball", rolled=False)
    assert not table.offered("defender")
    assert "Reds defends, with the lower rating (100 against 120)" in next(
        table.board.aids[0].notes()
    )
    assert table.do("start") == "Turn 1: Blues to play."


def test_on_equal_ratings_the_highest_roll_defends():
    table = Table("wyrd-ball", ratings=(100, 100), rolled=False)
    assert "Blues rolls highest and defends" in table.do("defender", 4, 4, 1, 2)
    assert table.do("start") == "Turn 1: Reds to play."


def test_with_three_each_attacking_hero_and_group_arrives_on_4_or_more():
    table = Table("wyrd-ball", sides=3)
    assert not table.offered("arrive-1-0")
    table.do("arrive-2-0", 3, 4, 6)
    assert {f.id for f in table.board.on_table if f.side != 1} == {DOV, *BLUES}
    table.do("start", "roll-off", 5, 2)
    assert (table.board.turn.order, table.offered("arrive-3-1")) == ((2, 3, 1), False)
    assert "Cai arrives." in table.do("arrive-2-1", 4)


def test_five_push_two_push_back_and_deviation_6(ball):
    said = ball.push(REDS[:5], BLUES[:2], 6)
    assert said.startswith('Reds rolls the Meteor 3", 45° right')
    assert said.endswith("Its hits are Strength 3.")


def test_equal_numbers_mean_no_control_and_no_move(ball):
    ball.push(REDS[:2], BLUES[:2])
    assert (ball.board.now.meteor.control, ball.board.now.meteor.inches) == (0, 0)
    assert not ball.offered("edge-1")


def test_only_eight_can_push(ball):
    assert "Only 8" in ball.attempt("push-1", REDS, BLUES[:3]).objection


def test_three_unopposed_roll_it_6_inches_on_a_second_or_later_turn_without_a_stop(ball):
    def inches(reds, blues=()):
        ball.push(reds, blues, 3)
        return ball.board.now.meteor.inches

    for expected in (3, 6, 6):
        assert inches(REDS[:3]) == expected
        ball.next_turn()
    assert inches(REDS[1:4]) == 5
    ball.do("strike-4", "building", 1)
    ball.next_turn()
    assert inches(REDS[1:4]) == 3
    ball.next_turn()
    assert inches(REDS[1:4], BLUES[:1]) == 2


def test_water_slows_it_and_small_terrain_stops_it_unless_flattened_on_5(ball):
    ball.push(REDS, BLUES[:2], 3)
    assert 'to 3". Its hits are Strength 3.' in ball.do("strike-1", "water")
    assert "Blue 1 takes a Strength 3 hit" in ball.do("strike-1", "small", 5, [BLUES[0]])
    ball.do("strike-1", "small", 4, [REDS[0]])
    assert not ball.offered("strike-1")


def test_heroes_roll_d6_plus_initiative_for_a_shard_and_its_holders_killer_takes_it(ball):
    ball.push([ADA, *REDS[:2]], [DOV], 3)
    assert "Ada grabs the shard" in ball.do("strike-1", "building", 6, 3, 4, 2, 2)
    assert "Blue 1 takes the shard." in ball.do(f"out-{ADA}", BLUES[0])
    assert ball.tally(2)["counts"]["shards"] == {23: 1}


def test_without_heroes_the_henchmen_roll_for_the_shard(ball):
    ball.push(REDS[:2], [], 3)
    assert "Red 2 grabs the shard" in ball.do("strike-1", "building", 6, 1, 2)


def test_the_meteors_victims_and_last_pushers_reach_the_tally(ball):
    ball.push([BEN, *REDS[:3]], [], 3)
    for figure in (CAI, BLUES[0], REDS[5]):
        ball.do(f"out-{figure}", "fate")
    ball.do("edge-1")
    assert [ball.report()[k] for k in ("ending", "winner", "crushed/warband-1")] == [
        "rolled-off",
        "1",
        2,
    ]
    assert ball.tally(1)["counts"]["pushers"] == {12: 1, 13: 3}
    assert ball.tally(2)["spared"] == {21: 1, 23: 1}


def test_a_house_scenario_rolls_on_its_own_tables_and_can_borrow_an_aid():
    def rows(*named):
        return [{"roll": roll, "name": name, "effects": effects} for roll, name, effects in named]

    tables = {
        "fog": {
            "name": "Fog",
            "dice": "2D6",
            "rows": rows(
                ("2-11", "Thin", []), ("12", "Thick", [{"do": "table", "name": "lurker"}])
            ),
        },
        "lurker": {"name": "Lurker", "rows": rows(("1-6", "A rat", []))},
        "leap": {
            "name": "Leap",
            "kind": "test",
            "stat": "I",
            "rows": rows(("pass", "Over", []), ("fail", "Falls", [])),
        },
    }
    table = Table(Scenario(slug="docks", name="Docks", aids=["meteor"], tables=tables))
    said = table.do("table-fog", [6, 6], 2)
    assert said.startswith("Fog (12): Thick.")
    assert said.endswith("Lurker (2): A rat.")
    assert [table.do("table-leap", 4, face) for face in (4, 5)] == [
        "Leap (4): Over.",
        "Leap (5): Falls.",
    ]
    table.do("start")
    assert "45° left" in table.push([ADA], [], 1)


def test_other_scenarios_counters_and_feats_are_tracked_too():
    hunt, dragon = Table("wyrdstone-hunt"), Table("dragon-hunt")
    hunt.do(f"take-counters-{REDS[2]}")
    assert hunt.tally(1)["counts"]["counters"] == {13: 1}
    for move in (f"take-wounds-{DOV}", f"take-wounds-{DOV}"):
        dragon.do(move)
    dragon.do(f"out-{DOV}", "nobody")
    assert dragon.tally(2)["counts"]["wounds"] == {22: 2}


AIDED = [slug for slug, scenario in shipped().items() if scenario.aids]


@pytest.mark.parametrize(
    ("slug", "seed"), [*((s, n) for s in AIDED for n in range(1, 5)), *((s, 0) for s in shipped())]
)
def test_any_play_with_undos_fills_in_forms_that_are_accepted(slug, seed):
    rng = Random(f"{slug}{seed}")
    sides = 3 if seed % 2 and shipped()[slug].seats(3) else 2
    table = Table(slug, sides, paper=[2] if seed > 2 else [], rolled=False)
    for _ in range(50 if seed else 8):
        board = table.board
        kinds = {}
        for offer, _ in moves.offers(board):
            kinds.setdefault(offer.key.split("-")[0], []).append(offer)
        if not kinds:
            break
        weights = [0.3 if kind in ("out", "rout", "edge") else 1 for kind in kinds]
        offer = rng.choice(rng.choices([*kinds.values()], weights)[0])
        progress = replay(moves.play(offer), {}, random_answers(rng))
        if progress.finished:
            table.keep(progress.outcome)
        # A server roll is never shown unstored, as no choice comes after a step with dice.
        chance = [isinstance(q, Roll | Lots) for q in progress.asked.values()]
        assert chance == sorted(chance)
        at = rng.randrange(len(table.shifts) * 4 + 1)
        if at < len(table.shifts) and not any(
            map(table.shifts[at].underlies, table.shifts[at + 1 :])
        ):
            del table.shifts[at]
    board = table.board
    for band in table.bands:
        if band.members:
            assert sum(table.tally(band.number)["out_of_action"].values()) == len(
                board.fallen(band.number)
            )
