"""The boxes of each form: the usual things first, and the rare ones folded away."""

from collections.abc import Iterable
from functools import cached_property, partial

from campaign.club.rules.boxes import OTHER, EntrySection, Form, Key
from campaign.club.rules.kinds import Data
from campaign.club.rules.rows import RULES, STEPS, equipment_lists
from campaign.club.rules.trait_boxes import OF_A_BEARER, OF_A_WARBAND, OF_A_WARRIOR
from scenarios.rules.changes import Kind
from scenarios.rules.editor.boxes import Group, Options, among
from warbands.rules import catalogue
from warbands.rules.entries.tags import racial_maxima, vocabulary
from warbands.rules.importers.words import Names
from warbands.rules.ruleset import Ruleset

CATEGORIES = {
    "melee": "Close combat weapon",
    "missile": "Missile weapon",
    "armour": "Armour",
    "misc": "Other equipment",
    "animal": "Animal",
    "mount": "Mount",
    "vehicle": "Vehicle",
}
USUAL_TAGS = {
    "leader": "Leader",
    "wizard": "Wizard",
    "priest": "Priest",
    "large": "Large",
    "animal": "Animal",
    "no-xp": "Gains no experience",
}
ROLLS = {"": "None"} | {str(n): f"{n}+" for n in range(6, 0, -1)}
WEAPON = among("category", "melee", "missile")
ARMOUR = among("category", "armour")

number = partial(Key, kind="number", width="short")
NAME = Key("name", "Name", width="full")
SUMMARY = Key(
    "summary", "What it does", "prose", help="A sentence or two. Players see it with a tap."
)
STEP = Key("step", "Remind its bearer of it", "select", STEPS)
PROFILE = Key("profile", "Profile: M WS BS S T W I A Ld", example="4 3 3 3 3 1 3 1 7")
REST = EntrySection(
    "Anything else",
    [Key(OTHER, "Other keys of the warband format", "prose", help="In TOML, as in its file.")],
)


def _named(names: Iterable[str]) -> Options:
    return {name: name for name in names}


def _spoken(slugs: Iterable[str]) -> Options:
    return {slug: slug.replace("-", " ").capitalize() for slug in slugs}


