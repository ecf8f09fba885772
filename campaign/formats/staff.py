from collections.abc import Iterator
from typing import Any

from django.urls import reverse

from campaign.actions.desk import Desk
from campaign.actions.scribe import Scribe
from campaign.actions.todos import Todo, Urgency
from campaign.actions.trees.armies import edition_of, engagement_of
from campaign.actions.trees.engagements import follow_result, strike_result
from campaign.formats.base import Format
from campaign.models import ArmyList, Battle, Campaign, Engagement, Pair
from campaign.models.trees import standing_pairs
from campaign.rules.trees.course import tally
from campaign.rules.trees.deciders import Field
from campaign.rules.trees.result import judge, result_step
from scenarios.rules.battle import Verdict
from scenarios.rules.questions import Answers, Step


class WarOfTheStaff(Format):
    slug = "staff"
    name = "The War of the Staff"
    blurb = "Warmaster: High Elves against Lizardmen, in pairs, through a tree of three battles."
    has_warbands = False
    settings = ("edition",)

    lead_panel = "campaign/staff/dashboard_panel.html"
    home_panel = "campaign/staff/home_panel.html"
    battle_panel = "campaign/staff/battle_panel.html"
    ending_panel = "campaign/staff/ending_panel.html"

    def links(self, campaign: Campaign, organiser: bool) -> list[tuple[str, str]]:
        return [("Pairs", "pairs")]

    def todos(self, desk: Desk) -> list[Todo]:
        unfought = (pair.latest for pair in desk.pairs if pair.latest.pending)
        return [todo for engagement in unfought for todo in _todos(desk, engagement)]

    def leaders(self, desk: Desk) -> list[int]:
        """The players of the side that leads the tally; nobody while it is level."""
        if not desk.pairs:
            return []
        score = tally(desk.pairs[0].tree, (pair.course for pair in desk.pairs))
        side, *level = (side for side, worth in score.items() if worth == max(score.values()))
        return [] if level else sorted({pair.players[side] for pair in desk.pairs})

    def result_step(self, desk: Desk, battle: Battle, reporter: int | None) -> Step:
        return result_step(_field(desk, engagement_of(desk, battle.number)))

    def judge(self, desk: Desk, battle: Battle, answers: Answers) -> Verdict:
        engagement = engagement_of(desk, battle.number)
        judged = judge(_field(desk, engagement), answers)
        return Verdict((engagement.players[judged.winner],) if judged.winner else (), judged.reason)

    def confirmed(self, scribe: Scribe, battle: Battle) -> None:
        follow_result(scribe, battle)

    def withdrawn(self, scribe: Scribe, battle: Battle) -> None:
        strike_result(scribe, battle)


def _todos(desk: Desk, engagement: Engagement) -> Iterator[Todo]:
    battle, players = engagement.battle, engagement.players
    where = [desk.campaign.slug, battle.number]
    for side, row in engagement.armies.items():
        if not row.ready:
            url = reverse("campaign:army", args=[*where, side])
            yield Todo(players[side], "Muster your army", url, Urgency.PREPARE, battle)
    if wagons := engagement.node.wagons:
        owner, url = players[wagons.side], reverse("campaign:battle", args=where) + "#wagons"
        if engagement.sealed and (claimed := engagement.wagon_claimed):
            yield Todo(owner, f"Open wagon {claimed}", url, Urgency.CONFIRM, battle)
        elif not (engagement.sealed or engagement.wagon_on_paper):
            yield Todo(owner, "Seal the secret wagon", url, Urgency.PREPARE, battle)


def _field(desk: Desk, engagement: Engagement) -> Field:
    lists = engagement.armies.values()
    both_in = all(row.ready for row in lists)
    return Field(
        tree=engagement.tree,
        course=engagement.course,
        edition=edition_of(desk, engagement),
        armies={row.side: row.army for row in lists if both_in and row.state == ArmyList.State.IN},
        prize_wagon_taken=engagement.prize_wagon in engagement.wagons_taken,
    )


def trees(campaign: Campaign) -> list[dict[str, Any]]:
    """Each pair as the JSON API gives it."""
    return [_pair_json(pair) for pair in standing_pairs(campaign)]


def _pair_json(pair: Pair) -> dict[str, Any]:
    course = pair.course
    return {
        "pair": pair.number,
        "warbands": pair.players,
        "battles": [
            {
                "id": engagement.battle.number,
                "node": engagement.battle.scenario,
                "winner": result.winner,
                "points": {side: force.limit for side, force in engagement.node.forces.items()},
            }
            for engagement in pair.path
            if (result := engagement.result)
        ],
        "next": None if pair.finished else course.place,
        "staff": course.holder,
        "outcome": course.place if pair.finished else None,
    }
