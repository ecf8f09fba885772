"""Fills the data folder that MUSTERROLL_HOME names, and prints how to sign in.

    python -m tests.benchmarks.data CACHE usual|large|crowd

Playing 200 rounds takes minutes, so each campaign's archive is kept in CACHE.
"""

import json
import sys
from pathlib import Path

import django

django.setup()

from django.apps import apps  # noqa: E402
from django.contrib.auth.models import User  # noqa: E402
from django.core.management.color import no_style  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.models import Max  # noqa: E402

from campaign.files.archive.restoring import parse_archive, restore_archive  # noqa: E402
from campaign.models import Campaign, Definition, Install, KeptRules, Seat  # noqa: E402
from campaign.people.actions.links import personal_link  # noqa: E402
from campaign.site.database import migrate  # noqa: E402
from tests.benchmarks.campaigns import play  # noqa: E402

PASSWORD = "a password for the benchmark"
OTHERS = 100
# The rounds after which the campaign of so many warbands is archived.
PLAYED = {12: (2, 20, 200), 120: (2,)}


def restore(cache, warbands, rounds, slug, organiser):
    archives = {r: cache / f"{warbands}x{r}.json" for r in PLAYED[warbands]}
    if not archives[rounds].exists():
        print(f"Playing {max(archives)} rounds of {warbands} warbands, once ...", file=sys.stderr)
        with transaction.atomic():
            play(warbands, archives)
            transaction.set_rollback(True)
    campaign = restore_archive(parse_archive(archives[rounds].read_bytes()), organiser)
    Campaign.objects.filter(pk=campaign.pk).update(slug=slug)


def multiply(copies):
    """Copies the database's only campaign in SQL, which is far quicker than importing it again."""
    models = [
        model
        for app in ("warbands", "campaign")
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
        if model not in (Definition, Install, KeptRules) and model.objects.exists()
    ]
    top = {model: model.objects.aggregate(top=Max("pk"))["top"] for model in models}
    quote = connection.ops.quote_name

    def copied(field, copy):
        if field.name == "slug":
            return f"'other-{copy}'"
        numbered = field.model if field.primary_key else field.related_model
        return quote(field.column) + (f" + {top[numbered] * copy}" if numbered in top else "")

    with transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            table, fields = model._meta.db_table, model._meta.concrete_fields
            for copy in range(1, copies + 1):
                cursor.execute(
                    f"INSERT INTO {table} ({', '.join(quote(f.column) for f in fields)})"
                    f" SELECT {', '.join(copied(f, copy) for f in fields)}"
                    f" FROM {table} WHERE id <= {top[model]}"
                )
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def fill(cache, size):
    migrate()
    organiser = User.objects.create_user("organiser", password=PASSWORD)
    if size == "crowd":
        restore(cache, 12, 2, "twelve", organiser)
        restore(cache, 120, 2, "crowd", organiser)
    else:
        restore(cache, 12, 20, "usual", organiser)
    if size == "large":
        multiply(OTHERS - 1)
        restore(cache, 12, 200, "large", organiser)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum would have by now.
    links = {}
    for seat in Seat.objects.select_related("campaign", "warband"):
        links.setdefault(seat.campaign.slug, []).append((seat.warband.number, personal_link(seat)))
    return {"organiser": [organiser.username, PASSWORD], "links": links}


if __name__ == "__main__":
    print(json.dumps(fill(Path(sys.argv[1]), sys.argv[2])))
