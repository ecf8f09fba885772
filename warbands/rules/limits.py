"""The limits on a warband's size and on who may join it."""

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters
from warbands.rules.entries import HiredSword
from warbands.rules.ruleset import Ruleset
from warbands.rules.traits import traits

FEWEST_MODELS = 3
MOST_HEROES = 6
LARGEST_GROUP = 5
# For a type that we don't ship.
USUAL_SIZE = 15


def size(roster: Roster, rules: Ruleset) -> int:
    """The models that count against the maximum: wardogs do, hired swords don't."""
    return sum(
        member.models * (1 + catalogue.carried(member, "animal", rules))
        for member in roster.members
        if _counts(member)
    )


def _counts(member: Member) -> bool:
    return member.kind != "hired" and not member.count(Kind.MARK, counters.OUTSIDE_SIZE)


def max_size(roster: Roster) -> int:
    band = catalogue.warband_type(roster.type)
    # By name, since a second cookbook adds nothing.
    owned = {name for holder in (roster, *roster.members) for name in holder.held(Kind.ITEM)}
    books = [row for row in map(catalogue.item, owned) if row and row.open_to(tags_of(roster))]
    hired = [catalogue.hired_sword(m.type) for m in roster.members if m.kind == "hired"]
    return (
        (band.size if band else USUAL_SIZE)
        + traits(roster).size
        + roster.count(Kind.MARK, counters.MAX_SIZE)
        + sum(giver.traits.size for giver in (*books, *hired) if giver)
    )


def tags_of(roster: Roster, member: Member | None = None) -> set[str]:
    return {*roster.held(Kind.TAG), *(member.held(Kind.TAG) if member else ())}


def most_hired(roster: Roster, sword: HiredSword, rules: Ruleset) -> int:
    """How many of him this warband may have."""
    band = catalogue.warband_type(roster.type)
    wanted = band is None or band.hires is None or sword.name in band.hires
    usual = sword.most if wanted and sword.open_to(tags_of(roster)) else 0
    granted = roster.count(Kind.MARK, counters.MAY_HIRE + sword.name)
    return 0 if sword.name in rules.banned_types else usual + granted


def hireable(roster: Roster, rules: Ruleset) -> list[HiredSword]:
    """The hired swords who would join now."""
    have = [member.type for member in roster.members if member.kind == "hired"]
    swords = catalogue.hired_swords()
    return [row for row in swords if have.count(row.name) < most_hired(roster, row, rules)]
