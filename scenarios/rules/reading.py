"""Reads game data from TOML, with messages that point at the place."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from scenarios.rules.refusal import Refusal

MOST_BYTES = 256_000
MOST_FAULTS = 10


def _slug(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", text):
        raise ValueError(f"“{text}” must be lower-case letters and digits, joined by hyphens.")
    return text


def _printable(text: str) -> str:
    if re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", text):
        raise ValueError("This has a control character in it.")
    return text


Slug = Annotated[str, StringConstraints(max_length=50), AfterValidator(_slug)]
Name = Annotated[str, StringConstraints(max_length=80), AfterValidator(_printable)]
Title = Annotated[str, StringConstraints(min_length=1, max_length=80), AfterValidator(_printable)]
Sentence = Annotated[str, StringConstraints(max_length=400), AfterValidator(_printable)]
Prose = Annotated[str, StringConstraints(max_length=6000), AfterValidator(_printable)]


class Data(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, str_strip_whitespace=True
    )


Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]


class Misplaced(ValueError):
    """Lets a check of a whole model point at one of its parts."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(message)
        self.place = place


class Unreadable(Refusal):
    """`faults` pairs each place, as a path of keys and indexes, with its sentence."""

    def __init__(self, faults: Sequence[tuple[Place, str]]) -> None:
        self.faults = faults[:MOST_FAULTS]
        super().__init__(
            "\n".join(f"{place_words(at)}: {text}" if at else text for at, text in self.faults)
        )


def read_toml(model: type[Model], text: str) -> Model:
    if len(text.encode()) > MOST_BYTES:
        raise Unreadable([((), f"The file is larger than {MOST_BYTES // 1000} kB.")])
    try:
        data = tomllib.loads(text)
    except ValueError as error:
        raise Unreadable([((), f"This is not valid TOML: {error}.")]) from None
    except RecursionError:
        raise Unreadable([((), "This TOML nests its brackets too deeply.")]) from None
    return validated(model, data)


def validated(model: type[Model], data: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Unreadable([_fault(each) for each in error.errors() if not _echo(each)]) from None


def _echo(details: ErrorDetails) -> bool:
    """A list whose only entries are faulty is also reported as empty."""
    return details["type"] == "too_short" and bool(details["input"])


def place_words(place: Place) -> str:
    """("tables", "books", "rows", 2) reads "tables > books > rows 3"."""
    parts = (f" {part + 1}" if isinstance(part, int) else f" > {part[:60]}" for part in place)
    return "".join(parts).removeprefix(" > ")


def _fault(details: ErrorDetails) -> tuple[Place, str]:
    place, context = details["loc"], details.get("ctx", {})
    if isinstance(cause := context.get("error"), Misplaced):
        return (*place, *cause.place), str(cause)
    match details["type"]:
        case "value_error":
            return place, str(cause)
        case "missing" | "string_too_short":
            return place, "This is needed."
        case "extra_forbidden":
            return place, "The format has no such key."
        case "literal_error":
            return place, f"“{details['input']!s:.60}” is unknown. Use {context['expected']}."
        case "string_too_long":
            most, length = context["max_length"], len(str(details["input"]))
            return place, f"Keep it to {most} characters; this has {length}."
        case "too_short":
            return place, "At least one is needed."
        case "too_long":
            return place, f"There can be {context['max_length']} of these at most."
        case "int_parsing":
            return place, "Give a whole number."
        case "greater_than_equal":
            return place, f"This must be {context['ge']} or more."
        case "less_than_equal":
            return place, f"This must be {context['le']} or less."
    return place, f"{details['msg']}."
