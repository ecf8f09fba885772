"""What a form is about: one of the club's entries, or one warrior of a warband type."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from campaign.club.rules.boxes import Form, merged
from campaign.club.rules.kinds import (
    SKILLS,
    WARBANDS,
    Data,
    EntryKind,
    data_of,
    own_entries,
    renamed,
)
from campaign.club.rules.outlines import Outlines
from campaign.club.rules.revising import fielding, forerunners, users
from campaign.club.rules.rows import usual_equipment
from scenarios.rules.editor.boxes import Draft
from scenarios.rules.reading import Place, Unreadable
from scenarios.rules.refusal import Stale
from scenarios.rules.roster import Roster
from warbands.rules import catalogue
from warbands.rules.dealing.gear import ARMS
from warbands.rules.entries import Item, WarbandType
from warbands.rules.entries.basics import Named
from warbands.rules.entries.special_rules import shared_rules
from warbands.rules.founding import free_item
from warbands.rules.ruleset import Ruleset

# The keys of a warband and its parts that name its own warriors.
_NAMING_WARRIORS = ("hired_to_lead", "limits", "per", "needs", "unlimited")


class Clash(Stale):
    """Two people changed one box. `draft` has the work of both, and `data` is the other's."""

    def __init__(self, data: Data, draft: Draft, boxes: Mapping[str, str]) -> None:
        super().__init__(
            "Somebody else changed this while you did. Both your changes are below, "
            "and none of yours is saved yet."
        )
        self.data, self.draft, self.boxes = data, draft, boxes


@dataclass(frozen=True)
class Subject:
    kind: EntryKind
    # Empty for a new one.
    name: str = ""
    # None for the entry itself, and empty for a new warrior.
    warrior: str | None = None

    def entry(self, rules: Ruleset) -> Named | None:
        return self.kind.own(self.name, own_entries(rules))

    def part(self, rules: Ruleset) -> Named | None:
        entry = self.entry(rules)
        if self.warrior is not None and isinstance(entry, WarbandType):
            return entry.warrior(self.warrior)
        return entry

    def keepers(self, rules: Ruleset, rosters: Collection[Roster]) -> list[str]:
        """The warbands that would be the worse for its going."""
        entry, part = self.entry(rules), self.part(rules)
        if isinstance(entry, WarbandType) and part and self.warrior is not None:
            return fielding(entry, part, rosters)
        return users(self.kind, entry, rosters) if entry else []

    def form(self, rules: Ruleset) -> Form:
        outlines = Outlines(rules)
        if self.warrior is not None:
            band = self.entry(rules)
            return outlines.warrior(data_of(band) if band else {"lists": {}})
        form: Form = getattr(outlines, self.kind.key)()
        return form

    def _band(self, rules: Ruleset) -> Data:
        if (band := self.entry(rules)) is None:
            raise Stale(f"{self.name} is no longer one of the club’s warband types.")
        return data_of(band)

    def beginning(self, rules: Ruleset, copy_of: str = "") -> Data | None:
        """What its form opens with."""
        if self.name if self.warrior is None else self.warrior:
            part = self.part(rules)
            return data_of(part) if part else None
        if self.warrior is not None:
            return _new_warrior(self._band(rules), copy_of) if self.entry(rules) else None
        return _copy(self.kind, copy_of, rules) if copy_of else _blank(self.kind)

    def finished(self, rules: Ruleset, began: Data, typed: Draft) -> Named:
        """The whole entry, with what was typed and whatever others have changed meanwhile."""
        form, part = self.form(rules), self.part(rules)
        now = data_of(part) if part else began
        draft, clashes = merged(form.draft_of(began), typed, form.draft_of(now))
        if clashes:
            raise Clash(now, draft, clashes)
        data = form.applied(now, draft)
        if part and data.get("name") != part.name:
            data["also"] = [*part.also, part.name]
        if self.warrior is not None:
            return self._with_warrior(rules, part, data)
        if self.kind is WARBANDS:
            data = {"source": "", "tags": [], "lists": {}} | _with_lists_followed(data, draft)
        entry = self.kind.read(data)
        if not part and forerunners(self.kind, entry, own_entries(rules)):
            taken = f"Another {self.kind.noun} of the club’s has or had this name."
            raise Unreadable([((entry.name, "name"), taken)])
        return entry

    def _with_warrior(self, rules: Ruleset, old: Named | None, data: Data) -> Named:
        band = self._band(rules)
        at = self._index(band, old)
        band["warriors"][at : at + 1] = [data]
        if "leader" in data.get("tags", ()) and data.get("kind") == "hero":
            for other in band["warriors"]:
                if other is not data and "leader" in other.get("tags", ()):
                    other["tags"].remove("leader")
        names = {old.name: data["name"]} if old and "name" in data else {}
        for holder in (band, *band["warriors"], *band.get("tribes", ())):
            holder |= {key: renamed(holder[key], names) for key in holder.keys() & _NAMING_WARRIORS}
        return WARBANDS.read(band)

    @staticmethod
    def _index(band: Data, warrior: Named | None) -> int:
        names = [row["name"] for row in band["warriors"]]
        return names.index(warrior.name) if warrior else len(names)

    def within(self, place: Place, rules: Ruleset, typed_name: str) -> Place:
        """A fault's place on this form, or its whole place if it lies elsewhere."""
        entry = self.entry(rules)
        if self.warrior is None:
            own = (typed_name.strip() or self.kind.noun).casefold()
            return place[1:] if len(place) > 1 and str(place[0]).casefold() == own else place
        at = self._index(data_of(entry), self.part(rules)) if entry else 0
        return place[3:] if place[1:3] == ("warriors", at) else place


