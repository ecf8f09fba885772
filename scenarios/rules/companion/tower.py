"""Heroes who come out of a tower with chests and curses."""

from collections.abc import Iterator, Mapping
from functools import partial

from scenarios.rules.companion.board import Aid, End, Loot, Move, Offer
from scenarios.rules.companion.chance import a_die_each, draw
from scenarios.rules.companion.events import Figure, Place, Shift
from scenarios.rules.companion.warriors import MISHAP, culprits, let_go
from scenarios.rules.describe import counted, listed
from scenarios.rules.dice import D6, Dice
from scenarios.rules.procedure import Line, Procedure, ask, roll
from scenarios.rules.questions import Pick

CHEST = "chests"
BURDEN = "-1 Initiative, and no fighting with two weapons"
# The curse table's row that takes a warrior off the table.
TELEPORTED = "Teleported"


class TowerAid(Aid):
    name = "tower"
    loot = Loot(slug=CHEST, noun="chest", spoils="may", handed_over=True)
    tables = ("curses",)

    def place(self, figure: Figure) -> Place:
        return (
            "tower" if figure.kind == "hero" and figure.side == self.board.first_role else "table"
        )

    def last_to_play(self) -> int:
        return self.board.first_role

    @property
    def heroes(self) -> list[Figure]:
        return [figure for figure in self.board.figures.values() if self.place(figure) == "tower"]

    @property
    def inside(self) -> list[Figure]:
        """Those who have not been out yet."""
        return [hero for hero in self.heroes if hero.id not in self.board.now.states]

    def offers(self) -> Iterator[Offer]:
        if self.board.turn.count and self.inside:
            key = f"heroes-{self.board.turn.round}"
            yield Offer(key, "Heroes come out", self._come_out, due=True, once=True)

    def offers_to(self, figure: Figure) -> Iterator[Offer]:
        yield Offer(f"down-{figure.id}", "Knocked down or stunned", partial(self._down, figure))
        if self.board.held(CHEST, figure):
            yield Offer(f"off-{figure.id}", "Carries it off the table", partial(self._off, figure))

    def notes(self) -> Iterator[str]:
        board = self.board
        if self.inside:
            waiting = counted(len(self.inside), "hero", "heroes")
            yield f"{waiting} still in the tower. Roll each turn, once the ambushers have moved."
        if chests := len(board.tokens(CHEST)):
            off = [(band.name, self._carried_off(n)) for n, band in board.bands.items()]
            places = [f"{many} carried off by {name}" for name, many in off if many]
            places += [f"{loose} on the ground"] if (loose := len(board.loose(CHEST))) else []
            where = f": {listed(places)}" if places else ""
            yield f"{counted(chests, 'chest')}{where}. A carrier has {BURDEN}."
        suffered = {name for figure in board.on_table for name in board.state(figure).afflictions}
        yield from (f"{r.name}: {r.text}" for r in self.table("curses").rows if r.name in suffered)

    def badges(self, figure: Figure) -> Iterator[str]:
        state = self.board.state(figure)
        if state.cursed:
            yield from map(str.lower, state.afflictions or ["cursed"])

    def felled(self, victim: Figure, victor: Figure, shift: Shift) -> Iterator[str]:
        board, state = self.board, self.board.state(victor)
        if state.cursed:
            shift.states[victor.id] = state.but(cursed=False, afflictions=())
            shift.states[victim.id] = shift.states[victim.id].but(cursed=True)
            cured = (
                f", and is no longer {listed(state.afflictions).lower()}"
                if state.afflictions
                else ""
            )
            yield f"{board.name(victor)} passes the curse to {board.name(victim)}{cured}."

    def turn_begins(self, side: int, shift: Shift) -> Iterator[str]:
        for figure in self.board.of(side):
            state = self.board.now.states.get(figure.id)
            if state and state.place == "tower":
                shift.states[figure.id] = state.but(place="table")
                yield f"{self.board.name(figure)} steps out of the tower, standing up."

    def end(self) -> End | None:
        chests = len(self.board.tokens(CHEST))
        if not chests or self.inside or sum(map(self._carried_off, self.board.bands)) < chests:
            return None
        return End("chests-off", None, "Every chest has left the table.")

    def totals(self) -> Mapping[str, Mapping[int, int]]:
        board = self.board
        chests = {side: self._carried_off(side) for side in board.bands}
        if board.end and board.end.winner:
            # There is always one chest, even if a rout comes before it is seen.
            chests[board.end.winner] += max(len(board.tokens(CHEST)), 1) - sum(chests.values())
        return {CHEST: chests}

    def _carried_off(self, side: int) -> int:
        states = (self.board.now.states.get(each) for each in self.board.holders(CHEST, side))
        return sum(1 for state in states if state and state.place == "gone")

    def _come_out(self) -> Move:
        board, inside, shift = self.board, self.inside, Shift()
        rolled = yield from roll("heroes", "How many heroes come out?", D6)
        prompt = f"Draw {rolled.total} at random"
        coming = yield from draw(board, "who", prompt, inside, rolled.total)
        names, verb = listed(map(board.name, coming)), "come" if len(coming) > 1 else "comes"
        yield Line(f"{names} {verb} out of the tower, cursed.", rolled.faces)
        faces = yield from a_die_each("chest", {h.id: f"{h.name}: a chest on 6" for h in coming})
        for hero in coming:
            shift.states[hero.id] = board.state(hero).but(place="table", cursed=True)
            if faces[hero.id] == 6:
                board.add_token(shift, CHEST, hero.id)
            found = f"has a chest: {BURDEN}" if faces[hero.id] == 6 else "has no chest"
            yield Line(f"{hero.name} {found}.", (faces[hero.id],))
        if coming == inside and not shift.tokens and not board.tokens(CHEST):
            able = [hero for hero in self.heroes if hero in coming or hero in board.on_table]
            prompt = "Nobody has a chest. Draw one hero at random to have it"
            (lucky,) = yield from draw(board, "lucky", prompt, able, 1)
            board.add_token(shift, CHEST, lucky.id)
            yield Line(f"Every hero is out and none rolled a 6, so {lucky.name} has the chest.")
        return shift

    def _down(self, victim: Figure) -> Move:
        board, state = self.board, self.board.state(victim)
        standing = {figure.id for figure in board.on_table}
        options = [option for option in culprits(board, victim.side) if option.value in standing]
        options.append(MISHAP)
        by = yield from ask(Pick(key="by", prompt="By whom?", options=options))
        victor, shift = board.figures.get(by), Shift(states={victim.id: state})
        hand = f" by {board.name(victor)}" if victor else ""
        yield Line(f"{board.name(victim)} is knocked down or stunned{hand}.")
        yield from let_go(board, self.loot, victim, victor, shift)
        if state.cursed:
            yield from self._curse(victim, shift)
        for said in self.felled(victim, victor, shift) if victor else ():
            yield Line(said)
        return shift

    def _curse(self, victim: Figure, shift: Shift) -> Procedure[None]:
        table, state = self.table("curses"), shift.states[victim.id]
        rolled = yield from roll(
            "curse", f"The curse strikes {victim.name}", Dice.parse(table.dice)
        )
        row = table.row(rolled.total)
        yield Line(f"{victim.name} is {row.name.lower()}. {row.text}", rolled.faces)
        if row.name == TELEPORTED:
            shift.states[victim.id] = state.but(place="tower")
        elif row.name not in state.afflictions:
            shift.states[victim.id] = state.but(afflictions=(*state.afflictions, row.name))

    def _off(self, figure: Figure) -> Move:
        board = self.board
        chests = counted(len(board.held(CHEST, figure)), "chest")
        yield Line(f"{figure.name} carries {chests} off for {board.bands[figure.side].name}.")
        return Shift(states={figure.id: board.state(figure).but(place="gone")})
