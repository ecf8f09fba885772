"""How far a warband's CP really rose, once its slips are left out."""

from collections.abc import Sequence
from itertools import accumulate

from scenarios.rules.changes import Change
from warbands.rules.dealing.by_hand import BY_HAND


def highest_cp(history: Sequence[Change]) -> int:
    """A mended slip comes off the latest CP that were typed, and then off the latest gained."""
    amounts = [change.amount for change in history]
    for at, mend in enumerate(history):
        if not mend.data.get("slip"):
            continue
        for earlier in sorted(range(at), key=lambda n: (history[n].rule != BY_HAND, -n)):
            mended = max(min(amounts[earlier], -amounts[at]), 0)
            amounts[earlier] -= mended
            amounts[at] += mended
    return max(accumulate(amounts, initial=0))
