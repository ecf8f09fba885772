"""Whose turn it is, rout tests, and a paper warband's line-up."""

from collections.abc import Iterator
from functools import partial

from scenarios.rules.companion.board import Board, Move, Offer
from scenarios.rules.companion.chance import leadership_test, roll_off
from scenarios.rules.companion.events import Figure, Shift, Turn
from scenarios.rules.describe import counted, listed
from scenarios.rules.procedure import Line, ask
from scenarios.rules.questions import Answers, Number, Option, Pick, Step

ROLL_OFF = "roll-off"
GROUPS = "ABCDE"
MOST_HEROES = 12
MOST_IN_A_GROUP = 20


def next_turn(board: Board) -> Offer | None:
    """Its key names the turn, so two phones that tap together move on only once."""
    if board.end:
        return None
    if not board.turn.count:
        return Offer("start", "Start the battle", partial(_start, board))
    turn = _following(board)
    if 0 < board.scenario.turns < turn.round:
        return None
    return Offer(f"turn-{turn.count}", "Next turn", partial(_begin, board, turn))


def _following(board: Board) -> Turn:
    now = board.turn
    order = tuple(dict.fromkeys((*now.order, *board.bands)))
    at = order.index(now.side) + 1 if now.side in order else 0
    later = [side for side in order[at:] if side in board.fighting]
    side = (later or [side for side in order if side in board.fighting] or [*board.bands])[0]
    return Turn(count=now.count + 1, round=now.round + (not later), side=side, order=order)


def _start(board: Board) -> Move:
    last = [side for aid in board.aids if (side := aid.last_to_play())][:1]
    left = {str(n): band.name for n, band in board.bands.items() if n not in last}
    order: list[int] = []
    rolling = False
    while left:
        key, first = f"order/{len(order)}", next(iter(left))
        if len(left) > 1 and not rolling:
            options = [*(Option(*each) for each in left.items()), Option(ROLL_OFF, "Roll off")]
            prompt = "Who goes next?" if order else "Who goes first?"
            first = yield from ask(Pick(key=key, prompt=prompt, options=options))
            rolling = first == ROLL_OFF
        if rolling:
            first = yield from roll_off(key, left)
        order.append(int(first))
        del left[first]
    return (yield from _begin(board, Turn(count=1, round=1, side=order[0], order=(*order, *last))))


def _begin(board: Board, turn: Turn) -> Move:
    shift = Shift(turn=turn)
    yield Line(f"Turn {turn.round}: {board.bands[turn.side].name} to play.")
    for aid in board.aids:
        for said in aid.turn_begins(turn.side, shift):
            yield Line(said)
    return shift


def line_up(board: Board, side: int) -> Offer | None:
    if board.bands[side].members:
        return None
    unknown = not board.of(side)
    label = "Say who is fighting" if unknown else "Change the numbers"
    due = unknown and not board.turn.count
    return Offer(f"line-up-{side}", label, partial(_line_up, board, side), due=due)


def rout_offers(board: Board, side: int) -> Iterator[Offer]:
    if board.end or side not in board.fighting or not board.shaken(side):
        return
    # Players who leave the turns alone can test whenever they say.
    if board.scenario.rout_tests and board.turn.side in (0, side):
        key, due = f"rout-test-{side}-{board.turn.count}", _must_test(board, side)
        once = bool(board.turn.count)
        yield Offer(
            key,
            f"Rout test: {board.bands[side].name}",
            partial(_rout_test, board, side),
            due=due,
            once=once,
        )
    yield Offer(f"rout-{side}", "Rout by choice", partial(_rout, board, side))


def _must_test(board: Board, side: int) -> bool:
    """Losses in a warband's own turn are tested for at the start of its next."""
    fell_since = (f for f in board.fallen(side) if board.state(f).turn == board.turn.count)
    recent = sum(figure.loss for figure in fell_since)
    return board.turn.side == side and board.losses(side) - recent >= board.rout_at(side)


def rout_warning(board: Board, side: int) -> str:
    if side not in board.fighting:
        return "Routed"
    if board.shaken(side):
        return "Taking rout tests" if board.scenario.rout_tests else "May rout"
    close = 0 < board.rout_at(side) - board.losses(side) <= 1
    return "One from rout tests" if close and board.scenario.rout_tests else ""


def _rout_test(board: Board, side: int) -> Move:
    standing = [figure for figure in board.on_table if figure.side == side]
    best = max(standing, key=lambda figure: (figure.leader, figure.leadership), default=None)
    whose = f"{best.name} has {best.leadership}. " if best else ""
    help = f"{whose}If the leader is out of action or stunned, use the highest left."
    nerve = yield from leadership_test(best.leadership if best else 7, help)
    outcome = (
        "passes its rout test and fights on" if nerve.held else "fails its rout test and routs"
    )
    yield Line(f"{board.bands[side].name} {outcome}: {nerve}.", nerve.faces)
    return Shift(routed=() if nerve.held else (side,))


def _rout(board: Board, side: int) -> Move:
    yield Line(f"{board.bands[side].name} routs by choice.")
    return Shift(routed=(side,))


def _paper(side: int, heroes: int, groups: list[int]) -> list[Figure]:
    figures = [Figure(id=f"{side}-1-1", name="Leader", kind="hero", leader=True, leadership=8)]
    figures += [
        Figure(id=f"{side}-{n}-1", name=f"Hero {n}", kind="hero") for n in range(2, heroes + 1)
    ]
    for number, (letter, size) in enumerate(zip(GROUPS, groups, strict=True), MOST_HEROES + 1):
        group = f"Group {letter}"
        figures += [
            Figure(
                id=f"{side}-{number}-{n}",
                name=f"Henchman {letter}{n}",
                kind="henchman",
                group=group,
            )
            for n in range(1, size + 1)
        ]
    return figures


def _line_up(board: Board, side: int) -> Move:
    before = {figure.id: figure for figure in board.of(side)}
    heroes = sum(figure.kind == "hero" for figure in before.values()) or 4
    sizes = [sum(f.group == f"Group {letter}" for f in before.values()) for letter in GROUPS]
    number = partial(Number, heading=board.bands[side].name)
    groups = [
        number(key=letter, prompt=f"Henchman group {letter}", most=MOST_IN_A_GROUP, default=size)
        for letter, size in zip(GROUPS, sizes if before else (3, 3, 0, 0, 0), strict=True)
    ]
    leaders = number(key="heroes", prompt="Heroes", least=1, most=MOST_HEROES, default=heroes)
    busy = {*board.now.states, *board.kills, *(t.holder for t in board.now.tokens.values())}

    def figures(answers: Answers) -> list[Figure]:
        wanted = _paper(side, answers["heroes"], [answers[letter] for letter in GROUPS])
        return [before.get(figure.id, figure) for figure in wanted]

    def objection(answers: Answers) -> str | None:
        cut = [f.name for f in before.values() if f.id in busy and f not in figures(answers)]
        return f"That leaves out {listed(cut)}, already part of this battle." if cut else None

    answers = yield Step([leaders, *groups], objection)
    fielded = figures(answers)
    henchmen = counted(len(fielded) - answers["heroes"], "henchman", "henchmen")
    heroic = counted(answers["heroes"], "hero", "heroes")
    yield Line(f"{board.bands[side].name} fields {heroic} and {henchmen}.")
    return Shift(papers={side: tuple(fielded)})
