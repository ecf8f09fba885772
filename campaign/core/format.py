"""Where campaign formats differ. The defaults are those of a Mordheim campaign."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from campaign.models import Battle, Campaign
from campaign.rosters.actions.trading_undo import keep_later_visits
from scenarios.rules import results
from scenarios.rules.battle import Aftermath, Verdict
from scenarios.rules.changes import Change, Kind
from scenarios.rules.questions import Answers, Step
from warbands.rules.ruleset import Setting

if TYPE_CHECKING:
    from campaign.core.state import CampaignState
    from campaign.core.todos import Todo
    from campaign.core.writer import CampaignWriter


class Format:
    slug: str
    name: str
    blurb: str
    setting: Setting = "mordheim"
    # Whether its players keep Mordheim warbands, with rounds, CP and the post-battle stages.
    has_warbands = True
    # Campaign fields that its settings page offers, beyond those of every format.
    settings: tuple[str, ...] = ("planned_rounds", "cp_for_playing", "cp_for_winning")
    # Stages that a player may open after a battle, by slug.
    optional_stages: tuple[str, ...] = ()

    # Templates that the shared pages include, with `visit` and `warband` or `battle` at hand.
    lead_panel = "rounds/panel.html"
    dashboard_panel = ""
    home_panel = ""
    battle_panel = ""
    summary_panel = ""
    ending_panel = "season/_final_standings.html"

    def links(self, campaign: Campaign, organiser: bool) -> list[tuple[str, str]]:
        """This format's own pages for the menu: label, then URL name taking the slug."""
        return []

    def todos(self, state: CampaignState) -> list[Todo]:
        """What players have to do, beyond their battles and runs."""
        return []

    def leaders(self, state: CampaignState) -> list[int]:
        """Who would win if the campaign ended now."""
        return [row.warband.number for row in state.standings() if row.place == 1]

    def result_step(self, state: CampaignState, battle: Battle, reporter: int | None) -> Step:
        return results.result_step(battle.rules, state.contenders(battle), reporter)

    def judge(self, state: CampaignState, battle: Battle, answers: Answers) -> Verdict:
        return results.judge(battle.rules, state.contenders(battle), answers)

    def points(self, state: CampaignState, after: Aftermath) -> list[Change]:
        """What playing and winning pay one side that earns CP."""
        campaign, warband = state.campaign, after.roster.number
        earned = [("btb/played", campaign.cp_for_playing, "Played a battle")]
        if after.won:
            earned.append(("btb/won", campaign.cp_for_winning, "Won the battle"))
        return [
            Change(warband=warband, kind=Kind.CP, amount=amount, rule=rule, text=text)
            for rule, amount, text in earned
            if amount
        ]

    def follow(self, writer: CampaignWriter, changes: Sequence[Change]) -> list[Change]:
        """What joins the act that has just posted these changes. Never asked of an undo."""
        return []

    def confirmed(self, writer: CampaignWriter, battle: Battle) -> None:
        """A result now stands: the first, or a correction."""

    def withdrawn(self, writer: CampaignWriter, battle: Battle) -> None:
        """The battle is void, or its result is struck out and it is to be played again."""

    def settle(self, writer: CampaignWriter) -> None:
        """The last word in any action that posted or undid something."""
        keep_later_visits(writer)
