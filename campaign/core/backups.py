"""Copies of the SQLite database, kept in the data folder. PostgreSQL has its own tools."""

import fnmatch
import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Thread
from typing import Literal

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

Occasion = Literal["start", "upgrade", "daily", "round", "manual", "replaced"]

# Counted for each occasion, so that an evening of restarts can't push out last week's rounds.
KEPT = 10
LONGEST_WAIT = 1  # Seconds.
STAMP = "%Y%m%dT%H%M%S.%fZ"

log = logging.getLogger(__name__)
_paused = ContextVar("paused", default=False)


def applies() -> bool:
    return connection.vendor == "sqlite"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return settings.HOME / "backups"


def name_for(occasion: str) -> Path:
    folder().mkdir(exist_ok=True)
    return folder() / f"{timezone.now():{STAMP}}-{occasion}.sqlite3"


def kept(occasion: str = "*") -> list[Path]:
    """Oldest first."""
    return [folder() / name for name in _names(occasion)]


def _names(occasion: str = "*") -> list[str]:
    # Plain names, because every dashboard asks, and making a Path of each is slow.
    names = os.listdir(folder()) if folder().is_dir() else []  # noqa: PTH208
    return sorted(fnmatch.filter(names, f"????????T??????.??????Z-{occasion}.sqlite3"))


def last_backup() -> datetime | None:
    """When the newest copy was made: one listing of the folder, and no query."""
    copies = _names() if applies() else []
    if not copies:
        return None
    return datetime.strptime(copies[-1].partition("-")[0], STAMP).replace(tzinfo=UTC)


def open_existing(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True))


def copy_to(path: Path) -> Path:
    """Writes a consistent copy, even during play. It gets its name only once it is whole."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        draft.touch(mode=0o600)
        with open_existing(database_file()) as live, open_existing(draft) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # One file, readable from any medium.
        return draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def damage(database: sqlite3.Connection) -> str | None:
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    return None if verdict == "ok" else str(verdict)


def set_aside() -> Path:
    """Saves the database before a restore. One too damaged to copy is moved as it is."""
    try:
        return copy_to(name_for("replaced"))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in {sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT}:
            raise
    wreck = name_for("replaced").with_suffix(".damaged")
    for ending in ("", "-wal", "-shm"):
        if (part := Path(f"{database_file()}{ending}")).exists():
            shutil.move(part, f"{wreck}{ending}")
    return wreck


def replace_with(path: Path) -> None:
    """One transaction, so a server that is running sees the old state or the new."""
    with open_existing(path) as copy, closing(sqlite3.connect(database_file())) as live:
        copy.backup(live)


def prune(occasion: Occasion) -> None:
    for old in kept(occasion)[:-KEPT]:
        old.unlink(missing_ok=True)


def back_up(occasion: Occasion) -> Path:
    path = copy_to(name_for(occasion))
    prune(occasion)
    return path


def back_up_or_log(occasion: Occasion) -> None:
    """A copy that fails must not stop the evening's play."""
    try:
        back_up(occasion)
    except (OSError, sqlite3.Error) as error:
        log.error("The %s backup could not be written to %s: %s", occasion, folder(), error)


def back_up_closed_round() -> None:
    """Call it in the action that closes a round; the copy is made after the commit."""
    if applies() and not _paused.get():
        transaction.on_commit(_back_up_round)


def _back_up_round() -> None:
    """A club's copy takes a moment. One of many clubs' goes on without the organiser waiting."""
    copying = Thread(target=back_up_or_log, args=["round"])
    copying.start()
    copying.join(LONGEST_WAIT)


@contextmanager
def paused() -> Iterator[None]:
    """Keeps a demo's rounds from pushing the club's own out of the folder."""
    token = _paused.set(True)
    try:
        yield
    finally:
        _paused.reset(token)


def back_up_if_due() -> None:
    last = last_backup()
    if last is None or timezone.now() - last >= timedelta(days=1):
        back_up_or_log("daily")


def back_up_daily() -> None:
    while True:
        time.sleep(600)  # Short naps, because a day-long one stands still while a laptop sleeps.
        back_up_if_due()
