"""Keeping a pair's battles in step with its results."""

from collections.abc import Sequence
from dataclasses import asdict

from campaign.battles.actions.corrections import void_battle
from campaign.battles.actions.results import set_battle
from campaign.core.aftermath import Result
from campaign.core.writer import CampaignWriter
from campaign.models import Battle, Engagement, Pair, Report
from campaign.trees.actions.armies import recheck_lists, reveal_lists
from campaign.trees.actions.seals import forget_wagons
from campaign.trees.actions.wagons import reveal_seal
from campaign.trees.rules.briefing import place_name
from campaign.trees.rules.course import Fought, follow
from campaign.trees.rules.result import fought
from scenarios.rules.refusal import Refusal


def open_battle(writer: CampaignWriter, pair: Pair, road: list[Fought]) -> None:
    """Opens the battle that these results lead to, or announces the ending."""
    tree = pair.tree
    course = follow(tree, road)
    names = writer.names([pair.players[side] for side in tree.sides])
    if course.place in tree.endings:
        writer.log(f"The war between {names} is over: {place_name(tree, course.place)}")
        return
    node = tree.nodes[course.place]
    battle = set_battle(
        writer,
        (course.place, node.name),
        {pair.players[slug]: side.name for slug, side in tree.sides.items()},
        kind=Battle.Kind.TREE,
    )
    Engagement.objects.create(
        battle=battle,
        pair=pair,
        depth=len(road),
        road=[asdict(result) for result in road],
        players=pair.players,
    )
    writer.log(f"{battle} opens for {names}", battle=battle.number)


def follow_result(writer: CampaignWriter, battle: Battle) -> None:
    """A result stands. Later battles stay if it still leads to them, and are voided if not."""
    engagement, *later = _from(battle)
    answers = battle.reports.get(state=Report.State.ACCEPTED).answers
    result = _fought(engagement, Result(answers, battle.verdict))
    engagement.winner, engagement.holder_kept = result.winner or "", result.holder_kept
    engagement.save()
    reveal_lists(writer, engagement)
    reveal_seal(writer, engagement)
    road = [*_road(engagement), result]
    place = follow(engagement.tree, road).place
    if later and later[0].battle.scenario == place:
        for kept in later:
            kept.road[engagement.depth] = asdict(result)
            kept.save()
            recheck_lists(writer, kept)
        return
    cut_off(writer, later, f"{battle} now leads to {place_name(engagement.tree, place)}")
    open_battle(writer, engagement.pair, road)


def cut_off_by(battle: Battle, result: Result) -> list[Battle]:
    """The later battles that this result would not lead to."""
    engagement, *later = _from(battle)
    place = follow(engagement.tree, [*_road(engagement), _fought(engagement, result)]).place
    return [] if later and later[0].battle.scenario == place else [each.battle for each in later]


def restore_path(writer: CampaignWriter, battles: Sequence[Battle]) -> None:
    """A correction or a void is undone. What was opened in these battles' place is voided."""
    first, *rest = Engagement.objects.filter(battle__in=battles).in_full().order_by("depth")
    path = list(Engagement.objects.filter(pair=first.pair_id, on_path=True).in_full())
    road = [each.result for each in path if each.depth < first.depth]
    if not first.on_path and road != _road(first):
        raise Refusal(
            f"The results that led to {first.battle} have changed since. Undo that first."
        )
    if rest or not first.on_path:
        in_place = [each for each in path if each.depth >= first.depth and each != first]
        cut_off(writer, in_place, f"{first.battle} stands as it did")
    for engagement in (first, *rest):
        engagement.on_path, engagement.road[: first.depth] = True, first.road
        engagement.save()
    if battles[0].act:
        follow_result(writer, battles[0])


def strike_result(writer: CampaignWriter, battle: Battle) -> None:
    """The pair is back at this battle, to fight it again."""
    onward = _from(battle)
    if not onward:
        return
    engagement, *later = onward
    cut_off(writer, later, f"it followed from {battle}")
    if battle.state == Battle.State.VOID:
        engagement.on_path = False
        engagement.save()
        open_battle(writer, engagement.pair, _road(engagement))
    else:
        engagement.length_die, engagement.reserve_dice = None, {}
        forget_wagons(engagement)
        seat_players(engagement, engagement.pair.players)


def seat_players(engagement: Engagement, players: dict[str, int]) -> None:
    """Hands a battle that is still to be fought to the pair's present players."""
    engagement.battle.sides.all().delete()
    for slug, side in engagement.tree.sides.items():
        engagement.battle.sides.create(warband=players[slug], role=side.name)
    engagement.players = players
    engagement.save()


def _from(battle: Battle) -> list[Engagement]:
    """This battle and those after it; nothing if it has already been cut off."""
    here = Engagement.objects.get(battle=battle)
    if not here.on_path:
        return []
    path = Engagement.objects.filter(pair=here.pair_id, on_path=True, depth__gte=here.depth)
    return list(path.in_full())


def _fought(engagement: Engagement, result: Result) -> Fought:
    won = (side for side, n in engagement.players.items() if n in result.verdict.winners)
    return fought(next(won, None), result.answers)


def _road(engagement: Engagement) -> list[Fought]:
    return [Fought(**result) for result in engagement.road]


def cut_off(writer: CampaignWriter, later: list[Engagement], why: str) -> None:
    for engagement in reversed(later):
        engagement.on_path = False
        engagement.save()
        void_battle(writer, engagement.battle.number, why)
