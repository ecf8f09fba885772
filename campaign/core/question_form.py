"""The one form for every procedure's questions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import Any

from django.http import QueryDict

from scenarios.rules.questions import (
    Answers,
    Number,
    Option,
    Pick,
    PickMany,
    Question,
    Roll,
    Words,
    YesNo,
)

# Above this, dice are typed in a row rather than tapped one by one.
MOST_TAPPED_DICE = 6
# The name of the button that has the server roll whatever dice were left blank.
ROLL_FOR_ME = "roll-for-me"
ROLL_FOR_ALL = "roll-for-all"


@dataclass(frozen=True, slots=True)
class Choice:
    value: str
    label: str
    hint: str
    chosen: bool
    group: str = ""


@dataclass(frozen=True)
class Field:
    """A question as the template draws it."""

    question: Question
    id: str
    typed: Sequence[str]
    error: str = ""

    @property
    def widget(self) -> str:
        match self.question:
            case Roll(dice=dice):
                return "dice" if dice.count <= MOST_TAPPED_DICE and dice.sides <= 6 else "faces"
            case Number():
                return "number"
            case Words():
                return "words"
            case PickMany():
                return "checkbox"
        return "radio"

    @property
    def value(self) -> str:
        return " ".join(self.typed)

    @property
    def choices(self) -> list[Choice]:
        options: Sequence[Option] = [Option("no", "No"), Option("yes", "Yes")]
        if isinstance(self.question, Pick | PickMany):
            options = self.question.options
        return [Choice(o.value, o.label, o.hint, o.value in self.typed, o.group) for o in options]

    @property
    def wordy(self) -> bool:
        return any(choice.hint or len(choice.label) > 28 for choice in self.choices)

    @property
    def dice(self) -> list[list[tuple[int, bool]]]:
        """For each die, its faces and which was tapped."""
        assert isinstance(self.question, Roll)
        dice = self.question.dice
        tapped = [*self.typed, *[""] * dice.count][: dice.count]
        return [[(face, str(face) == t) for face in range(1, dice.sides + 1)] for t in tapped]


class QuestionForm:
    """Each input is named by its question's key; a tapped die by the key, "#" and its place."""

    def __init__(
        self,
        questions: Sequence[Question],
        data: QueryDict | None = None,
        initial: Answers | None = None,
        *,
        checking: bool = True,
        prefix: str = "q",
    ) -> None:
        """Without `checking`, the data only refills the inputs, as after a stale form."""
        self.questions = questions
        self.bound = data is not None and checking
        self.rolling = data is not None and ROLL_FOR_ME in data
        self.answers: dict[str, Any] = {}
        self._initial = initial or {}
        self._sent = {q.key: _sent(q, data) if data is not None else [] for q in questions}
        self._showing = {question.key for question in _applying(questions, self._sent)}
        self.fields = [
            self._field(f"{prefix}{at}", question) for at, question in enumerate(questions)
        ]

    def is_valid(self) -> bool:
        return self.bound and not self.errors

    @property
    def errors(self) -> list[Field]:
        return [field for field in self.fields if field.error]

    @property
    def has_dice(self) -> bool:
        return any(isinstance(question, Roll) for question in self.questions)

    @property
    def dice_are_in(self) -> bool:
        """Whether every roll is filled in, as when a step is being mended."""
        rolls = [(f.question, list(f.typed)) for f in self.fields if isinstance(f.question, Roll)]
        return not any(roll.fault(_read(roll, typed)) for roll, typed in rolls)

    @property
    def groups(self) -> list[tuple[str, list[Field]]]:
        by_heading = groupby(self.fields, lambda field: field.question.heading)
        return [(heading, list(fields)) for heading, fields in by_heading]

    def _field(self, id: str, question: Question) -> Field:
        typed = self._sent[question.key]
        if not self.bound:
            return Field(question, id, typed or _written(_preselected(question, self._initial)))
        if question.key not in self._showing and not isinstance(question, Roll):
            # The same for everyone, so that two reports differ only in what was really asked.
            self.answers[question.key] = question.likely(Random(0))
            return Field(question, id, typed)
        if isinstance(question, Roll) and not any(typed):
            error = "" if self.rolling else "Give the dice that you rolled, or have them rolled."
            return Field(question, id, typed, error)
        answer = _read(question, typed)
        if fault := question.fault(answer):
            return Field(question, id, typed, fault)
        self.answers[question.key] = answer
        return Field(question, id, typed)


def _sent(question: Question, data: QueryDict) -> list[str]:
    if isinstance(question, Roll) and question.key not in data:
        return [data.get(f"{question.key}#{at}", "") for at in range(question.dice.count)]
    return [text.strip() for text in data.getlist(question.key)]


def _preselected(question: Question, initial: Answers) -> object:
    if question.key in initial and not question.fault(initial[question.key]):
        return initial[question.key]
    if isinstance(question, Roll) and isinstance(dice := initial.get(question.key), list):
        # A correction has given a step that is being mended one die more or fewer.
        return dice[: question.dice.count] if len(dice) != question.dice.count else None
    return getattr(question, "default", None)


def _written(answer: object) -> list[str]:
    if isinstance(answer, bool):
        return ["yes" if answer else "no"]
    if isinstance(answer, list | tuple):
        return [str(each) for each in answer]
    return [] if answer is None else [str(answer)]


def _read(question: Question, typed: list[str]) -> object:
    text = " ".join(typed).strip()
    match question:
        case Roll():
            # "2 3 6", "2,3,6" and "236" are all three dice.
            one_face = r"-?\d" if question.dice.sides < 10 and text.isdigit() else r"[^\s,;+]+"
            return [_whole(face) for face in re.findall(one_face, text)]
        case Number():
            return _whole(text)
        case YesNo():
            return {"yes": True, "no": False}.get(text)
        case PickMany():
            return typed
    return "".join(letter for letter in text if letter.isprintable())


def _whole(text: str) -> int | str:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text[:20]


def spoken(question: Question, answer: Any) -> str:
    """An answer in the words that the form used for it."""
    written = _written(answer)
    if isinstance(question, Pick | PickMany):
        written = [option.label for option in question.options if option.value in written]
    return ", ".join(written).capitalize() if isinstance(question, YesNo) else ", ".join(written)


def account(questions: Sequence[Question], answers: Answers) -> list[tuple[str, str]]:
    """The questions that applied, with their answers, for somebody else to check."""
    return [
        (f"{q.heading}: {q.prompt}" if q.heading else q.prompt, spoken(q, answers[q.key]) or "None")
        for q in _applying(questions, {key: _written(answer) for key, answer in answers.items()})
        if q.key in answers
    ]


def _applying(questions: Sequence[Question], typed: Mapping[str, Sequence[str]]) -> list[Question]:
    """Those that `when` leaves showing. One that depends on a hidden question is hidden too."""
    hidden: set[str] = set()
    for question in questions:
        key, wanted = question.when or ("", ())
        if key in hidden or (key in typed and not set(wanted) & set(typed[key])):
            hidden.add(question.key)
    return [question for question in questions if question.key not in hidden]
