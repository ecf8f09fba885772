"""Reads a BattleScribe or New Recruit roster that was built on the BSData Mordheim catalogue."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import STATS
from warbands.rules.importers.draft import Draft, Line, Piece, kind_of, listed
from warbands.rules.importers.files import xml_of
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.words import key, stems, tidy, whole_number

MOST_SELECTIONS = 3000
DEEPEST = 12

# Costs go by id: their names vary between catalogues.
_COSTS = {"points": "cost", "wb-rating": "rating"}
_FOLDERS = {
    key(name)
    for name in (
        "Starting Equipment",
        "Trading Post",
        "Equipment",
        "Skills",
        "Special Skills",
        "Serious Injuries",
        "Characteristic Increases",
        "Magic",
        "Prayers",
        "Spells",
        "Mutations",
    )
}
_ADVANCE = re.compile(r"([+-]\d) ?(M|WS|BS|S|T|W|I|A|LD)", re.IGNORECASE)
_MATERIAL = re.compile(r"(Gromril|Ithilmar|Obsidian) Weapon", re.IGNORECASE)


def read_battlescribe(data: bytes | str) -> Draft:
    roster = xml_of(data)
    if roster.tag.rpartition("}")[2] != "roster":
        raise Refusal("This is not a BattleScribe roster (.ros or .rosz). Is it a catalogue?")
    game = tidy(roster.get("gameSystemName", "Mordheim"))
    if "mordheim" not in game.casefold():
        raise Refusal(f"This roster is for {quoted(game)}, not for Mordheim.")
    if len(roster.findall(".//{*}selection")) > MOST_SELECTIONS:
        raise Refusal(f"A roster may have at most {MOST_SELECTIONS:,} selections.")

    draft = Draft(name=tidy(roster.get("name", "")))
    for cost in roster.iterfind("{*}costs/{*}cost"):
        total = _COSTS.get(cost.get("typeId") or cost.get("costTypeId", ""))
        if total and (value := whole_number(cost.get("value", ""))) is not None:
            draft.stated[total] = value
    for force in roster.iterfind(".//{*}force"):
        if "hired" not in stems(force.get("name", "")):
            # "Sisters of Sigmar (1a)": the brackets hold how official the list is.
            draft.type = draft.type or tidy(re.sub(r"\(.*", "", force.get("catalogueName", "")))
        for selection in _children(force):
            _read_selection(selection, draft)
    if not draft.lines:
        raise Refusal("This roster has no warriors.")
    return draft


def _read_selection(selection: Element, draft: Draft) -> None:
    name = _name(selection)
    if key(name) == key("Stash"):
        _read_stash(selection, draft)
    elif selection.get("type") in ("model", "unit") or _kind(selection):
        draft.add(_line(selection))
    elif key(name) != key("Grade"):  # Only decides which lists the builder offers.
        draft.findings.append(Finding(Doubt.LEFT_OUT, f"{quoted(name)} is not read."))
    if notes := tidy(selection.findtext("{*}customNotes", "")):
        where = tidy(selection.get("customName", "")) or name
        draft.findings.append(Finding(Doubt.LEFT_OUT, f"The note {quoted(notes)}.", where))


def _read_stash(stash: Element, draft: Draft) -> None:
    items = []
    for part, _ in _parts(stash):
        if key(_name(part)) in (key("Gold"), key("Variable Gold Cost")):
            draft.gold = part.get("number", "")
        elif key(_name(part)) in (key("Wyrdstone"), key("Wyrdstone Shards")):
            draft.shards = part.get("number", "")
        else:
            items.append(Piece(_item(part), _number(part)))
    draft.stash = listed(items)


def _line(warrior: Element) -> Line:
    models = [child for child in _children(warrior) if child.get("type") == "model"]
    grouped = warrior.get("type") == "unit" and models
    line = Line(
        name=tidy(warrior.get("customName", "")),
        type=_name(warrior),
        kind=_kind(warrior),
        count=str(sum(map(_number, models)) if grouped else _number(warrior)),
        profile=_profile(warrior),
    )
    lists: dict[str, list[Piece]] = {"equipment": [], "skills": [], "spells": [], "injuries": []}
    for part, folder in _parts(warrior):
        name = _name(part)
        if key(name) == key("Experience"):
            line.xp = part.get("number", "")
        elif key(name) == key("Promoted"):
            line.kind, line.type = "hero", re.sub(r"^Hero ?", "", line.type)
        elif _ADVANCE.fullmatch(name) and line.profile:
            continue  # The builder has already added it to the profile.
        elif key(name) not in (key("Gold"), key("Variable Gold Cost")):  # The dice in a price.
            lists[_list_for(part, folder)].append(Piece(_item(part), _number(part)))
    for field, entries in lists.items():
        setattr(line, field, listed(entries))
    return line


def _parts(parent: Element, folder: str = "", depth: int = 0) -> Iterator[tuple[Element, str]]:
    """Everything chosen under a selection, with the names of the folders that it is in."""
    if depth > DEEPEST:
        raise Refusal("The roster's selections are nested too deeply.")
    for child in _children(parent):
        name = _name(child)
        group_member = parent.get("type") == "unit" and child.get("type") == "model"
        if _is_folder(child) or group_member:
            yield from _parts(child, f"{folder} {name}", depth + 1)
        elif _number(child) and not (_MATERIAL.fullmatch(name) and _is_item(parent)):
            yield child, f"{folder} {child.get('group', '')}"
            yield from _parts(child, folder, depth + 1)


def _is_item(selection: Element) -> bool:
    plain = not _is_folder(selection) and key(_name(selection)) != key("Stash")
    return selection.get("type") == "upgrade" and plain


def _is_folder(selection: Element) -> bool:
    """“Starting Equipment (Mercenaries)”, “Prayers of Sigmar”, “Skaven Special Skills”."""
    name = re.sub(r"\(.*", "", _name(selection))
    words = stems(name)
    ends = {words[0], words[-1]} if words and _children(selection) else set()
    return key(name) in _FOLDERS or bool(ends & _FOLDERS)


def _item(selection: Element) -> str:
    """A weapon's material is a selection inside it."""
    name = re.sub(r"^Free ", "", _name(selection))
    materials = (_MATERIAL.fullmatch(_name(child)) for child in _children(selection))
    return " ".join([*(found[1] for found in materials if found), name])


