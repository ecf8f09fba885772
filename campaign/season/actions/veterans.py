"""Last season's warbands, kept for their players to choose."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from pydantic import TypeAdapter

from campaign.core.format import Feature
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from campaign.models import Campaign, Veteran
from campaign.rosters.actions.trading import fought_since
from campaign.season.rules.veterans import carrying_over, has_a_career, veteran
from scenarios.rules.changes import Kind
from scenarios.rules.refusal import Refusal, Stale
from scenarios.rules.roster import Roster

_ROSTER = TypeAdapter(Roster)


def keep_veterans(old: CampaignState, new: Campaign, numbers: Mapping[int, int]) -> None:
    """`numbers` has each old warband's number in the new campaign."""
    earned: dict[int, Counter[str]] = defaultdict(Counter)
    entries = old.campaign.ledger.entries.standing()
    for entry in entries.filter(kind=Kind.MARK, warrior=None, rule__startswith="btb/"):
        earned[entry.warband][entry.name] += entry.amount
    Veteran.objects.bulk_create(
        Veteran(
            campaign=new,
            warband=now,
            roster=_ROSTER.dump_python(veteran(old.rosters[was], earned[was]), mode="json"),
        )
        for was, now in numbers.items()
        if has_a_career(old.rosters[was])
    )


def veterans_for(state: CampaignState, warband: int) -> Roster | None:
    """On offer until the player has set another warband up, or fought."""
    if Feature.ROSTERS not in state.format.features or state.campaign.ended:
        return None
    row = state.warbands[warband]
    if not row.paper or row.typed_rating or warband not in state.playing:
        return None
    kept = state.campaign.veterans.filter(warband=warband).first()
    if kept is None or fought_since(state, warband):
        return None
    veterans = replace(_ROSTER.validate_python(kept.roster), club=state.club)
    carried = (veterans.paper, veterans.name, veterans.typed_rating) == (True, row.name, 0)
    return None if carried and veterans.type == row.type else veterans


def carry_over_veterans(writer: CampaignWriter, warband: int) -> None:
    veterans = veterans_for(writer, warband)
    if veterans is None:
        raise Stale("This warband has been set up since, or has no veterans to bring.")
    others = {writer.warbands[n].name.casefold() for n in writer.playing if n != warband}
    if veterans.name.casefold() in others:
        raise Refusal(f"Another warband is called {veterans.name}. It must be renamed first.")
    changes = carrying_over(writer.rosters[warband], veterans)
    writer.post(f"{veterans.name} returns from last season", changes, owner=warband)
