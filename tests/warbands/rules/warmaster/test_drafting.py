from dataclasses import replace

import pytest

from scenarios.rules.refusal import Refusal
from tests.warbands.rules.warmaster.armies import EAGLE_SHIP, army
from warbands.rules.warmaster.drafting import adopted, with_another, with_one_fewer
from warbands.rules.warmaster.muster import Muster, problems, veteran_points
from warbands.rules.warmaster.troops import factions

FIRST = Muster(faction=factions()["high-elves"], limit=1000)
SECOND = replace(FIRST, limit=1500, veterans=EAGLE_SHIP)


def test_a_recruit_goes_before_a_veteran_who_never_does():
    grown = with_another(EAGLE_SHIP, "Archers", SECOND)
    assert with_one_fewer(grown, "Archers", SECOND) == EAGLE_SHIP
    with pytest.raises(Refusal, match="Archers fought in the last battle"):
        with_one_fewer(EAGLE_SHIP, "Archers", SECOND)


def test_adding_a_troop_first_brings_back_its_veteran_with_his_kit():
    general, wizard, *rest = EAGLE_SHIP
    assert with_another((general, *rest), "Wizard", SECOND)[-1] == wizard


def test_what_cannot_be_added_is_refused_with_the_reason():
    with pytest.raises(Refusal, match="Too heavy"):
        with_another(
            (), "Chariots", replace(FIRST, barred=("Chariot",), barred_because="Too heavy")
        )
    with pytest.raises(Refusal, match="no such troop"):
        with_another((), "Skinks", FIRST)
    with pytest.raises(Refusal, match="at most 100"):
        with_another(army(("Spearmen", 100)), "Archers", FIRST)


def test_a_list_from_elsewhere_recognises_its_veterans():
    famous = replace(EAGLE_SHIP[1], name="Larithlanna", honours=("Held the ford",))
    muster = replace(SECOND, limit=2000, veterans=(EAGLE_SHIP[0], famous, *EAGLE_SHIP[2:]))
    typed = army(
        "Wizard",
        ("Silver Helms", 3),
        ("Wizard", {"item": "Ring of Magic"}),
        *(("Spearmen", 4), ("Archers", 2), ("Lothern Sea Guard", 2), "General"),
    )
    taken = adopted(typed, muster)
    assert famous in taken
    assert len({unit.number for unit in taken}) == len(typed)
    assert problems(taken, muster) == []


def test_after_a_cut_the_same_troops_can_be_bought_anew():
    last = (replace(EAGLE_SHIP[0], mount="Dragon"), *EAGLE_SHIP[1:], *army("Reavers", first=20))
    muster = replace(SECOND, veterans=last, cut_to=1000, offered=EAGLE_SHIP)
    taken = adopted(last, muster)
    assert (veteran_points(taken, muster), problems(taken, muster)) == (995, [])
