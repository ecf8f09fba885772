"""What a warband and each of its warriors start with."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import count

from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters, marks
from warbands.rules.catalogue import Within
from warbands.rules.entries import HiredSword, WarriorType
from warbands.rules.naming import unused_names, used_names
from warbands.rules.ruleset import Ruleset

USUAL_GOLD = 500


def starting_gold(type_name: str, rules: Ruleset) -> int:
    band = catalogue.warband_type(type_name, rules)
    usual = USUAL_GOLD if rules.starting_gold is None else rules.starting_gold
    return usual + (band.gold - USUAL_GOLD if band else 0)


def type_tags(warband: int, type_name: str, within: Within = None) -> list[Change]:
    """All that a paper warband gets from its type."""
    band = catalogue.warband_type(type_name, within)
    tag = partial(Change, warband=warband, kind=Kind.TAG, rule="mordheim/founding", amount=1)
    return [tag(name=name, text=band.name) for name in band.tags] if band else []


def founding(warband: int, type_name: str, rules: Ruleset) -> list[Change]:
    gold = Change(
        warband=warband,
        kind=Kind.GOLD,
        rule="mordheim/founding",
        text="Starting gold",
        amount=starting_gold(type_name, rules),
    )
    return [*type_tags(warband, type_name, rules), gold]


def new_member(
    warband_type: str,
    type_name: str,
    number: int = -1,
    name: str = "",
    models: int = 1,
    within: Within = None,
) -> Member:
    """A fresh warrior or hired sword from the catalogue, with all that his cost includes."""
    known = catalogue.warrior_type(warband_type, type_name, within)
    known = known or catalogue.hired_sword(type_name, within)
    if known is None:
        raise Refusal(f"{warband_type or 'This warband'} has no warrior called “{type_name}”.")
    band = None if known.kind == "hired" else catalogue.warband_type(warband_type, within)
    free = free_item(band.equipment(known), within) if band else None
    member = replace(as_member(known, free), number=number, models=models)
    return replace(member, name=name) if name else member


def as_member(known: WarriorType, free: str | None = None) -> Member:
    """One model, named for his type, and with the item that he gets `free`."""
    counts = {
        marks.STARTING_XP: known.xp,
        counters.SPELLS_TO_LEARN: known.spells * bool(known.magic),
    }
    holdings = {
        Kind.TAG: dict.fromkeys(known.tags, 1),
        Kind.ITEM: {**({free: 1} if free else {}), **known.gear},
        Kind.SKILL: dict.fromkeys(known.starting_skills, 1),
        Kind.SPELL: dict.fromkeys(known.knows, 1),
        Kind.MARK: {mark: count for mark, count in counts.items() if count},
    }
    return Member(
        number=-1,
        name=known.name,
        type=known.name,
        kind=known.kind,
        xp=known.xp,
        profile=known.profile,
        base_rating=known.rating,
        holdings={kind: held for kind, held in holdings.items() if held},
    )


def free_item(listed: Iterable[str], within: Within) -> str | None:
    """The dagger, or whatever else on an equipment list everyone gets one of."""
    items = filter(None, (catalogue.item(name, within) for name in listed))
    return next((item.name for item in items if item.traits.first_free), None)


def suggested_name(roster: Roster, known: WarriorType) -> str:
    """One that nobody in the warband has had."""
    if isinstance(known, HiredSword) and known.persona:
        return known.name
    band = catalogue.warband_of(roster)
    style = catalogue.names()[band.names if band and known.kind != "hired" else "empire"]
    pool = style.groups if known.kind == "henchman" else style.heroes
    if known.kind == "hired" and ("animal" in known.tags or not known.race):
        return next(unused_names(roster, [known.name]))
    if "animal" in known.tags:
        numbered = (f"{known.name} {n}" for n in count(len(roster.members) + 1))
        return next(name for name in numbered if name not in used_names(roster))
    return next(unused_names(roster, pool))