def _list_for(part: Element, folder: str) -> str:
    """Only New Recruit names a selection's group. What is left is sorted by name later."""
    profiles = " ".join(p.get("typeName", "") for p in part.iterfind("{*}profiles/{*}profile"))
    words = {*stems(folder), *stems(profiles)}
    for field, signs in (
        ("spells", "magic spells prayers rituals"),
        ("injuries", "injuries mutations"),
        ("skills", "skills"),
    ):
        if words & set(stems(signs)):
            return field
    return "equipment"


def _profile(warrior: Element) -> str:
    """The warrior's own; the catalogue also attaches his race's maxima, and a mount's profile."""
    own = "{*}profiles/{*}profile"
    models = warrior.iterfind(f"{{*}}selections/{{*}}selection[@type='model']/{own}")
    for profile in (*warrior.iterfind(own), *models):
        values = {
            key(value.get("name", "")): "".join((value.text or value.get("value", "")).split())
            for value in profile.iterfind(".//{*}characteristic")
        }
        if "ws" in values and "max" not in stems(profile.get("name", "")):
            return " ".join(values.get(key(stat)) or "-" for stat in STATS)
    return ""


def _kind(selection: Element) -> str:
    categories = selection.findall("{*}categories/{*}category")
    categories.sort(key=lambda category: category.get("primary") != "true")
    return next(filter(None, (kind_of(category.get("name", "")) for category in categories)), "")


def _children(parent: Element) -> list[Element]:
    return parent.findall("{*}selections/{*}selection")


def _name(selection: Element) -> str:
    return tidy(selection.get("name", "")[:200])


def _number(selection: Element) -> int:
    number = whole_number(selection.get("number", "1"))
    if number is None or number < 0:
        raise Refusal(f"The file is damaged: {quoted(_name(selection))} has no proper number.")
    return number
