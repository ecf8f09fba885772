from functools import cache

from django.utils.module_loading import import_string

from campaign.core.format import Format

# Named, not imported: formats call actions, and actions ask for the campaign's format.
FORMATS = {
    "btb": "campaign.formats.btb.BorderTownBurning",
    "mordheim": "campaign.formats.league.League",
    "staff": "campaign.formats.staff.WarOfTheStaff",
}


@cache
def format_named(slug: str) -> Format:
    found: Format = import_string(FORMATS[slug])()
    return found
