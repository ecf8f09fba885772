"""Turning a warband that was entered as “Another type” into the type that it really is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from scenarios.rules.changes import Change, Kind
from scenarios.rules.refusal import Refusal
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters, ledger_math, marks
from warbands.rules.catalogue.tagging import ALIGNMENTS
from warbands.rules.entries import WarbandType, WarriorType
from warbands.rules.entries.basics import Named
from warbands.rules.importers.words import Names

RULE = "real-type"
# They bind a henchman, and not the hero that he became.
_OF_HENCHMEN = ("never-promoted", "dies-if-promoted")


def untyped(roster: Roster) -> list[Member]:
    """Those whose type the catalogue may have under another name."""
    known = catalogue.warband_of(roster) is not None
    return [
        member
        for member in roster.members
        if not catalogue.type_of(roster, member) or not (known or member.kind == "hired")
    ]


def options(roster: Roster, band: WarbandType, member: Member) -> Sequence[WarriorType]:
    """A hero may be a henchman who was promoted."""
    if member.kind == "hired":
        return sorted(catalogue.hirelings(roster), key=lambda row: row.name)
    return [row for row in band.warriors if member.kind == "hero" or row.kind == member.kind]


def meant(written: str, among: Sequence[Named]) -> str:
    aliases = {alias: row.name for row in among for alias in row.also}
    found = Names((row.name for row in among), aliases).meant(written)
    return found.name if found else ""


def likeliest(roster: Roster, band: WarbandType, member: Member) -> str:
    """By his type's name, then his own, and then as the leader or by his profile."""
    among = options(roster, band, member)
    if named := meant(member.type, among) or meant(member.name, among):
        return named
    if member.tagged("leader") and not band.picks_its_leader:
        return band.leader.name
    alike = [r.name for r in among if r.kind == member.kind and r.profile == member.profile]
    return alike[0] if len(alike) == 1 else ""


def retyping(
    roster: Roster, band: WarbandType, types: Mapping[int, str], tribe: str = ""
) -> list[Change]:
    """Characteristics, experience, gear and gold stay as they are, and nothing is charged."""
    changes = list(_of_warband(roster, band, tribe))
    for member in untyped(roster):
        if not (name := types.get(member.number)):
            continue
        known = next((row for row in options(roster, band, member) if row.name == name), None)
        if known is None:
            raise Refusal(f"{member.name} can't be a {name} of the {band.name}.")
        changes += _of_member(ledger_math.applied(roster, changes), member, known)
    return changes


def _of_warband(roster: Roster, band: WarbandType, tribe: str) -> Iterator[Change]:
    text = f"Really {band.name}"
    if roster.type != band.name:
        yield ledger_math.setting(roster, roster.number, "type", band.name, RULE, text)
    # Once an organiser has said what side it is on, that stands.
    aligned = any(map(roster.tagged, ALIGNMENTS))
    tags = [tag for tag in band.tags if not (aligned and tag in ALIGNMENTS)]
    if not catalogue.tribe(replace(roster, type=band.name)):
        tags += [row.tag for row in band.tribes if row.name == tribe]
    for tag in dict.fromkeys(tags):
        if not roster.tagged(tag):
            yield Change(
                warband=roster.number, kind=Kind.TAG, rule=RULE, text=text, name=tag, amount=1
            )


def _of_member(roster: Roster, member: Member, known: WarriorType) -> Iterator[Change]:
    text = f"Really a {known.name}"
    particulars = {
        "type": known.name,
        "profile": dict(member.profile or known.profile),
        "base_rating": known.rating if member.base_rating is None else member.base_rating,
    }
    for particular, value in particulars.items():
        if value != getattr(member, particular):
            yield ledger_math.setting(member, roster.number, particular, value, RULE, text)
    gained = Change(
        warband=roster.number, warrior=member.number, kind=Kind.TAG, rule=RULE, text=text
    )
    for kind, name, amount in _gains(roster, member, known):
        if amount and not member.count(kind, name):
            yield replace(gained, kind=kind, name=name, amount=amount)


def _gains(roster: Roster, member: Member, known: WarriorType) -> Iterator[tuple[Kind, str, int]]:
    promoted = member.kind == "hero" and known.kind == "henchman"
    for tag in known.tags:
        if not (tag == "leader" and roster.leader) and not (promoted and tag in _OF_HENCHMEN):
            yield Kind.TAG, tag, 1
    yield from ((Kind.SKILL, name, 1) for name in known.starting_skills)
    if known.magic and not member.held(Kind.SPELL):
        yield from ((Kind.SPELL, name, 1) for name in known.knows)
        yield Kind.MARK, counters.SPELLS_TO_LEARN, known.spells
    if promoted and not any(m.startswith(marks.SKILL_LIST) for m in member.held(Kind.MARK)):
        # Nobody noted which two lists he picked, so he keeps the choice that he had.
        usual = set(catalogue.heroes_skill_lists(roster)) & set(catalogue.STANDARD_SKILL_LISTS)
        yield from ((Kind.MARK, marks.SKILL_LIST + name, 1) for name in sorted(usual))
