"""Freezes a campaign into what the selection rules read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from campaign.core.format import Feature
from campaign.core.state import CampaignState
from campaign.models import Attendance, Battle, Side
from campaign.models.house_scenarios import published
from campaign.objectives.rules import unlocks
from campaign.rounds.rules.tables import Setting, tables
from campaign.rounds.rules.values import Draw, Entrant
from scenarios.rules import library
from scenarios.rules.rights import rights_of
from scenarios.rules.scenario import Scenario

_ENTRANTS = TypeAdapter(list[Entrant])


def is_league(state: CampaignState) -> bool:
    return Feature.CHALLENGES in state.format.features


def setting_of(state: CampaignState) -> Setting:
    return tables().league if is_league(state) else tables().btb


def scenarios_of(state: CampaignState) -> Mapping[str, Scenario]:
    return {**library.shipped(), **published(state.campaign)}


def draw_of(state: CampaignState, entrants: Sequence[Entrant], seed: int = 0) -> Draw:
    campaign, setting = state.campaign, setting_of(state)
    closed = unlocks.closed_scenarios(list(state.rosters.values()))
    added = setting.added if campaign.added_scenarios is None else campaign.added_scenarios
    return Draw(
        entrants=entrants,
        scenarios={slug: each for slug, each in scenarios_of(state).items() if slug not in closed},
        offered=(*setting.standard, *added),
        table={**setting.table, **{int(row): slug for row, slug in campaign.table_rows.items()}},
        seed=seed,
    )


def as_they_stand(state: CampaignState, warbands: Collection[int]) -> list[Entrant]:
    """Today's figures, with no rights and no past."""
    rosters = (state.rosters[number] for number in warbands)
    return [
        Entrant(
            number=roster.number,
            name=roster.name,
            cp=roster.cp,
            rating=state.rating(roster.number),
            models=None if roster.paper else sum(member.models for member in roster.members),
            allegiance=unlocks.siege_role(roster),
        )
        for roster in rosters
    ]


def with_rights(state: CampaignState, entrants: Sequence[Entrant]) -> list[Entrant]:
    rosters = [state.rosters[number] for number in state.playing]

    def entitled(entrant: Entrant) -> Entrant:
        roster = state.rosters[entrant.number]
        rights = unlocks.usable_rights(roster, rosters)
        slugs = {right.scenario for right in rights if right.scenario}
        prefers = {slug: unlocks.preferred_opponents(slug, roster, rosters) for slug in slugs}
        return replace(entrant, rights=rights, prefers=prefers)

    return [entitled(entrant) for entrant in entrants]


def with_past(state: CampaignState, entrants: Sequence[Entrant]) -> list[Entrant]:
    sides = Side.objects.filter(battle__campaign=state.campaign).exclude(battle__state="void")
    battles: dict[tuple[bool, int, str], list[int]] = defaultdict(list)
    for kind, number, slug, warband in sides.values_list(
        "battle__kind", "battle__number", "battle__scenario", "warband"
    ):
        # Past games come first, whenever they were brought in.
        battles[kind != Battle.Kind.PAST, number, slug].append(warband)
    fought: dict[int, list[tuple[str, list[int]]]] = defaultdict(list)
    for (*_, slug), warbands in sorted(battles.items()):
        # A battle of everyone sets nobody apart.
        if len(warbands) < max(len(state.warbands), 4):
            for warband in warbands:
                fought[warband].append((slug, [other for other in warbands if other != warband]))
    rested = Attendance.objects.filter(round__campaign=state.campaign, bye=True)
    byes = Counter(rested.values_list("warband", flat=True))
    return [_remembering(each, fought[each.number], byes[each.number]) for each in entrants]


def _remembering(entrant: Entrant, fought: Sequence[tuple[str, list[int]]], byes: int) -> Entrant:
    return replace(
        entrant,
        met=dict(Counter(other for _, others in fought for other in others)),
        played=dict(Counter(slug for slug, _ in fought)),
        last_met=fought[-1][1] if fought else [],
        crowds=sum(len(others) > 1 for _, others in fought),
        byes=byes,
    )


def entrants_of(state: CampaignState, warbands: Collection[int]) -> list[Entrant]:
    return with_past(state, with_rights(state, as_they_stand(state, warbands)))


def frozen(entrants: Sequence[Entrant]) -> Any:
    return _ENTRANTS.dump_python(list(entrants), mode="json")


def thawed(state: CampaignState, stored: Any) -> list[Entrant]:
    """Under today's names, and without any right that has been lost since."""

    def today(entrant: Entrant) -> Entrant:
        roster = state.rosters[entrant.number]
        held = rights_of(roster)
        rights = [right for right in entrant.rights if right in held]
        return replace(entrant, name=roster.name, rights=rights)

    return [today(entrant) for entrant in _ENTRANTS.validate_python(stored)]
