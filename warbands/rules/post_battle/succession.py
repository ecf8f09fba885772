"""Who leads when the leader is gone."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from scenarios.rules.changes import Change, Kind
from scenarios.rules.dice import D6
from scenarios.rules.procedure import Line, Procedure, roll, together
from scenarios.rules.resolve import Changes
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, marks
from warbands.rules.leadership import must_hire
from warbands.rules.ledger_math import applied
from warbands.rules.traits import traits
from warbands.rules.warrior_states import WarriorAction, may

RULE = "mordheim/succession"


def succession(before: Roster, changes: Sequence[Change]) -> Changes:
    """The changes that name a new leader, if these took the old one or settled a captive heir."""
    roster = applied(before, changes)
    settled = _waits_for_a_captive(before) and not _waits_for_a_captive(roster)
    if roster.leader or not (before.leader or settled):
        return []
    fallen = before.leader.name if before.leader else "the fallen leader"
    change = partial(Change, warband=roster.number, rule=RULE)
    if _waits_for_a_captive(roster):
        text = f"Only a captive could lead in place of {fallen}, so nobody does for now"
        yield Line(f"{text}.")
        return [change(kind=Kind.NOTE, text=text)]
    if not (heirs := _heirs(roster)):
        if wanted := must_hire(roster):
            text = f"Nobody can lead in place of {fallen}, so a new {wanted.name} must be hired"
            yield Line(f"{text} before anything else is bought.")
            return [change(kind=Kind.NOTE, text=text)]
        text = f"Nobody can lead in place of {fallen}, so the warband breaks up"
        yield Line(f"{text}. Ask the organiser to restart it, or to name a leader by hand.")
        return [change(kind=Kind.NOTE, text=text)]
    heir, why = yield from _first_among(heirs)
    text = f"{heir.name} leads in place of {fallen}, {why}"
    yield Line(f"{text}.", echo=True)
    change = partial(change, warrior=heir.number, amount=1, text=text)
    made = [change(kind=Kind.TAG, name="leader")]
    if (band := catalogue.warband_of(roster)) and band.leader.inherited:
        yield Line(
            f"{heir.name} now counts as the {band.leader.name}, and may learn that type's skills."
        )
    if band and traits(roster).heir_takes_magic and not heir.held(Kind.SPELL):
        yield Line(f"{heir.name} may take up the leader's magic in place of the next advance.")
        made.append(change(kind=Kind.MARK, name=marks.HEIR_TO_MAGIC))
    return made


def _waits_for_a_captive(roster: Roster) -> bool:
    return not roster.leader and not _heirs(roster) and bool(_heirs(roster, captives=True))


def _heirs(roster: Roster, *, captives: bool = False) -> list[Member]:
    band = catalogue.warband_of(roster)
    only_one = band is not None and any("heir" in warrior.tags for warrior in band.warriors)
    heroes = [hero for hero in roster.heroes if captives or may(hero, WarriorAction.LEAD)]
    heirs = [hero for hero in heroes if hero.tagged("heir")]
    if heirs or only_one:
        return heirs
    able = [hero for hero in heroes if not hero.tagged("never-leader")]
    return [hero for hero in able if _comes_first(roster, hero)] or able


def _comes_first(roster: Roster, hero: Member) -> bool:
    return catalogue.type_tagged(roster, hero, "first-heir")


def _first_among(heirs: list[Member]) -> Procedure[tuple[Member, str]]:
    if len(heirs) == 1:
        return heirs[0], "as nobody else can"
    best = max(heir.stat("Ld") for heir in heirs)
    if len(heirs := [heir for heir in heirs if heir.stat("Ld") == best]) == 1:
        return heirs[0], f"with the highest Leadership ({best})"
    most = max(heir.xp for heir in heirs)
    if len(heirs := [heir for heir in heirs if heir.xp == most]) == 1:
        return heirs[0], f"with the most experience ({most}) of those on Leadership {best}"
    rounds = count(1)
    while len(heirs) > 1:
        turn = next(rounds)
        rolls = yield from together(
            roll(f"warrior-{m.number}/succession-{turn}", "Roll off to lead", D6, heading=m.name)
            for m in heirs
        )
        for heir, rolled in zip(heirs, rolls, strict=True):
            yield Line(f"{heir.name} rolls off for the lead.", rolled.faces)
        highest = max(rolled.total for rolled in rolls)
        heirs = [heir for heir, rolled in zip(heirs, rolls, strict=True) if rolled.total == highest]
    return heirs[0], "after a roll-off"
