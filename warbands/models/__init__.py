from warbands.models.ledger import Act, Entry, Ledger
from warbands.models.rosters import Warband, Warrior

__all__ = ["Act", "Entry", "Ledger", "Warband", "Warrior"]
