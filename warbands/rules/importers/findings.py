"""What a reader tells the player about a file, besides what it understood."""

from dataclasses import dataclass, field
from enum import StrEnum


class Doubt(StrEnum):
    """Each value is the heading that a preview lists it under, the gravest first."""

    DIFFERS = "Totals that differ"
    WRONG = "Must be mended"
    ASKED = "Please say"
    UNKNOWN = "Not recognised"
    GUESSED = "Guessed"
    LEFT_OUT = "Left out"


@dataclass(frozen=True, slots=True)
class Finding:
    doubt: Doubt
    text: str
    # "Row 7", or a warrior's name.
    where: str = ""
    # It changes no figure, so a preview may fold it away.
    minor: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        return f"{self.where}: {self.text}" if self.where else self.text


def quoted(text: str, longest: int = 80) -> str:
    """A user's words, short enough for a message."""
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= longest else f"“{text[: longest - 1]}…”"


def compared(what: str, stated: int | None, ours: int) -> list[Finding]:
    if stated is None or stated == ours:
        return []
    return [Finding(Doubt.DIFFERS, f"The file gives {what} as {stated:,}; we count {ours:,}.")]
