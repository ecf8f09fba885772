"""Between an entry's data and the boxes of its form.

Only the boxes that somebody changed are written back. So a key that no box shows is never lost,
and two organisers who change different boxes both have their way.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

from campaign.club.rules.files import read_data
from campaign.club.rules.kinds import Data
from scenarios.rules.editor.boxes import YES, Box, Draft, Group, applying
from scenarios.rules.library import as_toml
from scenarios.rules.reading import Place, Unreadable, place_words

# The box that holds, as TOML, whatever has no box of its own.
OTHER = "other"


@dataclass(frozen=True, slots=True)
class Key(Box):
    """A box for the key at a dotted path, such as "traits.size": its `into`, or else its `key`."""

    # "Sword, Axe", or "Sword 5, Axe 3".
    shape: Literal["", "names", "figures"] = ""
    spelt: Callable[[str], str] = str
    # Its ticks are only some of what the key can list.
    partial: bool = False

    @property
    def path(self) -> list[str]:
        return (self.into or self.key).split(".")


@dataclass(frozen=True, slots=True)
class EntrySection:
    title: str
    members: Sequence[Key | Group]


@dataclass(frozen=True)
class Form:
    # The first is open, and the rest are folded away.
    sections: Sequence[EntrySection]
    # Keys that are kept or edited elsewhere.
    unseen: Collection[str] = ()

    @property
    def members(self) -> list[Key | Group]:
        return [member for section in self.sections for member in section.members]

    @property
    def whole(self) -> Group:
        return Group("", "", self.members, 1)

    def draft_of(self, data: Data) -> Draft:
        draft = {member.key: _shown(member, data) for member in self.members}
        return draft | {OTHER: as_toml(self._rest(data))}

    def _rest(self, data: Data) -> Data:
        rest = deepcopy(data)
        for path in self._paths():
            _put(rest, path, None)
        return rest

    def _paths(self) -> Iterator[list[str]]:
        yield from ([key] for key in self.unseen)
        yield from (m.path if isinstance(m, Key) else [m.key] for m in self.members)

    def tidied(self, typed: Draft, seen: Draft) -> Draft:
        """Without blank rows, or boxes that a changed choice has put out of play."""
        draft = dict(typed)
        in_play = {member.key for member in applying(self.whole, typed, {})}
        for member in self.members:
            if isinstance(member, Group):
                draft[member.key] = [row for row in typed[member.key] if _begun(member, row)]
            elif member.shown and member.key not in in_play:
                choice = member.shown[0]
                kept = typed[choice] == seen[choice]
                draft[member.key] = seen[member.key] if kept else _shown(member, {})
        return draft

    def applied(self, data: Data, draft: Draft) -> Data:
        before, result = self.draft_of(data), deepcopy(data)
        if _differ(before[OTHER], draft[OTHER]):
            result = self._with_other(data, draft[OTHER])
        for member in self.members:
            typed = draft[member.key]
            if member.key == OTHER or not _differ(before[member.key], typed):
                continue
            if isinstance(member, Group):
                result[member.key] = member.pack({"rows": typed})
            else:
                _put(result, member.path, _filed(member, typed, _get(result, member.path)))
        return result

    def _with_other(self, data: Data, text: str) -> Data:
        try:
            other = read_data(text)
        except Unreadable as error:
            raise Unreadable([((OTHER,), said) for _, said in error.faults]) from None
        for path in self._paths():
            if _get(other, path) is not None:
                said = f"“{'.'.join(path)}” is set elsewhere in the forms, so leave it out here."
                raise Unreadable([((OTHER,), said)])
        for path in self._paths():
            _put(other, path, deepcopy(_get(data, path)))
        return other

    def box_at(self, place: Place, draft: Draft) -> str:
        """The name of the box that a fault belongs under, if it is on this form."""
        for member in self.members:
            path = member.path if isinstance(member, Key) else [member.key]
            if list(place[: len(path)]) != path:
                continue
            if isinstance(member, Group) and len(place) > 1:
                rows = [row["name"].strip() for row in draft[member.key]]
                at = rows.index(place[1]) if place[1] in rows else place[1]
                return f"{member.key}.{at}" if isinstance(at, int) else member.key
            return member.key
        return OTHER if place and str(place[0]) in draft[OTHER] else ""

    def told(self, place: Place, text: str, draft: Draft) -> tuple[str, str]:
        """A fault's box, and its sentence with as much of its place as the box doesn't say."""
        box = self.box_at(place, draft)
        where = place if box in ("", OTHER) else place[2:3] if "." in box else ()
        shown = place_words(tuple(step for step in where if step != OTHER))
        return box, f"{shown}: {text}" if shown else text


def merged(seen: Draft, mine: Draft, theirs: Draft) -> tuple[Draft, dict[str, str]]:
    """Both people's changes to what they had `seen`, and a sentence for each box that clashes."""
    draft, clashes = {}, {}
    for key, value in mine.items():
        base, other = seen[key], theirs[key]
        if not _differ(base, value):
            draft[key] = other
        elif not _differ(base, other) or not _differ(value, other):
            draft[key] = value
        elif isinstance(value, list):
            kept = [each for each in value if each in other or each not in base]
            draft[key] = kept + [each for each in other if each not in (*base, *value)]
            rows = [row["name"] for row in draft[key] if isinstance(row, dict)]
            if twice := next((name for name in rows if rows.count(name) > 1), ""):
                clashes[key] = f"Somebody else has also changed “{twice}”. Remove one of the two."
        else:
            draft[key] = value
            clashes[key] = f"Somebody else has just made this “{other}”. Save again to keep yours."
    return draft, clashes


