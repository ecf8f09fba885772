"""Which traits a warband or a warrior has, from its type, tags, skills and items."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Holder, Member, Roster
from warbands.rules import catalogue
from warbands.rules.entries import Item, Mark, Traits
from warbands.rules.entries.tags import Tag, vocabulary
from warbands.rules.entries.traits import NO_TRAITS, added_up

NONE = NO_TRAITS


def special_rules(roster: Roster, member: Member | None = None) -> dict[str, Traits]:
    """A member's, or else the warband's own, each under the name of what gives it."""
    given = _of_member(roster, member) if member else _of_warband(roster)
    return {name: each for name, each in given if each.model_fields_set}


def _of_tags(tags: Iterable[str], known: Mapping[str, Tag]) -> Iterator[tuple[str, Traits]]:
    return ((tag, known[tag].traits) for tag in tags if tag in known)


def _of_warband(roster: Roster) -> Iterator[tuple[str, Traits]]:
    band = catalogue.warband_of(roster)
    yield from _of_tags(
        (*roster.held(Kind.TAG), *(band.tags if band else ())), vocabulary().warband
    )
    if band:
        yield band.name, band.traits
    if tribe := catalogue.tribe(roster):
        yield tribe.name, tribe.traits


def _of_member(roster: Roster, member: Member) -> Iterator[tuple[str, Traits]]:
    yield from _of_tags(member.held(Kind.TAG), vocabulary().warrior)
    yield from ((row.name, row.traits) for row in catalogue.types_of(roster, member))
    yield from ((row.name, row.traits) for row in catalogue.upgrades_of(roster, member))
    for row in catalogue.borne(roster, member):
        if isinstance(row, Mark) and not _chose_his_mark(roster, member):
            yield row.name, row.leader_traits
        elif row.traits.model_fields_set:
            yield row.name, row.traits


def _chose_his_mark(roster: Roster, member: Member) -> bool:
    known = catalogue.type_of(roster, member)
    return bool(known and known.marks)


def items_of(holder: Holder, within: catalogue.Within) -> dict[str, Item]:
    """The catalogue's items among what he holds, under the names that they are stored by."""
    return {name: item for name in holder.held(Kind.ITEM) if (item := catalogue.item(name, within))}


def from_gear(member: Member, within: catalogue.Within = None) -> Counter[str]:
    """What his gear adds to each characteristic. It is no advance, so the ledger has none of it."""
    added: Counter[str] = Counter()
    for item in items_of(member, within).values():
        if item.stats and item.stats_for in ("", member.type):
            added.update(item.stats)
    return added


def traits(roster: Roster, member: Member | None = None) -> Traits:
    """The same, added up."""
    return added_up(special_rules(roster, member).values())


def with_his_warband(roster: Roster, member: Member | None) -> Traits:
    """His own and the warband's, which bind everyone but its hired swords."""
    if member is None or member.kind == "hired":
        return traits(roster, member)
    return added_up([*special_rules(roster).values(), *special_rules(roster, member).values()])
