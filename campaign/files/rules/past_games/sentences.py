"""A game told in words, or in cells that have no headings."""

import re
from collections import Counter
from dataclasses import replace

from campaign.files.rules.past_games.dates import take_date
from campaign.files.rules.past_games.lines import GameLine
from campaign.files.rules.past_games.titles import with_names_joined
from campaign.files.rules.past_games.tokens import BETWEEN, ENDS, GameToken, KnownNames, TokenKind
from warbands.rules.importers.words import key

_NUMBERS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_ROUND = re.compile(
    r"\b(?:(?:round|rnd|rd|r|week|wk|turn|night|session)\.?[ :#]{0,3}(?P<digits>\d{1,3})"
    rf"|(?:round|week) (?P<word>{'|'.join(_NUMBERS)})"
    r"|(?P<nth>\d{1,3})(?:st|nd|rd|th) (?:round|week))\b",
    re.IGNORECASE,
)
_NUMBERING = re.compile(
    r"(?i)^[\s#>*•·–-]*(?:\d{1,3}[.)] (?!\d+\.|[a-z]+\.? \d{4}))?|\b(?:game|battle|match) #?\d+\b"
)
_EDGE = GameToken(TokenKind.BREAK, "")


def take_round(text: str) -> tuple[int | None, str]:
    if not (found := _ROUND.search(text)):
        return None, text
    word = found["word"]
    number = _NUMBERS.index(word.lower()) + 1 if word else int(found["digits"] or found["nth"])
    return number, f"{text[: found.start()]},{text[found.end() :]}"


def read_sentence(number: int, text: str, known: KnownNames) -> GameLine:
    line = GameLine(number, text)
    line.round, rest = take_round(_NUMBERING.sub("", text))
    line.date, rest = take_date(rest)
    Sentence(line, known.tokens(rest), known).read()
    return line


