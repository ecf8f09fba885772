"""Cuts a typed line into phrases, and says what each one is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from warbands.rules.importers.draft import LISTS
from warbands.rules.importers.figures import FIGURES, NUMBER_WORDS
from warbands.rules.importers.lexicon import Lexicon, Senses
from warbands.rules.importers.words import key

LONGEST_GUESS = 4

_CHAT = re.compile(
    r"^(?:\[[\d/.:, -]{4,24}(?:[ap]m)?\]|[\d/.]{6,10},? \d\d?:\d\d(?: ?[ap]m)? -) [^:]{1,40}: ",
    re.I,
)
_BULLET = re.compile(
    r"(?:#{1,6} ?(?!\d)|#{1,6} |[-–—+•·◦▪>.]+(?!\d)|\*(?![\d*])|> ?|\d\d?[.)] |\[[*xX ]\]| "
    r"|\d\d?(?:\.\d\d?){1,3}\.? |\(?[a-zA-Z]\) |(?:[a-z]|[ivx]{2,4}|[IVX]{1,4})\. )*"
)
_TAGS = re.compile(
    r"!\[[^\]\[]*\]\([^()]*\)|(?<=\])\([^()\s]*[/#][^()\s]*\)|</?(?:b|i|u|p|li|ul|br|img)\b[^<>]*>"
    r"|\[/?(?:b|i|u|list|size|color|quote|spoiler)(?:=[^\]\[]*)?\]"
    r"|(?<!\S):[a-z_]{3,30}:(?!\S)",
    re.I,
)
# The printed roster sheet's labels have no colons.
_PRINTED_LABEL = re.compile(r"\b(NAME|TYPE|EQUIPMENT|SKILLS|^Name|^Type) (?=\w)(?![A-Z]+\b)")
# “Zealots * 3”, “3 * Zealots”.
_STAR = re.compile(r" \* ?(?=\d)|(?<=^\d) \*(?= )")
_TOKEN = re.compile(
    "|".join(f"(?P<{name}>{pattern})" for name, pattern in FIGURES.items())
    + r"|(?P<word>w/|(?-i:w)\.(?= )|[^\W_]+(?:['’][^\W_]+)*|&)"
    + r"|(?P<mark>[,;:|()\[\]{}+=/–—!?•·~]|(?<!\w)-|-(?!\w)|\.(?=\.|$)|(?<=[\w)]{4})\.(?= ))",
    re.I,
)
_JOINS = {
    *(
        "and",
        "&",
        "plus",
        "with",
        "w/",
        "w.",
        "armed",
        "equipped",
        "wielding",
        "wearing",
        "carrying",
    ),
    *("carry", "carries", "has", "have", "wears", "und", "mit", "by", "took"),
}
_FILLERS = {
    *("a", "an", "the", "of", "each", "all", "both", "they", "he", "she", "is", "are", "free"),
    *("1st", "2nd", "second", "spare", "extra", "additional", "my", "his", "her", "current"),
    *("final", "ea", "apiece", "got", "i", "we", "also", "then", "for", "led", "joined"),
    *("now", "on", "add", "gained", "learned", "learnt", "knows", "that", "which"),
}


@dataclass(frozen=True, slots=True)
class Phrase:
    # "words", or one of FIGURES.
    kind: str
    text: str
    # Its place in the line, with its count.
    start: int
    end: int
    # The punctuation and joining words since the phrase before.
    after: str = ""
    senses: Senses = field(default_factory=dict)
    count: int | None = None
    # What is known among words that are not: the captain in “Captain Odo”.
    parts: Sequence["Phrase"] = ()
    bracketed: bool = False

    @property
    def unknown(self) -> bool:
        return self.kind == "words" and not self.senses

    @property
    def held_in(self) -> str:
        """Which of a warrior's lists it would go in."""
        lists = (name for name in LISTS if name in self.senses)
        return next(lists, "skills" if "rule" in self.senses else "")

    @property
    def size(self) -> int:
        return len(self.text.split())


