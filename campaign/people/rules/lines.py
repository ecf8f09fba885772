"""One player's line: which of its pieces is the player, the warband, its type or a figure."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from campaign.objectives.rules.book import book
from campaign.people.rules.names import Seated, player_meant, warband_meant
from scenarios.rules.refusal import Refusal
from warbands.rules.importers.findings import Doubt, Finding, quoted
from warbands.rules.importers.words import Match, Names, key, tidy, whole_number

# “Points” of this many are the size of an army or a warband, not its score.
ARMY_POINTS = 200

_LABELS = {
    "cp": r"cps?|campaign (?:points?|pts)",
    "points": r"pts?|points?|punkte|score",
    "rating": r"(?:warband )?rating|rated|wr",
    "other": r"wins?|won|loss(?:es)?|lost|draws?|drawn|games?(?: played)?|played|gc|gold|shards?",
}
_LABEL = "|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items())
_NUMBER = r"(?P<number>(?:(?<!\S)-)?\d{1,6}(?:[.,]\d{3}|\.\d{1,2})?)"
_NUMBER_FIRST = re.compile(rf"(?<![\w.]){_NUMBER} ?(?:{_LABEL})\b\.?", re.IGNORECASE)
_LABEL_FIRST = re.compile(rf"\b(?:{_LABEL})[ :=]{{0,3}}{_NUMBER}\b", re.IGNORECASE)
_RECORD = re.compile(r"\b(?:\d{1,2}[-/]\d{1,2}[-/]\d{1,2}|(?:(?:[WDL]\d\d?|\d\d?[WDL])\b ?){2,4})")
_MARK = r" [-–—/=>·]{1,2} |(?<=\w)- | -(?=[^\W\d])|[–—→]|\.{3,}|: | (?:plays|is playing|playing) "
_PIECES = re.compile(
    r'(?:^|(?<=[,;|\t ]))(?P<quoted>"[^"]{1,200}")|[(\[](?P<aside>[^()\[\]]{0,200})[)\]]'
    rf"|(?P<mark>[\t;|]|{_MARK})|(?P<comma>,)"
)
_ADDRESS = re.compile(r"<[^<>@ ]{1,64}@[^<> ]{1,100}>")
_REMARK = re.compile(
    r"(maybe|late|tb[acd]|undecided|paid|new|organi[sz]er|host|not sure|absent)\b.{0,12}|\S+@\S+",
    re.IGNORECASE,
)


@dataclass(slots=True, kw_only=True)
class PlayerLine:
    """As written, so that the preview can show a figure that isn't one."""

    player: str = ""
    warband: str = ""
    type: str = ""
    cp: str = ""
    rating: str = ""


@dataclass(slots=True, kw_only=True)
class LineWithObjective(PlayerLine):
    objective: str = ""


@dataclass(slots=True)
class PlayerList:
    lines: list[PlayerLine] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class LinePiece:
    text: str
    bracketed: bool = False
    # Only a comma parts it from the piece before, on a line that dashes or brackets lay out.
    runs_on: bool = False


def pieces_of(text: str) -> list[LinePiece]:
    pieces: list[LinePiece] = []
    start, after_comma, commas_part = 0, False, None
    for found in _PIECES.finditer(text):
        if found.lastgroup == "quoted":
            continue
        pieces.append(LinePiece(text[start : found.start()], runs_on=after_comma))
        if found.lastgroup == "aside":
            pieces += [
                LinePiece(part, bracketed=True) for part in re.split("[,;\t]", found["aside"])
            ]
        if commas_part is None:
            commas_part = found.lastgroup == "comma"
        start, after_comma = found.end(), found.lastgroup == "comma" and not commas_part
    pieces.append(LinePiece(text[start:], runs_on=after_comma))
    trimmed = (LinePiece(_trimmed(piece.text), piece.bracketed, piece.runs_on) for piece in pieces)
    return [piece for piece in trimmed if piece.text.strip("-–—?.,:/= ")]


def _trimmed(text: str) -> str:
    text = re.sub(r"^[-–—:] | [-–—:]$|:$", "", tidy(text))
    return re.sub(r'^["“]([^"“”]*)["”]$', r"\1", text).strip()


