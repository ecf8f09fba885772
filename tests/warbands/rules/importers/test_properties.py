from contextlib import suppress
from dataclasses import replace
from io import StringIO
from random import Random

import pytest
from defusedcsv import csv

from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import STATS, Member, Roster
from tests.warbands.rules.importers.files import CLUB_SHEET, ROS, ROWS, RULES, ods, read, said, xlsx
from tests.warbands.rules.importers.test_army import SELECTOR
from warbands.rules import catalogue
from warbands.rules.founding import new_member
from warbands.rules.importers.army import read_army
from warbands.rules.importers.replacing import replacing
from warbands.rules.importers.writing import roster_rows
from warbands.rules.ledger_math import applied, numbered, opposite

AWKWARD = [
    *("=SUM(A1)", "+1 WS", "@home | away", "-", "Swords", "Hamer", "2 x 4", "Total", "Heroes"),
    *('The "Bull"', "Salt, pepper; vinegar", "Käthe’s (lucky", "Gold", "Name", "7", "窟卞"),
]


def random_roster(rng):
    band = rng.choice(catalogue.warband_types())
    items = [item.name for item in catalogue.shipped_items()]

    def some(names):
        return {name: rng.randint(1, 3) for name in rng.sample(names, rng.randint(0, 3))}

    members = []
    for number in range(1, rng.randint(2, 9)):
        known = rng.choice([*band.warriors, rng.choice(catalogue.hired_swords()), None])
        member = Member(number=number, name="", type=rng.choice(AWKWARD))
        if known:
            member = new_member(band.name, known.name, number)
        holdings = {
            **member.holdings,
            Kind.ITEM: some([*rng.sample(items, 9), *AWKWARD]),
            Kind.SKILL: some(["Dodge", "Leap", *AWKWARD]),
            Kind.CONDITION: some(["Old Battle Wound", *AWKWARD]),
            Kind.STAT: {s: rng.choice([-1, 1]) for s in rng.sample(STATS, 2) if member.profile},
            Kind.TAG: rng.choice([member.held(Kind.TAG), {"large": 1}]),
        }
        members.append(
            replace(
                member,
                name=rng.choice(AWKWARD),
                xp=member.xp + rng.randint(0, 9),
                models=rng.randint(1, 5) if member.kind == "henchman" else 1,
                holdings={kind: held for kind, held in holdings.items() if held},
            )
        )
    stash = some([*items, *AWKWARD * 9])
    return Roster(
        number=0,
        name=rng.choice(AWKWARD),
        type=band.name,
        gold=rng.randint(-30, 200),
        shards=rng.randint(0, 9),
        holdings={Kind.ITEM: stash} if stash else {},
        members=tuple(members),
    )


def exported(roster):
    text = StringIO()
    csv.writer(text).writerows(roster_rows(roster, RULES))
    return text.getvalue().encode("utf-8-sig")


@pytest.mark.parametrize("seed", range(20))
def test_an_exported_roster_reads_back_unchanged(seed):
    roster = random_roster(Random(seed))
    reading = read(exported(roster))
    members = tuple(replace(member, number=-member.number) for member in reading.roster.members)
    assert replace(reading.roster, members=members) == roster
    assert said(reading) == []
    assert replacing(roster, reading.roster) == []


@pytest.mark.parametrize("seed", range(14))
def test_an_import_gives_the_roster_in_the_file_and_can_be_undone(seed):
    rng = Random(seed)
    old, wanted = random_roster(rng), random_roster(rng)
    if seed % 2:  # The same warband, some games on.
        gear = wanted.members[0].holdings | {Kind.STAT: {}}
        veterans = [replace(m, xp=m.xp + 1, holdings=gear) for m in old.members[1:] or old.members]
        wanted = replace(old, gold=7, members=tuple(veterans))
    changes, _ = numbered(replacing(old, read(exported(wanted)).roster), 100)
    new = applied(old, changes)

    def lines(roster):
        return sorted(str(row[:-1] if len(row) > 2 else row) for row in roster_rows(roster, RULES))

    assert lines(new) == lines(wanted)
    assert lines(applied(old, [*changes, *map(opposite, reversed(changes))])) == lines(old)


@pytest.mark.parametrize(
    ("reader", "data"),
    [
        (read, CLUB_SHEET.encode()),
        (read, ROS),
        (read, xlsx({"A": ROWS})),
        (read, ods(ROWS)),
        (read_army, SELECTOR.encode()),
    ],
    ids=["csv", "ros", "xlsx", "ods", "army"],
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(reader, data):
    rng = Random(1)
    for _ in range(12):
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(damaged))
            damaged[at : at + rng.randint(0, 3)] = rng.choice(
                [b'"', b"(", b";", b"9", b"\xff", b""]
            )
        with suppress(Refusal):
            reading = reader(bytes(damaged))
            assert reading.units if reader is read_army else reading.roster.members