@dataclass(frozen=True, slots=True)
class Passage:
    """A line without its markup."""

    text: str
    # Its bullet, indent and emphasis. A list's warriors share one, and their gear another.
    shape: str
    phrases: Sequence[Phrase]

    @property
    def heading(self) -> bool:
        return "#" in self.shape or self.text.endswith(":")

    def words(self, phrases: Sequence[Phrase]) -> str:
        """As they were typed, from the first to the last."""
        if not phrases:
            return ""
        start, end = phrases[0].start, phrases[-1].end
        start -= start > 0 and self.text[start - 1] in "'\u2018’\"“"
        end += self.text[end : end + 1] in ('"', "”")
        text = self.text[start:end].replace("~", "")
        for opening, closing in ("()", "[]"):
            text += closing * (text.count(opening) > text.count(closing))
        return " ".join(text.split())


def passage_of(line: str, lexicon: Lexicon, indented: bool = False) -> Passage:
    line = _CHAT.sub("", line)
    bold = line.startswith(("**", "__", "[b]"))
    bullet = "" if bold else _BULLET.match(line)[0]  # type: ignore[index]
    text = line[len(bullet) :]
    shape = " " * indented + re.sub(r"[a-zA-Z]+", "a", re.sub(r"\d+|\[.\]", "1", bullet.strip()))
    shape += "b" * text.startswith(("**", "__", "[b]"))
    # Where emphasis ends, so does a phrase.
    text = re.sub(r"\*{2,}|'{3}|__+|`+|(?<!\w)[*_]|[*_](?!\w)", "~", _STAR.sub(" x", text))
    text = _TAGS.sub("~", text).strip("~ ")
    text = text if text.isupper() else _PRINTED_LABEL.sub(r"\1: ", text)
    return Passage(text, shape, list(_phrases(text, lexicon)))


def _phrases(text: str, lexicon: Lexicon) -> Iterator[Phrase]:
    run: list[Phrase] = []
    after, depth = "", 0
    for token in (*_named(text, lexicon), Phrase("mark", "", 0, 0)):
        joins = token.unknown and token.text.lower() in _JOINS
        # A “magic rating” or “starting gold” is some other figure.
        last = run[-1] if run and token.kind == "total" and token.text[0].isalpha() else None
        if last and last.kind == "words" and not last.senses.keys() - {"label"}:
            token = replace(token, kind="total" if last.text.lower() in _FILLERS else "words")
        # In “Zealots (20) x3 bow”, the 3 are not bows.
        trails = token.kind == "times" and token.text[0] in "x×" and not run and ")" in after[-1:]
        token = replace(token, count=_count(token)) if trails else token
        if token.kind in ("words", "number", "times") and not (joins or trails):
            run.append(token)
            continue
        for phrase in _of_run(run, text, lexicon):
            yield replace(phrase, after=after, bracketed=depth > 0)
            after = ""
        run = []
        if joins or token.kind == "mark":
            after = (after + re.sub(r"^w[/.]", "with", token.text.lower()))[-24:]
            depth = max(depth + (token.text == "(") - (token.text == ")"), 0)
        else:
            yield replace(token, after=after, bracketed=depth > 0)
            after = ""


def _named(text: str, lexicon: Lexicon) -> Iterator[Phrase]:
    """The tokens, with the words of the longest name that fits made one."""
    tokens = [
        Phrase("words" if m.lastgroup == "word" else str(m.lastgroup), m[0], m.start(), m.end())
        for m in _TOKEN.finditer(text)
    ]
    place = 0
    while place < len(tokens):
        found, last = tokens[place], place
        joined, marks = "", ""
        for at in range(place, min(place + 10, len(tokens))):
            token = tokens[at]
            if token.kind == "mark" and joined:
                marks += token.text
                continue
            joined += key(token.text)
            if token.kind not in ("words", "number") or not lexicon.begins(joined):
                break
            if senses := lexicon.senses(joined, marks):
                end = token.end + ("(" in marks and text[token.end : token.end + 1] == ")")
                found = Phrase("words", text[found.start : end], found.start, end, senses=senses)
                last = at
        yield found
        place = last + 1


def _of_run(run: Sequence[Phrase], text: str, lexicon: Lexicon) -> Iterator[Phrase]:
    """Words with no punctuation between them: “3 Warriors”, “sword shield”, “Old Jost”."""
    groups: list[list[Phrase]] = []
    for place, token in enumerate(run):
        leads = _count(token) is not None and not token.text.lower().startswith(("x", "×"))
        follows_name = place and run[place - 1].senses
        # “Warriors x4 The Pack”.
        counted = groups and [t.kind for t in groups[-1]] == ["words", "times"]
        counted = counted and "type" in groups[-1][0].senses
        if not groups or counted or (leads and (follows_name or token.kind != "words")):
            groups.append([])
        groups[-1].append(token)
    for group in groups:
        yield from _of_group(group, text, lexicon)


