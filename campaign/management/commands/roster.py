import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from scenarios.rules.refusal import Refusal
from warbands.rules.importers.files import MOST_BYTES
from warbands.rules.importers.roster import draft_of, read_roster
from warbands.rules.rating import rating
from warbands.rules.ruleset import Ruleset


class Command(BaseCommand):
    help = "Reads a Mordheim roster (typed, a sheet or .ros) and prints it. Stores nothing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        rules = Ruleset()
        try:
            with file.open("rb") as stream:
                reading = read_roster(draft_of(stream.read(MOST_BYTES + 1)), rules)
        except OSError as error:
            raise CommandError(f"{file} can't be read: {error.strerror}.") from error
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        if reading.faults:
            raise CommandError("\n".join(map(str, reading.faults)))
        roster = reading.roster
        result = {
            "name": roster.name or file.stem,
            "type": roster.type,
            "models": reading.models,
            "rating": rating(roster, rules),
            "warriors": [
                {"name": m.name, "type": m.type, "kind": m.kind, "count": m.models, "xp": m.xp}
                for m in roster.members
            ],
            "warnings": [str(finding) for finding in reading.findings],
        }
        self.stdout.write(json.dumps(result, indent=2))
