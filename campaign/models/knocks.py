"""Requests to be let in, as a seat or a campaign stores them."""

from collections.abc import Iterable
from typing import TypedDict, TypeVar

from django.utils import timezone

KNOCK_LASTS = 24 * 60 * 60


class Knock(TypedDict):
    """A browser's request to be let into a seat."""

    asker: str
    code: str
    at: float
    approved: bool


class Application(Knock):
    """A request to join under a new name."""

    player: str
    warband: str
    d3: int | None


K = TypeVar("K", bound=Knock)


def current(knocks: Iterable[K]) -> list[K]:
    return [knock for knock in knocks if timezone.now().timestamp() - knock["at"] < KNOCK_LASTS]
