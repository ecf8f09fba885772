"""Books under a tower, and a wind that blows warriors about."""

from collections.abc import Iterator
from functools import partial

from scenarios.rules.companion.board import Aid, Loot, Move, Offer
from scenarios.rules.companion.chance import a_die_each
from scenarios.rules.companion.events import Figure, Shift, Wind, side_of
from scenarios.rules.describe import counted, listed
from scenarios.rules.dice import D3, D6
from scenarios.rules.procedure import Line, ask, roll
from scenarios.rules.questions import Option, PickMany, Roll, Step

EDGES = 4


class WindAid(Aid):
    name = "wind"
    loot = Loot(slug="books", noun="book", needs_leadership=True)
    tables = ("wind",)

    @property
    def wind(self) -> Wind:
        return self.board.now.wind or Wind()

    @property
    def rolled(self) -> bool:
        return self.wind.turn == self.board.turn.count

    def offers(self) -> Iterator[Offer]:
        board, turn = self.board, self.board.turn
        if not board.tokens(self.loot.slug):
            yield Offer("books", "Place the books", self._place, due=True)
        if turn.count and not self.rolled:
            yield Offer(f"wind-{turn.count}", "Roll the wind", self._blow, due=True)
        if not (self.rolled and self.wind.edge):
            return
        for side in sorted(board.fighting, key=lambda side: side != turn.side):
            if any(figure.side == side for figure in board.on_table):
                key, label = (
                    f"gale-{side}-{turn.count}",
                    f"Strength tests: {board.bands[side].name}",
                )
                yield Offer(key, label, partial(self._test, side), due=True, once=True, rolls=True)

    def notes(self) -> Iterator[str]:
        if self.rolled:
            yield _weather(self.wind.edge)
        if placed := len(self.board.tokens(self.loot.slug)):
            loose = len(self.board.loose(self.loot.slug))
            yield f"{counted(placed, 'book')} placed, {loose or 'none'} on the ground."

    def badges(self, figure: Figure) -> Iterator[str]:
        if self.rolled and (inches := self.wind.blown.get(figure.id)):
            yield f'blown {inches}"'

    def _place(self) -> Move:
        bands = self.board.bands.values()
        rolls = [Roll(key=f"books/{band.number}", prompt=band.name, dice=D3) for band in bands]
        answers = yield Step(rolls)
        faces, shift = tuple(answers[each.key][0] for each in rolls), Shift()
        for _ in range(sum(faces)):
            self.board.add_token(shift, self.loot.slug)
        shares = listed(f"{band.name} {face}" for band, face in zip(bands, faces, strict=True))
        yield Line(f'Place {sum(faces)} books within 6" of the tower, 4" apart: {shares}.', faces)
        return shift

    def _blow(self) -> Move:
        rolled = yield from roll("wind", "The active player rolls", D6)
        edge = rolled.total if rolled.total <= EDGES else 0
        yield Line(_weather(edge), rolled.faces)
        return Shift(
            wind=Wind(turn=self.board.turn.count, edge=edge, sheltered=self.wind.sheltered)
        )

    def _test(self, side: int) -> Move:
        board, wind = self.board, self.wind
        figures = [figure for figure in board.on_table if figure.side == side]
        paper = "On paper, Strength is 3 until you tap a warrior and give a profile."
        sheltered = yield from ask(
            PickMany(
                key="sheltered",
                prompt="Who is indoors, knocked down or stunned? The rest test.",
                help="" if board.bands[side].members else paper,
                options=[Option(figure.id, figure.name) for figure in figures],
                default=[figure.id for figure in figures if figure.id in wind.sheltered],
            )
        )
        exposed = [figure for figure in figures if figure.id not in sheltered]
        faces = yield from a_die_each("test", {f.id: f"{f.name}, S{f.strength}" for f in exposed})
        blown = {f.id: faces[f.id] - f.strength for f in exposed if faces[f.id] > f.strength}
        name = board.bands[side].name
        yield Line(f"The wind moves {len(blown) or 'none'} of {len(exposed)} exposed in {name}.")
        for figure in sorted(exposed, key=lambda figure: figure.id not in blown):
            fate = "stays"
            if inches := blown.get(figure.id):
                hit = f"a collision is a Strength {inches} hit on each model in it"
                fate = f'is blown {inches}" towards edge {wind.edge}; {hit}'
            yield Line(f"{figure.name} (Strength {figure.strength}) {fate}.", (faces[figure.id],))
        others = [each for each in wind.sheltered if side_of(each) != side]
        now = {"blown": wind.blown | blown, "sheltered": (*others, *sheltered)}
        return Shift(wind=wind.model_copy(update=now))


def _weather(edge: int) -> str:
    if not edge:
        return "The air is calm: nobody tests, and shooting is as usual."
    return f"The wind blows towards edge {edge}. Shooting is at -1 to hit this turn."
