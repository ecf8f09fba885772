"""Everything that an entry's `only` and `never` can name about a warband or a warrior."""

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules.catalogue.bands import types_of, warband_of

# These are the organiser's to change.
ALIGNMENTS = ("good", "evil", "chaotic", "heretical")


def tags_of(roster: Roster, member: Member | None = None) -> set[str]:
    """The stored tags, any that the warband's type has gained since, and the names of types."""
    tags = set(roster.held(Kind.TAG))
    if band := warband_of(roster):
        # A warband entered before its type was in the catalogue was given none of them.
        given = not tags.isdisjoint((*band.tags, *ALIGNMENTS))
        tags |= {band.name, *(tag for tag in band.tags if not (given and tag in ALIGNMENTS))}
    if member:
        tags.update(member.held(Kind.TAG))
        for known in types_of(roster, member):
            tags.update(filter(None, (known.name, known.race)))
    return tags
