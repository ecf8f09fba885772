from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError

from campaign.management.base import MigratedCommand
from campaign.people.actions.organisers import named, reset_password


class Command(MigratedCommand):
    help = "Give an organiser a new random password, and print it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="leave it out to list the organisers")

    def handle(self, *args: Any, name: str | None, **options: Any) -> None:
        organiser = named(name or "")
        if organiser is None:
            names = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
            problem = f"No organiser is called {name}." if name else "Name an organiser."
            raise CommandError(f"{problem} The organisers are: {names or 'none yet'}.")
        self.stdout.write(reset_password(organiser))
        self.stderr.write(f"That is {organiser}'s new password. Change it under Account.", str)