def _count(token: Phrase) -> int | None:
    if token.kind in ("number", "times"):
        return int(re.sub(r"\D", "", token.text))
    return NUMBER_WORDS.get(token.text.lower()) if token.unknown else None


def _of_group(group: list[Phrase], text: str, lexicon: Lexicon) -> Iterator[Phrase]:
    counts = [(token, count) for token in group if (count := _count(token)) is not None]
    words = [token for token in group if _count(token) is None]
    core = [token for token in words if token.senses or token.text.lower() not in _FILLERS]
    if not core:
        for token, count in counts:
            yield replace(token, kind="times" if token.kind == "times" else "number", count=count)
        return
    whole = _joined(core, text)
    guess = lexicon.guess(whole.text) if len(core) <= LONGEST_GUESS else {}
    types = [token for token in core if "type" in token.senses and not token.held_in]
    known = all(token.senses.keys() - {"label"} for token in core)
    if len(core) == 1 and core[0].senses:
        # “3 Sisters” are warriors, though the word alone is their warband.
        short = counts and core[0].senses.keys() == {"band"} and counts[0][1] < 30
        guess = guess if "type" in guess else {}
        also = guess if core[0].senses.keys() == {"rule"} else {}
        found = [replace(core[0], senses=guess if short else {**core[0].senses, **also})]
    elif guess:
        found = [replace(whole, senses=guess)]
    elif counts and _is_armed_type(core, lexicon):
        found = [_guessed(core[-1], lexicon), *core[:-1]]
    elif known and (not types or _leads_its_type(core, types)):
        found = list(core)
    else:
        # “Captain Odo sword shield” ends in his gear; “Cheese Knife” is no knife.
        keep = len(core)
        while types and keep > 1 and "equipment" in core[keep - 1].senses:
            keep -= 1
        # “One Eye” is a name, and “two rusty hooks” a count.
        if counts and counts[0][0].kind == "words" and core[0].text.istitle():
            words, counts = [t for t in group if t.kind == "words"], counts[1:]
        named = [token for token in words if token.end <= core[keep - 1].end]
        found = [replace(_joined(named, text), parts=_parts(core[:keep], text, lexicon))]
        found += core[keep:]
    found[0] = replace(found[0], start=min(found[0].start, words[0].start))
    for token, count in counts:
        at = max((n for n, each in enumerate(found) if each.start < token.start), default=0)
        start, end = min(found[at].start, token.start), max(found[at].end, token.end)
        found[at] = replace(found[at], count=count * (found[at].count or 1), start=start, end=end)
    yield from found


def _parts(words: Sequence[Phrase], text: str, lexicon: Lexicon) -> list[Phrase]:
    """A type may be cut to a word or two, as in “Big 'Un Grot”."""
    parts = [_guessed(token, lexicon) for token in words]
    if words[2:] and not any("type" in word.senses for word in words):
        parts += [_guessed(_joined(two, text), lexicon) for two in (words[:2], words[-2:])]
    return [part for part in parts if part.senses]


def _leads_its_type(words: Sequence[Phrase], types: Sequence[Phrase]) -> bool:
    """“Captain sword”, “Skaven Sorcerer”, “Promoted Marksman”."""
    return all(t is words[0] or words[0].senses.keys() & {"band", "kind"} for t in types)


def _is_armed_type(words: Sequence[Phrase], lexicon: Lexicon) -> bool:
    """“Spear Boyz”."""
    *gear, last = words
    armed = bool(gear) and all("equipment" in word.senses for word in gear)
    return armed and not last.held_in and "type" in _guessed(last, lexicon).senses


def _guessed(token: Phrase, lexicon: Lexicon) -> Phrase:
    guess = {} if token.senses or not lexicon.band else lexicon.guess(token.text)
    return replace(token, senses=guess) if "type" in guess else token


def _joined(tokens: Sequence[Phrase], text: str) -> Phrase:
    start, end = tokens[0].start, tokens[-1].end
    return Phrase("words", text[start:end], start, end)
