"""The organiser's own additions to a chooser's list, and own rows of the 2D6 table."""

from collections.abc import Mapping, Sequence

from campaign.core.rules.versions import version_of
from campaign.core.state import CampaignState
from campaign.core.writer import CampaignWriter
from campaign.rounds.actions.inputs import scenarios_of, setting_of
from campaign.rounds.actions.sheet import advance, open_drawing
from scenarios.rules.procedure import Line
from scenarios.rules.refusal import Refusal, Stale


def choices_version(state: CampaignState) -> int:
    return version_of([state.campaign.added_scenarios, state.campaign.table_rows])


def set_scenario_choices(
    writer: CampaignWriter,
    added: Sequence[str],
    rows: Mapping[int, str],
    *,
    version: int | None = None,
) -> None:
    """`rows` replace the printed table's; a total that is left out goes back to the printed row."""
    if version not in (None, choices_version(writer)):
        raise Stale("Somebody else has changed the scenarios. Check yours, then save again.")
    campaign, known, printed = writer.campaign, scenarios_of(writer), setting_of(writer).table
    own = {total: slug for total, slug in sorted(rows.items()) if slug != printed.get(total)}
    for total in own.keys() - printed.keys():
        raise Refusal(f"2D6 never comes to {total}.")
    for slug in {*added, *own.values()} - known.keys():
        raise Refusal(f"“{slug[:80]}” is not one of this campaign’s scenarios.")
    campaign.added_scenarios = list(added)
    campaign.table_rows = {str(total): slug for total, slug in own.items()}
    campaign.save(update_fields=["added_scenarios", "table_rows"])
    names = ", ".join(known[slug].name for slug in added) or "nothing"
    lines = [Line(f"Added to a chooser’s list: {names}.")]
    lines += [Line(f"A table roll of {n} gives {known[slug].name}.") for n, slug in own.items()]
    writer.log("The campaign’s scenarios are changed", lines)
    if campaign.rounds.filter(closed=None).exists():
        advance(writer, open_drawing(writer))
