from argparse import ArgumentParser
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import Any

from django.core.management import CommandError

from campaign.files.archive.writing import write_archive
from campaign.management.base import MigratedCommand
from campaign.models import Campaign


class Command(MigratedCommand):
    help = "Writes a campaign's archive to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="as in the campaign's address: /c/SLUG/")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        slugs = list(Campaign.objects.order_by("slug").values_list("slug", flat=True))
        if slug not in slugs:
            raise CommandError(
                f"There is no campaign {slug!r}. Here: {', '.join(slugs) or 'none'}."
            )
        # Through a file, so that a slow pipe doesn't keep the campaign locked.
        with TemporaryFile("w+", encoding="utf-8") as file:
            write_archive(Campaign.objects.get(slug=slug), file.write)
            file.seek(0)
            self.stdout.ending = ""
            copyfileobj(file, self.stdout)
