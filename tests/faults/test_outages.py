"""Servers and databases fail while a club plays on."""

import resource
import time
from contextlib import contextmanager
from random import Random

import pytest

from tests.faults.hall import FULL
from tests.rig.phones import Phone
from tests.rig.servers import until

KILLS = 100 if FULL else 2
RESTARTS = ["fast", "immediate"] * 3 if FULL else ["immediate"]
FIRST_STARTS = 5


def goes_on(progress, acts=1):
    before = progress()
    until(lambda: progress() >= before + acts, "play to go on")


def only_on(wanted, vendor):
    if vendor != wanted:
        pytest.skip(f"A fault of {wanted}. CI runs the suite on each database.")


def test_the_server_is_killed_in_mid_write(hall):
    rng = Random(0)
    with hall.in_full_swing() as progress:
        for _ in range(KILLS):
            goes_on(progress, rng.randint(1, 3))
            hall.server.kill_in_mid_write()
            hall.audit_ledger()
            hall.server.start()
        goes_on(progress)
    assert hall.unanswered >= KILLS
    print(f"{KILLS} kills, {len(hall.acknowledged)} acts acknowledged")


def test_postgresql_restarts_under_load(vendor, request):
    only_on("postgresql", vendor)
    hall = request.getfixturevalue("hall")
    form, before = hall.purchase(hall.sides[0]).filled({"order": "junk"}), hall.server.process
    bystander = hall.club.players[hall.sides[0]].tab()
    with hall.in_full_swing() as progress:
        for mode in RESTARTS:
            goes_on(progress, 5)
            hall.database.stop(mode)
            is_kept(Phone(hall.server.port, bystander.cookies), form)
            hall.database.start()
            back = time.monotonic()
            goes_on(progress)
            print(f"Play went on {time.monotonic() - back:.1f} s after a {mode} restart")
    assert hall.server.process is before


@contextmanager
def locked(hall):
    with hall.database.connect() as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def disk_full(hall):
    """The workers may not write past a file's first byte, in the database or in the log."""
    workers, unlimited = hall.server.workers(), resource.RLIM_INFINITY
    for pid in workers:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, unlimited))
    yield
    for pid in workers:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))


@pytest.mark.parametrize("fault", [locked, disk_full])
def test_sqlite_cannot_write(vendor, request, fault):
    only_on("sqlite", vendor)
    hall = request.getfixturevalue("hall")
    club, told = hall.club, hall.told_to_try_again
    reader = Phone(hall.server.port, club.organiser.cookies)
    with hall.in_full_swing() as progress:
        goes_on(progress, 3)
        with fault(hall):
            until(lambda: hall.told_to_try_again > told, "a player to be told to try again")
            assert reader.get(club.path).status == 200
        goes_on(progress, 3)


def is_kept(phone, form):
    page = phone.post(form)
    assert (page.status, page.headers["retry-after"]) == (503, "3")
    assert page.form().values == form.values


def test_one_of_two_servers_dies_in_the_middle_of_a_flow(vendor, request):
    only_on("postgresql", vendor)
    hall = request.getfixturevalue("hall")
    dying, other = hall.server, hall.add_server().start()
    with hall.in_full_swing() as progress:
        for _ in range(10 if FULL else 1):
            goes_on(progress, 5)
            dying.kill_in_mid_write()
            goes_on(progress, 5)
            dying, other = other, dying.start()


@pytest.mark.skipif(not FULL, reason="The quick version is with the tests of `serve`.")
def test_servers_that_start_at_once_migrate_once(new_hall):
    for _ in range(FIRST_STARTS):
        hall = new_hall()
        for server in [hall.add_server().launch() for _ in range(2)]:
            server.wait()
        twice = "SELECT app, name FROM django_migrations GROUP BY app, name HAVING count(*) > 1"
        assert hall.database.rows(twice) == []
        assert hall.count("campaign_install") == 1
        for server in hall.servers:
            assert "Traceback" not in server.log.read_text()
            server.kill()
