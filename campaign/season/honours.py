"""The roll of honour, from what stands in the ledger and the battles' tallies."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import Sum

from campaign.core.state import CampaignState
from campaign.models import Battle, Run, Side
from campaign.rosters.views.careers import deaths_in
from scenarios.rules.battle import Facts
from scenarios.rules.changes import Kind
from scenarios.rules.describe import counted
from warbands.models import Warrior
from warbands.rules.post_battle import income

T = TypeVar("T")

# An honour that more than this many share is no distinction.
MOST_SHARING = 3


@dataclass(frozen=True, slots=True)
class Honour:
    title: str
    feat: str
    # Each a warband's number, and the name of its warrior or find if the honour has one.
    holders: list[tuple[int, str]]


def honours(state: CampaignState) -> list[Honour]:
    found = [*_of_warriors(state), *_of_loot(state), *_of_battles(state)]
    return [honour for honour in found if 0 < len(honour.holders) <= MOST_SHARING]


def _best(scores: Mapping[T, int]) -> tuple[int, list[T]]:
    most = max(scores.values(), default=0)
    return most, [who for who, score in scores.items() if score == most > 0]


def _for_warbands(title: str, scores: Mapping[int, int], noun: str, rest: str = "") -> Honour:
    most, best = _best(scores)
    return Honour(title, f"{counted(most, noun)} {rest}".strip(), [(n, "") for n in sorted(best)])


def _of_warriors(state: CampaignState) -> Iterator[Honour]:
    campaign = state.campaign
    kills: Counter[int] = Counter()
    falls: Counter[int] = Counter()
    tallies = campaign.runs.filter(
        stage="tally", state=Run.State.DONE, battle__state=Battle.State.CONFIRMED
    )
    for facts in (Facts(**stored) for stored in tallies.values_list("facts", flat=True)):
        kills.update(facts.kills)
        falls.update(facts.out_of_action)
    heroes = [hero for roster in state.rosters.values() for hero in roster.heroes]
    feats = {
        "Most kills": (_best(kills), "{} put out of action"),
        "Most seasoned hero": (_best({h.number: h.xp for h in heroes}), "{} experience"),
        "Hardest to kill": (
            _best({h.number: falls[h.number] for h in heroes if falls[h.number] > 1}),
            "Out of action {} times, and still alive",
        ),
    }
    named = [number for (_, best), _ in feats.values() for number in best]
    warriors = Warrior.objects.filter(ledger=campaign.ledger_id, number__in=named)
    who = {warrior.number: (warrior.warband, warrior.name) for warrior in warriors}
    for title, ((most, best), feat) in feats.items():
        yield Honour(title, feat.format(most), [who[n] for n in best if n in who])


def _of_loot(state: CampaignState) -> Iterator[Honour]:
    ledger = state.campaign.ledger
    found = ledger.entries.standing().filter(act__battle__isnull=False, amount__gt=0)
    # A sale or a ransom is no find, and only finds are rolled for.
    gold = found.filter(kind=Kind.GOLD).exclude(rule=income.RULE).exclude(dice=[])
    most, best = _best({entry: entry.amount for entry in gold})
    finds = dict.fromkeys((entry.warband, entry.text) for entry in best)
    yield Honour("Richest find", f"{most} gc", list(finds))
    shards = found.filter(kind=Kind.SHARDS).values_list("warband").annotate(Sum("amount"))
    yield _for_warbands("Most wyrdstone", dict(shards), "shard", "found")
    dead: Counter[int] = Counter()
    for death in deaths_in(ledger).filter(act__battle__isnull=False):
        dead[death.warband] -= death.amount
    yield _for_warbands("Heaviest toll", dead, "warrior", "lost")


def _of_battles(state: CampaignState) -> Iterator[Honour]:
    sides = list(
        Side.objects.filter(battle__campaign=state.campaign, battle__state=Battle.State.CONFIRMED)
    )
    yield _for_warbands("Most victories", Counter(s.warband for s in sides if s.won), "win")
    beaten: Counter[int] = Counter()
    for side in (side for side in sides if not side.won):
        beaten[side.battle_id] = max(beaten[side.battle_id], side.rating)
    odds: Counter[int] = Counter()
    for side in (side for side in sides if side.won and side.rating):
        odds[side.warband] = max(odds[side.warband], beaten[side.battle_id] - side.rating)
    most, best = _best(odds)
    yield Honour("Greatest upset", f"Beat a rating {most} higher", [(n, "") for n in best])
