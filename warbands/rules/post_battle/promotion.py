"""The Lad's Got Talent: one henchman becomes a hero."""

from dataclasses import replace
from itertools import islice

from scenarios.rules.changes import Change, Kind
from scenarios.rules.describe import listed
from scenarios.rules.procedure import Line, Procedure
from scenarios.rules.questions import Option, PickMany, Question, Step, Words
from scenarios.rules.resolve import Changes
from scenarios.rules.roster import Member, Roster
from scenarios.rules.situation import EffectContext, Situation
from warbands.rules import catalogue, marks
from warbands.rules.ledger_math import setting
from warbands.rules.naming import unused_names, used_names
from warbands.rules.post_battle.contexts import booked, enlisted, entry, standing

LISTS = 2


def promote(situation: Situation, context: EffectContext, group: Member) -> Changes:
    """The last change is the new hero's. A group of one keeps its number, and so its career."""
    name, lists = yield from _particulars(situation, context, group)
    yield Line(f"{name} of {group.name} becomes a hero, with {listed(lists)} skills.")
    # His advances as a hero are counted from here.
    kept = {
        mark: held
        for mark, held in group.held(Kind.MARK).items()
        if mark != marks.ADVANCES and not mark.startswith(marks.RAISED)
    }
    wanted = {**kept, marks.STARTING_XP: group.xp, **{marks.SKILL_LIST + n: 1 for n in lists}}
    if group.models == 1:
        return _in_place(situation, context, group, name, wanted)
    holdings = {**group.holdings, Kind.MARK: wanted}
    hero = replace(group, name=name, kind="hero", models=1, holdings=holdings)
    leaving = replace(context, text=f"{context.text}: {name} is promoted")
    return [entry(situation, leaving, Kind.MODELS, -1), *enlisted(situation, context, hero)]


def _in_place(
    situation: Situation, context: EffectContext, group: Member, name: str, wanted: dict[str, int]
) -> list[Change]:
    particulars = {"kind": "hero", "name": name}
    changes = [
        setting(group, situation.roster.number, particular, value, context.rule, context.text)
        for particular, value in particulars.items()
        if getattr(group, particular) != value
    ]
    situation.made += changes
    for mark in dict.fromkeys((*group.held(Kind.MARK), *wanted)):
        if difference := wanted.get(mark, 0) - group.count(Kind.MARK, mark):
            changes.append(booked(situation, context, difference, mark))
    return changes


def _particulars(
    situation: Situation, context: EffectContext, group: Member
) -> Procedure[tuple[str, list[str]]]:
    lists = _open_lists(standing(situation), group)
    name_key, lists_key = f"{context.key}/name", f"{context.key}/lists"
    questions: list[Question] = [
        Words(
            key=name_key,
            prompt="The Lad's Got Talent! Name the new hero",
            heading=context.heading,
            default=_suggested_name(situation, group),
        )
    ]
    if len(lists) > LISTS:
        questions.append(
            PickMany(
                key=lists_key,
                prompt="Pick two skill lists",
                heading=context.heading,
                options=[Option(name, name) for name in lists],
                counts=[LISTS],
                default=lists[:LISTS],
            )
        )
    answers = yield Step(questions)
    return answers[name_key], answers.get(lists_key, lists)


def _open_lists(roster: Roster, group: Member) -> list[str]:
    band, known = catalogue.warband_of(roster), catalogue.type_of(roster, group)
    if known and known.skills:
        return list(known.skills)
    closed = (*(band.reserved_skills if band else ()), *(known.barred_skills if known else ()))
    return [name for name in catalogue.heroes_skill_lists(roster) if name not in closed]


def _suggested_name(situation: Situation, group: Member) -> str:
    """Groups are asked side by side, so the free names are dealt out among them."""
    roster, band = situation.roster, catalogue.warband_of(situation.roster)
    pool = catalogue.names()[band.names if band else "empire"].heroes
    groups = sorted({group.number, *(m.number for m in roster.members if m.kind == "henchman")})
    dealt = islice(unused_names(roster, pool), groups.index(group.number), None, len(groups))
    taken_since = used_names(standing(situation))
    return next(name for name in dealt if name not in taken_since)
