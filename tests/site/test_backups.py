import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from campaign.core import backups
from campaign.site import database

sqlite_only = pytest.mark.skipif(connection.vendor != "sqlite", reason="Backups are for SQLite.")


@pytest.fixture(autouse=True)
def home(settings, tmp_path):
    settings.HOME = tmp_path


@pytest.fixture
def club(tmp_path, monkeypatch):
    """A small database of its own, so that a restore can't harm the one that tests share."""
    path = tmp_path / "club.sqlite3"
    monkeypatch.setattr(backups, "database_file", lambda: path)
    monkeypatch.setattr(backups, "applies", lambda: True)
    sql(
        path,
        "PRAGMA journal_mode=WAL",
        "CREATE TABLE django_migrations (app, name)",
        "INSERT INTO django_migrations VALUES ('campaign', '0001_initial')",
        "CREATE TABLE purse AS SELECT 20 AS gold",
    )
    return path


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as opened:
        return [opened.execute(statement).fetchall() for statement in statements][-1]


def gold(path):
    return sql(path, "SELECT gold FROM purse")[0][0]


def test_a_backup_holds_what_is_committed_and_nothing_else(club):
    with closing(sqlite3.connect(club, isolation_level=None)) as player:
        player.execute("UPDATE purse SET gold = 85")  # Still only in the write-ahead log.
        player.execute("BEGIN IMMEDIATE")
        player.execute("UPDATE purse SET gold = 0")
        copy = backups.back_up("manual")
    assert gold(copy) == 85
    assert list(backups.folder().iterdir()) == [copy]


def test_restarts_never_push_out_a_rounds_backup(club):
    round_ = backups.back_up("round")
    starts = [backups.back_up("start") for _ in range(13)]
    assert backups.kept() == [round_, *starts[3:]]


def test_a_daily_backup_is_made_once_the_last_is_a_day_old(club, monkeypatch):
    assert backups.last_backup() is None
    start = timezone.now()
    for hours in (0, 23, 24, 30):
        monkeypatch.setattr(timezone, "now", lambda hours=hours: start + timedelta(hours=hours))
        backups.back_up_if_due()
    assert len(backups.kept("daily")) == 2
    assert backups.last_backup() == start + timedelta(hours=24)


def test_a_round_is_backed_up_after_its_commit_but_not_a_demos(
    club, db, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
        backups.back_up_closed_round()
        with backups.paused():
            backups.back_up_closed_round()
        assert backups.kept() == []
    assert len(backups.kept("round")) == 1


def test_a_backup_that_fails_is_logged_and_play_goes_on(club, caplog):
    backups.folder().write_text("a file is in the way")
    backups.back_up_or_log("round")
    assert "The round backup could not be written" in caplog.text


def test_backup_writes_into_a_folder_and_never_over_a_file(club, tmp_path, capsys):
    (stick := tmp_path / "stick").mkdir()
    call_command("backup", stick)
    [copy] = stick.iterdir()
    assert (capsys.readouterr().out.strip(), gold(copy)) == (str(copy), 20)
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", copy)


def test_restore_first_saves_what_it_replaces(club):
    copy = backups.back_up("manual")
    sql(club, "UPDATE purse SET gold = 85")
    call_command("restore", copy)
    [replaced] = backups.kept("replaced")
    assert (gold(club), gold(replaced)) == (20, 85)


def test_the_oldest_replaced_copy_can_be_restored(club):
    oldest = backups.back_up("replaced")
    sql(club, "UPDATE purse SET gold = 85")
    for _ in range(backups.KEPT - 1):
        backups.back_up("replaced")
    call_command("restore", oldest)
    assert gold(club) == 20


def test_restore_mends_a_damaged_database_and_keeps_the_wreck(club):
    copy = backups.back_up("manual")
    club.write_bytes(b"torn" * 5000)
    call_command("restore", copy)
    [wreck] = backups.folder().glob("*.damaged")
    assert (gold(club), wreck.read_bytes()) == (20, b"torn" * 5000)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "There is no file"),
        (lambda path: path.write_text("Name,CP\n" * 50), "no Muster Roll backup"),
        (lambda path: path.write_bytes(b""), "no Muster Roll backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged"),
        (lambda path: sql(path, "UPDATE django_migrations SET app = 'shop'"), "another program"),
        (lambda path: sql(path, "UPDATE django_migrations SET name = '9999'"), "newer version"),
    ],
)
def test_restore_refuses_a_bad_file_and_changes_nothing(club, spoil, cause):
    copy = backups.back_up("manual")
    sql(club, "UPDATE purse SET gold = 85")
    spoil(copy)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", copy)
    assert (gold(club), backups.kept("replaced")) == (85, [])


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_postgresql_is_sent_to_its_own_tools(monkeypatch, command, tool):
    monkeypatch.setattr(backups, "applies", lambda: False)
    with pytest.raises(CommandError, match=tool):
        call_command(command)


def test_a_newer_database_is_refused(db):
    MigrationRecorder(connection).record_applied("campaign", "9999_later")
    with pytest.raises(CommandError, match=r"newer version.*campaign\.9999_later"):
        database.migrate(starting=True)
    assert backups.kept() == []


@sqlite_only
def test_only_a_start_backs_up_a_database_that_is_up_to_date(db):
    database.migrate()
    assert backups.kept() == []
    database.migrate(starting=True)
    assert len(backups.kept("start")) == 1


@sqlite_only
def test_an_older_database_is_backed_up_before_it_is_migrated(transactional_db):
    tables = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    call_command("migrate", "sessions", "zero", verbosity=0, skip_checks=True)
    database.migrate()
    [before] = backups.kept("upgrade")
    assert (sql(before, tables), sql(backups.database_file(), tables)) == ([(0,)], [(1,)])


def test_a_forgotten_password_is_reset(db, capsys):
    User.objects.create_user("Greta", password="forgotten")
    call_command("password", "greta")
    assert User.objects.get().check_password(capsys.readouterr().out.strip())
    with pytest.raises(CommandError, match=r"No organiser is called Hans.*Greta"):
        call_command("password", "Hans")
