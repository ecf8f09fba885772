"""What can happen to one model in any scenario."""

from collections.abc import Iterator
from functools import partial

from scenarios.rules.companion.board import Board, Loot, Move, Offer
from scenarios.rules.companion.chance import leadership_test
from scenarios.rules.companion.events import Figure, Shift, Token
from scenarios.rules.describe import counted
from scenarios.rules.procedure import Line, Procedure, ask
from scenarios.rules.questions import Number, Option, Pick, Step, Words

NOBODY, FATE, A_SIDE = "nobody", "fate", "side-"
MISHAP = Option(NOBODY, "A fall or a mishap", "Or else")
PLACES = {"reserve": "Yet to arrive", "tower": "In the tower", "gone": "Left the table"}


def out_of_action(board: Board, figure: Figure) -> Offer:
    return Offer(f"out-{figure.id}", "Out of action", partial(_out, board, figure))


def offers_to(board: Board, figure: Figure) -> Iterator[Offer]:
    """Besides going out of action."""
    for loot in board.loots.values():
        key, take = f"{loot.slug}-{figure.id}", partial(_take, board, loot, figure)
        if _can_take(board, loot, figure):
            label = f"{loot.noun}: +1" if loot.feat else f"Picks up a {loot.noun}"
            yield Offer(f"take-{key}", label, take)
        if loot.handed_over and board.held(loot.slug, figure) and _friends(board, figure):
            hand = partial(_hand_over, board, loot, figure)
            yield Offer(f"hand-{key}", f"Hands a {loot.noun} over", hand)
    for aid in board.aids:
        yield from aid.offers_to(figure)
    if not board.bands[figure.side].members:
        yield Offer(f"profile-{figure.id}", "Name and profile", partial(_profile, board, figure))


def badges(board: Board, figure: Figure) -> list[str]:
    said = [
        f"{loot.noun}: {held}" if loot.feat else counted(held, loot.noun)
        for loot in board.loots.values()
        if (held := len(board.held(loot.slug, figure)))
    ]
    if board.state(figure).place == "table":
        said += [badge for aid in board.aids for badge in aid.badges(figure)]
    return said


def whereabouts(board: Board, figure: Figure) -> str:
    state, kills = board.state(figure), board.kills[figure.id]
    where = PLACES.get(state.place, "")
    if state.place == "out":
        victor = board.figures.get(state.by or "")
        where = f"Out, by {victor.name}" if victor else "Out of action"
        where = _hazard(board)[0] if state.fated else where
    return " · ".join(filter(None, (where, counted(kills, "kill") if kills else "")))


def culprits(board: Board, against: int) -> list[Option]:
    """Each option's hint is the warband that it belongs to."""
    options = []
    for side in (side for side in board.bands if side != against):
        name = board.bands[side].name
        # One who has just fallen or routed may have struck first, on the other player's phone.
        standing = (f for f in board.of(side) if board.state(f).place == "table")
        options += [Option(figure.id, figure.name, name) for figure in standing]
        options += [Option(f.id, f"{f.name} (now out)", name) for f in board.fallen(side)]
        if not board.of(side):
            options.append(Option(f"{A_SIDE}{side}", "One of them", name))
    return options


def _hazard(board: Board) -> tuple[str, int]:
    hazards = (aid.hazard() for aid in board.aids)
    return next(filter(None, hazards), (board.scenario.post_battle.fate, 0))


def by_whom(board: Board, side: int) -> Pick:
    fate, _ = _hazard(board)
    others = [Option(FATE, fate, "Or else")] * bool(fate) + [MISHAP]
    return Pick(key="by", prompt="Out of action, by whom?", options=culprits(board, side) + others)


def _out(board: Board, victim: Figure) -> Move:
    by = yield from ask(by_whom(board, victim.side))
    fate, behind = _hazard(board)
    victor, name = board.figures.get(by), board.name(victim)
    credit = victor.side if victor else int(by.removeprefix(A_SIDE)) if A_SIDE in by else 0
    if by == FATE:
        credit = behind if behind != victim.side else 0
        counts = f" That counts for {board.bands[credit].name}." if credit in board.bands else ""
        yield Line(f"{name} is out of action: {fate[0].lower()}{fate[1:]}.{counts}")
    elif credit:
        who = board.name(victor) if victor else board.bands[credit].name
        yield Line(f"{who} puts {name} out of action.")
    else:
        yield Line(f"{name} is out of action.")
    state = board.state(victim).but(
        place="out", by=victor and victor.id, credit=credit, fated=by == FATE, turn=board.turn.count
    )
    shift = Shift(states={victim.id: state})
    for loot in board.loots.values():
        yield from let_go(board, loot, victim, victor, shift)
    for aid in board.aids:
        for said in aid.felled(victim, victor, shift) if victor else ():
            yield Line(said)
    losses = board.losses(victim.side) + victim.loss
    if not board.shaken(victim.side) and losses >= board.rout_at(victim.side):
        tests = board.scenario.rout_tests
        then = "takes a rout test at the start of each of its turns" if tests else "may now rout"
        yield Line(f"{board.bands[victim.side].name} has lost a quarter, and {then}.")
    return shift


