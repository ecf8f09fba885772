"""The whole database as plain rows, to keep it between tests and to see what a request changed."""

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

# Django fills these by itself.
GIVEN = {"ContentType", "Permission", "Install"}
# Even a refused request may count against a rate limit, or start a session.
PASSING = {"Attempts", "Session"}


def _models(but):
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model.__name__ not in but]


def keep():
    return {model: list(model._base_manager.values()) for model in _models(GIVEN)}


@transaction.atomic
def put_back(kept):
    for model, rows in kept.items():
        model._base_manager.bulk_create(model(**row) for row in rows)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(kept)):
            cursor.execute(statement)


def read(tables):
    """These tables as they stand, but for those that no refusal is expected to leave alone."""
    lasting = {model._meta.db_table for model in _models(GIVEN | PASSING)}
    with connection.cursor() as cursor:
        found = {}
        for table in lasting & set(tables):
            cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
            found[table] = cursor.fetchall()
    return found
