"""A club's entries as one TOML file, in the format of the shipped ones."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

from pydantic import RootModel

from campaign.club.rules.kinds import (
    HIRED_SWORDS,
    ITEMS,
    KINDS,
    SKILLS,
    WARBANDS,
    Data,
    EntryKind,
    data_of,
    entries_of,
    leaves,
)
from scenarios.rules.library import as_toml
from scenarios.rules.reading import Place, Unreadable, read_toml, validated
from warbands.rules.entries import Club, Skill
from warbands.rules.entries.basics import Category, Named
from warbands.rules.entries.lore import shipped_lore

MOST_ENTRIES = 200
TOO_MANY = f"A campaign can have {MOST_ENTRIES} entries of its own at most."


def read_data(text: str) -> Data:
    return read_toml(RootModel[Data], text).root


def read_file(text: str) -> Club:
    data = read_data(text)
    summaries = data.pop("summaries", {})
    rows = list(_rows(data))
    if len(rows) > MOST_ENTRIES:
        raise Unreadable([((), f"This file has {len(rows)} entries. {TOO_MANY}")])
    if not (rows or summaries):
        raise Unreadable([((), "This file has no warband, hired sword, item, skill or summary.")])
    entries: dict[str, list[Named]] = {key: [] for key in KINDS}
    faults: list[tuple[Place, str]] = []
    for kind, row in rows:
        try:
            entries[kind.key].append(kind.read(row))
        except Unreadable as error:
            faults += error.faults
    if faults:
        raise Unreadable(faults)
    return validated(Club, {**entries, "summaries": summaries})


def _rows(data: Data) -> Iterator[tuple[EntryKind, Data]]:
    for kind in (WARBANDS, HIRED_SWORDS):
        listed = data.pop(kind.key, [])
        if not isinstance(listed, list) or not all(isinstance(row, dict) for row in listed):
            raise Unreadable([((kind.key,), f"Begin each {kind.noun} with [[{kind.key}]].")])
        yield from ((kind, row) for row in listed)
    for category in get_args(Category):
        yield from ((ITEMS, row | {"category": category}) for row in _named(data, category))
    yield from ((SKILLS, row) for row in _named(data, SKILLS.key))
    # What is left is one warband, as a shipped file has it.
    if data.keys() & {"name", "warriors"}:
        yield WARBANDS, data
    elif data:
        raise Unreadable([((key,), "The format has no such key.") for key in data])


def _named(data: Data, key: str) -> Iterator[Data]:
    table = data.pop(key, {})
    if not isinstance(table, dict):
        raise Unreadable([((key,), f"Write [{key}], and then each entry on a line of its own.")])
    for name, row in table.items():
        if not isinstance(row, dict):
            raise Unreadable([((key, name), 'Write its keys in braces: { summary = "…" }.')])
        yield row | {"name": name}


def written(club: Club) -> str:
    bands = [data_of(band) for band in club.warbands]
    data: dict[str, Any] = bands[0] if len(bands) == 1 else {WARBANDS.key: bands}
    data[HIRED_SWORDS.key] = [data_of(sword) for sword in club.hired_swords]
    for row in map(data_of, (*club.items, *club.skills)):
        data.setdefault(row.pop("category", SKILLS.key), {})[row.pop("name")] = row
    data["summaries"] = club.summaries
    return as_toml({key: value for key, value in data.items() if value or _is_own_key(key)})


def _is_own_key(key: str) -> bool:
    return key in WARBANDS.model.model_fields


def with_what_it_names(entry: Named, club: Club) -> Club:
    """So that the file of one entry loads in another campaign."""
    wanted, words = [entry], set(leaves(data_of(entry)))
    rest = {id(each): each for _, each in entries_of(club) if each is not entry}
    while named := [each for each in rest.values() if words & _called(each)]:
        for each in named:
            wanted.append(rest.pop(id(each)))
            words.update(leaves(data_of(each)))
    sorted_out: Mapping[str, Any] = {
        key: [each for each in wanted if isinstance(each, kind.model)]
        for key, kind in KINDS.items()
    }
    return Club(**sorted_out)


def _called(entry: Named) -> set[str]:
    """A skill also comes with a list that only the club has."""
    lists = set(entry.lists) if isinstance(entry, Skill) else set()
    return {entry.name, *(lists - shipped_lore().skills.keys())}
