from scenarios.rules.changes import Kind
from tests.warbands.rules.importers.files import read

HEAD = "Name,Type,Kind,Count,XP,Equipment\nVan Hal,Huntmaster,hero,1,20,Sword\n"


def test_the_kind_tells_a_warbands_own_thief_from_a_hired_one():
    _, own, hired = read(f"{HEAD}Ned,Thief,hero,1,3,\nJack,Thief,hired,1,0,").roster.members
    assert (own.kind, own.base_rating, hired.kind, hired.base_rating) == ("hero", None, "hired", 22)


def test_a_persona_who_is_only_named_brings_all_that_he_has():
    nicodemus = read(f"{HEAD}Nico,Nicodemus,,,,").roster.members[-1]
    assert (nicodemus.kind, nicodemus.base_rating) == ("hired", 85)
    assert nicodemus.tagged("no-xp")
    assert (len(nicodemus.held(Kind.SPELL)), nicodemus.count(Kind.SKILL, "Sorcery")) == (6, 1)
