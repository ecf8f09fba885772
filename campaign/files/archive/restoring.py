"""Restores a campaign from its archive: all of it, or nothing."""

import json
import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db import DataError, IntegrityError, models, transaction
from django.db.models import F
from pydantic import ValidationError
from pydantic_core import from_json

from campaign.files.archive.columns import Table
from campaign.files.archive.soundness import check_playable
from campaign.files.archive.tables import (
    FORMAT,
    SINGLE,
    TABLES,
    VERSION,
    WARBAND_COLUMNS,
    key_column,
    target,
)
from campaign.models import Campaign, Definition, KeptRules
from campaign.models.kept_rules import keep_present_rules
from scenarios.rules.refusal import Refusal
from warbands.models import Warband

MOST_BYTES = 100 * 1024 * 1024
BATCH = 2000
# Parts that a version 1 archive lacks.
ADDED_LATER = ("kept_rules", "corrections", "veterans")

_NOT_AN_ARCHIVE = "This is not a Muster Roll campaign archive."


class Damaged(Refusal):
    def __init__(self, fault: str) -> None:
        super().__init__(f"The archive is damaged, so nothing was stored: {fault}.")


def refuse_oversized(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal("The archive is larger than the limit of 100 MB.")


def parse_archive(data: bytes) -> dict[str, Any]:
    refuse_oversized(len(data))
    if data.startswith(b"SQLite format"):
        raise Refusal(f"{_NOT_AN_ARCHIVE} It is a database, which `musterroll restore` takes.")
    try:
        # Windows PowerShell turns `export > file` into UTF-16.
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
        archive = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        if FORMAT.encode() in data[:200]:
            raise Damaged(f"it is cut short or is not JSON ({error})") from error
        raise Refusal(_NOT_AN_ARCHIVE) from error
    if not isinstance(archive, dict) or archive.pop("format", None) != FORMAT:
        raise Refusal(_NOT_AN_ARCHIVE)
    _check_version(archive.pop("version", None))
    # SQLite would store one, and PostgreSQL would not.
    if b"\\u0000" in data and re.search(rb"(?<!\\)(?:\\\\)*\\u0000", data):
        raise Damaged("it holds a null character")
    for name in ADDED_LATER:
        archive.setdefault(name, [])
    if odd := archive.keys() ^ {table.name for table in TABLES}:
        name = min(odd)
        raise Damaged(f"“{name[:40]}” is {'not a part of one' if name in archive else 'missing'}")
    return archive


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise Damaged("it has no version number")
    if version > VERSION:
        raise Refusal(
            f"This archive comes from a newer Muster Roll (format {version}; this one reads up to "
            f"{VERSION}). Upgrade, then import it again."
        )


@transaction.atomic
def restore_archive(
    archive: dict[str, Any], organiser: User | None = None, *, despite_faults: bool = False
) -> Campaign:
    """Always makes a new campaign. Empties `archive` as it goes, to save memory."""
    restorer = _Restorer()
    for table in TABLES:
        rows = archive.pop(table.name)
        if table.name in SINGLE:
            rows = [rows]
        if not isinstance(rows, list):
            raise Damaged(f"“{table.name}” is not a list")
        try:
            restorer.load(table, rows)
        except (IntegrityError, DataError) as error:
            raise Damaged(f"rows of “{table.name}” repeat or contradict each other") from error
    campaign = Campaign.objects.select_related("ledger").get(pk=restorer.owners["campaign"])
    # Nobody's phone knows this copy yet. Only those who were shut out stay so.
    campaign.seats.update(claimed=F("removed"))
    if isinstance(campaign.house_rules, dict):
        keep_present_rules(apps, campaign)
    if not despite_faults and (fault := check_playable(campaign)):
        raise Damaged(fault)
    if organiser:
        campaign.organisers.add(organiser)
    return campaign


class _Restorer:
    def __init__(self) -> None:
        self.owners: dict[str, int] = {}
        # For each model that rows refer to, the new database id of each key.
        self.ids: dict[type[models.Model], dict[object, Any]] = {
            found.model: {}
            for table in TABLES
            for column in table.columns.values()
            if (found := target(column))
        }
        self.waiting: list[tuple[object, models.Model]] = []

    def load(self, table: Table, rows: list[Any]) -> None:
        targets = {name: found for name, c in table.columns.items() if (found := target(c))}
        checker = table.checker({name: key_column(found) for name, found in targets.items()})
        for place, raw in enumerate(rows, 1):
            where = f"“{table.name}”, row {place}"
            try:
                row = checker.validate_python(raw)
            except ValidationError as error:
                first = error.errors(include_input=False)[0]
                column = ".".join(map(str, first["loc"]))[:80]
                raise Damaged(f"{where}, {column or 'the row'}: {first['msg']}") from error
            # A shape only checks: what is stored is exactly what was archived.
            row |= {name: raw[name] for name in table.shapes if name in raw}
            self._add(table, row, targets, where)
            if len(self.waiting) >= BATCH:
                self._flush(table)
        self._flush(table)

    def _add(
        self, table: Table, row: dict[str, Any], targets: Mapping[str, Table], where: str
    ) -> None:
        key = row.get(table.key)
        if table.model is Definition or table.model is KeptRules:
            # Other campaigns share these, so a digest is never taken on trust.
            self.ids[table.model][key] = table.model.keep(row["body"])
            return
        if table.model is Campaign:
            row["slug"] = _free_slug(row["slug"])
        for name in WARBAND_COLUMNS - targets.keys():
            if row.get(name) is not None and row[name] not in self.ids[Warband]:
                raise Damaged(f"{where} names warband {row[name]}, which is not in it")
        for name, other in targets.items():
            if (wanted := row.pop(name, None)) is not None:
                row[f"{name}_id"] = self._id(table, other, wanted, where)
        if table.owner:
            row[table.owner.attname] = self.owners[table.owner.name]
        self.waiting.append((key, table.model(**row)))

    def _id(self, table: Table, other: Table, key: object, where: str) -> Any:
        if other is table and key not in self.ids[other.model]:
            self._flush(table)  # An undo names an earlier row, which may still be waiting.
        if key not in self.ids[other.model]:
            raise Damaged(f"{where} refers to {key} of “{other.name}”, which is not in it")
        return self.ids[other.model][key]

    def _flush(self, table: Table) -> None:
        table.model._default_manager.bulk_create([row for _, row in self.waiting])
        if table.model in self.ids:
            self.ids[table.model] |= {key: row.pk for key, row in self.waiting}
        if table.name in SINGLE:
            self.owners[table.name] = self.waiting[0][1].pk
        self.waiting = []


def _free_slug(slug: str) -> str:
    stem = slug[:74]
    taken = set(Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return (
        slug
        if slug not in taken
        else next(s for n in count(2) if (s := f"{stem}-{n}") not in taken)
    )
