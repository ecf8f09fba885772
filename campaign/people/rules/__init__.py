"""Reading who plays from a pasted list or a league table."""

from campaign.people.rules.lines import PlayerLine, PlayerList
from campaign.people.rules.lists import LONGEST_LIST, MOST_PLAYERS, read_players
from campaign.people.rules.tables import COLUMNS

__all__ = ["COLUMNS", "LONGEST_LIST", "MOST_PLAYERS", "PlayerLine", "PlayerList", "read_players"]
