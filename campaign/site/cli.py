import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line


def main() -> None:
    """The `musterroll` command, and `manage.py` in a checkout."""
    if sys.argv[1:] == ["--version"]:  # Django would answer with its own.
        print(version("musterroll"))
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    execute_from_command_line()
