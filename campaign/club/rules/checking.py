"""What the format alone can't tell about a club's entries: whether they can be played with."""

import re
from collections.abc import Collection, Iterable, Iterator

from campaign.club.rules.kinds import data_of, entries_of, leaves
from campaign.club.rules.wording import printed_wordings
from scenarios.rules.reading import Place
from warbands.rules.catalogue.references import References
from warbands.rules.entries import Borne, HiredSword, Item, Skill, WarbandType
from warbands.rules.entries.basics import MOST_GOLD, Named
from warbands.rules.entries.club import NO_CLUB
from warbands.rules.ruleset import Ruleset

Faults = Iterator[tuple[Place, str]]
LONGEST_TEXT = 600
MOST_RATING = 999
HIGHEST_STAT = 20
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")


def faults(rules: Ruleset) -> Faults:
    """The place of each begins with its entry's name."""
    if rules.club == NO_CLUB:
        return
    known = References(rules)
    for _, entry in entries_of(rules.club):
        for place, text in (*dangling(entry, known), *_out_of_bounds(entry), *_oddities(entry)):
            yield (entry.name, *place), text
    for kind, summaries in rules.club.summaries.items():
        for key, words in summaries.items():
            if (kind, key) not in printed_wordings():
                yield ("summaries", kind, key), "We ship nothing with this name."
            elif _CONTROL.search(words):
                yield ("summaries", kind, key), "This has a control character in it."


def dangling(entry: Named, known: References) -> Faults:
    if isinstance(entry, WarbandType):
        yield from known.of_warband(entry)
    elif isinstance(entry, HiredSword):
        yield from known.of_warrior(entry)
        yield from _of_errands(entry)
    elif isinstance(entry, Item):
        yield from known.of_item(entry)
    elif isinstance(entry, Skill):
        yield from _of_skill(entry, known)
    if isinstance(entry, Borne):
        for name in set(entry.opens) - known.lore.skills.keys():
            yield ("opens",), f"There is no skill list called “{name}”."


def _of_skill(skill: Skill, known: References) -> Faults:
    named: dict[str, tuple[Iterable[str], Collection[str], str]] = {
        "needs": (skill.needs, known.skills, "skill"),
        "one_from": (skill.one_from, known.lore.skills, "skill list"),
        "extra_on": ([skill.extra_on], known.lore.skills, "skill list"),
        "counts_as": ([skill.counts_as], known.warriors, "warrior"),
        "only": (filter(_is_type, skill.only), known.types, "type"),
        "never": (filter(_is_type, skill.never), known.types, "type"),
    }
    for key, (given, there, what) in named.items():
        for name in filter(None, given):
            if name not in there:
                yield (key,), f"There is no {what} called “{name}”."
    yield from known.of_traits(skill.traits)


def _is_type(word: str) -> bool:
    return word != word.lower()


def _of_errands(sword: HiredSword) -> Faults:
    for at, errand in enumerate(sword.errands):
        if any(effect.do == "table" for row in errand.rows for effect in row.effects):
            yield ("errands", at), "An errand can't lead to another table."


def _out_of_bounds(entry: Named) -> Faults:
    for key, value in data_of(entry).items():
        for leaf in leaves(value):
            if isinstance(leaf, str) and _CONTROL.search(leaf):
                yield (key,), "This has a control character in it."
            elif isinstance(leaf, str) and len(leaf) > LONGEST_TEXT:
                yield (key,), f"Keep each text to {LONGEST_TEXT} characters."
            elif isinstance(leaf, int) and abs(leaf) > MOST_GOLD:
                yield (key,), f"No number can be larger than {MOST_GOLD:,}."


def _oddities(entry: Named) -> Faults:
    data = data_of(entry)
    for row in (data, *data.get("warriors", ())):
        if row["name"] != row["name"].strip():
            yield ("name",), f"“{row['name']}” begins or ends with a space."
        figures = (int(each) for each in row.get("profile", "").split() if each.isdecimal())
        if max(figures, default=0) > HIGHEST_STAT:
            yield ("profile",), f"A characteristic of {row['name']} is above {HIGHEST_STAT}."
    if isinstance(entry, HiredSword) and entry.kind == "henchman":
        yield ("kind",), "A hired sword is no henchman."
    if isinstance(entry, HiredSword) and not 0 <= entry.rating <= MOST_RATING:
        yield ("rating",), f"A rating is from 0 to {MOST_RATING}."
