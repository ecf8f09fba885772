"""What the objectives' panels show on pages that other views render."""

from typing import Any

from django import template

from campaign.core.state import CampaignState
from campaign.models import Battle
from campaign.objectives.rules import holdings, progress
from campaign.rosters.actions.between_battles import errands_of

register = template.Library()


@register.simple_tag
def standing_of(state: CampaignState, warband: int) -> dict[str, Any]:
    roster = state.rosters[warband]
    return {
        "track": progress.track_of(roster),
        "errands": [each for each in errands_of(state, warband).values() if each.on_home],
        "cleansed": holdings.marked(roster, holdings.CLEANSED),
    }


@register.simple_tag
def rights_in(state: CampaignState, warband: int | None = None) -> list[progress.HeldRight]:
    playing = [state.rosters[number] for number in state.playing]
    holders = (roster for roster in playing if warband in (None, roster.number))
    return [right for roster in holders for right in progress.rights_held(roster, playing)]


@register.simple_tag
def briefing_for(state: CampaignState, battle: Battle) -> dict[str, Any]:
    sides = [state.rosters[number] for number in battle.warbands]
    reminders = {
        side.number: list(
            progress.reminders(side, [s for s in sides if s is not side], battle.scenario)
        )
        for side in sides
    }
    return {
        "reminders": [(warband, rules) for warband, rules in reminders.items() if rules],
        "bans": progress.alliance_bans(sides),
    }
