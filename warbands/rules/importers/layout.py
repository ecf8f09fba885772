"""Tells what a typed line is, by its words and by how the lines before it were written."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from warbands.rules.importers.draft import LISTS
from warbands.rules.importers.entry import LONGEST_PHRASE, Entry, is_plural
from warbands.rules.importers.figures import amount
from warbands.rules.importers.lexicon import Lexicon
from warbands.rules.importers.namesakes import is_a_personas_name
from warbands.rules.importers.phrases import Passage, Phrase
from warbands.rules.importers.words import key

LONGEST_TITLE = 8
_PARTICLES = {"the", "of", "von", "van", "de", "der", "and"}
_TITLE_WORDS = {
    *("my", "the", "a", "warband", "roster", "list", "starting", "mordheim", "army", "current"),
    *("update", "updated", "after", "before", "for", "game", "round", "week", "battle", "campaign"),
}
_GREETING = re.compile(r"(?:here(?:['’]?s| is)|this is|hi all|hi guys|hey|hello)\b", re.I)
_PLANNING = re.compile(r"\b(?:want|plan|planning|hope|might|may|should|thinking|saving|going to)\b")
Phrases = Sequence[Phrase]


class LayoutReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        # The warrior whom the next lines may be about.
        self.entry: Entry | None = None
        self.section = ""
        # What the lines under a label such as “Skills:” or “Stash” are.
        self.under = ""
        # Something other than his particulars has come since the last warrior.
        self._interrupted = False
        self._details_follow = False
        self._warrior_shapes: set[str] = set()
        self._gear_shapes: set[str] = set()
        self._passage = Passage("", "", ())
        self._serials: dict[str, int] = {}

    def _is_section(self, phrases: Phrases) -> bool:
        words = [p for p in phrases if p.kind == "words" and p.senses.get("label") != "filler"]
        only = all("kind" in p.senses for p in words)
        his = self.entry and self._passage.shape in self._gear_shapes - self._warrior_shapes - {""}
        his = his or (self.entry and any(p.kind == "xp" for p in phrases))  # “Group experience: 2”
        return only and "kind" in phrases[0].senses and not his

    def _with_short_type(self, phrases: Phrases) -> Phrases:
        """Among the warriors, “Sisters (3)” is a group, though the word alone is their warband."""
        first = phrases[0]
        another = phrases[1:] or first.senses.get("band") != self.lexicon.band
        if not (another and (self.entry or self.section) and first.senses.keys() == {"band"}):
            return phrases
        guess = self.lexicon.guess(first.text)
        if first.senses["band"] != self.lexicon.band and self.lexicon.owns(first.text):
            guess = {"type": first.text}
        return [replace(first, senses=guess), *phrases[1:]] if "type" in guess else phrases

    def _is_anothers(self, phrases: Phrases) -> bool:
        """A line with gear and other experience than his is of somebody whom we failed to see."""
        xp = self.entry.line.xp if self.entry else ""
        stated = {str(amount(p.text)) for p in phrases if p.kind == "xp" and "+" not in p.text}
        return bool(xp and stated - {xp})

    def _serial(self, typed: Phrase, rest: Phrases) -> int:
        """“Zombie 1”, then “Zombie 2”: the figures number the models. 0 if they don't."""
        known, due = self.lexicon.warrior(typed.text), self._serials.get(typed.text, 0) + 1
        if (
            not (known and known.kind == "henchman" and rest)
            or typed.count
            or is_plural(typed.text)
        ):
            return 0
        if (rest[0].kind, rest[0].after, rest[0].count) != ("number", "", due):
            return 0
        self._serials[typed.text] = due
        return due

    def _is_under_its_group(self, typed: Phrase) -> bool:
        known = self.entry.known if self.entry else None
        nested = self._passage.shape not in self._warrior_shapes
        return bool(known and nested and known is self.lexicon.warrior(typed.text))

    def _opens_a_tally(self, phrases: Phrases, following: Passage | None) -> bool:
        """“Experience:” over “Captain 26” goes through the same warriors again."""
        below = following.phrases if following and self.entry else ()
        if phrases[1:] or key(phrases[0].text) != key("experience") or not below[1:]:
            return False
        known = self.lexicon.warrior(below[0].text) if "type" in below[0].senses else None
        return bool(known and "leader" in known.tags and below[1].kind in ("number", "xp"))

    def _is_only_called_so(self, phrases: Phrases, following: Passage | None) -> bool:
        """A heading “Wolf” over a line “Champion, 8 xp”."""
        first, shape = phrases[0], self._passage.shape
        if phrases[1:] or first.count or "type" not in first.senses or not following:
            return False
        known = self.lexicon.warrior(first.text)
        hired = known and known.kind == "hired" and not is_a_personas_name(first, self.lexicon)
        usual = self.lexicon.owns(first.text, surely=True) or hired
        apart = shape != following.shape and shape not in self._warrior_shapes
        named = self._names_the_next([replace(first, senses={})], following)
        return bool(self.lexicon.band) and apart and named and not usual

    def _type_among(self, phrases: Phrases, labelled: bool = False) -> int | None:
        """Where the type stands, if the line brings in a warrior."""
        if not phrases:
            return None
        wordy = any(p.unknown and p.size > LONGEST_PHRASE + 2 for p in phrases)
        if wordy and not any(is_detail(p) or ("type" in p.senses and p.count) for p in phrases):
            return None
        for place, phrase in enumerate(phrases[:5]):
            if "type" not in phrase.senses:
                continue
            head = [p for p in phrases[:place] if p.kind == "words" and "kind" not in p.senses]
            apart = bool(set(phrase.after) & set("([-–—:|~"))
            if head and not (is_name(head) and (apart or not head[-1].held_in)):
                break
            loose = head and is_chatter(self._passage.words(head), longest=2)
            if loose and not (labelled or phrase.count or any(map(is_detail, phrases[place:]))):
                break
            if phrase.held_in and not labelled and self._is_his(phrase, phrases):
                break
            # In “Wolf (Champion)” and “Ghouls (4 Ghouls)” the first is his name.
            second = phrases[place + 1] if phrases[place + 1 :] else None
            if second and not head and not phrase.count and self._is_type_of(phrase, second):
                return place + 1
            return place
        # “Hero 1: Captain Odo”.
        ranks = takewhile(lambda p: is_rank(p) or p.kind in ("number", "ordinal"), phrases)
        start = len(list(ranks)) if is_rank(phrases[0]) else 0
        return start if self._type_in_name(phrases[start:]) else None

    def _is_type_of(self, name: Phrase, second: Phrase) -> bool:
        if "type" not in second.senses or not set(second.after) & set("([-–—:|~,"):
            return False
        own = self.lexicon.owns(name.text)
        if second.held_in and not self.lexicon.owns(second.text):
            return False
        first = self.lexicon.warrior(name.text)
        foreign = self.lexicon.band and not own and not (first and first.kind == "hired")
        again = key(name.text) == key(second.text) and not second.count
        same = first is self.lexicon.warrior(second.text) and not again
        # A list of types puts its heroes first, so “Wolf, Jarl” is a jarl.
        then = self.lexicon.warrior(second.text)
        kinds = (first and first.kind, then and then.kind)
        called = kinds == ("henchman", "hero") and not (second.count or is_plural(name.text))
        return "," not in second.after or bool(foreign or same or called or not (own or first))

    def _is_his(self, phrase: Phrase, phrases: Phrases) -> bool:
        """A pit fighter may be a skill, and a warhound a hero's dog."""
        shape = self._passage.shape
        if not self.entry or phrase is not phrases[0] or any(p.kind == "xp" for p in phrases):
            return False
        if phrase.count and self.lexicon.owns(phrase.text):
            return False
        if self._is_under_its_group(phrase) and phrases[1:] and ":" in phrases[1].after:
            return False
        return self.under in LISTS or (shape not in self._warrior_shapes and bool(shape))

    def _type_in_name(self, phrases: Phrases) -> Phrase | None:
        """“Captain Odo, 23 xp”, “Grete the Witch Hunter”."""
        first = phrases[0] if phrases else None
        if not first or not first.unknown or first.size > LONGEST_PHRASE + 1:
            return None
        types = [part for part in first.parts if "type" in part.senses]
        own = [part for part in types if self.lexicon.owns(part.text) or not self.lexicon.band]
        found = own or [part for part in types if not part.held_in and " " in part.text]
        if not found or not (
            first.text.endswith(found[-1].text) or min(p.start for p in found) <= first.start + 4
        ):
            return None
        rest = first.text.replace(found[-1].text, "").split()
        proper = all(not word.islower() or word in _PARTICLES for word in rest)
        detailed = any(is_detail(p) or p.kind in ("price", "number") for p in phrases[1:])
        called = re.search('["“]', first.text) or self._details_follow
        listed_so = self._passage.shape in self._warrior_shapes or self.section or called
        return found[-1] if detailed or (proper and (listed_so or first.count)) else None

    def _is_stranger(self, phrases: Phrases) -> bool:
        """A warrior of a type that we don't know is written as the others are."""
        first, rest, shape = phrases[0], phrases[1:], self._passage.shape
        odd = first.unknown or (first.count and not first.senses.keys() & {"type", "equipment"})
        if not odd or not is_name([first]) or self.under == "stash":
            return False
        if any(p.unknown and p.size > LONGEST_PHRASE for p in rest):
            return False
        if any(p.kind in ("xp", "upkeep") for p in rest):
            return not (self.entry and "," in rest[0].after and rest[0].held_in)
        alike = shape in self._warrior_shapes or (self.section and not self.entry)
        if not alike or (self._interrupted and not self.section):
            return False
        opened = rest and bool(set(rest[0].after) & set("(:-–—~|") or "with" in rest[0].after)
        if opened and any("equipment" in p.senses for p in rest):
            return True
        priced = rest and rest[0].kind in ("price", "number") and ":" not in rest[0].after
        gear = shape in self._gear_shapes or any("equipment" in p.senses for p in first.parts)
        return bool(first.count or priced) and not gear and (opened or not rest)

    def _names_the_next(self, phrases: Phrases, following: Passage) -> bool:
        below = [p for p in following.phrases if p.senses.get("label") != "type"]
        nameless = bool(below) and "type" in below[0].senses
        nameless = nameless and not (below[1:] and self._is_type_of(below[0], below[1]))
        plain = all(p.unknown or p.kind == "ordinal" or is_rank(p) for p in phrases)
        gear = self.entry and self._passage.shape in self._gear_shapes - {""}
        chatty = is_chatter(self._passage.words(phrases), longest=3) and not self._passage.shape
        return nameless and plain and is_name(phrases) and not (gear or chatty)