def let_go(
    board: Board, loot: Loot, victim: Figure, victor: Figure | None, shift: Shift
) -> Procedure[None]:
    held = board.held(loot.slug, victim)
    if not held:
        return
    if loot.feat:
        if (fact := board.scenario.ask(loot.slug)) and fact.standing:
            shift.tokens |= dict.fromkeys(held, Token(kind=loot.slug))
        return
    what = f"the {loot.noun}" if len(held) == 1 else counted(len(held), loot.noun)
    taker = victor if victor in board.on_table and loot.spoils != "falls" else None
    if taker and loot.spoils == "may":
        options = [Option("yes", f"{taker.name} takes {what}"), Option("no", "Left on the ground")]
        prompt = f"{victim.name} drops {what}. A victor in close combat may take it."
        choice = yield from ask(Pick(key=f"spoils/{loot.slug}", prompt=prompt, options=options))
        taker = taker if choice == "yes" else None
    shift.tokens |= dict.fromkeys(held, Token(kind=loot.slug, holder=taker.id if taker else None))
    yield Line(f"{board.name(taker)} takes {what}." if taker else f"{victim.name} drops {what}.")


def _can_take(board: Board, loot: Loot, figure: Figure) -> bool:
    if loot.heroes_only and figure.kind != "hero":
        return False
    if not loot.feat:
        return bool(board.loose(loot.slug)) or len(board.tokens(loot.slug)) < loot.unplaced
    fact = board.scenario.ask(loot.slug)
    if fact is None or fact.side not in ("", "winner", board.bands[figure.side].role):
        return False
    sides = board.bands if fact.kind == "one-side" else [figure.side]
    had = sum(len(board.holders(loot.slug, side)) for side in sides)
    return had < loot.unplaced and not (fact.once and board.held(loot.slug, figure))


def _take(board: Board, loot: Loot, figure: Figure) -> Move:
    shift, name = Shift(), board.name(figure)
    if loot.needs_leadership:
        leader = next((f for f in board.on_table if f.side == figure.side and f.leader), figure)
        lent = f'Within 6" of {leader.name}, use {leader.leadership}.'
        nerve = yield from leadership_test(figure.leadership, "" if leader is figure else lent)
        outcome = "picks up a" if nerve.held else "dares not touch the"
        yield Line(f"{name} {outcome} {loot.noun}: {nerve}.", nerve.faces)
        if not nerve.held:
            return shift
    else:
        yield Line(f"{loot.noun}: {name}." if loot.feat else f"{name} picks up a {loot.noun}.")
    if not loot.feat and (loose := board.loose(loot.slug)):
        shift.tokens[loose[0]] = Token(kind=loot.slug, holder=figure.id)
    else:
        board.add_token(shift, loot.slug, figure.id)
    return shift


def _friends(board: Board, figure: Figure) -> list[Figure]:
    return [other for other in board.on_table if other.side == figure.side and other != figure]


def _hand_over(board: Board, loot: Loot, figure: Figure) -> Move:
    options = [Option(friend.id, friend.name) for friend in _friends(board, figure)]
    to = yield from ask(Pick(key="to", prompt="To whom, in base contact?", options=options))
    yield Line(f"{board.name(figure)} hands a {loot.noun} to {board.figures[to].name}.")
    return Shift(tokens={board.held(loot.slug, figure)[0]: Token(kind=loot.slug, holder=to)})


def _profile(board: Board, figure: Figure) -> Move:
    stats = [
        Number(key=stat, prompt=stat.capitalize(), least=1, most=10, default=getattr(figure, stat))
        for stat in ("strength", "initiative", "leadership")
    ]
    answers = yield Step([Words(key="name", prompt="Name", default=figure.name), *stats])
    new = figure.model_copy(update={key: answers[key] for key in ("name", *(q.key for q in stats))})
    profile = f"Strength {new.strength}, Initiative {new.initiative}, Leadership {new.leadership}"
    yield Line(f"{board.name(figure)} is {new.name}: {profile}.")
    line_up = tuple(new if each == figure else each for each in board.of(figure.side))
    return Shift(papers={figure.side: line_up})