class LineReader:
    """Reads lines that stand under no headings, and tells `findings` what it guessed or left."""

    def __init__(
        self,
        types: Names,
        seated: Sequence[Seated],
        findings: list[Finding],
        keeps_objectives: bool = False,
    ) -> None:
        self.line = LineWithObjective if keeps_objectives else PlayerLine
        self.types, self.seated, self.findings = types, seated, findings
        self.objectives = Names(objective.name for objective in book().objectives)
        self.where = ""

    def note(self, doubt: Doubt, text: str) -> None:
        self.findings.append(Finding(doubt, text, self.where))

    def leave_out(self, text: str) -> None:
        self.note(Doubt.LEFT_OUT, f"{quoted(text)} is not read.")

    def typed(self, text: str) -> PlayerLine:
        line = self.line()
        for address in _ADDRESS.findall(text):
            self.leave_out(address)
        text = _ADDRESS.sub("\t", text)
        return self.sort(pieces_of(self._without_figures(text, line)), line)

    def _without_figures(self, text: str, line: PlayerLine) -> str:
        """Takes the figures that say what they are."""
        for record in _RECORD.findall(text):
            self.leave_out(record)
        text = _RECORD.sub("\t", text)
        # In “CP 12 rating 150”, 12 is no rating: the line's first figure sets the order.
        orders = [_NUMBER_FIRST, _LABEL_FIRST]
        orders.sort(key=lambda order: found.start() if (found := order.search(text)) else 0)
        figures: list[re.Match[str]] = []
        for order in orders:
            figures += order.finditer(text)
            text = order.sub("\t", text)
        for figure in sorted(figures, key=lambda figure: not figure["cp"]):
            score = figure["points"] and (whole_number(figure["number"]) or 0) < ARMY_POINTS
            name = "cp" if figure["cp"] or score else "rating" if figure["rating"] else ""
            if name and not getattr(line, name):
                setattr(line, name, figure["number"])
            else:
                self.leave_out(figure[0])
        return text

    def sort(self, pieces: list[LinePiece], line: PlayerLine) -> PlayerLine:
        if pieces[1:] and whole_number(pieces[0].text) is not None:
            pieces = pieces[1:]  # The place in the table.
        self._take_figures([piece.text for piece in pieces if _is_figure(piece)], line)
        words = [piece for piece in pieces if not _is_figure(piece)]
        words = words[:1] + [piece for piece in words[1:] if not self._is_aside(piece.text, line)]
        if not words:
            return line
        line.player = words.pop(self._player_among(words)).text
        self._take_type(words, line)
        names = sorted(_run_together(words), key=lambda piece: piece.bracketed)
        for name in ("warband", "type"):
            if names and not getattr(line, name):
                setattr(line, name, names.pop(0).text)
        if names:
            self.leave_out(", ".join(piece.text for piece in names))
        return line

    def _take_figures(self, figures: list[str], line: PlayerLine) -> None:
        if len(figures) > 2 and not line.cp:
            raise Refusal(
                f"{self.where} has {len(figures)} figures. Add a row of headings that names CP "
                "and Rating, so that we can tell them apart."
            )
        if line.cp:
            for figure in figures:
                self.leave_out(figure)
        elif figures:
            order, text = ["cp", "rating"], "CP and then the rating"
            if (whole_number(figures[0]) or 0) > 60 > (whole_number([*figures, "0"][1]) or 0):
                order, text = ["rating", "cp"], "the rating and then CP"
            for name, figure in zip(order, figures, strict=False):
                if getattr(line, name):
                    self.leave_out(figure)
                else:
                    setattr(line, name, figure)
            text = f"With no headings, the figures are read as {text}."
            self.findings.append(Finding(Doubt.GUESSED, text))

    def take_objective(self, text: str, line: PlayerLine) -> bool:
        """False if the text names none."""
        match = self.objectives.exact(text) or self.objectives.exact(f"The {text}")
        if match and isinstance(line, LineWithObjective) and not line.objective:
            line.objective = match.name
        elif match:
            told = f"{quoted(text)} is an objective. Players pick theirs on their own page."
            self.note(Doubt.LEFT_OUT, told)
        return bool(match)

    def _is_aside(self, text: str, line: PlayerLine) -> bool:
        if self.take_objective(text, line):
            return True
        if remark := _REMARK.fullmatch(text) and not re.search(r" [A-Z]", text):
            self.leave_out(text)
        return bool(remark)

    def _player_among(self, words: list[LinePiece]) -> int:
        """The first piece, unless that is plainly the warband."""
        for place, piece in enumerate(words[:3]):
            if (meant := player_meant(piece.text, self.seated)) and meant.sure:
                return place
        if not words[1:]:
            return 0
        first, second = words[0].text, words[1].text
        band = warband_meant(first, self.seated)
        named_so = first.startswith("The ") and not second.startswith("The ")
        if (self.types.exact(first) or named_so or (band and band.sure)) and not self.type(second):
            self.note(Doubt.GUESSED, f"{quoted(second)} is read as the player.")
            return 1
        if words[1].bracketed and not (words[2:] or self.type(second) or second.startswith("The ")):
            told = f"{quoted(second)} is no type that we know, so it is read as the warband's name"
            self.note(Doubt.GUESSED, f"{told}, and {quoted(first)} as the player.")
        return 0

    def type(self, text: str) -> Match | None:
        return self.types.meant(text) if len(key(text)) > 3 else self.types.exact(text)

    def _take_type(self, words: list[LinePiece], line: PlayerLine) -> None:
        if words[1:] and (whole := self.types.exact(" of ".join(p.text for p in words))):
            line.type = whole.name  # “Skaven, Clan Pestilens”
            words.clear()
            return
        ranks = {
            place: (match.sure, piece.bracketed, place)
            for place, piece in enumerate(words[:6])
            if (match := self.type(piece.text)) and (match.sure or not piece.runs_on)
        }
        if ranks:
            line.type = words.pop(max(ranks, key=ranks.__getitem__)).text
            return
        # “Anna Skaven”, “Anna with Skaven”, “Anna’s Skaven”
        for gap in islice(re.finditer("[ /:-]", line.player), 5):
            if self.types.exact(rest := line.player[gap.end() :]):
                line.player = re.sub(r"(['’]s| with| as)$", "", line.player[: gap.start()])
                line.type = rest
                return


def _is_figure(piece: LinePiece) -> bool:
    return whole_number(piece.text) is not None or bool(re.fullmatch(r"\d+\.\d+", piece.text))


def _run_together(words: list[LinePiece]) -> list[LinePiece]:
    """“Blood, Sweat and Tears” is one name."""
    joined: list[LinePiece] = []
    for piece in words:
        if (
            joined
            and (piece.runs_on or piece.bracketed)
            and joined[-1].bracketed == piece.bracketed
        ):
            piece = LinePiece(f"{joined.pop().text}, {piece.text}", piece.bracketed)
        joined.append(piece)
    return joined
