"""Names of several words, some of which mean something alone."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from campaign.files.rules.past_games.tokens import BETWEEN, ENDS, GameToken, TokenKind

_SMALL = (
    TokenKind.WORDS,
    TokenKind.FILLER,
    TokenKind.AT,
    TokenKind.AND,
    TokenKind.TYPE,
    TokenKind.SCENARIO,
)


def with_names_joined(tokens: list[GameToken]) -> Iterator[GameToken]:
    return _cells_joined(_titles_joined(tokens))


def _titles_joined(tokens: list[GameToken]) -> list[GameToken]:
    """Once the players are known, “The Lost Prince” or “Cat and Mouse” can only be a name."""
    joined: list[GameToken] = []
    at = players = 0
    while at < len(tokens):
        end = at
        if (
            players > 1
            and joined[-1].kind in (TokenKind.AT, *ENDS)
            and tokens[at].text[0].isupper()
        ):
            title = list(takewhile(_may_be_in_a_title, tokens[at:]))
            end += max((n for n, t in enumerate(title) if t.kind is TokenKind.WORDS), default=0)
        words = " ".join(token.text for token in tokens[at : end + 1])
        joined.append(GameToken(TokenKind.WORDS, words) if end > at else tokens[at])
        players += joined[-1].kind is TokenKind.PLAYER
        at = end + 1
    return joined


def _may_be_in_a_title(token: GameToken) -> bool:
    verb = token.kind in (TokenKind.WON, TokenKind.LOST) and token.text.istitle()
    return token.kind in _SMALL or verb or token.text == "over"


def _cells_joined(tokens: list[GameToken]) -> Iterator[GameToken]:
    """“Raid on the Docks” is one name, though some of its words mean something alone."""
    for small, group in groupby(tokens, lambda token: token.kind in _SMALL):
        run = list(group)
        naming = [
            at
            for at, token in enumerate(run)
            if token.kind in (TokenKind.WORDS, TokenKind.SCENARIO)
        ]
        if (
            not small
            or not naming
            or (len(naming) == 1 and run[naming[0]].kind is TokenKind.SCENARIO)
        ):
            yield from run
            continue
        first, last = naming[0], naming[-1]
        inner = run[first : last + 1]
        # "Ben at Blockade" and "Ben and Carl" are two things each.
        if len(naming) > 1 and (
            any(each.kind is TokenKind.AND or each.text.lower() == "at" for each in inner)
            or (inner[1].kind is TokenKind.AT and inner[-1].kind is TokenKind.SCENARIO)
            or (first == 0 and _follows_verb(tokens, run[0]))
        ):
            yield from run
            continue
        while first and run[first - 1].kind is TokenKind.FILLER and run[first - 1].text.istitle():
            first -= 1
        yield from run[:first]
        yield GameToken(TokenKind.WORDS, " ".join(token.text for token in run[first : last + 1]))
        yield from run[last + 1 :]


def _follows_verb(tokens: list[GameToken], token: GameToken) -> bool:
    at = next(at for at, each in enumerate(tokens) if each is token)
    return at > 0 and tokens[at - 1].kind in (*BETWEEN, TokenKind.DRAW)
