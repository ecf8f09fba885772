"""Throwaway databases, read from outside the server."""

import os
import shutil
import socket
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

import psycopg

POSTGRES = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]


class SQLite:
    url = ""

    def __init__(self, home):
        self.file = home / "musterroll.sqlite3"

    def connect(self, timeout=10):
        return closing(sqlite3.connect(self.file, timeout=timeout, isolation_level=None))

    def rows(self, sql):
        with self.connect() as connection:
            return connection.execute(sql).fetchall()

    def in_mid_write(self):
        with self.connect(timeout=0) as connection:
            try:
                connection.execute("BEGIN IMMEDIATE")
            except sqlite3.OperationalError:
                return True
        return False

    def remove(self):
        """It goes with its folder."""


class PostgreSQL:
    """A cluster of its own, so that stopping it disturbs nothing else."""

    def __init__(self):
        self.folder, self.port = Path(mkdtemp(prefix="musterroll-postgres-")), free_port()
        self.url = f"postgres://musterroll@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.owner = "postgres" if os.geteuid() == 0 else None
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self._run("initdb", "-U", "musterroll", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        self.start()

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "start", "--log", self.folder / "log", "-o", options)

    def stop(self, mode):
        """`fast` is an administrator's restart, and `immediate` is as good as a crash."""
        self._run("pg_ctl", "stop", "--mode", mode)

    def connect(self):
        return psycopg.connect(self.url, autocommit=True)

    def rows(self, sql):
        with self.connect() as connection:
            return connection.execute(sql).fetchall()

    def in_mid_write(self):
        return bool(self.rows("SELECT 1 FROM pg_stat_activity WHERE backend_xid IS NOT NULL"))

    def remove(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def _run(self, program, *args):
        command = [POSTGRES / program, "-D", self.folder / "data", *args]
        subprocess.run(
            command, cwd=self.folder, user=self.owner, stdout=subprocess.DEVNULL, check=True
        )