def _with_lists_followed(band: Data, draft: Draft) -> Data:
    """Warriors keep an equipment list that is renamed, and lose one that is removed."""
    names = {row["was"]: row["name"].strip() for row in draft["lists"] if row["was"]}
    for row in band["warriors"]:
        followed = (names.get(name, name) for name in row.get("lists", ()))
        row["lists"] = [name for name in followed if name in band.get("lists", ())]
    return band


def _blank(kind: EntryKind) -> Data:
    leader = {
        "name": "Leader",
        "kind": "hero",
        "cost": 60,
        "most": 1,
        "xp": 20,
        "profile": "4 4 4 3 3 1 4 1 8",
        "race": "human",
        "tags": ["leader"],
        "skills": list(catalogue.STANDARD_SKILL_LISTS),
        "lists": ["Usual"],
        "rules": [name for name in shared_rules() if name.casefold() == "leader"],
    }
    free = free_item(usual_equipment(), Ruleset())
    blanks: dict[str, Data] = {
        "warbands": {
            "size": 15,
            "names": "empire",
            "lists": {"Usual": [free]},
            "warriors": [leader],
        },
        "hired_swords": {"race": "human"},
        "items": {"category": "misc", "on_every_list": True},
        "skills": {},
    }
    return blanks[kind.key]


def _copy(kind: EntryKind, name: str, rules: Ruleset) -> Data | None:
    original = kind.own(name, own_entries(rules)) or kind.find(name, rules)
    if original is None:
        return None
    data: dict[str, Any] = data_of(original) | {"name": f"{original.name[:50]} (house)"}
    if kind is SKILLS and not data.get("extra_on"):
        lists = catalogue.lore(rules).skills.items()
        data["lists"] = [title for title, skills in lists if original.name in skills]
    if isinstance(original, Item) and original.category in ARMS and not original.on_every_list:
        # Its new name is on nobody's equipment list.
        data.setdefault("like", original.name)
    return {key: value for key, value in data.items() if key not in ("also", "grade")}


def _new_warrior(band: Data, copy_of: str) -> Data:
    for row in band["warriors"]:
        if row["name"] == copy_of:
            tags = [tag for tag in row.get("tags", ()) if tag != "leader"]
            return {**row, "name": "", "also": [], "tags": tags}
    race = band["warriors"][0].get("race", "")
    return {"kind": "henchman", "race": race, "lists": list(band["lists"])[:1]}