def names_in(typed: str, spelt: Callable[[str], str] = str) -> list[str]:
    names = filter(None, map(str.strip, re.split(r"[,\n]", typed)))
    return list(dict.fromkeys(map(spelt, names)))


def _differ(one: Any, other: Any) -> bool:
    if isinstance(one, str):
        return bool(one.strip() != other.strip())
    if all(isinstance(each, str) for each in (*one, *other)):
        return set(one) != set(other)
    return bool(one != other)


def _begun(group: Group, row: Draft) -> bool:
    return any(row[key] and str(row[key]).strip() for key in group.needs)


def _get(data: Any, path: Sequence[str]) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, Mapping) else None
    return data


def _put(data: Data, path: Sequence[str], value: Any) -> None:
    """None takes the key out, with any table that this leaves empty."""
    key, *deeper = path
    if deeper:
        inner = data.setdefault(key, {})
        if not isinstance(inner, dict):
            return
        _put(inner, deeper, value)
        value = inner or None
    if value is None:
        data.pop(key, None)
    else:
        data[key] = value


def _shown(member: Key | Group, data: Data) -> Any:
    if isinstance(member, Group):
        return member.unpack(data.get(member.key))["rows"]
    value = _get(data, member.path)
    if member.kind == "ticks":
        offered = member.options if isinstance(member.options, Mapping) else {}
        return [each for each in value or () if each in offered or not member.partial]
    if value is None:
        return member.default
    if member.kind == "tick":
        return YES if value else ""
    if member.shape == "figures":
        return ", ".join(name if n == member.empty else f"{name} {n}" for name, n in value.items())
    return ", ".join(value) if member.shape else str(value)


def _filed(box: Key, typed: Any, old: Any) -> Any:
    if box.kind == "ticks":
        offered = box.options if isinstance(box.options, Mapping) else {}
        others = [each for each in old or () if each not in offered] if box.partial else []
        return list(dict.fromkeys([*typed, *others])) or None
    if not (typed := typed.strip()):
        return None
    if box.kind == "tick":
        return True
    if box.shape == "names":
        return names_in(typed, box.spelt)
    if box.shape == "figures":
        return dict(_figure(each, box) for each in names_in(typed))
    return int(typed) if box.kind in ("number", "select") and _is_whole(typed) else typed


def _is_whole(typed: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9]{1,9}", typed))


def _figure(typed: str, box: Key) -> tuple[str, int]:
    """“Pistol 2” or “2 Pistols”. Without a figure, the box's `empty`."""
    for figure, name in (typed.partition(" ")[::2], typed.rpartition(" ")[::-2]):
        if name and _is_whole(figure):
            return box.spelt(name.strip()), int(figure)
    if box.empty is None:
        raise Unreadable([(tuple(box.path), f"Put a figure after “{typed}”.")])
    return box.spelt(typed), box.empty
