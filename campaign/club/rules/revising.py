"""Adding, changing and removing a club's entries, without harm to the warbands that use them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import Any

from campaign.club.rules.checking import Faults, dangling, faults
from campaign.club.rules.files import MOST_ENTRIES, TOO_MANY, written
from campaign.club.rules.kinds import (
    HIRED_SWORDS,
    ITEMS,
    KINDS,
    SKILLS,
    WARBANDS,
    Data,
    EntryKind,
    changed,
    data_of,
    entries_of,
    own_entries,
    renamed,
)
from scenarios.rules.changes import Kind
from scenarios.rules.reading import MOST_BYTES, Unreadable
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Roster
from warbands.rules import catalogue
from warbands.rules.catalogue.references import References
from warbands.rules.entries import Club, WarbandType
from warbands.rules.entries.basics import Named
from warbands.rules.ruleset import Ruleset


def _names(entry: Named) -> set[str]:
    return {name.casefold() for name in (entry.name, *entry.also)}


def forerunners(kind: EntryKind, entry: Named, club: Club) -> list[Named]:
    """The club's entries that share a name with it, present or former."""
    return [old for old in kind.of(club) if _names(old) & _names(entry)]


def with_entries(rules: Ruleset, rosters: Collection[Roster], incoming: Club) -> Club:
    """Each takes the place of its forerunner, and answers to all the names that that had."""
    club = own_entries(rules)
    names: dict[str, str] = {}
    placed: set[int] = set()
    for kind, entry in entries_of(incoming):
        earlier = forerunners(kind, entry, club)
        old = earlier[0] if earlier else None
        if len(earlier) > 1 or id(old) in placed:
            raise Unreadable([((entry.name, "name"), f"Another {kind.noun} has or had this name.")])
        new = kind.read(_succeeding(kind, entry, old))
        placed.add(id(new))
        names |= _renames(old, new)
        kept = [new if each is old else each for each in kind.of(club)]
        club = changed(club, **{kind.key: kept if old else [*kept, new]})
    summaries = {kind: dict(rows) for kind, rows in club.summaries.items()}
    for worded, rows in incoming.summaries.items():
        summaries.setdefault(worded, {}).update(rows)
    return checked(rules, rosters, _following(changed(club, summaries=summaries), names))


def _succeeding(kind: EntryKind, entry: Named, old: Named | None) -> Data:
    data, shipped = data_of(entry), kind.replaced(entry.name)
    data["name"] = shipped.name if shipped else entry.name
    former = [*entry.also, *((old.name, *old.also) if old else ())]
    # An alias must not turn a shipped entry into this one.
    free = [name for name in former if kind.shipped(name) is None]
    data["also"] = _aliases(data["name"], [*(shipped.also if shipped else ()), *free])
    before = old or shipped
    if isinstance(before, WarbandType):
        for row in data["warriors"]:
            known = (before.warrior(name) for name in (row["name"], *row.get("also", ())))
            inherited = [name for was in known if was for name in (was.name, *was.also)]
            row["also"] = _aliases(row["name"], [*row.get("also", ()), *inherited])
    return data


def _aliases(name: str, others: Sequence[str]) -> list[str]:
    return [other for other in dict.fromkeys(others) if other != name]


def _renames(old: Named | None, new: Named) -> dict[str, str]:
    names = {old.name: new.name} if old else {}
    if isinstance(old, WarbandType) and isinstance(new, WarbandType):
        names |= {row.name: now.name for row in old.warriors if (now := new.warrior(row.name))}
    return {was: now for was, now in names.items() if was != now}


def _following(club: Club, names: dict[str, str]) -> Club:
    """Entries that named something by its old name now use the new one."""
    if not names:
        return club
    known = References(Ruleset(club=club))

    def mended(kind: EntryKind, entry: Named) -> Named:
        data = data_of(entry)
        for (*path, key), _ in dangling(entry, known):
            holder: Any = data
            for step in path:
                holder = holder[step]
            holder[key] = renamed(holder[key], names)
        return kind.read(data)

    mends = {key: [mended(kind, row) for row in kind.of(club)] for key, kind in KINDS.items()}
    return changed(club, **mends)