def clauses_of(phrases: Phrases) -> list[list[Phrase]]:
    """A line with prose in it is judged a sentence at a time."""
    wordy = any(p.unknown and p.size > LONGEST_PHRASE for p in phrases)
    clauses: list[list[Phrase]] = []
    for phrase in phrases:
        if not clauses or (wordy and set(phrase.after) & set(";.!?")):
            clauses.append([])
        clauses[-1].append(phrase)
    return clauses


def is_band(phrases: Phrases) -> bool:
    """“Witch Hunters” is the warband; “Witch Hunter” and “3 Witch Hunters” are in it."""
    return any(
        "type" not in p.senses or p.text.lower().endswith(("s", "d", "men"))
        for p in phrases
        if "band" in p.senses and not p.count
    )


def only_says_so(phrase: Phrase, band: Phrase) -> bool:
    """“My Skaven warband” has no name in it."""
    rest = phrase.text.replace(band.text, "").lower().split()
    return {*rest} <= _TITLE_WORDS


def is_name(phrases: Phrases) -> bool:
    return 0 < sum(p.size for p in phrases) <= LONGEST_TITLE and all(
        p.kind in ("words", "ordinal", "number") for p in phrases
    )


def is_chatter(text: str, longest: int = LONGEST_PHRASE) -> bool:
    """“here is my list” is not a name; “Heterneb of ancient Lahmia” is."""
    words = text.split()
    lower = sum(word.islower() and word not in _PARTICLES for word in words)
    return lower >= longest or bool({"list", "roster", "warband"} & {w.lower() for w in words})


def is_a_plan(phrases: Phrases) -> bool:
    """“Next I want to hire 2 Marksmen” hires nobody."""
    first = phrases[0]
    return first.unknown and first.size > 1 and bool(_PLANNING.search(first.text))


def is_aside(phrase: Phrase, alone: bool) -> bool:
    """In a title, “after game 2” and “here's my lot from last night” are no part of the name."""
    dated = phrase.count and re.search(
        r"(?i)\b(week|game|round|turn|battle|session)s?$", phrase.text
    )
    chatty = phrase.text.islower() and (not alone or is_chatter(phrase.text))
    return bool(dated or chatty or _GREETING.match(phrase.text))


def is_rank(phrase: Phrase) -> bool:
    return "kind" in phrase.senses or phrase.senses.get("rule", "").lower() == "leader"


def is_detail(phrase: Phrase) -> bool:
    return phrase.kind in ("xp", "profile") or "equipment" in phrase.senses


def without_type(name: str, written: str) -> str:
    if called := re.fullmatch(rf'{re.escape(written)} ["“](.+)', name):
        return called[1]
    shorter = name.removesuffix(written).strip().removesuffix(" the")
    return name if shorter.lower() in ("", "the") or name.startswith("The ") else shorter
