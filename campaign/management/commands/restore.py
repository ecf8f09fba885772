import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.core import backups
from campaign.site import database


class Command(BaseCommand):
    help = "Replace the SQLite database with a backup, first saving what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="leave it out to list the backups")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if not backups.applies():
            raise CommandError("`restore` is for SQLite. Restore PostgreSQL with pg_restore.")
        if file is None:
            listing = "\n".join(map(str, backups.kept())) or f"(none in {backups.folder()})"
            raise CommandError(f"Name the backup to restore. Oldest first:\n{listing}")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        if file.resolve() == backups.database_file().resolve():
            raise CommandError(f"{file} is the database itself, not a backup of it.")
        check_backup(file)
        try:
            with database.alone():
                self.save_present()
                backups.replace_with(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Nothing was restored: {error}.") from error
        backups.prune("replaced")  # Only now, since `file` may be the oldest of them.
        self.stdout.write(f"Restored {file}.")

    def save_present(self) -> None:
        if backups.database_file().exists():
            self.stdout.write(f"Saved the present database as {backups.set_aside()}.")


def check_backup(file: Path) -> None:
    try:
        with backups.open_existing(file) as copy:
            applied = copy.execute("SELECT app, name FROM django_migrations").fetchall()
            damage = backups.damage(copy)
    except sqlite3.Error as error:
        raise CommandError(f"{file} is damaged, or is no Muster Roll backup: {error}.") from error
    if damage:
        raise CommandError(f"{file} is damaged: {damage}")
    if not any(app == "campaign" for app, _ in applied):
        raise CommandError(f"{file} is another program's database.")
    database.refuse_newer(applied, str(file))
