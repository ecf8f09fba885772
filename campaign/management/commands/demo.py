import json
from argparse import ArgumentParser
from secrets import token_hex, token_urlsafe
from typing import Any

from campaign.core.format import format_slugs
from campaign.demo.play import WARBANDS, check, play_demo
from campaign.management.base import MigratedCommand
from campaign.people.actions.links import personal_link
from campaign.people.actions.organisers import sign_up


class Command(MigratedCommand):
    help = "Plays a campaign that anyone can read, with random legal answers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=format_slugs(), default=format_slugs()[0])
        parser.add_argument("--warbands", type=int, default=WARBANDS, metavar="N")
        parser.add_argument("--rounds", type=int, default=3, metavar="R")
        parser.add_argument(
            "--seed", type=int, metavar="S", help="the same seed plays the same campaign"
        )
        parser.add_argument(
            "--scenario", default="", metavar="SLUG", help="set every battle to this one"
        )
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        wanted = {name: options[name] for name in ("format", "warbands", "rounds", "scenario")}
        check(**wanted)
        password = token_urlsafe(12)
        organiser = sign_up(f"demo-{token_hex(3)}", password)
        campaign = play_demo(organiser, **wanted, seed=options["seed"], tonight=False, public=True)
        seats = list(campaign.seats.select_related("warband").order_by("warband__number"))
        if options["json"]:
            result = {
                "slug": campaign.slug,
                "path": campaign.get_absolute_url(),
                "organiser": {"username": organiser.username, "password": password},
                "players": [{"warband": s.warband.number, "link": personal_link(s)} for s in seats],
            }
            self.stdout.write(json.dumps(result))
            return
        self.stdout.write(f"{campaign.name} is at {campaign.get_absolute_url()}")
        self.stdout.write(f"Sign in as {organiser.username}, with the password {password}")
        for seat in seats:
            self.stdout.write(f"{seat.player} plays {seat.warband.name}: {personal_link(seat)}")
