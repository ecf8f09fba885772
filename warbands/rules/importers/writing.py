"""Writes a roster as the rows of a sheet that reads back unchanged."""

from collections.abc import Iterator

from scenarios.rules.changes import Kind
from scenarios.rules.roster import STATS, Holder, Member, Roster
from warbands.rules import catalogue, marks
from warbands.rules.entries import WarriorType
from warbands.rules.importers.draft import LISTS, Piece, in_quotes, listed
from warbands.rules.importers.glossary import Glossary, habits
from warbands.rules.rating import member_rating, rating
from warbands.rules.ruleset import Ruleset

Cells = list[str | int]

HEADINGS: Cells = [
    *("Name", "Type", "Kind", "Count", "XP", "Equipment", "Skills", "Spells", "Injuries"),
    *STATS,
    *("Flags", "Rating", "Base rating", "Marks"),
]
TEMPLATE: list[Cells] = [HEADINGS[:9], *habits()["template"]]


def roster_rows(roster: Roster, rules: Ruleset) -> Iterator[Cells]:
    words = Glossary(rules)
    yield HEADINGS
    for member in roster.members:
        yield _member_row(roster, member, words)
    yield []
    known = catalogue.warband_type(roster.type, rules) or not roster.type
    footer: dict[str, str | int] = {
        "Warband": roster.name,
        "Warband type": roster.type if known else in_quotes(roster.type),
        "Gold": roster.gold,
        "Wyrdstone": roster.shards,
        "Stash": _held(roster, Kind.ITEM, words),
        "Warband rating": rating(roster, rules),
    }
    yield from ([label, value] for label, value in footer.items() if value != "")


def _member_row(roster: Roster, member: Member, words: Glossary) -> Cells:
    known = catalogue.type_of(roster, member)
    return [
        member.name,
        member.type if known or not member.type else in_quotes(member.type),
        "hired sword" if member.kind == "hired" else member.kind,
        member.models,
        member.xp,
        *(_held(member, kind, words) for kind in LISTS.values()),
        *(characteristic(member, stat) for stat in STATS),
        _flags(member, known),
        member_rating(member, words.rules),
        "" if member.base_rating is None else member.base_rating,
        _marks(member),
    ]


def details(roster: Roster, member: Member, words: Glossary) -> dict[str, str]:
    """What a line of a draft would say of him, beyond who he is."""
    figures = [str(characteristic(member, stat)) or "-" for stat in STATS]
    return {
        **{field: _held(member, kind, words) for field, kind in LISTS.items()},
        "profile": " ".join(figures) if member.held(Kind.STAT) or member.profile else "",
        "flags": _flags(member, catalogue.type_of(roster, member)),
    }


def _held(holder: Holder, kind: Kind, words: Glossary) -> str:
    """What we don't know by that very name goes in quotation marks, lest it be “corrected”."""
    held = sorted(holder.held(kind).items())
    return listed(Piece(name, n, name not in words.names[kind].names) for name, n in held)


def characteristic(member: Member, stat: str) -> str | int:
    start, change = member.profile.get(stat), member.count(Kind.STAT, stat)
    if isinstance(start, str):
        return f"{start}{change:+}" if change else start
    return member.stat(stat) if start is not None or change else ""


def _flags(member: Member, known: WarriorType | None) -> str:
    held = sorted(member.held(Kind.TAG).items())
    lost = [tag for tag in (known.tags if known else ()) if not member.tagged(tag)]
    flags = [Piece(tag, count, tag != tag.lower()) for tag, count in held]
    return listed([*flags, *(Piece(f"not {tag}") for tag in lost)])


def _marks(member: Member) -> str:
    """Captivity is left out: only his captor, in this campaign, can end it."""
    held = {marks.STARTING_XP: 0, **member.held(Kind.MARK)}
    return listed(Piece(name, n) for name, n in sorted(held.items()) if name != marks.CAPTIVE)
