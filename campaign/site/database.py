"""Brings the database up to this version before a command uses it."""

import os
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaign.core import backups
from campaign.models import Install

ADVISORY_LOCK = int.from_bytes(b"muster")
PATIENCE = 600  # Seconds to wait while another process migrates.


def migrate(*, starting: bool = False) -> None:
    """Refuses a newer database, and backs SQLite up before changing it or `starting` to serve."""
    try:
        with alone():
            _migrate(starting)
    except (DatabaseError, sqlite3.Error, OSError) as error:
        raise CommandError(f"The database can't be used: {error}. {_advice()}") from error


def _migrate(starting: bool) -> None:
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    refuse_newer(applied, "This database")
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if applied and backups.applies():
            sys.stderr.write(f"Saved {backups.back_up('upgrade')} before upgrading.\n")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    _share_key()
    if starting and backups.applies():
        backups.back_up_or_log("start")


def _share_key() -> None:
    """The database remembers the first key, so that links work on its other servers too."""
    if os.environ.get("MUSTERROLL_SECRET_KEY"):
        return
    install, _ = Install.objects.get_or_create(pk=1, defaults={"secret_key": settings.SECRET_KEY})
    if install.secret_key != settings.SECRET_KEY:
        settings.SECRET_KEY = install.secret_key
        (settings.HOME / "secret-key").write_text(install.secret_key)


def refuse_newer(applied: Iterable[tuple[str, str]], what: str) -> None:
    unknown = sorted(set(applied) - set(MigrationLoader(None).disk_migrations))
    if unknown:
        raise CommandError(
            f"{what} was written by a newer version of Muster Roll (it has the migration "
            f"{'.'.join(unknown[-1])}). Nothing was changed. Upgrade Muster Roll to open it."
        )


@contextmanager
def alone() -> Iterator[None]:
    """Makes processes take turns. Either lock ends with its process, so none is left stale."""
    if backups.applies():
        path = f"{backups.database_file()}.lock"
        with closing(sqlite3.connect(path, timeout=PATIENCE)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{PATIENCE}s'")
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
            cursor.execute("RESET lock_timeout")


def _advice() -> str:
    if backups.applies():
        return (
            f"Check that {settings.HOME} can be written to and has room. "
            "If the file is damaged, `musterroll restore` lists the backups."
        )
    return "Check DATABASE_URL, and that PostgreSQL is running."
