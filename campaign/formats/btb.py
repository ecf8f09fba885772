from collections.abc import Sequence

from django.urls import reverse

from campaign.actions.desk import Desk
from campaign.actions.errands import pressing_errands
from campaign.actions.objectives import settle_objectives
from campaign.actions.scribe import Scribe
from campaign.actions.todos import Todo, Urgency
from campaign.formats.base import Format
from campaign.models import Battle, Campaign, Report
from campaign.rules.objectives import result
from campaign.rules.objectives.book import pursued_by
from campaign.rules.objectives.follow import follow
from scenarios.rules import report
from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change


class BorderTownBurning(Format):
    slug = "btb"
    name = "Border Town Burning"
    blurb = "Mordheim on the Silk Road, with the campaign's own draw for opponents and scenarios."
    setting = "btb"
    settings = (*Format.settings, "extra_games_pay", "rotating_bye", "objectives")
    optional_stages = ("happenings",)

    dashboard_panel = "campaign/objectives/dashboard_panel.html"
    home_panel = "campaign/objectives/home_panel.html"
    battle_panel = "campaign/objectives/battle_panel.html"

    def links(self, campaign: Campaign, organiser: bool) -> list[tuple[str, str]]:
        extra = [] if campaign.ended else [("Add a battle", "add-battle")]
        return [("Objectives", "objectives"), ("Rounds", "rounds"), *extra]

    def todos(self, desk: Desk) -> list[Todo]:
        slug = desk.campaign.slug
        return [
            *super().todos(desk),
            *(
                Todo(
                    n,
                    errand.name,
                    reverse("campaign:errand", args=[slug, n, errand.slug]),
                    Urgency.ASIDE,
                )
                for n, errand in pressing_errands(desk)
            ),
        ]

    def points(self, desk: Desk, after: Aftermath) -> list[Change]:
        if objective := pursued_by(after.roster):
            return list(result.battle_points(after, objective))
        return super().points(desk, after)

    def follow(self, scribe: Scribe, changes: Sequence[Change]) -> list[Change]:
        return follow(scribe.rosters, scribe.playing, changes)

    def confirmed(self, scribe: Scribe, battle: Battle) -> None:
        super().confirmed(scribe, battle)
        answers = battle.reports.get(state=Report.State.ACCEPTED).answers
        agreed = report.Report(battle.rules, scribe.contenders(battle), answers)
        changes = result.consequences(
            agreed, battle.verdict.winners, scribe.rosters, scribe.playing
        )
        if changes and battle.act:
            scribe.ledger_writer.add(battle.act, changes)
            scribe.ledger_writer.add(battle.act, self.follow(scribe, changes))

    def settle(self, scribe: Scribe) -> None:
        settle_objectives(scribe)
        super().settle(scribe)