def checked(rules: Ruleset, rosters: Collection[Roster], club: Club) -> Club:
    if sum(1 for _ in entries_of(club)) > MOST_ENTRIES:
        raise Refusal(TOO_MANY)
    # What an upgrade has left dangling must not block every other change.
    known = set(faults(rules))
    found = [fault for fault in faults(Ruleset(club=club)) if fault not in known]
    if found := found or list(_stranded(rosters, club)):
        raise Unreadable(list(dict.fromkeys(found)))
    if (size := len(written(club).encode())) > MOST_BYTES:
        raise Refusal(
            f"The club’s own entries would come to {size // 1000} kB as a file, "
            f"and can be {MOST_BYTES // 1000} kB at most."
        )
    return club


def _stranded(rosters: Collection[Roster], club: Club) -> Faults:
    for roster in rosters:
        after = replace(roster, club=club)
        for member in roster.members:
            if catalogue.type_of(roster, member) and not catalogue.type_of(after, member):
                yield (), f"{member.name} of {roster.name} would lose his type, {member.type}."


def users(kind: EntryKind, entry: Named, rosters: Collection[Roster]) -> list[str]:
    """The warbands that are of this type, or have one, by a name that no shipped entry has."""
    shipped = kind.replaced(entry.name)
    names = _names(entry) - (_names(shipped) if shipped else set())
    return [r.name for r in rosters if any(name.casefold() in names for name in _held(kind, r))]


def _held(kind: EntryKind, roster: Roster) -> Iterator[str]:
    if kind is WARBANDS:
        yield roster.type
    elif kind is HIRED_SWORDS:
        yield from (member.type for member in roster.members if member.kind != "henchman")
    else:
        for holder in (roster, *roster.members):
            yield from holder.held(Kind.ITEM if kind is ITEMS else Kind.SKILL)


def fielding(band: WarbandType, warrior: Named, rosters: Collection[Roster]) -> list[str]:
    return [
        roster.name
        for roster in rosters
        if roster.type.casefold() in _names(band)
        and any(m.kind != "hired" and band.warrior(m.type) is warrior for m in roster.members)
    ]


def without(rules: Ruleset, rosters: Collection[Roster], kind: EntryKind, entry: Named) -> Club:
    club = own_entries(rules)
    rest = [each for each in kind.of(club) if each.name != entry.name]
    return checked(rules, rosters, changed(club, **{kind.key: rest}))


def rulings_without(rules: Ruleset, kind: EntryKind, entry: Named) -> Data:
    """Prices and bans go with it, or they would bind the next entry that takes its name."""
    if kind is SKILLS:
        return {}
    if kind is not ITEMS:
        return {"banned_types": [name for name in rules.banned_types if name != entry.name]}
    return {
        "prices": {name: price for name, price in rules.prices.items() if name != entry.name},
        "rarity": {name: roll for name, roll in rules.rarity.items() if name != entry.name},
        "banned_items": [name for name in rules.banned_items if name != entry.name],
    }


def without_warrior(band: WarbandType, warrior: Named, *, keep: bool) -> Named:
    """One that is kept is no longer for hire."""
    data = data_of(band)
    [row] = [row for row in data["warriors"] if row["name"] == warrior.name]
    if keep:
        row |= {"tags": list(dict.fromkeys([*row.get("tags", ()), "not-for-hire"])), "least": 0}
    else:
        data["warriors"].remove(row)
    return WARBANDS.read(data)


def overwritten(club: Club, incoming: Club) -> list[str]:
    """The names of what the club would lose by taking these."""
    lost = [
        old.name
        for kind, entry in entries_of(incoming)
        for old in forerunners(kind, entry, club)
        if data_of(old) | {"also": []} != data_of(entry) | {"also": []}
    ]
    for worded, rows in incoming.summaries.items():
        ours = club.summaries.get(worded, {})
        lost += [f"wording of {key}" for key in rows if ours.get(key, rows[key]) != rows[key]]
    return lost
