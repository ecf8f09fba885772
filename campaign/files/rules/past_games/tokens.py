"""A line cut into the names, verbs and figures that tell of a game."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from warbands.rules.importers.words import Names, key


class TokenKind(Enum):
    PLAYER = auto()
    SCENARIO = auto()
    # A type of warband that is not one player's alone.
    TYPE = auto()
    BEAT = auto()
    LOST_TO = auto()
    AGAINST = auto()
    DRAW = auto()
    WON = auto()
    WINNER_IS = auto()
    LOST = auto()
    AT = auto()
    AND = auto()
    CP = auto()
    FILLER = auto()
    # A word that undoes the rest, such as "postponed".
    DOUBT = auto()
    FIGURES = auto()
    BREAK = auto()
    OPEN = auto()
    CLOSE = auto()
    WORDS = auto()


BETWEEN = (TokenKind.BEAT, TokenKind.LOST_TO, TokenKind.AGAINST)
ENDS = (TokenKind.BREAK, TokenKind.OPEN, TokenKind.CLOSE)


@dataclass(frozen=True, slots=True)
class GameToken:
    kind: TokenKind
    # As typed, and what it stands for.
    text: str
    value: str = ""

    @property
    def figures(self) -> list[int]:
        return [int(digits) for digits in re.findall(r"\d+", self.text)]


_BEATEN = "beaten defeated crushed routed smashed thrashed destroyed"
_PHRASES = {
    TokenKind.BEAT: "beat, beats, bt, def, defeats, defeat, defeated, bested, crushed, crushes, "
    "routed, smashed, thrashed, destroyed, trounced, overcame, tabled, wiped out, saw off, over, "
    ">, won over, wins over, win over, victory over, triumphed over",
    TokenKind.LOST_TO: "lost to, loses to, lose to, lost against, lost vs, loses against, fell to, "
    "conceded to, loss to, routed vs, routed against, <, "
    + ", ".join(f"{how}{verb} by" for verb in _BEATEN.split() for how in ("", "was ", "were ")),
    TokenKind.AGAINST: "v, vs, versus, against, x, played, plays, fought, met, faced, attacked",
    TokenKind.DRAW: "draw, drew, drawn, draws, tie, tied, stalemate, no winner, nobody won, "
    "drew with, draws with, tied with, draw with, draw between, ended in a draw, =",
    TokenKind.WON: "won, wins, win, w, victory, victorious, 🏆",
    TokenKind.WINNER_IS: "winner, winners, victor, won by, win for, win to, victory for, "
    "victory to",
    TokenKind.LOST: "lost, loses, loss, l, loser, conceded, concedes, surrendered, forfeited, "
    "forfeits, bottled, bottled out, fled, withdrew, gave up",
    TokenKind.AT: "at, in, on, playing, scenario, mission, @",
    TokenKind.AND: "and, &, +, /",
    TokenKind.CP: "cp, cps, pt, pts, point, points, campaign points",
    TokenKind.FILLER: "a, an, the, was, is, result, date, players, each, for, game, battle",
    TokenKind.DOUBT: "not, never, didn't, nearly, almost, postponed, cancelled, canceled, void, "
    "tbd, tbc, unplayed, bye, ?",
}
_KEYWORDS = {way.strip(): kind for kind, ways in _PHRASES.items() for way in ways.split(", ")}
_PIECE = re.compile(
    r"\+?\d{1,6}(?: ?[-–:/] ?\d{1,6})*(?=cp\b|pts?\b|\b)"
    r"|\w+(?:['’-]\w+)*['’]?|[^\w\s*_\"“”.!]|\t|(?<!\b[Dd]ef)(?<!\b[Bb]t)(?<!\b[Vv]s)(?<!\b[Vv])\. "
)
_MARKS = {"(": TokenKind.OPEN, "[": TokenKind.OPEN, ")": TokenKind.CLOSE, "]": TokenKind.CLOSE}
LONGEST_NAME = 8


class KnownNames:
    """The names that a campaign knows. `players` has each player's other names."""

    def __init__(
        self,
        players: Mapping[str, Iterable[str]],
        scenarios: Iterable[str],
        types: Iterable[str] = (),
    ) -> None:
        self.scenarios = Names(scenarios)
        self._known = {key(name): (TokenKind.TYPE, name) for name in types}
        for name in self.scenarios.names:
            self._known |= dict.fromkeys(_ways(name), (TokenKind.SCENARIO, name))
        owners: dict[str, set[str]] = {}
        for player, others in players.items():
            for way in (way for other in others for way in _ways(other)):
                owners.setdefault(way, set()).add(player)
        self._known |= {
            way: (TokenKind.PLAYER, min(who)) for way, who in owners.items() if len(who) == 1
        }
        self._known |= {key(player): (TokenKind.PLAYER, player) for player in players}
        self._known.pop("", None)
        # Jan and Jans fold to one key, so a name typed in full comes first.
        self._exact = {player.casefold(): (TokenKind.PLAYER, player) for player in players}

    def look_up(self, words: str) -> tuple[TokenKind, str] | None:
        return self._exact.get(words.casefold()) or self._known.get(key(words))

    def player(self, words: str) -> str:
        """A stranger is known from here on, under the spelling first met."""
        found = self.look_up(words)
        if found and found[0] is TokenKind.PLAYER:
            return found[1]
        self._known[key(words)] = self._exact[words.casefold()] = TokenKind.PLAYER, words
        return words

    def tokens(self, text: str) -> list[GameToken]:
        pieces = list(_PIECE.finditer(text))
        found: list[GameToken] = []
        at = began = 0
        while at < len(pieces):
            token, length = self._longest(text, pieces[at : at + LONGEST_NAME])
            if (
                token.kind is not TokenKind.WORDS
                or not found
                or found[-1].kind is not TokenKind.WORDS
            ):
                began = pieces[at].start()
                found.append(token)
            else:
                found[-1] = GameToken(TokenKind.WORDS, text[began : pieces[at].end()])
            at += length
        return found

    def _longest(self, text: str, pieces: list[re.Match[str]]) -> tuple[GameToken, int]:
        for length in range(len(pieces), 0, -1):
            words = text[pieces[0].start() : pieces[length - 1].end()]
            keyword = words != "Drew" and _KEYWORDS.get(words.lower().replace("’", "'"))
            whole = words[0].isalnum() and (words[-1].isalnum() or words[-1] in "'’")
            named = whole and self.look_up(words)
            # "Jo, Anna" is not Joanna.
            if named and re.search(r"[,;|\t/]", words) and key(words) == key(named[1]):
                named = words.casefold() == named[1].casefold() and named
            if named and not (keyword and words.islower()):
                return GameToken(named[0], words, named[1]), length
            if keyword:
                return GameToken(keyword, words), length
        if re.fullmatch(r"\+?\d[-–:/ \d]*", words):
            return GameToken(TokenKind.FIGURES, words), 1
        return GameToken(
            TokenKind.WORDS if words[0].isalnum() else _MARKS.get(words, TokenKind.BREAK), words
        ), 1


def _ways(name: str) -> list[str]:
    return [key(name), key(re.sub(r"(?i)^the ", "", name)), key(f"the {name}")]
