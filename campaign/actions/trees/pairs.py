"""The organiser's part in a campaign tree: pairs, substitutes, concessions and replays."""

from collections.abc import Mapping

from django.db.models import Max

from campaign.actions.amends import void_battle
from campaign.actions.battles import battle_at, report_result
from campaign.actions.desk import Desk
from campaign.actions.scribe import Scribe
from campaign.actions.trees.engagements import cut_off, open_battle, seat_players
from campaign.actions.trees.wagons import forget_wagons
from campaign.models import Pair
from campaign.models.trees import standing_pairs
from campaign.rules.trees.result import END, conceded
from campaign.rules.trees.tree import trees
from scenarios.rules.refusal import Refusal, Stale

TREE = "war-of-the-staff"
MOST_PAIRS = 100


def pair_numbered(desk: Desk, number: int) -> Pair:
    for pair in standing_pairs(desk.campaign, number):
        return pair
    raise Stale(f"There is no pair {number} in this campaign.")


def unpaired(desk: Desk, pairs: list[Pair]) -> list[int]:
    paired = {warband for pair in pairs for warband in pair.players.values()}
    return [warband for warband in desk.playing if warband not in paired]


def make_pair(scribe: Scribe, players: Mapping[str, int], tree: str = TREE) -> int:
    """`players` has each side's warband. One player may be in several pairs."""
    if scribe.campaign.ended:
        raise Refusal("The campaign has ended. Reopen it to make another pair.")
    _check_players(scribe, players)
    pairs = scribe.campaign.pairs
    if pairs.filter(engagements__on_path=True, engagements__depth=0).count() >= MOST_PAIRS:
        raise Refusal(f"A campaign holds at most {MOST_PAIRS} pairs.")
    number = (pairs.aggregate(last=Max("number"))["last"] or 0) + 1
    pair = pairs.create(number=number, tree_slug=tree, players=dict(players))
    sides = (f"{scribe.names([n])} leads the {pair.tree.side_name(s)}" for s, n in players.items())
    scribe.log(f"{pair}: {' and '.join(sides)}")
    open_battle(scribe, pair, [])
    return number


def pair_everyone(scribe: Scribe, tree: str = TREE) -> int:
    """Pairs those who have no pair, and gives them sides, by lot. Returns how many pairs."""
    waiting = unpaired(scribe, standing_pairs(scribe.campaign))
    if len(waiting) < 2:
        raise Refusal("It takes two players without a pair to make one.")
    scribe.rng.shuffle(waiting)
    for two in zip(waiting[::2], waiting[1::2], strict=False):
        make_pair(scribe, dict(zip(trees()[tree].sides, two, strict=True)), tree)
    return len(waiting) // 2


def disband_pair(scribe: Scribe, number: int) -> None:
    pair = pair_numbered(scribe, number)
    if not pair.path[0].pending:
        raise Refusal(f"{pair} has a result. Record a concession, or void its first battle.")
    scribe.log(f"{pair}, {scribe.names(list(pair.players.values()))}, is disbanded")
    cut_off(scribe, pair.path, "its pair is disbanded")


def replace_player(scribe: Scribe, number: int, side: str, warband: int) -> None:
    """The newcomer takes over the side's army. Battles already fought keep their players."""
    pair = pair_numbered(scribe, number)
    latest, was = pair.latest, pair.players[side]
    if warband == was:
        raise Refusal(f"{scribe.names([was])} already leads the {pair.tree.side_name(side)}.")
    if not latest.pending:
        reported = f"Settle the report of {latest.battle} first."
        raise Refusal("This pair's war is over." if pair.finished else reported)
    pair.players = pair.players | {side: warband}
    _check_players(scribe, pair.players, newcomer=warband)
    pair.save()
    seat_players(latest, pair.players)
    scribe.log(
        f"{pair}: {scribe.names([warband])} takes over the {pair.tree.side_name(side)} "
        f"from {scribe.names([was])}"
    )
    wagons = latest.node.wagons
    if wagons and wagons.side == side and latest.sealed and not latest.wagons_taken:
        forget_wagons(latest)
        scribe.log(f"{latest.battle}: the seal is destroyed unread", battle=latest.battle.number)


def concede(scribe: Scribe, number: int, side: str, battle: int, *, war: bool = False) -> None:
    """Gives up this battle, or with `war` every battle that is left."""
    pair = pair_numbered(scribe, number)
    if pair.finished or pair.latest.battle.number != battle:
        raise Stale("That battle has been settled since the page was loaded.")
    while not pair.finished:
        open_now = pair.latest.battle
        step = scribe.format.result_step(scribe, open_now, None)
        answers = {q.key: q.likely(scribe.rng) for q in step.questions} | {END: conceded(side)}
        report_result(scribe, open_now.number, None, answers)
        if not war:
            return
        pair = pair_numbered(scribe, number)


def replay_draw(scribe: Scribe, number: int, version: int | None = None) -> None:
    """The drawn battle keeps its lists, and a fresh one starts from them."""
    battle = battle_at(scribe, number, version)
    if battle.act is None or battle.verdict.winners:
        raise Refusal(f"{battle} was not drawn.")
    void_battle(scribe, number, "it was drawn, and is to be fought again")


def _check_players(scribe: Scribe, players: Mapping[str, int], newcomer: int | None = None) -> None:
    if len(set(players.values())) < len(players):
        raise Refusal("A pair needs two different players.")
    if not set([newcomer] if newcomer else players.values()) <= set(scribe.playing):
        raise Refusal("Pick a player who is still in the campaign.")
