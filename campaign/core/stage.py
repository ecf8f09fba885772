from collections.abc import Callable
from dataclasses import dataclass

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Outcome
from scenarios.rules.procedure import Procedure
from scenarios.rules.roster import Roster
from warbands.rules.post_battle.replayed_rosters import Since
from warbands.rules.ruleset import Ruleset


@dataclass(frozen=True, kw_only=True)
class Stage:
    """One step that a warband goes through for a battle. `Format.sequence` has their order."""

    slug: str
    # For receipts ("Injuries"), and for the button that leads to it ("Roll for injuries").
    title: str
    label: str
    procedure: Callable[[Aftermath, Ruleset], Procedure[Outcome]]
    # May be answered before there is a result.
    before_battle: bool = False
    # Outside the sequence, and opened by the player. Other stages outside it are follow-ups.
    on_request: bool = False
    # Owes nothing to the result, so it is undone by itself, and not mended by a replay.
    stands_alone: bool = False
    # Another warband waits for the answer, so it is still asked of one that has left.
    holds_up_others: bool = False
    # A page of its own: a URL name taking the campaign's slug and the warband's number.
    page: str = ""
    # The key of a roll whose number of dice a correction can change.
    pool: str = ""
    # How a replay should see the roster of the time, given what has come since.
    roster_for_replay: Callable[[Roster, Since], Roster] | None = None
