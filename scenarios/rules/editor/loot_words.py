"""What a row of a loot table gives, picked out of its words."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from scenarios.rules.editor.amounts import COUNTS, NUMBER, TERM, amounts
from scenarios.rules.editor.boxes import Draft

_TOKEN = re.compile(
    rf"(?P<need>(?:on a (?:roll of |D6 of )?)?[2-6]\+(?! ?[\dD(]))"
    rf"|(?P<range>\d{{1,6}}(?:[-–/]| to )\d{{1,6}}(?![D\d])|\d{{1,6}}[.,]\d\d?(?!\d))"
    rf"|(?P<amount>(?:(?<!\w)[-−+]|\bx ?|×)?(?:{TERM})"
    rf"(?:(?: ?\+ ?(?:{TERM})|(?<=\d)-\d{{1,2}}(?!\d))){{0,3}}(?:x\b|×)?)"
    r"|(?P<word>[^\W\d_]+(?:['’][^\W\d_]+)*|&)|(?P<stop>[.;!\n])|(?P<pause>[:,|(]| [-–—] )|\d+",
    re.IGNORECASE,
)
_GAINS = {
    "gold": "gc, gp, gold, crown, coin, gold crown, gold coin, gold piece",
    "shards": "shard, wyrdstone, warpstone, treasure, wyrdstone shard, shard of wyrdstone, "
    "piece of wyrdstone, wyrdstone fragment",
    "xp": "xp, exp, experience, experience point",
    "cp": "cp, campaign point",
}
# These also describe other things: a gold ring, a treasure chest.
_TWO_FACED = ("gold", "treasure", "crown", "coin", "wyrdstone")
_LOSING = re.compile(
    r"loses?|loss|pays?|paying|costs?|forfeits?|spends?|drops?|steals|robbed|toll|bribe|fined|minus"
)
_LOSING_PAIRS = ("fine of", "you lost", "have lost", "has lost")
_GAINING = re.compile(r"gains?|finds?|gets?|receives?|wins?|earns?|for|but|plus")
# An effect that hangs on one of these is not simply given.
_DEPENDING = re.compile(
    r"if|unless|per|each|every|may|otherwise|instead|no|not|cannot|half|opponents?|rivals?"
)
# Other ways to say “worth”.
_WORTH = (
    (
        re.compile(r"\b(an?) (\d{1,4} ?gc) (?!toll|fine|bribe|reward)([a-z]+)", re.IGNORECASE),
        r"\1 \3 worth \2",
    ),
    (re.compile(r"(?i),? (?:(?:which|that) )?(?:can be sold|sells?) for(?= \d)"), " worth"),
)
_PLAIN = re.compile(
    r"and|the|of|in|with|to|is|are|it|its|your|warband|suits?|sets?|extra|nothing|empty|found|you"
    r"|from|inside|then|also|each|lost|stolen|worth|on|or"
)
_LEARNERS = {("leader",): "leader", ("each", "hero"): "each-hero", ("every", "hero"): "each-hero"}
_LONGEST_NAME = 7


@dataclass(slots=True)
class LootReading:
    effects: list[Draft] = field(default_factory=list)
    # Runs of words that gave nothing.
    unused: list[str] = field(default_factory=list)


@dataclass(slots=True)
class _Token:
    kind: str
    text: str
    start: int
    end: int
    used: bool = False

    @property
    def word(self) -> str:
        return self.text.casefold() if self.kind == "word" else ""


def _folded(word: str) -> str:
    word = re.sub(r"['’]", "", word.casefold()).replace("our", "or").replace("&", "and")
    return re.sub(r"(?<=\w)(?:ves|fe)$", "f", word).removesuffix("s").removesuffix("e")


@lru_cache(maxsize=256)
def _nouns(items: tuple[str, ...]) -> Mapping[str, Draft]:
    gains = {way: {"do": do} for do, ways in _GAINS.items() for way in ways.split(", ")}
    named = {item: {"do": "item", "item": item} for item in items}
    return {
        "".join(
            _folded(token["word"] or token[0].strip(" (,")) for token in _TOKEN.finditer(name)
        ): it
        for name, it in (named | gains).items()
    }


def loot_in(words: str, items: Sequence[str]) -> LootReading:
    for pattern, plainer in _WORTH:
        words = pattern.sub(plainer, words)
    tokens = [_Token(t.lastgroup or "", t[0], *t.span()) for t in _TOKEN.finditer(words)]
    loot, start = LootReading(), 0
    for end, token in enumerate([*tokens, _Token("stop", "", 0, 0)]):
        if token.kind == "stop":
            loot.effects += _Sentence(tokens[start:end], _nouns(tuple(items))).effects()
            start = end + 1
    run: list[_Token] = []
    for token in [*tokens, _Token("stop", "", 0, 0)]:
        if not token.used and token.kind not in ("stop", "pause"):
            run.append(token)
            continue
        while run and _is_plain(run[-1]):
            run.pop()
        if run:
            loot.unused.append(words[run[0].start : run[-1].end])
        run = []
    return loot


def _is_plain(token: _Token) -> bool:
    word = token.word
    return word in ("a", "an", "&") or bool(_PLAIN.fullmatch(word) or _GAINING.fullmatch(word))


class _Sentence:
    def __init__(self, tokens: list[_Token], nouns: Mapping[str, Draft]) -> None:
        self.tokens, self.nouns = tokens, nouns
        self.found: list[Draft] = []
        self.losing: list[_Token] = []
        # The figure that is waiting for its noun, and the tokens that give it.
        self.amount = ""
        self.counted_by: list[_Token] = []

    def word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def effects(self) -> list[Draft]:
        learner = self._learner()
        at = 0
        while at < len(self.tokens):
            at = self._step(at)
        needs = [token for token in self.tokens if token.kind == "need"]
        loose = [token.word for token in self.tokens if not token.used]
        either = self.found and any(token.word == "or" and not token.used for token in self.tokens)
        if either or needs[1:] or any(_DEPENDING.fullmatch(word) for word in loose):
            for token in self.tokens:
                token.used = False
            return []
        extras = {"need": needs[0].text[-2]} if needs and self.found else {}
        for token in needs if extras else ():
            token.used = True
        return [
            effect | extras | ({"learner": learner} if learner and effect["do"] == "xp" else {})
            for effect in self.found
        ]

    def _learner(self) -> str:
        if not any(token.word in ("xp", "exp", "experience") for token in self.tokens):
            return ""
        for at in range(len(self.tokens)):
            for words, learner in _LEARNERS.items():
                if all(self.word(at + n) == word for n, word in enumerate(words)):
                    self._use(self.tokens[at : at + len(words)])
                    return learner
        return ""

    def _use(self, tokens: Sequence[_Token]) -> None:
        for token in tokens:
            token.used = True

    def _step(self, at: int) -> int:
        """Reads what starts at this token, and returns where the next thing starts."""
        token, word = self.tokens[at], self.word(at)
        if end := self._valuable(at) or self._noun(at):
            return end
        if f"{word} {self.word(at + 1)}" in _LOSING_PAIRS:
            self.losing += self.tokens[at : at + 2]
        elif token.kind == "amount" or (word in COUNTS and self.word(at + 1) != "handed"):
            self._count(token)
        elif token.kind == "range":
            self.amount, self.counted_by = "?", []
        elif _LOSING.fullmatch(word) and not (word == "pays" and self.word(at + 1) == "you"):
            self.losing.append(token)
        elif _GAINING.fullmatch(word):
            self.losing = []
        elif token.kind == "pause" or word in ("and", "with", "in"):
            self.amount, self.counted_by = "", []
        return at + 1

    def _count(self, token: _Token) -> None:
        number, before = COUNTS.get(token.word, 0), self.counted_by
        if number and before and before[-1].word in COUNTS and token.start - before[-1].end == 1:
            so_far = int(self.amount)  # “twenty five”, “two hundred”, “a pair”
            self.amount = str(so_far * number if so_far < number else so_far + number)
            before.append(token)
        else:
            self.amount, self.counted_by = str(number or token.text), [token]

    def _named(self, at: int) -> tuple[Draft, int] | None:
        """The longest name that starts here, so that a Dwarf Axe is not an Axe."""
        found, name = None, ""
        for end, token in enumerate(self.tokens[at : at + _LONGEST_NAME], at + 1):
            if not (token.word or (name and token.text == "(")):
                break
            name += _folded(token.word)
            if token.word and name in self.nouns:
                found = self.nouns[name], end
        return found

    def _noun(self, at: int) -> int:
        if not (named := self._named(at)):
            return 0
        effect, end = named
        after = [token for token in self.tokens[end : end + 3] if token.text not in ":("]
        if self.word(end) in ("worth", "valued") and effect["do"] == "item":
            return 0
        if self._is_price(at, effect):
            self.amount, self.counted_by = "", []
            return end
        if self._describes(at, end, effect):
            if effect["do"] != "item":
                self.amount, self.counted_by = "", []
            return end
        near = self.counted_by and self.tokens[max(at - 1, 0)] is self.counted_by[-1]
        if not near and after and after[0].kind == "amount" and self._stands_alone(after[0], end):
            self.amount, self.counted_by = after[0].text, after[:1]  # “Gold: 2D6”, “Sword x2”
            end = self.tokens.index(after[0], end) + 1
        article = all(token.word in ("a", "an") for token in self.counted_by)
        plural = self.word(end - 1).endswith("s") and not effect.get("item", "").endswith("s")
        if effect["do"] == "item" or (effect["do"] == "shards" and self.word(at) != "treasure"):
            one = not plural and (effect["do"] == "item" or self.counted_by)
        else:
            one = False
        if self.amount != "?" and (one or not article):
            self._give(effect, self.amount or "1", self.tokens[at:end], self._is_lost(end))
        self.amount, self.counted_by = "", []
        return end

    def _is_price(self, at: int, effect: Draft) -> bool:
        """In “A sword (10 gc)”, no gold is found."""
        bracketed = at > 2 and self.tokens[at - 2].text == "(" and self.tokens[at - 3].used
        return (
            bracketed
            and effect["do"] == "gold"
            and self.found[-1:] != []
            and "item" in self.found[-1]
        )

    def _is_lost(self, end: int) -> bool:
        """“10 gc is stolen”, “a 5 gc toll”."""
        verb = end + (self.word(end) in ("is", "are"))
        return self.word(verb) in ("lost", "stolen", "fine", "toll")

    def _stands_alone(self, amount: _Token, start: int) -> bool:
        following = self.tokens.index(amount, start) + 1
        return not self.word(following) or self.word(following) == "and"

    def _describes(self, at: int, end: int, effect: Draft) -> bool:
        """A Sword of Doom is no plain Sword, nor are two gold rings two crowns."""
        following = self.tokens[end] if self.word(end) else None
        if following is None or (self._named(end) is not None and effect["do"] != "item"):
            return bool(following)
        if effect["do"] == "item":
            own_name = self.tokens[end + 1 : end + 2] if following.word == "of" else [following]
            return any(t.text.istitle() and not _is_plain(t) for t in own_name)
        return end == at + 1 and self.word(at) in _TWO_FACED and not _is_plain(following)

    def _valuable(self, at: int) -> int:
        """“A gem worth 50 gc” is one item that sells for 50."""
        if self.word(at) not in ("worth", "valued"):
            return 0
        figure = at + 1 + (self.word(at + 1) == "at")
        named = self._named(figure + 1)
        if not named or named[0]["do"] != "gold" or self.tokens[figure].kind != "amount":
            return 0
        start = at - (at > 0 and self.tokens[at - 1].kind == "pause")
        last, end = start, named[1] + (self.word(named[1]) == "each")
        while last - start < 4 and self.word(start - 1) and self._is_part_of_name(start - 1):
            start -= 1
        name = " ".join(token.text for token in self.tokens[start:last])
        counts = self.tokens[start - 1 : start] if start else []
        count = str(COUNTS.get(counts[0].word, "1")) if counts else "1"
        count = counts[0].text if counts and counts[0].kind == "amount" else count
        worth, several = self.tokens[figure].text, count != "1"
        words = [*(counts if several else ()), *self.tokens[start:end]]
        self.amount, self.counted_by = "", []
        if not name or not re.fullmatch(NUMBER, worth):
            # A roll is for the coins that it fetches; the thing itself stays unused.
            self._give({"do": "gold"}, worth, self.tokens[at : named[1]])
        elif several and self.word(end - 1) != "each":
            self._give({"do": "gold"}, worth, self.tokens[at:end])
        else:
            name = re.sub(r"ies$", "y", name).removesuffix("s") if several else name
            item = f"{name[0].upper()}{name[1:]} worth {re.sub('[,.]', '', worth)} gc"
            self.found[:] = [e for e in self.found if e.get("item", "?").lower() != name.lower()]
            self._give({"do": "item", "item": item}, count, words)
        return end

    def _is_part_of_name(self, at: int) -> bool:
        token = self.tokens[at]
        return token.word not in COUNTS and (token.word == "of" or not _is_plain(token))

    def _give(self, effect: Draft, amount: str, words: list[_Token], lost: bool = False) -> None:
        lost = lost or bool(self.losing)
        try:
            rolls = amounts(f"-{amount.lstrip('+-−')}" if lost else amount)
        except ValueError:
            return
        self.found += [effect | {"amount": roll} for roll in rolls]
        self._use([*words, *self.counted_by, *self.losing])
