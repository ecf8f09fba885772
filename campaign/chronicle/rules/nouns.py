"""Game names as a sentence needs them: "an Axe", "two Warhounds of Chaos"."""

import re

_UNCOUNTED = re.compile(r"\b(Armour|Garlic|Water|Venom|Powder|Ale|Shade|Root|Wine|Oil|Silk)$")
_PLURALS = (
    # Already a plural, or the same word.
    (r"((?<![su])s|z|i|[Kk]in|ren|[Mm]en|Skaven|Saurus|Kroxigor|Spawn|Crew|scum)$", r"\g<0>"),
    (r"(?<!Sha)(?<!Hu)([Mm])an$", r"\1en"),
    (r"(El|[Ww]ol|Thie)f$", r"\1ves"),
    (r"(?<![aeiou])y$", "ies"),
    (r"(s|x|ch|sh)$", r"\1es"),
    (r"$", "s"),
)


def _split(name: str) -> tuple[str, str]:
    """The words that end in the noun, and whatever qualifies it afterwards."""
    head = re.split(r" of |-at-| \(", name)[0]
    return head, name.removeprefix(head)


def with_article(name: str) -> str:
    head, _ = _split(name)
    if re.match(r"(The|An?) ", name) or re.search(r"(?<![su])s$", head) or _UNCOUNTED.search(head):
        return name
    return f"{'an' if name[:1].upper() in 'AEIOU' else 'a'} {name}"


def plural(name: str) -> str:
    head, rest = _split(name)
    ending, becomes = next(rule for rule in _PLURALS if re.search(rule[0], head))
    return re.sub(ending, becomes, head, count=1) + rest
