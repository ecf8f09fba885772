"""What an item, skill, spell, injury, special rule or kind of warrior does."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from scenarios.rules.changes import Kind
from warbands.rules import catalogue
from warbands.rules.catalogue import Within
from warbands.rules.dealing.shop import several
from warbands.rules.entries import Borne, Item, Mark, Mutation, SpecialRule, Spell, WarriorType
from warbands.rules.entries.club import NO_CLUB
from warbands.rules.ruleset import Ruleset

UNKNOWN = "It was typed in by hand, so its rules are not here."
_KINDS = {
    Kind.ITEM: "Equipment",
    Kind.SKILL: "Skill",
    Kind.SPELL: "Spell or prayer",
    Kind.CONDITION: "Injury or condition",
}
_CATEGORIES = {
    "melee": "Close combat weapon",
    "missile": "Missile weapon",
    "armour": "Armour",
    "misc": "Equipment",
    "animal": "Animal",
    "mount": "Mount",
    "vehicle": "Vehicle",
}
_WARRIORS = {"hero": "Hero", "henchman": "Henchman", "hired": "Hired sword"}


@dataclass(frozen=True, slots=True)
class Explanation:
    name: str
    # What sort of thing it is: "Missile weapon".
    kind: str
    summary: str
    # Its figures: 'Range 24"', "Rare 8".
    facts: tuple[str, ...] = ()
    # The named rules that come with it, and what each does.
    rules: tuple[tuple[str, str], ...] = ()
    profile: tuple[tuple[str, int | str], ...] = ()
    # How one warrior's card writes it, where that is more than its name: "2 × Dagger".
    written: str = ""

    @property
    def label(self) -> str:
        return self.written or self.name

    @property
    def known(self) -> bool:
        return self.summary != UNKNOWN

    @property
    def stats(self) -> list[tuple[str, int | str, int]]:
        return [(stat, value, 0) for stat, value in self.profile]


def explain(kind: Kind, name: str, within: Within = None) -> Explanation:
    """Under the name that it is stored by, such as "Hates the Ashen Hand"."""
    repriced = isinstance(within, Ruleset) and (
        within.prices or within.rarity or within.added_items
    )
    if repriced or catalogue.club_of(within) is not NO_CLUB:
        return _explained(kind, name, within)
    return _as_printed(kind, name)


# A roster has a hundred of these, and most campaigns change none.
@lru_cache(maxsize=2048)
def _as_printed(kind: Kind, name: str) -> Explanation:
    return _explained(kind, name, None)


def _explained(kind: Kind, name: str, within: Within) -> Explanation:
    if (entry := catalogue.entry(kind, name, within)) is None:
        return Explanation(name, _KINDS[kind], UNKNOWN)
    found = of_entry(kind, entry, within)
    return found if found.name == name else replace(found, written=name)


def of_entry(kind: Kind, entry: Borne, within: Within = None) -> Explanation:
    if isinstance(entry, Item):
        return _of_item(entry, within)
    lore, sort = catalogue.lore(within), _KINDS[kind]
    facts: list[str] = []
    if isinstance(entry, Spell):
        facts = [f"Difficulty {entry.difficulty}" if entry.difficulty else "Needs no roll"]
        facts += _lists_with(entry.name, lore.spells)
    elif isinstance(entry, Mutation):
        sort, facts = "Mutation or blessing", [f"{entry.price} gc"]
    elif isinstance(entry, Mark):
        sort = "Mark"
    elif kind == Kind.SKILL:
        facts = _lists_with(entry.name, lore.skills)
    return Explanation(entry.name, sort, entry.summary, tuple(facts))


def _lists_with(name: str, lists: Mapping[str, Iterable[str]]) -> list[str]:
    titles = [title for title, names in lists.items() if name in names]
    return [", ".join(titles)] if titles else []


def _of_item(item: Item, within: Within) -> Explanation:
    reach = f'{item.range}"' if isinstance(item.range, int) else item.range
    facts = (
        f"Range {reach}" if reach else "",
        f"Strength {item.strength or 'as user'}" if item.is_weapon else "",
        f"{item.price} gc" if item.price else "",
        f"Rare {item.rarity}" if item.price and item.rarity else "",
    )
    return Explanation(
        item.name,
        _CATEGORIES[item.category],
        item.summary,
        tuple(filter(None, facts)),
        tuple((name, catalogue.weapon_rules(within)[name].summary) for name in item.rules),
        tuple((item.profile or {}).items()),
    )


def of_rule(rule: SpecialRule, kind: str = "Special rule") -> Explanation:
    return Explanation(rule.name, kind, rule.summary)


def of_type(known: WarriorType, within: Within = None, warband: str = "") -> Explanation:
    """A hired sword, or a warrior of that type of `warband`."""
    rules = [catalogue.club_of(within).reworded(r, warband or known.name) for r in known.rules]
    gear = ", ".join(several(count, name) for name, count in known.gear.items())
    skills = [explain(Kind.SKILL, name, within) for name in known.starting_skills]
    facts = (
        f"Starts with {known.xp} XP" if known.xp else "",
        f"Learns {', '.join(known.skills)}" if known.skills and known.kind != "henchman" else "",
        known.magic,
    )
    return Explanation(
        known.name,
        _WARRIORS[known.kind],
        f"Comes with {gear}." if gear else "",
        tuple(filter(None, facts)),
        tuple((each.name, each.summary) for each in (*map(of_rule, rules), *skills)),
        tuple(known.profile.items()),
    )
