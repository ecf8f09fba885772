"""A line cut into the names, verbs and figures that tell of a game."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from warbands.rules.importers.words import Names, key


class Part(Enum):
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


BETWEEN = (Part.BEAT, Part.LOST_TO, Part.AGAINST)
ENDS = (Part.BREAK, Part.OPEN, Part.CLOSE)


@dataclass(frozen=True, slots=True)
class Token:
    part: Part
    # As typed, and what it stands for.
    text: str
    value: str = ""

    @property
    def figures(self) -> list[int]:
        return [int(digits) for digits in re.findall(r"\d+", self.text)]


_BEATEN = "beaten defeated crushed routed smashed thrashed destroyed"
_PHRASES = {
    Part.BEAT: "beat, beats, bt, def, defeats, defeat, defeated, bested, crushed, crushes, routed, "
    "smashed, thrashed, destroyed, trounced, overcame, tabled, wiped out, saw off, over, >, "
    "won over, wins over, win over, victory over, triumphed over",
    Part.LOST_TO: "lost to, loses to, lose to, lost against, lost vs, loses against, fell to, "
    "conceded to, loss to, routed vs, routed against, <, "
    + ", ".join(f"{how}{verb} by" for verb in _BEATEN.split() for how in ("", "was ", "were ")),
    Part.AGAINST: "v, vs, versus, against, x, played, plays, fought, met, faced, attacked",
    Part.DRAW: "draw, drew, drawn, draws, tie, tied, stalemate, no winner, nobody won, drew with, "
    "draws with, tied with, draw with, draw between, ended in a draw, =",
    Part.WON: "won, wins, win, w, victory, victorious, 🏆",
    Part.WINNER_IS: "winner, winners, victor, won by, win for, win to, victory for, victory to",
    Part.LOST: "lost, loses, loss, l, loser, conceded, concedes, surrendered, forfeited, "
    "forfeits, bottled, bottled out, fled, withdrew, gave up",
    Part.AT: "at, in, on, playing, scenario, mission, @",
    Part.AND: "and, &, +, /",
    Part.CP: "cp, cps, pt, pts, point, points, campaign points",
    Part.FILLER: "a, an, the, was, is, result, date, players, each, for, game, battle",
    Part.DOUBT: "not, never, didn't, nearly, almost, postponed, cancelled, canceled, void, tbd, "
    "tbc, unplayed, bye, ?",
}
_KEYWORDS = {way.strip(): part for part, ways in _PHRASES.items() for way in ways.split(", ")}
_PIECE = re.compile(
    r"\+?\d{1,6}(?: ?[-–:/] ?\d{1,6})*(?=cp\b|pts?\b|\b)"
    r"|\w+(?:['’-]\w+)*['’]?|[^\w\s*_\"“”.!]|\t|(?<!\b[Dd]ef)(?<!\b[Bb]t)(?<!\b[Vv]s)(?<!\b[Vv])\. "
)
_MARKS = {"(": Part.OPEN, "[": Part.OPEN, ")": Part.CLOSE, "]": Part.CLOSE}
LONGEST_NAME = 8


class Vocabulary:
    """The names that a campaign knows. `players` has each player's other names."""

    def __init__(
        self,
        players: Mapping[str, Iterable[str]],
        scenarios: Iterable[str],
        types: Iterable[str] = (),
    ) -> None:
        self.scenarios = Names(scenarios)
        self._known = {key(name): (Part.TYPE, name) for name in types}
        for name in self.scenarios.names:
            self._known |= dict.fromkeys(_ways(name), (Part.SCENARIO, name))
        owners: dict[str, set[str]] = {}
        for player, others in players.items():
            for way in (way for other in others for way in _ways(other)):
                owners.setdefault(way, set()).add(player)
        self._known |= {
            way: (Part.PLAYER, min(who)) for way, who in owners.items() if len(who) == 1
        }
        self._known |= {key(player): (Part.PLAYER, player) for player in players}
        self._known.pop("", None)
        # Jan and Jans fold to one key, so a name typed in full comes first.
        self._exact = {player.casefold(): (Part.PLAYER, player) for player in players}

    def look_up(self, words: str) -> tuple[Part, str] | None:
        return self._exact.get(words.casefold()) or self._known.get(key(words))

    def player(self, words: str) -> str:
        """A stranger is known from here on, under the spelling first met."""
        found = self.look_up(words)
        if found and found[0] is Part.PLAYER:
            return found[1]
        self._known[key(words)] = self._exact[words.casefold()] = Part.PLAYER, words
        return words

    def tokens(self, text: str) -> list[Token]:
        pieces = list(_PIECE.finditer(text))
        found: list[Token] = []
        at = began = 0
        while at < len(pieces):
            token, length = self._longest(text, pieces[at : at + LONGEST_NAME])
            if token.part is not Part.WORDS or not found or found[-1].part is not Part.WORDS:
                began = pieces[at].start()
                found.append(token)
            else:
                found[-1] = Token(Part.WORDS, text[began : pieces[at].end()])
            at += length
        return found

    def _longest(self, text: str, pieces: list[re.Match[str]]) -> tuple[Token, int]:
        for length in range(len(pieces), 0, -1):
            words = text[pieces[0].start() : pieces[length - 1].end()]
            keyword = words != "Drew" and _KEYWORDS.get(words.lower().replace("’", "'"))
            whole = words[0].isalnum() and (words[-1].isalnum() or words[-1] in "'’")
            named = whole and self.look_up(words)
            # "Jo, Anna" is not Joanna.
            if named and re.search(r"[,;|\t/]", words) and key(words) == key(named[1]):
                named = words.casefold() == named[1].casefold() and named
            if named and not (keyword and words.islower()):
                return Token(named[0], words, named[1]), length
            if keyword:
                return Token(keyword, words), length
        if re.fullmatch(r"\+?\d[-–:/ \d]*", words):
            return Token(Part.FIGURES, words), 1
        return Token(Part.WORDS if words[0].isalnum() else _MARKS.get(words, Part.BREAK), words), 1


def _ways(name: str) -> list[str]:
    return [key(name), key(re.sub(r"(?i)^the ", "", name)), key(f"the {name}")]
