"""The installed command, in processes of its own."""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from uuid import uuid4

import pytest
from django.db import connection

MANAGE = Path(__file__).parents[2] / "manage.py"
fetch = build_opener(ProxyHandler({})).open


@pytest.fixture
def musterroll(tmp_path):
    started = []

    def start(*args, home="home", **settings):
        env = os.environ | {"MUSTERROLL_HOME": str(tmp_path / home), **settings}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        started.append(subprocess.Popen([sys.executable, MANAGE, *args], env=env, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.terminate()
        process.wait()
        process.stdout.close()


@pytest.fixture
def empty_database(transactional_db):
    """The settings for a PostgreSQL database with no tables. SQLite's is made by the command."""
    if connection.vendor == "sqlite":
        yield {"DATABASE_URL": ""}
        return
    name = f"empty_{uuid4().hex}"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    yield {"DATABASE_URL": f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{name}"}
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [str(each.getsockname()[1]) for each in held]


def first_link(server):
    said = ""
    for line in server.stdout:
        said += line
        if found := re.search(r"http\S+/key/start/\w+", line):
            return found[0]
    pytest.fail(said)


def test_two_first_starts_at_once_share_one_database_and_key(empty_database, musterroll, tmp_path):
    # On PostgreSQL they stand for two machines, each with a data folder of its own.
    homes = ["one", "two" if empty_database["DATABASE_URL"] else "one"]
    ports = free_ports(2)
    servers = [
        musterroll("serve", "--port", port, "--workers", "1", home=home, **empty_database)
        for port, home in zip(ports, homes, strict=True)
    ]
    links = [first_link(server) for server in servers]
    assert links[0].replace(f":{ports[0]}/", f":{ports[1]}/") == links[1]
    for link in links:
        assert b"You are the first organiser" in fetch(link).read()
    backups = list(tmp_path.glob("one/backups/*-start.sqlite3"))
    assert len(backups) == (0 if empty_database["DATABASE_URL"] else 2)

    third = musterroll("serve", "--port", ports[0], home="one", **empty_database)
    assert "Is Muster Roll running already?" in third.stdout.read()
    assert third.wait() == 1

    servers[0].kill()
    servers[0].stdout.read()  # Ends only when its worker, which shares the pipe, has gone too.
    with pytest.raises(OSError, match=r"refused|reset"):
        fetch(links[0])


def test_one_setting_makes_the_deployment_check_clean(musterroll):
    public = {"MUSTERROLL_PUBLIC_URL": "https://club.example.org"}
    check = musterroll("check", "--deploy", "--fail-level", "WARNING", **public)
    assert "no issues (0 silenced)" in check.stdout.read()


def test_a_public_address_without_https_is_refused(musterroll):
    check = musterroll("check", MUSTERROLL_PUBLIC_URL="http://club.example.org")
    assert "must look like https://" in check.stdout.read()
    assert check.wait() == 1
