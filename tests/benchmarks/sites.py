"""A running server with one of the benchmark's data sets."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from tests.rig.clubs import Club, seated, signed_in
from tests.rig.databases import PostgreSQL, SQLite
from tests.rig.phones import Phone
from tests.rig.servers import MANAGE, Server

CACHE = MANAGE.parent / "build" / "bench"


class Site:
    def __init__(self, server, people):
        self.server, self.links = server, people["links"]
        self.organiser = signed_in(Phone(server.port), *people["organiser"])

    def club(self, slug):
        players = {n: seated(Phone(self.server.port), link) for n, link in self.links[slug]}
        return Club(self.server.database, slug, self.organiser.tab(), players)


@contextmanager
def serving(size, postgres):
    CACHE.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        # Not in the system's temporary folder, which may be memory, where a commit costs nothing.
        home = Path(stack.enter_context(TemporaryDirectory(dir=CACHE)))
        database = PostgreSQL() if postgres else SQLite(home)
        stack.callback(database.remove)
        server = Server(home, database, "--settings", "tests.benchmarks.settings")
        people = _fill(server, size) if postgres else _fill_from_copy(server, size, home)
        stack.callback(server.kill)
        yield Site(server.start(), json.loads(people))


def _fill(server, size):
    return subprocess.check_output(
        [sys.executable, "-m", "tests.benchmarks.data", CACHE, size],
        env=server.env | {"DJANGO_SETTINGS_MODULE": "campaign.site.settings"},
        cwd=MANAGE.parent,
    )


def _fill_from_copy(server, size, home):
    """A filled data folder is kept for as long as the migrations stay the same."""
    migrations = sorted(MANAGE.parent.glob("*/migrations/0*.py"))
    kept = CACHE / f"{size}-{crc32(b''.join(path.read_bytes() for path in migrations)):x}"
    if kept.exists():
        shutil.copytree(kept, home, dirs_exist_ok=True)
    else:
        (home / "people.json").write_bytes(_fill(server, size))
        shutil.copytree(home, kept)
    return (home / "people.json").read_bytes()
