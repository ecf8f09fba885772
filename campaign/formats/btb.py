from collections.abc import Mapping, Sequence

from django.urls import reverse

from campaign.core.aftermath import Result
from campaign.core.format import Feature
from campaign.core.state import CampaignState
from campaign.core.todos import Todo, Urgency
from campaign.core.writer import CampaignWriter
from campaign.formats.mordheim import Mordheim
from campaign.models import Battle, Campaign
from campaign.models.kept_rules import BattleRules
from campaign.objectives.actions import settle_objectives
from campaign.objectives.repeats import out_of_reach
from campaign.objectives.rules import result
from campaign.objectives.rules.book import objectives_for, people_of, pursued_by
from campaign.objectives.rules.follow import follow
from campaign.objectives.slips import take_back_slips
from campaign.objectives.stages import HAPPENINGS
from campaign.rosters.actions.between_battles import pressing_errands
from scenarios.rules import report
from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change
from scenarios.rules.roster import Roster
from warbands.models import Entry
from warbands.rules.ledger_math import applied


class BorderTownBurning(Mordheim):
    slug = "btb"
    name = "Border Town Burning"
    blurb = "Mordheim on the Silk Road, with the campaign's own draw for opponents and scenarios."
    features = Mordheim.features | {Feature.OBJECTIVES}
    setting = "btb"
    settings = (*Mordheim.settings, "extra_games_pay", "rotating_bye", "objectives")
    other_stages = (*Mordheim.other_stages, HAPPENINGS)

    dashboard_panel = "objectives/dashboard_panel.html"
    home_panel = "objectives/home_panel.html"
    battle_panel = "objectives/battle_panel.html"

    def links(self, campaign: Campaign, organiser: bool) -> list[tuple[str, str]]:
        extra = [] if campaign.ended else [("Add a battle", "add-battle")]
        return [("Objectives", "objectives"), ("Rounds", "rounds"), *extra]

    def todos(self, state: CampaignState) -> list[Todo]:
        slug = state.campaign.slug
        return [
            *super().todos(state),
            *(
                Todo(
                    n,
                    errand.name,
                    reverse("campaign:errand", args=[slug, n, errand.slug]),
                    Urgency.ASIDE,
                )
                for n, errand in pressing_errands(state)
            ),
        ]

    def points(
        self, state: CampaignState, after: Aftermath, rules: BattleRules | None = None
    ) -> list[Change]:
        if objective := pursued_by(after.roster):
            return list(result.battle_points(after, objective))
        return super().points(state, after, rules)

    def follow(self, writer: CampaignState, changes: Sequence[Change]) -> list[Change]:
        slips = take_back_slips(writer, changes)
        rosters = {
            n: applied(roster, slips) if slips else roster for n, roster in writer.rosters.items()
        }
        return [*slips, *follow(rosters, writer.playing, changes)]

    def achievement_name(self, state: CampaignState, warband: int, key: str) -> str:
        row = state.warbands[warband]
        # Its type and tags say which variant it plays, so its warriors need not be fetched.
        roster = Roster(
            number=warband,
            name=row.name,
            type=row.type,
            holdings=row.holdings,
            club=state.rules.club,
        )
        objectives = objectives_for(people_of(roster)).values()
        return next((a.name for o in objectives for a in o.achievements if o.key(a) == key), "")

    def consequences(self, state: CampaignState, battle: Battle, outcome: Result) -> list[Change]:
        agreed = report.Report(battle.rules, state.contenders(battle), outcome.answers)
        return result.consequences(agreed, outcome.verdict.winners, state.rosters, state.playing)

    def unearned(
        self, before: Mapping[int, Roster], after: Mapping[int, Roster], entries: Sequence[Entry]
    ) -> list[Entry]:
        return list(out_of_reach(before, after, entries))

    def settle_own(self, writer: CampaignWriter) -> None:
        settle_objectives(writer)
