"""Which seated player a typed name means."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

# Letters that Unicode doesn't take apart into a plain one and an accent.
_PLAIN = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th"})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


@dataclass(frozen=True, slots=True)
class Seated:
    # The warband's number.
    number: int
    player: str
    warband: str = ""


@dataclass(frozen=True, slots=True)
class Meant:
    seated: Seated
    # False for part of a name or a slip of the finger: Anne may well not be Anna.
    sure: bool


def player_meant(typed: str, seated: Iterable[Seated]) -> Meant | None:
    """Where two fit equally well, neither is chosen."""
    return _meant(typed, [(seat.player, seat) for seat in seated])


def warband_meant(typed: str, seated: Iterable[Seated]) -> Meant | None:
    return _meant(typed, [(seat.warband, seat) for seat in seated])


def anyone_meant(typed: str, seated: Iterable[Seated]) -> Meant | None:
    """By the player's name or the warband's."""
    return _meant(typed, [(name, seat) for seat in seated for name in (seat.player, seat.warband)])


def _meant(typed: str, names: list[tuple[str, Seated]]) -> Meant | None:
    tests: list[tuple[Callable[[str, str], bool], bool]] = [
        (lambda one, other: one.casefold() == other.casefold(), True),
        (same_name, True),
        (_shortened, False),
        (_misspelt, False),
    ]
    for test, sure in tests:
        if fitting := {seat for name, seat in names if name and test(typed, name)}:
            return Meant(fitting.pop(), sure) if len(fitting) == 1 else None
    return None


def same_name(one: str, other: str) -> bool:
    """Björn, Bjorn and BJOERN are one name, as are “The Rats” and “rats”."""
    return not _spellings(one).isdisjoint(_spellings(other))


@lru_cache(maxsize=2048)
def _spellings(name: str) -> frozenset[str]:
    spelt_out = unicodedata.normalize("NFC", name.casefold()).translate(_SPELT_OUT)
    return frozenset("".join(_words(way)) for way in (name, spelt_out)) - {""}


@lru_cache(maxsize=2048)
def _words(name: str) -> tuple[str, ...]:
    parted = unicodedata.normalize("NFKD", name.casefold().translate(_PLAIN))
    words = re.findall(r"[^\W_]+", re.sub(r"[\u0300-\u036f'’]", "", parted))
    return tuple(words[1:] if words[1:] and words[0] == "the" else words)


def _shortened(typed: str, name: str) -> bool:
    """“Anna” or “Anna K” for Anna Karlsson, and the other way round."""
    short, full = sorted((_words(typed), _words(name)), key=lambda words: len("".join(words)))
    begun = len(short) <= len(full) and all(map(str.startswith, full, short))
    return len("".join(short)) >= 3 and (begun or set(short) < set(full))


def _misspelt(typed: str, name: str) -> bool:
    one, other = "".join(_words(typed)), "".join(_words(name))
    same_figures = re.sub(r"\D", "", one) == re.sub(r"\D", "", other)
    close = min(len(one), len(other)) >= 4 and OSA.distance(one, other, score_cutoff=1) <= 1
    return close and same_figures
