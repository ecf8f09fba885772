import pytest

from tests.warbands.rules.post_battle.table import (
    BTB,
    ENEMY,
    MORDHEIM,
    REIKLAND,
    after,
    band,
    custom,
    having,
    pirates,
    play,
    rows_applied,
    unreached,
)
from warbands.rules.ledger_math import applied
from warbands.rules.post_battle.absence import roll_call
from warbands.rules.post_battle.charts import injury_chart
from warbands.rules.post_battle.healing import heal, lasting_injuries
from warbands.rules.post_battle.injuries import injuries
from warbands.rules.rating import rating
from warbands.rules.traits import traits

GEAR = {"Sword": 1, "Helmet": 1, "Lantern": 1}
ARMS_LOST = {"2 Dagger": -1, "2 Sword": -1, "2 Helmet": -1}
DIES = {"2 models": -1}


def mercenaries(**champion):
    return band(
        REIKLAND,
        "Mercenary Captain",
        ("Champion", {"item": GEAR, **champion}),
        ("Warrior", {"models": 4}),
        "Pit Fighter",
    )


def hurt(dice, *choices, roster=None, who=2, rules=MORDHEIM, **facts):
    fallen = after(roster or mercenaries(), **{"out_of_action": {who: 1}, **facts})
    return play(injuries, fallen, dice, *choices, rules=rules)


def lasting(name, stat=""):
    return {f"2 {name}": 1} | ({f"2 {stat}": -1} if stat else {})


CHART = [
    *((f"1{unit}", (), DIES) for unit in "12345"),
    ("16 2 22 34", (), lasting("Leg Wound", "M") | lasting("Hand Injury", "WS")),
    # Dead, Captured and Multiple Injuries are rolled again.
    ("21 1 11 61 16 33", (), lasting("Nervous Condition", "I")),
    ("22", (), lasting("Leg Wound", "M")),
    ("23 1", (), lasting("Severe Arm Wound")),
    *((f"23 {face}", (), {"2 games-to-miss": 1}) for face in "26"),
    *((f"24 {face}", (), lasting("Stupidity")) for face in "13"),
    *((f"24 {face}", (), lasting("Frenzy")) for face in "46"),
    ("25 1", (), lasting("Smashed Leg")),
    *((f"25 {face}", (), {"2 games-to-miss": 1}) for face in "26"),
    ("26", (), lasting("Chest Wound", "T")),
    ("31", (), lasting("Blinded in One Eye", "BS")),
    ("32", (), lasting("Old Battle Wound")),
    ("33", (), lasting("Nervous Condition", "I")),
    ("34", (), lasting("Hand Injury", "WS")),
    ("35 3", (), {"2 games-to-miss": 3}),
    ("36", (), ARMS_LOST | {"2 Lantern": -1}),
    *((str(total), (), {}) for total in (*range(41, 47), *range(51, 56))),
    ("56 3", ("102",), lasting("Hates Black Skaven")),
    ("56 4", (), lasting("Hates Assassin Adept")),
    ("56 5", (), lasting("Hates Band 2")),
    ("56 6", (), lasting("Hates Skaven")),
    ("61", (), {"2 captive": 1}),
    *((total, (), lasting("Hardened")) for total in ("62", "63")),
    ("64", (), lasting("Horrible Scars")),
    ("65", ("He won",), {"gold": 50, "2 xp": 2}),
    # The loser rolls until he gets 11 to 35, and keeps only what is no weapon or armour.
    ("65 36 66 34", ("He lost",), lasting("Hand Injury", "WS") | ARMS_LOST),
    ("65 12", ("He lost",), DIES),
    ("66", (), {"2 xp": 1}),
]
RING = [
    ("65", ("He won",), {"2 xp": 2, "cp": 1, "2 Blackblood": 1}),
    ("65 35 1", ("He lost",), {"2 games-to-miss": 1} | ARMS_LOST),
]
OTHERS = [
    # Who, his gear, the dice, and the result.
    *((3, {}, face, {"3 models": -1}) for face in "12"),
    *((3, {}, face, {}) for face in "3456"),
    (4, {}, "2", {"4 models": -1}),
    (4, {}, "3", {}),
    (1, {"Cathayan Silk Clothes": 1}, "44 3", {"1 Cathayan Silk Clothes": -1}),
    (1, {"Cathayan Silk Clothes": 1}, "44 4", {}),
    (2, {"Cathayan Silk Clothes": 1}, "44", {}),
]
BEFORE = [
    ("Old Battle Wound", "1", {}, [2]),
    ("Old Battle Wound", "2", {}, None),
    ("Curse of the Skulls", "1", DIES, None),
    ("Curse of the Skulls", "5", {}, None),
    ("Curse of the Skulls", "6", {"2 Curse of the Skulls": -1}, None),
]


