"""Everything on one warrior's card that has rules, each with what it does."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from scenarios.rules.changes import Kind
from scenarios.rules.describe import listed
from scenarios.rules.roster import Holder, Member, Roster
from warbands.rules import catalogue
from warbands.rules.armament import Save, Weapon, armour_save, weapons
from warbands.rules.catalogue import Within
from warbands.rules.dealing.shop import several
from warbands.rules.entries.special_rules import shared_rules
from warbands.rules.reference.explanations import Explanation, explain, of_rule
from warbands.rules.ruleset import Ruleset

LEADER = "Leader"


def warband_rules(roster: Roster) -> list[Explanation]:
    return [of_rule(rule, "Warband rule") for rule in catalogue.rules_of(roster)]


def held(holder: Holder, kind: Kind, within: Within) -> list[Explanation]:
    counts: Counter[str] = Counter()
    for name, count in holder.held(kind).items():
        counts[catalogue.todays_name(kind, name, within)] += count
    return [
        replace(explain(kind, name, within), written=several(count, name))
        for name, count in sorted(counts.items())
    ]


@dataclass(frozen=True)
class WarriorRules:
    roster: Roster
    member: Member
    rules: Ruleset

    @cached_property
    def weapons(self) -> list[tuple[Weapon, Explanation]]:
        return [(each, self._wielded(each)) for each in weapons(self.roster, self.member)]

    def _wielded(self, weapon: Weapon) -> Explanation:
        found = explain(Kind.ITEM, weapon.name, self.rules)
        binding = tuple(rule for rule in found.rules if rule[0] in weapon.rules)
        return replace(found, rules=binding, written=several(weapon.count, weapon.name))

    @cached_property
    def save(self) -> Explanation:
        save = armour_save(self.roster, self.member)
        wards = "".join(f", then {roll}+" for _, roll in save.wards)
        written = f"{save}{wards}".capitalize()
        return Explanation("Armour save", self.member.name, " ".join(_why(save)), written=written)

    @cached_property
    def rows(self) -> list[tuple[str, list[Explanation]]]:
        """All but his weapons and his save, under their headings."""
        member, rules = self.member, self.rules
        arms = {weapon.name for weapon, _ in self.weapons}
        bought = {upgrade.name for upgrade in catalogue.upgrades_of(self.roster, member)}
        rows = {
            "Gear": [each for each in held(member, Kind.ITEM, rules) if each.name not in arms],
            "Skills": held(member, Kind.SKILL, rules),
            "Prayers" if member.tagged("priest") else "Spells": list(self._spells()),
            "Bears": [c for c in held(member, Kind.CONDITION, rules) if c.label not in bought],
            "Rules": self._special_rules(),
        }
        return [(heading, row) for heading, row in rows.items() if row]

    @property
    def abilities(self) -> list[tuple[str, list[Explanation]]]:
        return [(heading, row) for heading, row in self.rows if heading != "Gear"]

    def _spells(self) -> Iterator[Explanation]:
        """Each time that a spell is learnt again, it gets easier by 1."""
        for name, times in sorted(self.member.held(Kind.SPELL).items()):
            spell, hard = (
                explain(Kind.SPELL, name, self.rules),
                catalogue.difficulty(name, self.rules),
            )
            yield replace(spell, written=f"{name} ({hard - times + 1})") if hard else spell

    def _special_rules(self) -> list[Explanation]:
        """The Leader rule goes with the command, whatever his type."""
        own = {rule.name: rule for rule in catalogue.rules_of(self.roster, self.member)}
        usual = self.rules.club.reworded(shared_rules()[LEADER])
        if self.member.tagged("leader"):
            own.setdefault(LEADER, usual)
        elif own.get(LEADER) == usual:
            del own[LEADER]
        return [*map(of_rule, own.values())]

    @property
    def everything(self) -> list[Explanation]:
        return [*(each for _, each in self.weapons), *(e for _, row in self.rows for e in row)]

    @property
    def summaries(self) -> list[tuple[str, str]]:
        """In the order of his card. A weapon's own words cover its named rules."""
        return [(each.label, _in_full(each)) for each in self.everything]


def _why(save: Save) -> Iterator[str]:
    if save.sources:
        yield f"From {listed(save.sources)}."
        yield "A hit of Strength 4 makes it 1 worse, and so does each point above that."
    else:
        yield "Wears no armour."
    if save.two_handed != save.usual:
        yield "A two-handed weapon leaves no hand for the shield."
    for name, roll in save.wards:
        yield f"{name} gives a further save of {roll}+, which nothing modifies."
    if save.slowed:
        yield "The armour costs 1 Movement."


def _in_full(it: Explanation) -> str:
    profile = " ".join(f"{stat}{value}" for stat, value in it.profile)
    return f"{it.summary} {profile}".strip() if it.known else ""


def summaries(explanations: Iterable[Explanation]) -> list[tuple[str, str]]:
    """Each name once and in order, with the rules that those things bring: for paper."""
    found: set[tuple[str, str]] = set()
    for each in explanations:
        if text := _in_full(each):
            found |= {(each.name, text), *each.rules}
    return sorted(found, key=lambda row: (row[0].lstrip("'").casefold(), row[1]))
