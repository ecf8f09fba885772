import os

from django.core.management import execute_from_command_line


def main() -> None:
    """The `musterroll` command, and `manage.py` in a checkout."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    execute_from_command_line()
