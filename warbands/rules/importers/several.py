"""Words that are about several warriors at once."""

import re
from collections.abc import Sequence
from dataclasses import replace

from warbands.rules.importers.draft import Line, kind_of
from warbands.rules.importers.entry import is_plural, is_proper_name
from warbands.rules.importers.layout import Phrases
from warbands.rules.importers.lexicon import Lexicon
from warbands.rules.importers.phrases import Passage, Phrase

_EVERYONE = re.compile(r"(?:(?:all|every|each) (?:model|member)s?|everyone|everybody)\b", re.I)
_ALL = re.compile(r"(?:all|every|each|both)\b", re.I)
_HAVE = re.compile(r"has|have|carr|wear")


def spoken_of(
    phrases: Phrases, passage: Passage, lines: Sequence[Line], lexicon: Lexicon
) -> list[Line] | None:
    """Whom “All heroes have helmets” is about. None if it is no such sentence."""
    first, words = phrases[0], passage.words(phrases[:1])
    if not phrases[1:] or not phrases[1].held_in:
        return None
    if _EVERYONE.match(words):
        return list(lines)
    if first.count or not (_ALL.match(words) or _HAVE.search(phrases[1].after)):
        return None
    if "kind" in first.senses:
        return [line for line in lines if _kind(line, lexicon) == first.senses["kind"]]
    known = lexicon.warrior(first.text) if "type" in first.senses else None
    return [line for line in lines if known and lexicon.warrior(line.type) is known] or None


def _kind(line: Line, lexicon: Lexicon) -> str:
    known = lexicon.warrior(line.type)
    return kind_of(line.kind) or (known.kind if known else "")


def each_by_name(typed: Phrase, rest: Phrases, lexicon: Lexicon) -> list[list[Phrase]]:
    """What “Champions: Odo (sword), Pip (axe)” says of each: his name, his type and the rest."""
    # “Champions Odo and Pip”.
    part = next((p for p in typed.parts if "type" in p.senses and p.start == typed.start), None)
    if part and (name := typed.text.removeprefix(part.text).strip()):
        first = Phrase("words", name, typed.end - len(name), typed.end)
        typed, rest = part, [first, *rest]
    known = lexicon.warrior(typed.text)
    if not (known and known.kind == "hero" and is_plural(typed.text)):
        return []
    starts = [n for n, p in enumerate(rest) if is_proper_name(p) and not p.bracketed]
    if len(starts) < 2 or starts[0] or typed.count not in (None, len(starts)):
        return []
    each = [list(rest[a:b]) for a, b in zip(starts, [*starts[1:], len(rest)], strict=True)]
    # In “Odo and Pip, swords” the swords are both men's.
    together = not any(his[1:] for his in each[:-1])
    together = together and not any(p.bracketed and p.held_in for p in each[-1])
    one = replace(typed, count=None)
    return [[his[0], one, *(each[-1] if together else his)[1:]] for his in each]