class Outlines:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.lore = catalogue.lore(rules)

    @cached_property
    def _items(self) -> Names:
        items = catalogue.items(self.rules)
        return Names((row.name for row in items), {a: row.name for row in items for a in row.also})

    def _item(self, typed: str) -> str:
        found = self._items.exact(typed)
        return found.name if found else typed

    def _skill(self, typed: str) -> str:
        return catalogue.spelt(Kind.SKILL, typed, self.rules)

    def _sword(self, typed: str) -> str:
        found = catalogue.hired_sword(typed, self.rules)
        return found.name if found else typed

    def _warbands(self, key: str, label: str) -> Key:

        broad = (name for name, tag in vocabulary().warband.items() if tag.broad)
        own = (band.name for band in self.rules.club.warbands)
        others = (name for name, tag in vocabulary().warband.items() if not tag.broad)
        return Key(key, label, "ticks", {**_spoken(broad), **_named(own), **_spoken(others)})

    def _skill_lists(self) -> Options:
        own = (name for skill in self.rules.club.skills for name in skill.lists)
        return _named((*catalogue.STANDARD_SKILL_LISTS, *own))

    def _other_skill_lists(self, key: str) -> Key:
        rest = sorted(self.lore.skills.keys() - self._skill_lists().keys())
        return Key(
            "more_lists", "Special skill lists", "ticks", _named(rest), into=key, partial=True
        )

    def warbands(self) -> Form:
        tags = vocabulary().warband
        broad = _spoken(name for name, tag in tags.items() if tag.broad)
        narrow = _spoken(name for name, tag in tags.items() if not tag.broad)
        swords = partial(Key, width="full", shape="names", spelt=self._sword)
        figures = partial(Key, width="full", shape="figures", spelt=self._item)
        usual: list[Key | Group] = [
            NAME,
            number("size", "Most warriors"),
            number("gold", "Starting gold", default="500"),
            Key("names", "Suggest names in the style", "select", _spoken(catalogue.names())),
            Key("tags", "It is", "ticks", broad, partial=True),
            Key("source", "Where it comes from", width="full"),
            equipment_lists(self.rules.club, self._item),
            RULES,
        ]
        hiring = [
            Key("kin", "It counts as", "ticks", narrow, into="tags", partial=True),
            swords("hires", "Hires only", example="Ogre Bodyguard, Warlock"),
            swords("never_hires", "Never hires"),
            figures("starting_prices", "Prices until its first battle", example="Crossbow 20"),
            figures("traits.prices", "Prices for good", example="Warhorse 40"),
            figures("most_items", "Items that it has few of", example="Pistol 2"),
        ]
        aims = _spoken(vocabulary().objectives)
        btb = [
            Key("objectives", "It may follow", "ticks", aims, help="Tick none to allow any."),
            Key(
                "people",
                "Objectives see it as",
                "select",
                {"": "None of these", **_spoken(vocabulary().peoples)},
            ),
        ]
        sections = [
            EntrySection("", usual),
            EntrySection("Hired swords and prices", hiring),
            EntrySection("Border Town Burning", btb),
            EntrySection("Income, exploration and captives", OF_A_WARBAND),
        ]
        return Form([*sections, REST], ("also", "warriors"))

    def _fighter(self, maxima: Iterable[str] = ()) -> list[Key]:
        races = {"": "None", **_spoken(sorted({*racial_maxima(), *maxima}))}
        return [PROFILE, Key("race", "Race, for his maxima", "select", races)]

    def _learning(self) -> EntrySection:
        magic = {"": "None", **_named(sorted(self.lore.spells))}
        boxes = [
            Key("magic", "Spell list", "select", magic),
            number("spells", "Spells to roll", default="1"),
            Key(
                "starting_skills",
                "Starts with the skills",
                width="full",
                shape="names",
                spelt=self._skill,
            ),
            self._other_skill_lists("skills"),
        ]
        return EntrySection("Magic and special skills", boxes)

    def _oddities(self, *more: Key) -> EntrySection:
        tags = vocabulary().warrior.items()
        rare = {name: tag.summary.rstrip(".") for name, tag in tags if name not in USUAL_TAGS}
        boxes = [
            *more,
            Key("armour.save", "His own hide saves on", "select", ROLLS),
            Key("rare_tags", "Unusual", "ticks", rare, into="tags", partial=True),
        ]
        return EntrySection("Limits and oddities", boxes)

    def _gear(self, label: str) -> Key:
        example = "Sword, 2 Pistols"
        return Key(
            "gear", label, width="full", shape="figures", spelt=self._item, empty=1, example=example
        )

    def warrior(self, band: Data) -> Form:
        usual: list[Key | Group] = [
            NAME,
            Key("kind", "Kind", "select", {"hero": "Hero", "henchman": "Henchman"}, width="short"),
            number("cost", "Cost in gc"),
            number("most", "At most", example="Any"),
            number("xp", "Starting XP", default="0"),
            *self._fighter(band.get("maxima", ())),
            Key("tags", "He is", "ticks", USUAL_TAGS, partial=True),
            Key("lists", "Equipment lists", "ticks", _named(band["lists"])),
            Key(
                "skills",
                "Skill lists",
                "ticks",
                self._skill_lists(),
                partial=True,
                shown=among("kind", "hero"),
            ),
            RULES,
        ]
        oddities = self._oddities(
            number("least", "At least", default="0"),
            number("largest_group", "Largest group", default="5"),
            number("rating", "Rating", example="5"),
            number("traits.upkeep", "Upkeep in gc"),
            self._gear("His cost includes"),
            Key(
                "own_items",
                "Items open to him alone",
                into="items",
                width="full",
                shape="names",
                spelt=self._item,
            ),
        )
        sections = [EntrySection("", usual), self._learning(), oddities]
        return Form([*sections, EntrySection("After a battle", OF_A_WARRIOR), REST], ("also",))

    def hired_swords(self) -> Form:
        tags = {tag: label for tag, label in USUAL_TAGS.items() if tag != "leader"}
        usual: list[Key | Group] = [
            NAME,
            number("cost", "Fee in gc"),
            number("traits.upkeep", "Upkeep in gc"),
            number("rating", "Rating"),
            number("most", "At most", default="1"),
            *self._fighter(),
            self._gear("Equipment"),
            Key("tags", "He is", "ticks", tags, partial=True),
            Key("skills", "Skill lists", "ticks", self._skill_lists(), partial=True),
            Key("source", "Where he comes from", width="full"),
            RULES,
        ]
        employers = [
            self._warbands("only", "Only these (tick none for anyone)"),
            self._warbands("never", "Never these"),
        ]
        oddities = self._oddities(Key("persona", "A Dramatis Persona, who must be found", "tick"))
        sections = [
            EntrySection("", usual),
            EntrySection("Who may hire him", employers),
            self._learning(),
        ]
        return Form(
            [*sections, oddities, EntrySection("After a battle", OF_A_WARRIOR), REST], ("also",)
        )

    def _borne(self, usual: list[Key], *rare: EntrySection) -> Form:
        who = [
            self._warbands("only", "Only these (tick none for anyone)"),
            self._warbands("never", "Never these"),
        ]
        sections = [EntrySection("", usual), *rare, EntrySection("Who may have it", who)]
        return Form(
            [*sections, EntrySection("After a battle", [STEP, *OF_A_BEARER]), REST], ("also",)
        )

    def items(self) -> Form:
        arms = among("category", "melee", "missile", "armour")
        usual = [
            NAME,
            Key("category", "Kind", "select", CATEGORIES),
            Key("price", "Price in gc", width="short", example="15 or 30+3D6"),
            number("rarity", "Rarity", example="Common"),
            SUMMARY,
            Key("strength", "Strength", width="short", example="4 or +1", shown=WEAPON),
            number("range", "Range in inches", shown=among("category", "missile")),
            Key("armour.save", "Saves on", "select", ROLLS, width="short", shown=ARMOUR),
            number("armour.bonus", "Or adds to a save", shown=ARMOUR),
            Key("suit", "Body armour: one suit to a warrior", "tick", width="full", shown=ARMOUR),
            Key("profile", PROFILE.label, shown=among("category", "animal", "mount")),
            Key("on_every_list", "On everyone’s equipment list", "tick", width="full", shown=arms),
            Key(
                "henchmen",
                "Henchmen may have it too",
                "tick",
                shown=among("category", "misc", "animal", "mount"),
            ),
        ]
        rules = _named(sorted(catalogue.weapon_rules(self.rules)))
        like = Key("like", "Whoever may use this item may use it too")
        weapon = [Key("rules", "Rules", "ticks", rules), like, Key("skill", "Needs the skill")]
        return self._borne(usual, EntrySection("Weapon rules", weapon))

    def skills(self) -> Form:
        lists = ", ".join(catalogue.STANDARD_SKILL_LISTS)
        usual = [
            NAME,
            SUMMARY,
            Key(
                "lists",
                "On the skill lists",
                width="full",
                shape="names",
                spelt=lambda typed: next(
                    (n for n in self.lore.skills if n.casefold() == typed.casefold()), typed
                ),
                help=f"{lists}, or a special list. A new name starts a list of the club’s own.",
            ),
        ]
        needs = [
            Key("needs", "Needs the skills", width="full", shape="names", spelt=self._skill),
            number("xp", "Needs XP"),
            number("most", "At most", example="Any"),
        ]
        return self._borne(usual, EntrySection("What it needs", needs))
