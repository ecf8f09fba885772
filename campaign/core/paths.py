"""Addresses of a campaign's pages. A page has dozens of links, and `reverse` is slow."""

from functools import lru_cache

from django.urls import reverse

_ANY = "-"


def path_of(name: str, slug: str, *args: object) -> str:
    """The same as `reverse(name, args=[slug, *args])`."""
    before, _, after = _in_any_campaign(name, *map(str, args))
    return f"{before}/{slug}/{after}"


@lru_cache(maxsize=8192)
def _in_any_campaign(name: str, *args: str) -> tuple[str, str, str]:
    return reverse(name, args=[_ANY, *args]).partition(f"/{_ANY}/")
