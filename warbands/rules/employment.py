"""Who will work for a warband, and beside whom."""

from collections import Counter
from collections.abc import Iterator

from scenarios.rules.changes import Kind
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, counters
from warbands.rules.entries import HiredSword
from warbands.rules.entries.hired_swords import ANY_HERO
from warbands.rules.traits import traits


def sword_of(roster: Roster, member: Member) -> HiredSword | None:
    known = catalogue.type_of(roster, member)
    return known if isinstance(known, HiredSword) else None


def employed(roster: Roster) -> Counter[str]:
    """By type. The warband's own warriors may share a hired sword's name, and don't count."""
    return Counter(sword.name for member in roster.members if (sword := sword_of(roster, member)))


def _contacts(roster: Roster) -> tuple[str, ...]:
    """What its leader's skills let it pass for."""
    return traits(roster, roster.leader).hires_as if roster.leader else ()


def employer_tags(roster: Roster) -> set[str]:
    band = catalogue.warband_of(roster)
    return {*catalogue.tags_of(roster), *(band.hires_as if band else ()), *_contacts(roster)}


class Employer:
    """A warband as hired swords see it."""

    def __init__(self, roster: Roster) -> None:
        self.roster, self.tags = roster, employer_tags(roster)
        self.employed = employed(roster)
        self._band = catalogue.warband_of(roster)
        swords = filter(None, (sword_of(roster, member) for member in roster.members))
        self.retinues = {name: size for sword in swords for name, size in sword.brings.items()}

    def suits(self, sword: HiredSword) -> bool:
        """By his entry and the warband's own."""
        band = self._band
        if band and not sword.labels.isdisjoint(band.never_hires):
            return False
        if band and band.hires is not None:
            if not sword.labels.isdisjoint(band.hires):
                return True
            if self.tags.isdisjoint(sword.always) and not _contacts(self.roster):
                return False
        return sword.open_to(self.tags) or not self.tags.isdisjoint(sword.exempt)

    def places(self, sword: HiredSword) -> int:
        """How many of him it may have. A ban stops new hires only, so is no part of this."""
        granted = self.roster.count(Kind.MARK, counters.MAY_HIRE + sword.name)
        if granted and sword.granted_for is not None:
            return granted
        retinue = self.retinues.get(sword.name)
        return granted + (retinue.most if retinue else sword.most * self.suits(sword))

    def has_room_for(self, sword: HiredSword) -> bool:
        return self.employed[sword.name] < self.places(sword)


def shunned(roster: Roster, sword: HiredSword) -> Iterator[str]:
    """A sentence for each member whom he won't serve beside."""
    for other in roster.members if sword.not_beside else ():
        if sword_of(roster, other) is not sword:
            labels = _labels(roster, other)
            if why := next((label for label in sword.not_beside if label in labels), None):
                yield f"{sword.name}: won't serve beside {other.name} ({why})."


def _labels(roster: Roster, member: Member) -> set[str]:
    known, sword = catalogue.type_of(roster, member), sword_of(roster, member)
    return {
        *((known.name, known.race) if known else ()),
        *(sword.kinds if sword else ()),
        *(name for kind in (Kind.TAG, Kind.SKILL, Kind.CONDITION) for name in member.held(kind)),
        *(rule.name for rule in catalogue.rules_of(roster, member)),
    }


def crowded_out(roster: Roster, sword: HiredSword) -> bool:
    """He takes the place of one of the warband's own heroes, and none is empty."""
    band = catalogue.warband_of(roster)
    if band is None or not sword.in_place_of:
        return False
    heroes = [known for known in band.warriors if known.kind == "hero" and known is not band.leader]
    places = {k.name: k.most or 1 for k in heroes if sword.in_place_of in (ANY_HERO, k.name)}
    return sum(_fills(roster, hero, sword, places) for hero in roster.heroes) > sum(places.values())


def _fills(roster: Roster, hero: Member, sword: HiredSword, places: dict[str, int]) -> bool:
    other = sword_of(roster, hero)
    if other is None:
        return catalogue.type_name(roster, hero) in places
    return other is sword or other.in_place_of in places
