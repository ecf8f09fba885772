"""Names and numbers as people write them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import OSA

# Each pair makes two spellings meet; the result need not be a word.
_FOLDS = [
    (re.compile(pattern), folded)
    for pattern, folded in (
        (r"(?<=\w\w)our", "or"),
        (r"ll", "l"),
        (r"men$", "man"),
        (r"(?<=\w)(ves|fe)$", "f"),
        (r"(?<=\w\w)(ies|ie)$", "y"),
        (r"(?<=\w[^s])[sz]$", ""),
        (r"(?<=\w[sxh])e$", ""),
        (r"(?<=\w\w)re$", "er"),
    )
]
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")


def tidy(text: str) -> str:
    """One line, single spaces, composed accents."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


def tidy_lines(text: str) -> str:
    return "\n".join(filter(None, map(tidy, text.splitlines())))


@lru_cache(maxsize=4096)
def stems(name: str) -> tuple[str, ...]:
    """Its words, without case, accents, punctuation, plurals or the Atlantic's differences."""
    plain = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    words = re.findall(r"[^\W_]+|#", plain.replace("&", " and "))
    for pattern, folded in _FOLDS:
        words = [pattern.sub(folded, word) for word in words]
    return tuple(words)


def key(name: str) -> str:
    return "".join(stems(name))


def vocabulary(spellings: Mapping[str, str]) -> dict[str, str]:
    """From {meaning: "one way, another way"} to {key: meaning}."""
    return {key(way): meaning for meaning, ways in spellings.items() for way in ways.split(",")}


@dataclass(frozen=True, slots=True)
class Match:
    name: str
    # False when we had to guess.
    sure: bool = True


class Names:
    """Finds which known name somebody meant. Where two fit equally well, neither is chosen."""

    def __init__(self, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> None:
        self.names = dict.fromkeys(names)
        others = {way: name for way, name in (aliases or {}).items() if name in self.names}
        self._by_key = {key(way): name for way, name in others.items()}
        self._by_key |= {key(name): name for name in reversed(self.names)}
        self._by_key.pop("", None)

    def exact(self, written: str) -> Match | None:
        name = written if written in self.names else self._by_key.get(key(written))
        return Match(name) if name else None

    def misspelt(self, written: str) -> Match | None:
        """One slip of the finger is forgiven in a short name, and two in a long one."""
        typed = key(written)
        slips: dict[int, set[str]] = {}
        for known, name in self._by_key.items():
            if min(len(typed), len(known)) >= 4 and len(known) >= 5 and typed[0] == known[0]:
                allowed = 2 if min(len(typed), len(known)) >= 9 else 1
                if (distance := OSA.distance(typed, known, score_cutoff=allowed)) <= allowed:
                    slips.setdefault(distance, set()).add(name)
        return _only(slips[min(slips)]) if slips else None

    def shortened(self, written: str) -> Match | None:
        """“Matriarch” for the Sigmarite Matriarch."""
        words = set(stems(written))
        return _only({name for name in self.names if words and words < set(stems(name))})

    def spelt(self, written: str) -> Match | None:
        return self.exact(written) or self.misspelt(written)

    def meant(self, written: str) -> Match | None:
        return self.exact(written) or self.shortened(written) or self.misspelt(written)


def _only(names: set[str]) -> Match | None:
    return Match(names.pop(), sure=False) if len(names) == 1 else None


_NUMBER = re.compile(
    r"x? ?(?P<digits>[-+]?\d{1,9}(?:[.,]0{1,2}|(?:\.\d{1,15})?e[-+]?\d{1,2})?"
    r"|[-+]?[1-9]\d{0,2}(?:[,.' ]\d{3}){1,2})"
    r" ?(?:x|xp|exp|gc|gold|crowns|gold crowns|cp|pts?|points|shards?|models?)?\.?"
)


def whole_number(text: str) -> int | None:
    """Reads 12, 12.0, 1,200, x3 and 35 gc. Nothing that we count is a fraction."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("−", "-").replace("×", "x")
    found = _NUMBER.fullmatch(plain.strip())
    if not found:
        return None
    digits = found["digits"]
    if "e" not in digits:
        digits = re.sub(r"[,.' ](?=\d{3})", "", digits).replace(",", ".")
    value = float(digits)
    return int(value) if value.is_integer() else None