@pytest.mark.parametrize(("dice", "choices", "gains"), CHART)
def test_the_heroes_chart(dice, choices, gains):
    played = hurt(dice, *choices)
    assert played.gains == gains
    assert played.outcome.facts["dead"] == ({2: 1} if gains == DIES else {})
    assert all(change.text and change.dice for change in played.outcome.changes)


@pytest.mark.parametrize(("dice", "choices", "gains"), RING)
def test_border_town_burning_has_its_own_65(dice, choices, gains):
    assert hurt(dice, *choices, rules=BTB).gains == gains


@pytest.mark.parametrize(("who", "gear", "dice", "gains"), OTHERS)
def test_henchmen_hired_swords_and_the_leaders_silks(who, gear, dice, gains):
    roster = mercenaries()
    members = [having(m, item=gear) if m.number == who else m for m in roster.members]
    assert hurt(dice, roster=having(roster, members=tuple(members)), who=who).gains == gains


@pytest.mark.parametrize(("condition", "dice", "gains", "absent"), BEFORE)
def test_rolls_before_a_battle(condition, dice, gains, absent):
    played = play(roll_call, after(mercenaries(condition={condition: 1})), dice)
    assert (played.gains, played.outcome.facts.get("absent")) == (gains, absent)


def test_each_wardog_that_fell_rolls_as_a_henchman():
    fallen = after(mercenaries(item={"Wardog": 3}))
    assert play(injuries, fallen, "2 3", 2).gains == {"2 Wardog": -1}


def test_every_row_is_reached():
    with rows_applied() as seen:
        for test, cases in (
            (test_the_heroes_chart, CHART),
            (test_border_town_burning_has_its_own_65, RING),
            (test_henchmen_hired_swords_and_the_leaders_silks, OTHERS),
            (test_rolls_before_a_battle, BEFORE),
        ):
            for case in cases:
                test(*case)
        test_each_wardog_that_fell_rolls_as_a_henchman()
    assert unreached(injury_chart().tables, seen) == []


def test_everyone_rolls_on_one_screen():
    stage = injuries(after(mercenaries(), out_of_action={1: 1, 2: 1, 3: 3}), MORDHEIM)
    assert len(next(stage).questions) == 5


def test_the_dead_keep_their_gear_and_no_longer_count():
    roster = band(REIKLAND, ("Mercenary Captain", {"xp": 96}), ("Champion", {"xp": 14}))
    assert rating(roster, MORDHEIM) == 120
    played = hurt("11", roster=roster)
    assert rating(played.roster, MORDHEIM) == 101
    assert [change.kind for change in played.outcome.changes] == ["models"]
    assert played.outcome.facts["fallen"][0]["items"] == {"Dagger": 1}


def test_the_second_eye_retires_him():
    assert hurt("31", roster=mercenaries(condition={"Blinded in One Eye": 1})).gains == DIES
    assert hurt("16 2 31 31").roster.member(2) is None


def test_nothing_is_lost_twice_or_below_nothing():
    assert hurt("16 2 36 36").roster.member(2).held("item") == {}
    assert hurt("32", roster=mercenaries(condition={"Old Battle Wound": 1})).gains == {}
    possessed = band("Cult of the Possessed", "Magister", "Possessed")
    assert hurt("31", roster=possessed).roster.member(2).stat("BS") == 0


