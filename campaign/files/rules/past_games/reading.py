"""From a paste or a file to games, with every doubt either asked about or reported."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from campaign.core.rules.past_result import MOST_CP
from campaign.files.rules.past_games import dates
from campaign.files.rules.past_games.columns import GamesColumn, columns_of, read_row
from campaign.files.rules.past_games.lines import GameLine
from campaign.files.rules.past_games.sentences import read_sentence
from campaign.files.rules.past_games.tokens import KnownNames
from scenarios.rules.describe import listed
from scenarios.rules.refusal import Refusal
from warbands.rules.importers.files import sheets_of, text_of, zipped
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.words import tidy

MOST_LINES = 500
LONGEST_LINE = 1000
MOST_CHARACTERS = 60_000
MOST_ROUNDS = 500
LONGEST_NAME = 60
_LINE = re.compile(r'((?:(?<=[,;\t])"(?:[^"]|""){0,1000}"(?=[,;\t\n]|$)|[^\n])*)(?:\n|$)')


@dataclass(frozen=True, slots=True, kw_only=True)
class PastGame:
    line: int = 0
    players: tuple[str, ...]
    # Empty for a draw.
    winners: tuple[str, ...]
    round: int | None = None
    played_on: date | None = None
    scenario: str = ""
    # Whoever is not here gets what the campaign pays.
    cp: Mapping[str, int] = field(default_factory=dict)
    story: str = ""


def as_text(data: bytes | str) -> str:
    """A workbook becomes lines of tabbed cells, so that its preview can be edited like a paste."""
    if not zipped(data):
        return text_of(data)
    rows = (row for sheet in sheets_of(data) for row in sheet.rows)
    return "\n".join("\t".join(map(tidy, row.cells)) for row in rows)


class Story:
    """The lines as they were read. `games` settles their names and dates."""

    def __init__(self, text: str, known: KnownNames) -> None:
        numbered = [(n, line) for n, line in _numbered(text[: MOST_CHARACTERS + 1]) if line.strip()]
        if len(numbered) > MOST_LINES or len(text) > MOST_CHARACTERS:
            raise Refusal(
                f"That is more than {MOST_LINES} lines or {MOST_CHARACTERS:,} characters. "
                "Bring it in a part at a time."
            )
        for number, line in numbered:
            if len(line) > LONGEST_LINE:
                raise Refusal(f"Line {number} is longer than {LONGEST_LINE:,} characters.")
        self.known = known
        self._spare: list[Finding] = []
        # A stranger whom only a later line shows to be a player is one in the earlier lines too.
        list(self._read(numbered))
        self._spare = []
        self.lines = list(self._read(numbered))
        typed = [line.date for line in self.lines if line.date]
        self.orders = dates.orders_that_fit(typed)
        # A date to ask about, if the list itself does not show which way round they are.
        unsure = (each for each in typed if len(self.orders) > 1 and dates.reads_two_ways(each))
        self.two_ways = next(unsure, None)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for line in self.lines for name in line.players))

    def _read(self, numbered: Sequence[tuple[int, str]]) -> Iterator[GameLine]:
        columns: list[GamesColumn] | None = None
        separator, above = "", GameLine(0, "")
        for number, raw in numbered:
            text = "\t".join(map(tidy, raw.split("\t")))
            if not any(map(str.isalnum, text)) or text.startswith(("sep=", "```")):
                continue
            mark = max("\t|;,", key=text.count)
            if headings := columns_of(_cells(text, mark)):
                columns, separator = headings, mark
                spare = [quoted(c.heading) for c in columns if c.heading and not c.meaning]
                if spare:
                    self._leave_out(number, f"No use was found for the column {listed(spare)}.")
                continue
            cells = _cells(text, separator) if columns else []
            if columns and sum(map(bool, cells)) > 1:
                line = read_row(number, cells, columns, self.known)
            else:
                line = read_sentence(number, text, self.known)
            if len(line.players) > 1 or line.winners is not None:
                yield _under(above, line)
            elif (line.round or line.date) and not line.players:
                above = _under(above, line)
                if spare := list(filter(None, (line.scenario, *line.unused))):
                    self._leave_out(number, f"{listed(map(quoted, spare))} was not used.")
                continue
            else:
                self._leave_out(number, f"{quoted(line.text)} is not a game.")
                continue
            above = line

    def _leave_out(self, number: int, why: str) -> None:
        self._spare.append(Finding(Doubt.LEFT_OUT, why, f"Line {number}"))

    def games(
        self, today: date, order: dates.Order = "day", who: Mapping[str, str] | None = None
    ) -> tuple[list[PastGame], list[Finding]]:
        """Oldest first. `who` has the player meant by each name that the campaign doesn't know."""
        games, findings = [], list(self._spare)
        guesses: dict[str, list[int]] = defaultdict(list)
        order = order if order in self.orders else min(self.orders)
        for line in self.lines:
            game, where = self._game(line, today, order, who or {}), f"Line {line.number}"
            if fault := next(_faults(line, game, today, who or {}), ""):
                findings.append(Finding(Doubt.WRONG, f"{quoted(line.text)}. {fault}", where))
                continue
            games.append(game)
            for guess in self._guesses(line, game):
                guesses[guess].append(line.number)
            if line.unused:
                unused = f"{listed(map(quoted, line.unused))} was not used."
                findings.append(Finding(Doubt.LEFT_OUT, unused, where))
        findings += [Finding(Doubt.GUESSED, text, _lines(at)) for text, at in guesses.items()]
        games.sort(key=lambda game: (game.round or 0, game.played_on or date.min))
        return games, findings

    def _game(
        self, line: GameLine, today: date, order: dates.Order, who: Mapping[str, str]
    ) -> PastGame:
        def meant(names: Iterable[str]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(who.get(name, name) for name in names))

        if line.date and len(self.orders) > 1 and not dates.reads_two_ways(line.date):
            order = "month" if line.date.second > 12 else "day"
        scenario = self.known.scenarios.spelt(line.scenario) or self.known.scenarios.exact(
            f"The {line.scenario}"
        )
        return PastGame(
            line=line.number,
            players=meant(line.players),
            winners=meant(line.winners or ()),
            round=line.round,
            played_on=line.date.read(order, today) if line.date else None,
            scenario=scenario.name if scenario else line.scenario,
            cp={who.get(name, name): figure for name, figure in line.cp.items()},
            story=line.story,
        )

    def _guesses(self, line: GameLine, game: PastGame) -> Iterator[str]:
        yield from line.guesses
        if game.scenario and game.scenario not in self.known.scenarios.names:
            yield f"{quoted(game.scenario)} is kept as the name of a scenario that we don’t have."
        elif (match := self.known.scenarios.spelt(line.scenario)) and not match.sure:
            yield f"{quoted(line.scenario)} is taken as {game.scenario}."
        if line.date and game.played_on and line.date.year is None:
            yield f"A date with no year is taken as in {game.played_on.year}."
        if game.round is None and game.played_on is None:
            yield "A game with no round and no date is dated today."


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    """A quoted cell that runs over several lines belongs to the line where it begins."""
    number = 1
    for line in _LINE.findall("\n".join(text.splitlines())):
        yield number, line.replace("\n", " ")
        number += line.count("\n") + 1


