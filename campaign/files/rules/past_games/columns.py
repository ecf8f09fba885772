"""A game in a table's row, under headings."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from campaign.files.rules.past_games.dates import date_in_cell, take_date
from campaign.files.rules.past_games.lines import GameLine
from campaign.files.rules.past_games.sentences import Sentence, take_round
from campaign.files.rules.past_games.tokens import KnownNames, TokenKind
from warbands.rules.importers.words import key, tidy, vocabulary, whole_number

_SIDES = "player, warband, side, team, name, p, opponent, army"
_MEANINGS = vocabulary(
    {
        "date": "date, day, when, played, played on, date played, game date, timestamp",
        "round": "round, rnd, rd, r, week, wk, turn, night, session, round number, round no",
        "scenario": "scenario, mission, scenario played, scenario name",
        "player": f"{_SIDES}, attacker, defender, home, away, vs, versus, against, challenger, "
        "participants, who, matchup, pairing, other players",
        "winner": "winner, victor, won by, who won, won, winning player, winning warband",
        "loser": "loser, losing player, losing warband, defeated, lost, beaten",
        "result": "result, outcome, score, w/l",
        "story": "notes, comments, story, report, remarks, summary",
        "number": "#, no, nr, number, id, game, battle, match, game no, game #",
    }
)
_CP = re.compile(r"(?i)\b(?:cps?|campaign points?|points?|pts)(?=\b|\d)")
_PLACES = {"one": 1, "two": 2, "three": 3, "four": 4, "a": 1, "b": 2, "c": 3, "d": 4}
_NUMBERED = re.compile(rf"(?i)(?P<rest>.*?)(?:(?P<n>[1-9])|\b(?P<word>{'|'.join(_PLACES)}))\W*")
_LIST = re.compile(r"(?i)[,;/&+\n]| (?:and|vs?\.?|versus|-|–) ")
_NOBODY = {key(word) for word in ("none", "nobody", "no one", "n/a", "neither")}


@dataclass(frozen=True, slots=True)
class GamesColumn:
    heading: str
    # Empty for one that we have no use for.
    meaning: str
    # For CP: what is left of the heading, such as "winner" or "2".
    whose: str = ""


def columns_of(cells: Sequence[str]) -> list[GamesColumn] | None:
    """None unless the row is one of headings."""
    columns = [_column(tidy(cell)) for cell in cells]
    meanings = [column.meaning for column in columns if column.meaning]
    if len(set(meanings)) < 2 or 2 * len(meanings) < sum(map(bool, cells)):
        return None
    if any(key(column.heading).startswith(("player", "name")) for column in columns):
        # Beside the players' names, these say what they played.
        forces = ("warband", "army")
        columns = [
            GamesColumn(c.heading, "") if key(c.heading).startswith(forces) else c for c in columns
        ]
    return columns if {"player", "winner", "result"} & set(meanings) else None


def _column(heading: str) -> GamesColumn:
    if _CP.search(heading):
        return GamesColumn(heading, "cp", key(_CP.sub("", heading)))
    numbered = _NUMBERED.fullmatch(heading)
    plain = _MEANINGS.get(key(heading)) or _MEANINGS.get(key(heading.partition("(")[0]))
    if not plain and numbered and _MEANINGS.get(key(numbered["rest"])) == "player":
        return GamesColumn(heading, "player")
    return GamesColumn(heading, plain or "")


def read_row(
    number: int, cells: Sequence[str], columns: Sequence[GamesColumn], known: KnownNames
) -> GameLine:
    line = GameLine(number, ", ".join(filter(None, cells)))
    line.unused += filter(None, cells[len(columns) :])
    row = list(zip_longest(columns, cells[: len(columns)], fillvalue=""))
    filled = [
        (c, cell) for c, cell in row if isinstance(c, GamesColumn) and re.search(r"\w", str(cell))
    ]
    under: dict[GamesColumn, list[str]] = {}
    filled.sort(key=lambda pair: _place(pair[0]))
    for column, cell in ((column, str(cell)) for column, cell in filled):
        if column.meaning == "player":
            under[column] = _players(line, cell, known)
            line.seat(*under[column])
        elif column.meaning == "story":
            line.story = cell
        elif column.meaning == "scenario":
            line.scenario = tidy(cell)
        elif column.meaning in ("date", "round"):
            _when(line, column, cell)
    for meaning in ("winner", "loser", "result"):
        for cell in (str(cell) for column, cell in filled if column.meaning == meaning):
            _result(line, meaning, cell, under, known)
    _points(line, [(c, str(cell)) for c, cell in filled if c.meaning == "cp"], under, known)
    return line


def _place(column: GamesColumn) -> int:
    """Player 1 is the first player, and an opponent the last, wherever their columns stand."""
    if column.meaning != "player":
        return 0
    if numbered := _NUMBERED.fullmatch(column.heading):
        return int(numbered["n"] or _PLACES[numbered["word"].lower()])
    return 10 * (key(column.heading) in map(key, ("opponent", "against", "vs", "away")))


def _when(line: GameLine, column: GamesColumn, cell: str) -> None:
    named, rest = take_round(cell)
    if column.meaning == "round" and (named or whole_number(cell)) is not None:
        line.round = named or whole_number(cell)
        line.date = line.date or take_date(rest if named else "")[0]
    elif typed := date_in_cell(cell):
        line.date = typed
    elif named:
        line.round = named
    else:
        line.faults.append(f"“{cell[:40]}” is no {column.meaning} that we can read.")


def _players(line: GameLine, cell: str, known: KnownNames) -> list[str]:
    found = []
    for name in map(tidy, [cell] if known.look_up(cell) else _LIST.split(cell)):
        bare, _, aside = name.partition("(")
        if key(bare):
            found.append(known.player(name if known.look_up(name) else bare.strip()))
        if aside and not known.look_up(aside):
            line.unused.append(aside.rstrip(")"))
    return found


def _result(
    line: GameLine, meaning: str, cell: str, under: dict[GamesColumn, list[str]], known: KnownNames
) -> None:
    tokens = known.tokens(cell)
    kinds = {token.kind for token in tokens} - {TokenKind.FILLER}
    seats = list(under.values())
    side = _side(re.sub(r"(?i) (wins?|won|victory)$", "", cell), under)
    if kinds == {TokenKind.DRAW} or key(cell) in _NOBODY or (meaning, cell) == ("result", "D"):
        if meaning != "loser":
            line.decide([])
    elif side and TokenKind.PLAYER not in kinds and meaning != "loser":
        line.decide(side)
    elif seats and (kinds == {TokenKind.WON} or key(cell) in (key("yes"), "y", "true")):
        line.decide(seats[0])
    elif seats and (kinds == {TokenKind.LOST} or key(cell) in ("no", "n", "false")):
        line.all_but(seats[0])
    elif kinds - {
        TokenKind.PLAYER,
        TokenKind.WORDS,
        TokenKind.AND,
        TokenKind.BREAK,
        TokenKind.TYPE,
        TokenKind.OPEN,
        TokenKind.CLOSE,
    }:
        told = GameLine(line.number, cell, round=0, scenario="-", players=list(line.players))
        Sentence(told, tokens, known).read()
        line.seat(*told.players)
        line.unused += told.unused
        line.guesses += told.guesses
        line.faults += told.faults
        line.cp |= told.cp
        if told.winners is not None:
            line.decide(told.winners)
    else:
        _named(line, meaning, cell, known)


def _named(line: GameLine, meaning: str, cell: str, known: KnownNames) -> None:
    named = _players(line, cell, known)
    if len(line.players) > 1 and not set(named) <= set(line.players) and meaning != "loser":
        # It may be a short name for one of them, which only the organiser can say.
        line.outsiders += [name for name in named if name not in line.players]
    line.seat(*named)
    if meaning != "loser":
        line.decide(named)
    elif line.winners is None:
        line.all_but(named)


def _side(words: str, under: dict[GamesColumn, list[str]]) -> list[str]:
    """The players under the heading that the words name: "Attacker", "Player 2" or "B"."""
    for column, players in under.items():
        if key(words) == key(column.heading):
            return players
    numbered = _NUMBERED.fullmatch(words)
    if numbered and (not numbered["rest"] or _MEANINGS.get(key(numbered["rest"])) == "player"):
        place = int(numbered["n"] or _PLACES[numbered["word"].lower()])
        return [*under.values(), *[[]] * place][place - 1]
    return []


def _points(
    line: GameLine,
    cells: Sequence[tuple[GamesColumn, str]],
    under: dict[GamesColumn, list[str]],
    known: KnownNames,
) -> None:
    winners, loose = line.winners or [], []
    sides = {"winner": winners or line.players[:1]}
    sides["loser"] = [player for player in line.players if player not in sides["winner"]]
    for column, cell in cells:
        tokens, figure = known.tokens(cell), whole_number(cell)
        figures = [n for token in tokens if token.kind is TokenKind.FIGURES for n in token.figures]
        named = [token.value for token in tokens if token.kind is TokenKind.PLAYER]
        whose = sides.get(_MEANINGS.get(column.whose, "")) or _side(column.whose, under)
        if figure is not None and whose:
            line.cp |= dict.fromkeys(whose, figure)
        elif figure is not None:
            loose.append(figure)
        elif named and len(named) == len(figures):
            line.cp |= zip(named, figures, strict=True)
        elif len(figures) > 1 and not named and not re.search(r"\d\.\d", cell):
            loose += figures
        else:
            line.faults.append(f"“{cell[:40]}” is no whole number of CP.")
    if loose:
        line.share_out(loose)