class Sentence:
    def __init__(self, line: GameLine, tokens: list[GameToken], known: KnownNames) -> None:
        self.line, self.known = line, known
        self.tokens = [_EDGE, *with_names_joined(tokens), _EDGE]
        # Whoever is named again has won, unless words that we don't know say what he did.
        self.described: set[str] = set()
        # A verb may have a cell of its own.
        for at in range(len(self.tokens) - 3, 1, -1):
            walled = self._kind(at - 1) is self._kind(at + 1) is TokenKind.BREAK
            if walled and self._kind(at) in BETWEEN:
                self.tokens[at - 1 : at + 2] = [self.tokens[at]]

    def read(self) -> None:
        self._find_strangers()
        self._fold_second_names()
        self._take_words()
        self.line.seat(*(token.value for token in self.tokens if token.kind is TokenKind.PLAYER))
        told = [
            token for token in self.tokens if token.kind not in (TokenKind.OPEN, TokenKind.CLOSE)
        ]
        self.tokens = [token for token in told if token.kind is not TokenKind.FILLER]
        figures = self._take_cp()
        self._find_result()
        self._take_figures(figures)

    def _kind(self, at: int) -> TokenKind:
        return self.tokens[at].kind if 0 <= at < len(self.tokens) else TokenKind.BREAK

    def _beside(self, at: int, step: int) -> TokenKind:
        """The next kind of token that way, past anything in brackets."""
        at += step
        if self._kind(at) is (TokenKind.OPEN if step > 0 else TokenKind.CLOSE):
            while 0 < at < len(self.tokens) and self._kind(at) is not (
                TokenKind.CLOSE if step > 0 else TokenKind.OPEN
            ):
                at += step
            at += step
        return self._kind(at)

    def _find_strangers(self) -> None:
        """Words that stand where a player must."""
        times = Counter(key(token.text) for token in self.tokens if token.kind is TokenKind.WORDS)
        for _ in range(2):
            for at, token in enumerate(self.tokens):
                if token.kind is not TokenKind.WORDS:
                    continue
                before, after = self._beside(at, -1), self._beside(at, 1)
                # "Anna narrowly beat Ben"
                if TokenKind.PLAYER in (before, after) or (
                    before is TokenKind.AT and after not in BETWEEN
                ):
                    continue
                joined = any(
                    self._kind(at + step) is TokenKind.AND
                    and self._kind(at + 2 * step) is TokenKind.PLAYER
                    for step in (-1, 1)
                )
                if (
                    joined
                    or before in (*BETWEEN, TokenKind.DRAW, TokenKind.WINNER_IS)
                    or after in (*BETWEEN, TokenKind.DRAW, TokenKind.WON)
                    or times[key(token.text)] > 1
                ):
                    self.tokens[at] = GameToken(
                        TokenKind.PLAYER, token.text, self.known.player(token.text)
                    )

    def _fold_second_names(self) -> None:
        """“Anna (Skaven)” is Anna, once, whoever else plays Skaven."""
        for at, token in enumerate(self.tokens):
            bracketed = (
                self._kind(at - 1) is TokenKind.OPEN and self._kind(at + 1) is TokenKind.CLOSE
            )
            owner = self.tokens[at - 1 - bracketed]
            if at < 2 or owner.kind is not TokenKind.PLAYER:
                continue
            again = token.value == owner.value and (not bracketed or token.text != owner.text)
            if token.kind is TokenKind.TYPE or (token.kind is TokenKind.PLAYER and again):
                self.tokens[at] = replace(token, kind=TokenKind.FILLER)
            elif (
                bracketed
                and token.kind is TokenKind.WORDS
                and self._kind(at + 2) is not TokenKind.BREAK
            ):
                self.line.unused.append(token.text)
                self.tokens[at] = replace(token, kind=TokenKind.FILLER)

    def _take_words(self) -> None:
        """The scenario, and whatever is left over."""
        line, spare = self.line, []
        for at, token in enumerate(self.tokens):
            if token.kind is TokenKind.SCENARIO and not line.scenario:
                line.scenario = token.value
            elif token.kind is TokenKind.DOUBT:
                line.faults.append(f"It says “{token.text}”, so it may be no result.")
            elif token.kind in (TokenKind.WORDS, TokenKind.SCENARIO, TokenKind.TYPE):
                spare.append(at)
        announced = [at for at in spare if self._announced(at)]
        alone = [at for at in spare if self._kind(at - 1) in ENDS and self._kind(at + 1) in ENDS]
        named = [at for at in announced + alone if self._kind(at) is TokenKind.WORDS]
        if named and not line.scenario:
            line.scenario = self.tokens[named[0]].text
            spare.remove(named[0])
        line.unused += [self.tokens[at].text for at in spare]
        self.described = {
            self.tokens[at - 1].value
            for at in spare
            if any(token.value == self.tokens[at - 1].value for token in self.tokens[: at - 1])
        }
        self.tokens = [
            replace(token, kind=TokenKind.FILLER) if at in spare else token
            for at, token in enumerate(self.tokens)
        ]

    def _announced(self, at: int) -> bool:
        earlier = (t for t in reversed(self.tokens[:at]) if t.text != ":")
        return (
            next((t.kind for t in earlier if t.kind is not TokenKind.FILLER), None) is TokenKind.AT
        )

    def _take_cp(self) -> list[int]:
        """Removes the figures that are called CP. Returns them, unless each has its player."""
        found: list[tuple[str, int]] = []
        kept: list[GameToken] = []
        called = False
        for at, token in enumerate(self.tokens):
            if token.kind is TokenKind.CP:
                called = self._kind(at - 1) is not TokenKind.FIGURES
            elif token.kind is TokenKind.FIGURES and (
                called or self._kind(at + 1) is TokenKind.CP or token.text[0] == "+"
            ):
                owner = kept[-1].value if kept[-1].kind is TokenKind.PLAYER else ""
                found += [(owner * (len(token.figures) == 1), n) for n in token.figures]
                if owner and any(each.value == owner for each in kept[:-1]):
                    kept.pop()
            else:
                kept.append(token)
        self.tokens = kept
        owners = dict(found)
        last_alone = list(owners) == self.line.players[-1:]
        if "" in owners or len(owners) < len(found) or last_alone:
            return [figure for _, figure in found]
        self.line.cp = owners
        return []

    def _run(self, at: int, step: int, *, over_commas: bool = False) -> list[str]:
        """The players listed next to a token."""
        found = []
        at += step
        while step > 0 and self.tokens[at:] and self.tokens[at].text in (":", "-", "–"):
            at += 1
        while self._kind(at) is TokenKind.PLAYER:
            found.append(self.tokens[at].value)
            comma = over_commas and self.tokens[at + step].text == ","
            if self._kind(at + step) is not TokenKind.AND and not comma:
                break
            at += 2 * step
        return found[::step]

    def _find_result(self) -> None:
        line = self.line
        for at, token in enumerate(self.tokens):
            if token.kind in (TokenKind.BEAT, TokenKind.LOST_TO):
                self._decide_at(at)
            elif token.kind is TokenKind.DRAW:
                line.decide([])
        if sum(token.kind in (TokenKind.BEAT, TokenKind.LOST_TO) for token in self.tokens) > 1:
            line.faults.append("It tells of more than one game. Give each a line of its own.")
        self._find_marked()

    def _decide_at(self, at: int) -> None:
        line, verb = self.line, self.tokens[at].kind
        before = self._run(at, -1, over_commas=self._kind(at - 2) is TokenKind.AND)
        after = self._run(at, 1, over_commas=True)
        if before and after and all(token.kind is not TokenKind.AGAINST for token in self.tokens):
            # Such as whoever sent the message to the club's chat.
            line.unused += [player for player in line.players if player not in before + after]
            line.players = list(dict.fromkeys(before + after))
        if after:
            line.decide(after if verb is TokenKind.LOST_TO else before or line.players[:1])
        elif sum(token.value in before for token in self.tokens[:at]) > len(before):
            # "Anna vs Ben: Ben routed"
            line.all_but(before)

    def _find_marked(self) -> None:
        """Whoever is called the winner, or is named a second time."""
        line, losers = self.line, []
        marked: list[str] = []
        for at, token in enumerate(self.tokens):
            if token.kind is TokenKind.WON:
                marked += self._run(at, -1)
            elif token.kind is TokenKind.WINNER_IS:
                between = self._kind(at + 1) is TokenKind.PLAYER or self.tokens[at + 1].text == ":"
                marked += (between and self._run(at, 1)) or self._run(at, -1)
            elif token.kind is TokenKind.LOST:
                losers += self._run(at, -1)
        if marked:
            line.decide(marked)
        if losers and not marked:
            line.all_but(losers)
        named = Counter(token.value for token in self.tokens if token.kind is TokenKind.PLAYER)
        again = [name for name in named if named[name] > 1]
        if line.winners is None and again and self.described.isdisjoint(again):
            line.decide(again)

    def _take_figures(self, cp: list[int]) -> None:
        """Bare figures: a round before the players, and a score or CP after them."""
        line, later = self.line, []
        met = False
        for token in self.tokens:
            met = met or token.kind is TokenKind.PLAYER
            if token.kind is TokenKind.FIGURES and (met or len(token.figures) > 1):
                later.append(token)
            elif token.kind is TokenKind.FIGURES and line.round is None and line.players:
                line.round = token.figures[0]
                line.guesses.append("The number before the players is taken as the round.")
            elif token.kind is TokenKind.FIGURES:
                line.unused.append(token.text)
        figures = [figure for token in later for figure in token.figures]
        one_each = len(figures) == len(line.players) > 1
        if one_each and line.winners is None:
            best = [p for p, n in zip(line.players, figures, strict=True) if n == max(figures)]
            line.decide(best if len(best) < len(figures) else [])
            line.guesses.append("The figures are taken as a score, not as CP.")
        elif one_each and len(later) > 1 and not (cp or line.cp):
            cp = figures
            line.guesses.append("The figures after the players are taken as their CP.")
        else:
            line.unused += [token.text for token in later]
        line.share_out(cp)
