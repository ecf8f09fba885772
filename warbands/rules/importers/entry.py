"""What a typed roster says of one warrior or group."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from scenarios.rules.roster import STATS
from warbands.rules.importers.draft import LISTS, Draft, Line, Piece, listed
from warbands.rules.importers.figures import STAT_FIGURE, TOTALS, amount, label_of, stat_of
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.glossary import habits
from warbands.rules.importers.lexicon import Lexicon
from warbands.rules.importers.phrases import Passage, Phrase
from warbands.rules.importers.words import key

# In words. Anything longer is a remark, not a thing.
LONGEST_PHRASE = 4
# No group is larger, and no warrior cheaper.
LARGEST_COUNT = 14
LEAST_PRICE = 5
_HAVING = re.compile(r"with|has|have|carr|wield")


class Entry:
    def __init__(self, line: Line, lexicon: Lexicon, draft: Draft) -> None:
        self.line, self.lexicon, self.draft = line, lexicon, draft
        self.known = lexicon.warrior(line.type)
        # Written as “Type: …”, “Count: …”, a line each.
        self.labelled = False
        # His price stands beside him, so a figure beside his gear is a price too.
        self._priced = False
        # A figure before his gear is its price, or what the whole group carries.
        self.price_first = self.totalled = False
        # The labels of his sums so far.
        self.totals: set[str] = set()
        # A group given a model to a line: its parts by that line, and the gear that all have.
        self.listed: dict[str, Line] = {}
        self.common = ""
        # His name is only his type and a number, as “Dreg 2”.
        self._numbered = False
        self._whole: Line | None = None
        self._parts: list[Line] = []
        # Of the line at hand: the list that it is, whether his gear has begun, a count just used.
        self._label, self._fresh, self._prose = "", False, False
        self._counter: Phrase | None = None

    @property
    def models(self) -> int:
        return int(self.line.count) if self.line.count.isdecimal() else 1

    def _guess(self, text: str) -> None:
        self.draft.findings.append(Finding(Doubt.GUESSED, text, self.line.name or self.line.type))

    def settle_kind(self, section: str) -> None:
        """A list may go on to its henchmen or hired swords with no new heading."""
        usual = self.known.kind if self.known else section
        promoted = (section, usual) == ("hero", "henchman") and not self.line.count
        if promoted:
            self._guess("He stands among the heroes, so he is taken to be one.")
        elif section == "henchman" and usual == "hired" and self.models == 1:
            self._guess("He stands among the henchmen, but is taken to be a hired sword.")
            return
        if promoted or usual in (section, "hired") or section == "hired":
            self.line.kind = self.line.kind or section

    def take(
        self, phrases: Sequence[Phrase], label: str, passage: Passage, *, beside: bool
    ) -> list[Phrase]:
        """Returns what it has no use for. `beside`: they are on the line that names his type."""
        unread: list[Phrase] = []
        self._label, self._fresh, self._counter = label, beside, None
        # Among prose, only what we know is a thing, and nothing in brackets is.
        self._prose = any(p.unknown and p.size > LONGEST_PHRASE for p in phrases)
        shares = self._shares(phrases, passage)
        phrases = [phrase for phrase in phrases if phrase not in shares]
        for phrase, following in zip_longest(phrases, phrases[1:]):
            if self._prose and phrase.bracketed and not self._fresh:
                used = False
            elif phrase.kind in ("number", "times"):
                used = phrase is self._counter or self._take_number(phrase, following, self._fresh)
            elif phrase.kind == "words":
                used = self._take_words(phrase, following, passage)
            else:
                used = self._take_figure(phrase)
            unread += [] if used else [phrase]
        for phrase in shares:
            self._split_off(phrase.count or 1)
            self._append("equipment", listed([Piece(phrase.text, 1)]))
        return unread

    def _shares(self, phrases: Sequence[Phrase], passage: Passage) -> list[Phrase]:
        """“5 Zealots (3 bows, 2 spears)” is two groups."""
        gear = [p for p in phrases if "equipment" in p.senses]
        counted = [p for p in gear if re.match(r"\d+ (?![x×] )", passage.words([p]))]
        if not counted[1:] or sum(p.count or 0 for p in counted) != self.models:
            return []
        self._guess(f"{quoted(passage.words(counted))} is read as one to a model.")
        return counted

    def _take_words(self, phrase: Phrase, following: Phrase | None, passage: Passage) -> bool:
        label = phrase.senses.get("label")
        if self._whole and phrase.text.lower() in ("the other", "the others", "the rest"):
            self.line = self._whole
        elif label == "ditto" and self.draft.lines[1:] and not self.line.equipment:
            self._append("equipment", self.draft.lines[-2].equipment)
        elif self._counts_his_people(phrase):
            self.line.count = str(phrase.count)
        elif label in LISTS or label == "filler":
            self._label = label if label in LISTS else self._label
        elif "kind" in phrase.senses:
            self.line.kind = phrase.senses["kind"]
            # The figure in “Group 2” counts nothing.
            numbered = following and following.kind == "number" and not following.after
            self._counter = following if numbered else None
        elif self._fresh and (self._numbered or not self.line.name) and _is_name(phrase):
            self.line.name, self._numbered = unwrapped(passage.words([phrase])), False
        elif self._bears(phrase) or (
            not self._prose and _is_custom(phrase, self._label, following)
        ):
            count = self._count_after(following)
            self._counter, self._fresh = following if count else None, False
            if re.search(r"\b(?:all|both)\W+(?:\w+\W+)?$", passage.text[: phrase.start][-20:]):
                self._parts = [] if self._whole is None else self._split_lines()
            self._hold(phrase, self._label, count or phrase.count or 1, passage)
        else:
            return self._repeats_type(phrase)
        return True

    def _counts_his_people(self, phrase: Phrase) -> bool:
        """“Boyz: 4 orcs”, “3 men”, “2 of them”."""
        if phrase.senses.get("label") == "people":
            return bool(phrase.count and not self.line.count)
        people = self.lexicon.senses(key(phrase.text)).get("band") == self.lexicon.band
        return bool(people and phrase.count and self._fresh and not self.line.count)

    def _bears(self, phrase: Phrase) -> bool:
        """Some other type's special rule is just a word."""
        if phrase.senses.keys() & set(LISTS) or "rule" not in phrase.senses:
            return bool(phrase.held_in)
        rule, own = phrase.senses["rule"], self.known.rules if self.known else ()
        return rule.lower() in habits()["flags"] or any(each.name == rule for each in own)

    def _repeats_type(self, phrase: Phrase) -> bool:
        same = "type" in phrase.senses and self.lexicon.warrior(phrase.text) is self.known
        return (same and not phrase.count) or phrase.senses.get("band") == self.lexicon.band

    def _count_after(self, following: Phrase | None) -> int | None:
        """“Dagger (x2)”, and “Dagger (2)” where nothing has a price."""
        if following is None or not following.count or "(" not in following.after:
            return None
        small = following.count < LEAST_PRICE and not self._priced
        counts = following.kind == "times" or (following.kind == "number" and small)
        return following.count if counts else None

    def _hold(self, phrase: Phrase, label: str, count: int, passage: Passage) -> None:
        field = label if label in phrase.senses else phrase.held_in or label or "equipment"
        written = passage.words([phrase])
        # “2x dagger” and “a brace of pistols” are each model's; “4 Warriors, 4 spears” is not.
        shared = count > 2 or (written[0].isdigit() and not re.match(r"\d+ ?[x×]", written))
        each = re.search(r"\beach\b", passage.text, re.IGNORECASE)
        summed = re.search(r"\d\+$", passage.text[: phrase.start][-2:])
        if (self.price_first or summed) and re.match(r"\d+ (?![x×] )", written):
            count = 1
        # Nobody carries two bows or two shields.
        paired = key(phrase.senses.get(field, "")).endswith(tuple(map(key, habits()["pairs"])))
        shared = shared or self.totalled or bool(phrase.senses and not paired)
        if field == "equipment" and self.models > 1 and count > 1 and shared and not each:
            pair = count == 2 and self.models > 2 and not self._priced
            if count % self.models == 0:
                count //= self.models
                self.totalled = True
                self._guess(f"{quoted(written)} is shared out: {count} each.")
            elif not pair:
                self._guess(f"{quoted(written)} can't be shared out, so each model has {count}.")
        # The figure in “2 handed weapon” would be read back as a count.
        name = phrase.senses.get(field, phrase.text) if phrase.text[0].isdigit() else phrase.text
        self._append(field, listed([Piece(name, count)]))

    def _append(self, field: str, text: str) -> None:
        for line in self._parts or [self.line]:
            setattr(line, field, ", ".join(filter(None, [getattr(line, field), text])))

    def _split_lines(self) -> list[Line]:
        """Every part of a group that was split, for “all with swords”."""
        start = next(n for n, line in enumerate(self.draft.lines) if line is self._whole)
        return self.draft.lines[start:]

    def _take_number(self, phrase: Phrase, following: Phrase | None, fresh: bool) -> bool:
        """A bare figure is a count if it could be one, or else a price if it could be that."""
        number, line, known = phrase.count or 0, self.line, self.known
        if following and _HAVING.search(following.after) and self._split_off(number):
            return True
        # “= 35 x 3”, or “x3” on a line of its own.
        apart = (self._priced or not phrase.start) and not phrase.after
        if phrase.kind == "times" and apart and not (fresh or line.count):
            fresh = bool(known and known.kind == "henchman")
        if not fresh:
            price = self._priced or number >= LEAST_PRICE or "(" not in phrase.after
            return price and phrase.kind == "number"
        single = known is not None and known.kind != "henchman"
        most = (
            min(known.most or LARGEST_COUNT, LARGEST_COUNT) if known and single else LARGEST_COUNT
        )
        plural = is_plural(line.type)
        if (
            phrase.kind == "number"
            and single
            and not (phrase.after or plural or phrase.bracketed)
            and number <= most
        ):
            self._number(str(number))
        elif not line.count and (phrase.kind == "times" or 0 < number <= most):
            if phrase.kind == "number" and known and number == known.cost:
                return False
            line.count, line.name = str(number), "" if self._numbered else line.name
        elif number >= (known.cost if known else LARGEST_COUNT):
            self._priced = True
        else:
            return False
        return True

    def _number(self, number: str) -> None:
        if not self.line.name:
            self.line.name, self._numbered = f"{self.line.type} {number}", True

    def _split_off(self, models: int) -> bool:
        """“4 Warriors, 2 with bows” is two groups."""
        whole = self._whole or self.line
        left = int(whole.count) if whole.count.isdecimal() else 1
        if not 0 < models <= left or (left == 1 and not self._whole):
            return False
        self._whole, self.line, self._parts = whole, whole, []
        if models < left:
            whole.count, self.line = str(left - models), replace(whole, count=str(models))
            self.draft.add(self.line)
        return True

    def _gain(self, written: str) -> None:
        """“+3 XP” is on top of what he had."""
        line = self.line
        earlier = int(line.xp) if line.xp.isdecimal() else self.known.xp if self.known else 0
        line.xp = str(earlier + amount(written))
        if earlier:
            self._guess(f"{quoted(written)} is added to {earlier}.")

    def _take_figure(self, phrase: Phrase) -> bool:
        line, text = self.line, phrase.text
        if phrase.kind == "xp" and re.match(r"\D*\+", text):
            self._gain(text)
        elif phrase.kind in ("xp", "upkeep"):
            if getattr(line, phrase.kind) not in ("", str(amount(text))):
                return False
            setattr(line, phrase.kind, str(amount(text)))
        elif phrase.kind == "profile":
            if line.profile:
                return False
            slashed = re.fullmatch(r"[\d/-]+", text)
            line.profile = " ".join(re.findall(r"\d+" if slashed else STAT_FIGURE, text, re.I))
        elif phrase.kind == "stat":
            figures = dict(zip(STATS, line.profile.split() or "-" * len(STATS), strict=False))
            figures.update([stat_of(text)])
            line.profile = " ".join(figures.values())
        elif phrase.kind == "change":
            stat, change = stat_of(text)
            self._append("injuries" if change[0] == "-" else "skills", f"{change} {stat}")
        elif phrase.kind == "total" and TOTALS.get(label_of(text)) == "models":
            line.count = str(amount(text))
        elif phrase.kind == "ordinal" and not (line.name or line.kind):
            self._number(text)
        self._priced |= phrase.kind == "price"
        return True


def unwrapped(name: str) -> str:
    return re.sub(r'^["“]([^"“”]+)["”]$', r"\1", name)


def is_plural(written: str) -> bool:
    return written.lower().endswith(("s", "z", "men"))


def is_proper_name(phrase: Phrase) -> bool:
    """“Odo Brandt”, but not “Rusty Sword”."""
    gear = any("equipment" in part.senses for part in phrase.parts) or phrase.count
    return phrase.unknown and not (gear or phrase.text.islower()) and phrase.size <= 6


def _is_name(phrase: Phrase) -> bool:
    """“Captain: Odo Brandt”, but not “Captain with Old Bess”."""
    return is_proper_name(phrase) and not re.search(r"[a-z+]", phrase.after)


def _is_custom(phrase: Phrase, label: str, following: Phrase | None) -> bool:
    gear = any("equipment" in part.senses for part in phrase.parts)
    remark = (phrase.bracketed and not (label or gear)) or (following and ":" in following.after)
    lacked = re.match(r"(?i)(no|without|sold|lost|needs?|wants?|buy|maybe) ", phrase.text)
    odd = phrase.unknown or (label and "rule" in phrase.senses)
    return bool(odd) and phrase.size <= LONGEST_PHRASE and not (remark or lacked)
