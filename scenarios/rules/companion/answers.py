"""What the companion tracked, as preselected answers to the forms that follow the battle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from scenarios.rules.battle import Aftermath
from scenarios.rules.companion.board import Board
from scenarios.rules.companion.events import side_of, warrior_of
from scenarios.rules.parts import KILLS, Ask
from scenarios.rules.report import side_key
from scenarios.rules.roster import Member
from scenarios.rules.tally import FATE, MOST_KILLS, OUT, TallyForm, key


def result_answers(board: Board) -> dict[str, Any]:
    """The form ignores any that it does not ask, or that are out of its range."""
    answers: dict[str, Any] = {}
    if end := board.end:
        answers["ending"] = end.ending
        if end.winner:
            answers |= {"winner": str(end.winner), "winners": [str(end.winner)]}
    totals = _totals(board)
    for ask in board.scenario.asks:
        counts = totals.get(ask.slug)
        if counts is None or (ask.shared and sum(counts.values()) < ask.least):
            continue
        if ask.kind == "each-side":
            answers |= {side_key(ask.slug, side): counts.get(side, 0) for side in board.bands}
        if ask.kind == "one-side" and any(counts.values()):
            answers[ask.slug] = str(max(counts, key=counts.__getitem__))
        if (pool := board.scenario.ask(ask.pool)) and (seen := len(board.tokens(ask.slug))):
            loot = board.loots.get(ask.slug)
            answers[pool.slug] = max(seen, pool.default) if loot and loot.unplaced else seen
    return answers


def _totals(board: Board) -> dict[str, Mapping[int, int]]:
    """By the slug of the scenario's count, then by warband."""
    totals: dict[str, Mapping[int, int]] = {
        "casualties": Counter(state.credit for state in board.now.states.values()),
        "heroes-lost": {n: sum(f.kind == "hero" for f in board.fallen(n)) for n in board.bands},
    }
    for slug in board.loots:
        totals[slug] = {side: len(board.holders(slug, side)) for side in board.bands}
    for aid in board.aids:
        totals |= aid.totals()
    return totals


def tally_answers(board: Board, after: Aftermath) -> dict[str, Any]:
    """Goes by ids alone, as the other side may have buried its dead by now."""
    sheet, side = TallyForm(after), after.roster.number
    answers: dict[str, Any] = {}
    for member in sheet.members:
        answers |= _kills_and_falls(board, side, member)
    credited = {slug: board.holders(slug, side) for slug in board.loots}
    for aid in board.aids:
        credited |= {n: [f for f in ids if side_of(f) == side] for n, ids in aid.credited().items()}
    for ask in sheet.asks:
        if ask.slug in credited:
            answers |= _holders(sheet, ask, sorted(map(warrior_of, credited[ask.slug])))
    return answers


def _kills_and_falls(board: Board, side: int, member: Member) -> dict[str, Any]:
    own = f"{side}-{member.number}-"
    fallen = [s for id, s in board.now.states.items() if id.startswith(own) and s.place == "out"]
    fated = sum(state.fated for state in fallen) if board.scenario.post_battle.fate else 0
    kills = sum(count for id, count in board.kills.items() if id.startswith(own))
    answers: dict[str, Any] = {key(member, KILLS): min(kills, MOST_KILLS)}
    if member.models > 1:
        answers |= {key(member, OUT): len(fallen) - fated, key(member, FATE): fated}
    elif fallen:
        answers[key(member, "state")] = FATE if fated else OUT
    return answers


def _holders(sheet: TallyForm, ask: Ask, warriors: Sequence[int]) -> dict[str, Any]:
    if not sheet.holders(ask):
        return {ask.slug: len(warriors)}
    if picks := sheet.picks(ask):
        return dict(zip(picks, map(str, warriors), strict=False))
    # Where the agreed report says otherwise, the form's own defaults at least add up.
    if sheet.agreed(ask) not in (None, len(warriors)):
        return {}
    return {key(member, ask.slug): warriors.count(member.number) for member in sheet.holders(ask)}
