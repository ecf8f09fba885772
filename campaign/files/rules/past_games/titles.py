"""Names of several words, some of which mean something alone."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from campaign.files.rules.past_games.tokens import BETWEEN, ENDS, Part, Token

_SMALL = (Part.WORDS, Part.FILLER, Part.AT, Part.AND, Part.TYPE, Part.SCENARIO)


def with_names_joined(tokens: list[Token]) -> Iterator[Token]:
    return _cells_joined(_titles_joined(tokens))


def _titles_joined(tokens: list[Token]) -> list[Token]:
    """Once the players are known, “The Lost Prince” or “Cat and Mouse” can only be a name."""
    joined: list[Token] = []
    at = players = 0
    while at < len(tokens):
        end = at
        if players > 1 and joined[-1].part in (Part.AT, *ENDS) and tokens[at].text[0].isupper():
            title = list(takewhile(_may_be_in_a_title, tokens[at:]))
            end += max((n for n, t in enumerate(title) if t.part is Part.WORDS), default=0)
        words = " ".join(token.text for token in tokens[at : end + 1])
        joined.append(Token(Part.WORDS, words) if end > at else tokens[at])
        players += joined[-1].part is Part.PLAYER
        at = end + 1
    return joined


def _may_be_in_a_title(token: Token) -> bool:
    verb = token.part in (Part.WON, Part.LOST) and token.text.istitle()
    return token.part in _SMALL or verb or token.text == "over"


def _cells_joined(tokens: list[Token]) -> Iterator[Token]:
    """“Raid on the Docks” is one name, though some of its words mean something alone."""
    for small, group in groupby(tokens, lambda token: token.part in _SMALL):
        run = list(group)
        naming = [at for at, token in enumerate(run) if token.part in (Part.WORDS, Part.SCENARIO)]
        if not small or not naming or (len(naming) == 1 and run[naming[0]].part is Part.SCENARIO):
            yield from run
            continue
        first, last = naming[0], naming[-1]
        inner = run[first : last + 1]
        # "Ben at Blockade" and "Ben and Carl" are two things each.
        if len(naming) > 1 and (
            any(each.part is Part.AND or each.text.lower() == "at" for each in inner)
            or (inner[1].part is Part.AT and inner[-1].part is Part.SCENARIO)
            or (first == 0 and _follows_verb(tokens, run[0]))
        ):
            yield from run
            continue
        while first and run[first - 1].part is Part.FILLER and run[first - 1].text.istitle():
            first -= 1
        yield from run[:first]
        yield Token(Part.WORDS, " ".join(token.text for token in run[first : last + 1]))
        yield from run[last + 1 :]


def _follows_verb(tokens: list[Token], token: Token) -> bool:
    at = next(at for at, each in enumerate(tokens) if each is token)
    return at > 0 and tokens[at - 1].part in (*BETWEEN, Part.DRAW)
