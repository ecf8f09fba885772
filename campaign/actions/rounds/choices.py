"""The organiser's own additions to a chooser's list, and own rows of the 2D6 table."""

from collections.abc import Mapping, Sequence

from campaign.actions.desk import Desk
from campaign.actions.rounds.inputs import scenarios_of, setting_of
from campaign.actions.rounds.sheet import advance, open_drawing
from campaign.actions.scribe import Scribe
from campaign.rules.versions import version_of
from scenarios.rules.procedure import Line
from scenarios.rules.refusal import Refusal, Stale


def choices_version(desk: Desk) -> int:
    return version_of([desk.campaign.added_scenarios, desk.campaign.table_rows])


def set_scenario_choices(
    scribe: Scribe, added: Sequence[str], rows: Mapping[int, str], *, version: int | None = None
) -> None:
    """`rows` replace the printed table's; a total that is left out goes back to the printed row."""
    if version not in (None, choices_version(scribe)):
        raise Stale("Somebody else has changed the scenarios. Check yours, then save again.")
    campaign, known, printed = scribe.campaign, scenarios_of(scribe), setting_of(scribe).table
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
    scribe.log("The campaign’s scenarios are changed", lines)
    if campaign.rounds.filter(closed=None).exists():
        advance(scribe, open_drawing(scribe))
