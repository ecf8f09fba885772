"""For the queries behind every page. Building one's SQL takes several times as long as running it.

    @prepared
    def warbands_of(ledger: int) -> QuerySet[Warband]:
        return Warband.objects.filter(ledger_id=ledger)

The function is called once, with stand-ins, so it may do nothing with its arguments but hand them
to `filter`. Only the SQL is remembered: every call asks the database.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

# For each argument: int, str, or the length of a list of ints.
Shape = tuple[type | int, ...]
# Far above any number that a query spells out, and within every integer column.
FIRST_STAND_IN = 2_000_000_000


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    @wraps(build)
    def fetch(*args: P.args, **_: P.kwargs) -> list[Row]:
        shape = tuple(map(_shape_of, args))
        statement = _statement(build, shape)
        return statement.rows(list(_flat(args))) if statement else []

    return fetch


def first(rows: list[Row]) -> Row | None:
    return rows[0] if rows else None


def attach(parent: Model, name: str, children: list[Any]) -> None:
    """Leaves `parent` as `prefetch_related(name)` would."""
    related = getattr(parent, name).all()
    related._result_cache, related._prefetch_done = children, True
    vars(parent).setdefault("_prefetched_objects_cache", {})[name] = related


class _Statement:
    def __init__(self, queryset: Any, stand_ins: list[object]) -> None:
        self.queryset, self.stand_ins = queryset, stand_ins
        self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        self.compiler.connection = None  # Each thread has its own.
        if not set(self.params).issuperset(stand_ins):
            raise TypeError(f"An argument did not reach the query unchanged: {self.sql}")

    def rows(self, values: list[object]) -> list[Any]:
        given = dict(zip(self.stand_ins, values, strict=True))
        compiler, queryset = copy(self.compiler), self.queryset.all()
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self.sql, tuple(given.get(p, p) for p in self.params))
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)


@lru_cache(maxsize=512)
def _statement(build: Callable[..., QuerySet[Any, Any]], shape: Shape) -> _Statement | None:
    numbers = count(FIRST_STAND_IN)
    stand_ins = [
        [next(numbers) for _ in range(kind)] if isinstance(kind, int) else kind(next(numbers))
        for kind in shape
    ]
    try:
        return _Statement(build(*stand_ins), list(_flat(stand_ins)))
    except EmptyResultSet:
        return None


def _shape_of(arg: object) -> type | int:
    return len(arg) if isinstance(arg, list) else str if isinstance(arg, str) else int


def _flat(args: Iterable[object]) -> Iterator[object]:
    for arg in args:
        yield from arg if isinstance(arg, list) else [arg]