def _cells(text: str, separator: str) -> list[str]:
    [cells] = csv.reader([text], delimiter=separator, skipinitialspace=separator != "\t")
    return [cell.strip(" *") for cell in cells]


def _under(above: GameLine, line: GameLine) -> GameLine:
    """A round or a date that is written once holds for the lines below it."""
    if line.round is None and (line.date in (None, above.date) or not above.players):
        line.round = above.round
    if line.date is None and (line.round == above.round or not (above.round or above.players)):
        line.date = above.date
    return line


def _faults(line: GameLine, game: PastGame, today: date, who: Mapping[str, str]) -> Iterator[str]:
    yield from line.faults
    others = Counter(who.get(name, name) for name in line.players if name not in line.outsiders)
    if len(game.players) < 2:
        yield "A game needs two different players."
    for name in line.outsiders:
        if who.get(name, name) not in others:
            yield f"The winner, {quoted(name)}, is not one of its players."
    if line.winners is None:
        yield "It doesn’t say who won. Add the winner, or “draw”."
    if set(game.winners) == set(game.players):
        yield "It names everyone as the winner."
    if not game.cp.keys() <= set(game.players):
        yield "It gives CP to somebody who did not play."
    yield from _out_of_range(line, game, today)


def _out_of_range(line: GameLine, game: PastGame, today: date) -> Iterator[str]:
    if line.date and (game.played_on is None or game.played_on.year < dates.EARLIEST_YEAR):
        yield f"There is no such day as {quoted(line.date.text)}."
    if game.played_on and game.played_on > today:
        yield f"{game.played_on.day} {game.played_on:%B %Y} is still to come."
    if game.round is not None and not 1 <= game.round <= MOST_ROUNDS:
        yield f"Rounds run from 1 to {MOST_ROUNDS}."
    if not all(0 <= figure <= MOST_CP for figure in game.cp.values()):
        yield f"A game pays from 0 to {MOST_CP} CP."
    if max(map(len, (*game.players, game.scenario))) > LONGEST_NAME:
        yield f"A name has at most {LONGEST_NAME} characters."


def _lines(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return f"Line {numbers[0]}"
    more = [f"{len(numbers) - 3} more"] if numbers[4:] else []
    return f"Lines {listed([*map(str, numbers[: 3 if more else 4]), *more])}"
