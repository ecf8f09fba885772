"""Words whose meaning depends on what stands beside them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from warbands.rules.entries import HiredSword
from warbands.rules.importers.lexicon import Lexicon
from warbands.rules.importers.phrases import Passage, Phrase

_DEATH = re.compile(
    r"(?:died|dead|rip)\b (?:in|on|at|after|during|last|game|round|week|battle|vs)\b"
    r"|killed (?:in|during|last) (?!action)",
    re.I,
)


def in_context(passage: Passage, lexicon: Lexicon) -> Passage:
    phrases = list(passage.phrases)
    for place, phrase in enumerate(phrases):
        beside = [*phrases[:place][-1:], *phrases[place + 1 : place + 2]]
        # “RIP” and “Rip:” head the dead; “Rip” is somebody's name.
        rip = phrase.text == "Rip" and passage.text != "Rip:"
        persona = is_a_personas_name(phrase, lexicon) and _has_own_type(beside, lexicon)
        called = _is_quoted(phrase, passage) and any("type" in p.senses for p in beside)
        if rip or persona or called:
            phrases[place] = replace(phrase, senses={})
        elif phrase.unknown and _DEATH.match(phrase.text):
            phrases[place] = replace(phrase, senses={"label": "other"})
    return replace(passage, phrases=phrases)


def is_a_personas_name(phrase: Phrase, lexicon: Lexicon) -> bool:
    """Anybody may be called Johann or Bertha."""
    known = lexicon.warrior(phrase.text) if "type" in phrase.senses else None
    return isinstance(known, HiredSword) and bool(known.persona) and phrase.size == 1


def _is_quoted(phrase: Phrase, passage: Passage) -> bool:
    return not phrase.count and bool(re.fullmatch(r'["“].+["”]', passage.words([phrase])))


def _has_own_type(phrases: Sequence[Phrase], lexicon: Lexicon) -> bool:
    return any("type" in p.senses and not p.count and lexicon.owns(p.text) for p in phrases)