def test_no_robber_takes_a_chaos_artefact():
    robbed = hurt("36", roster=mercenaries(item={"Liber Chaotica": 1, "Sword": 1}))
    assert robbed.roster.member(2).held("item") == {"Liber Chaotica": 1}


def test_healing_gives_back_what_the_injury_took():
    roster = hurt("16 3 26 64 32").roster
    assert lasting_injuries(roster.member(2)) == ["Chest Wound", "Old Battle Wound"]
    healed = applied(roster, heal(roster, roster.member(2), "Chest Wound", "test", "Healed"))
    assert (healed.member(2).stat("T"), lasting_injuries(healed.member(2))) == (
        3,
        ["Old Battle Wound"],
    )


@pytest.mark.parametrize(
    ("dice", "choices", "gains"),
    [
        ("11 44", (), {}),
        ("22 11", (True,), DIES),
        ("22", (False,), lasting("Leg Wound", "M")),
        ("66", (), {"2 xp": 1}),
    ],
)
def test_extra_tough_rolls_again_once(dice, choices, gains):
    assert hurt(dice, *choices, roster=mercenaries(skill={"Extra Tough": 1})).gains == gains


@pytest.mark.parametrize(
    ("lost", "dice", "choices", "gains"),
    [
        (0, "11 3", (), {"1 W": -3}),
        (1, "11 3", (), {"1 models": -1, "2 leader": 1}),
        (0, "61", (True,), {"1 W": -1}),
        (0, "33", (False,), {"1 Nervous Condition": 1, "1 I": -1}),
        (3, "33", (), {"1 Nervous Condition": 1, "1 I": -1}),
        (0, "44", (), {}),
    ],
)
def test_a_liche_pays_in_wounds(lost, dice, choices, gains):
    roster = band("Restless Dead", ("Liche", {"stat": {"W": -lost}}), "Necromancer")
    assert hurt(dice, *choices, roster=roster, who=1).gains == gains


def test_a_troll_rolls_nothing():
    assert hurt("", roster=band("Orc Mob", "Orc Boss", "Troll")).gains == {}


@pytest.mark.parametrize(
    ("who", "dice", "choices", "gains"),
    [
        (2, "11 22", (), lasting("Leg Wound", "M")),
        (2, "61 41", (), {}),
        (2, "33 26", ("Chest Wound",), lasting("Chest Wound", "T")),
        (2, "11 15", (), DIES),
        (3, "1 3", (), {}),
        (3, "2 1", (), {"3 models": -1}),
    ],
)
def test_last_orders_keeps_the_better_of_two(who, dice, choices, gains):
    assert hurt(dice, *choices, who=who, scenario="last-orders").gains == gains


def test_the_meteors_victims_roll_nothing():
    fallen = after(mercenaries(), "wyrd-ball", out_of_action={2: 1, 3: 2}, spared={2: 1, 3: 1})
    assert play(injuries, fallen, "1").gains == {"3 models": -1}


def test_the_buried_die_only_on_a_1():
    buried = {"fate": {2: 1, 3: 1}}
    fallen = after(mercenaries(), "avalanche", out_of_action={2: 1, 3: 2}, counts=buried)
    assert play(injuries, fallen, "1 2 2").gains == {"2 models": -1, "3 models": -1}


def test_a_paper_warband_is_asked_nothing_but_told_what_differs():
    paper = band(paper=True)
    assert play(injuries, after(paper)).progress.lines == []
    assert "twice" in play(injuries, after(paper, "last-orders")).told


def test_with_several_enemies_the_player_says_who_took_him():
    played = hurt("61", "3", enemies=(ENEMY, band(number=3, paper=True)))
    assert [(run.stage, run.warband) for run in played.outcome.follow_ups] == [("captive", 3)]


def test_a_paper_enemys_hero_is_named_by_hand():
    played = hurt("56 1", "Grom", enemies=(band(number=2, paper=True),))
    assert played.gains == lasting("Hates Grom")


