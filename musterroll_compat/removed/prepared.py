from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db.models import Model, Prefetch, QuerySet, prefetch_related_objects

P = ParamSpec("P")
Row = TypeVar("Row")
Shape = tuple[type | int, ...]
FIRST_STAND_IN = 2_000_000_000


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    @wraps(build)
    def fetch(*args: P.args, **named: P.kwargs) -> list[Row]:
        return list(build(*args, **named))

    return fetch


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None


def attach(parent: Model, name: str, children: list[Any]) -> None:
    related = getattr(parent, name).model.objects.filter(pk__in=[child.pk for child in children])
    prefetch_related_objects([parent], Prefetch(name, related))