class TestSuccession:
    def leader_after(self, roster, dice=""):
        leader = hurt(f"11 {dice}", roster=roster, who=1).roster.leader
        return leader and leader.number

    def test_leadership_comes_before_experience(self):
        veteran = ("Youngblood", {"xp": 30})
        assert self.leader_after(band(REIKLAND, "Mercenary Captain", veteran, "Champion")) == 3

    def test_then_experience(self):
        veteran = ("Champion", {"xp": 9})
        assert self.leader_after(band(REIKLAND, "Mercenary Captain", "Champion", veteran)) == 3

    def test_then_a_roll_off_repeated_on_a_tie(self):
        roster = band(REIKLAND, "Mercenary Captain", "Champion", "Champion")
        assert self.leader_after(roster, "4 4 2 5") == 3

    def test_some_never_lead(self):
        assert (
            self.leader_after(band("Merchant Caravans", "Merchant", "Magician", "Apprentice")) == 3
        )

    def test_only_the_necromancer_follows_a_vampire(self):
        dreg = ("Dreg", {"xp": 40, "stat": {"Ld": 2}})
        assert self.leader_after(band("Undead", "Vampire", dreg, "Necromancer")) == 3
        ended = hurt("11", roster=band("Undead", "Vampire", dreg), who=1)
        assert ended.roster.leader is None
        assert "breaks up" in ended.told

    def test_an_heir_who_died_too_is_passed_over(self):
        roster = band(REIKLAND, "Mercenary Captain", "Champion", "Youngblood")
        played = play(injuries, after(roster, out_of_action={1: 1, 2: 1}), "11 11")
        assert played.roster.leader.number == 3

    def test_a_custom_warband(self):
        assert self.leader_after(pirates(custom(1, tag={"leader": 1}), custom(2))) == 2

    def test_a_sister_may_take_up_the_prayers(self):
        roster = band("Sisters of Sigmar", "Sigmarite Matriarch", "Augur")
        assert hurt("11", roster=roster, who=1).gains["2 heir-to-magic"] == 1


class TestEyeOfTheGods:
    def judged(self, dice, *choices, more=(), tags=None, **facts):
        roster = band("Marauders of Chaos", "Marauder Chieftain", "Champion", *more, tag=tags or {})
        return play(injuries, after(roster, **facts), dice, *choices).gains

    def test_a_loser_becomes_a_spawn_on_12_with_1_for_each_fallen_hero(self):
        assert self.judged("56") == {}
        spawned = {"1 models": -1, "new Spawn of Chaos": 1, "2 leader": 1}
        assert self.judged("44 56", out_of_action={2: 1}) == spawned

    def test_a_second_spawn_wanders_off(self):
        assert self.judged("66", more=["Spawn of Chaos"]) == {"1 models": -1, "2 leader": 1}

    def test_a_winner_gains_a_mark_on_12_with_1_for_each_kill(self):
        won = {"winners": (1,), "kills": {1: 2}}
        assert self.judged("45", **won) == {}
        assert self.judged("55", "Mark of Arkhar", **won) == {"1 Mark of Arkhar": 1}
        tchar = {"1 Mark of Tchar": 1, "1 wizard": 1, "1 Foresight": 1}
        assert self.judged("55 3", "Mark of Tchar", **won) == tchar

    def test_onogal_toughens_a_leader_and_lets_him_roll_an_injury_again(self):
        marked = self.judged("66", "Mark of Onogal", winners=(1,))
        assert marked == {"1 Mark of Onogal": 1, "1 T": 1}
        mark = {"condition": {"Mark of Onogal": 1}}
        roster = band("Marauders of Chaos", ("Marauder Chieftain", mark), ("Seer", mark))
        assert [traits(roster, hero).injury_rerolls for hero in roster.members] == [1, 0]

    def test_a_tattooed_body_draws_the_eye_on_10(self):
        roster = band("Marauders of Chaos", ("Marauder Chieftain", {"skill": {"Tattooed Body": 1}}))
        assert play(injuries, after(roster), "45").gains == {}
        assert play(injuries, after(roster), "55").gains["1 models"] == -1

    def test_the_norse_need_13_and_a_draw_is_not_judged(self):
        assert self.judged("66", tags={"norse": 1}) == {}
        assert self.judged("", winners=()) == {}
