"""A meteor that warbands push, and the shards that break off it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from scenarios.rules.companion.board import Aid, End, Loot, Move, Offer
from scenarios.rules.companion.chance import a_die_each, draw, roll_off
from scenarios.rules.companion.events import Figure, Meteor, Place, Shift, side_of, warrior_of
from scenarios.rules.describe import listed
from scenarios.rules.dice import D6, Dice
from scenarios.rules.procedure import Line, Procedure, ask, roll
from scenarios.rules.questions import Answers, Option, Pick, PickMany, Step

SHARD = "shards"
MOST_PUSHERS = 8
ARRIVES_ON = 4
FLATTENS_ON = 5
OBSTACLES = (
    Option("building", "A building"),
    Option("small", "Small terrain"),
    Option("water", "Water"),
)


class MeteorAid(Aid):
    name = "meteor"
    loot = Loot(slug=SHARD, noun="shard", spoils="must")
    tables = ("deviation",)
    counts = ("pushers",)

    @property
    def meteor(self) -> Meteor:
        return self.board.now.meteor or Meteor()

    @property
    def pushed(self) -> bool:
        return self.meteor.turn == self.board.turn.count

    @property
    def pushers(self) -> list[Figure]:
        return [figure for figure in self.board.on_table if figure.id in self.meteor.pushers]

    def place(self, figure: Figure) -> Place:
        late = len(self.board.bands) > 2 and figure.side != self.board.first_role
        return "reserve" if late else "table"

    def last_to_play(self) -> int:
        return self.board.first_role

    def offers(self) -> Iterator[Offer]:
        board, turn = self.board, self.board.turn
        undecided = not (board.roles_rolled or board.now.defender or board.now.states)
        if undecided and not turn.count and not self._by_rating():
            yield Offer("defender", "Roll for who defends", self._defender, due=True)
        if turn.count and not self.pushed:
            yield Offer(f"push-{turn.count}", "Move the Meteor", self._push, due=True, rolls=True)
        for side in board.fighting:
            if turn.side in (0, side) and self._waiting(side):
                key, label = f"arrive-{side}-{turn.count}", f"Arrivals: {board.bands[side].name}"
                yield Offer(key, label, partial(self._arrive, side), due=True, once=True)
        if self.pushed and not self.meteor.stopped:
            yield Offer(f"strike-{turn.count}", "It hits something", self._strike)
            yield Offer(f"edge-{turn.count}", "It rolls off the table", self._roll_off_table)

    def notes(self) -> Iterator[str]:
        board, meteor = self.board, self.meteor
        if not board.turn.count:
            yield self._who_defends()
        elif self.pushed and meteor.inches and meteor.control in board.bands:
            stop = " It has stopped." if meteor.stopped else ""
            control = f"{board.bands[meteor.control].name} controls the Meteor"
            yield f'{control}: {meteor.inches}", {meteor.heading}. {_hits(meteor.inches)}{stop}'
            yield "Whoever it stuns is out of action. Step Aside, Lightning Reflexes or Dodge: 5+."
        elif self.pushed:
            yield "The Meteor stands still this turn."
        if loose := len(board.loose(SHARD)):
            yield f"Shards on the ground: {loose}."

    def badges(self, figure: Figure) -> Iterator[str]:
        if figure.id in self.meteor.pushers:
            yield "pushing"

    def hazard(self) -> tuple[str, int]:
        return "Taken out by the Meteor", self.meteor.control

    def end(self) -> End | None:
        band = self.board.bands.get(self.meteor.control)
        if not (self.meteor.off and band):
            return None
        return End("rolled-off", band.number, f"{band.name} rolls the Meteor off and wins.")

    def credited(self) -> Mapping[str, Sequence[str]]:
        meteor, states = self.meteor, self.board.now.states
        own = (each for each in meteor.pushers if meteor.off and side_of(each) == meteor.control)
        return {"pushers": [p for p in own if p not in states or states[p].place != "out"]}

    def totals(self) -> Mapping[str, Mapping[int, int]]:
        return {"crushed": Counter(s.credit for s in self.board.now.states.values() if s.fated)}

    def _by_rating(self) -> bool:
        ratings = [band.rating for band in self.board.bands.values()]
        return len(ratings) == len(set(ratings)) == 2

    def _who_defends(self) -> str:
        band = self.board.bands[self.board.first_role]
        highest = max(each.rating for each in self.board.bands.values())
        why = "as the battle was set"
        if self._by_rating() and band.rating < highest:
            why = f"with the lower rating ({band.rating} against {highest})"
        elif self.board.now.defender or (self.board.roles_rolled and not self._by_rating()):
            why = "with the highest roll"
        return f'{band.name} defends, {why}. It deploys within 6" of the Meteor and plays last.'

    def _defender(self) -> Move:
        names = {str(number): band.name for number, band in self.board.bands.items()}
        winner = yield from roll_off("defender", names)
        yield Line(f"{names[winner]} rolls highest and defends.")
        return Shift(defender=int(winner))

    def _waiting(self, side: int) -> dict[str, list[Figure]]:
        """Each hero and each group rolls once."""
        units: dict[str, list[Figure]] = {}
        for figure in self.board.of(side):
            if self.board.state(figure).place == "reserve":
                units.setdefault(str(warrior_of(figure.id)), []).append(figure)
        return units

    def _arrive(self, side: int) -> Move:
        board, units, shift = self.board, self._waiting(side), Shift()
        names = {unit: figures[0].group or figures[0].name for unit, figures in units.items()}
        faces = yield from a_die_each("arrival", names)
        come = [unit for unit in units if faces[unit] >= ARRIVES_ON]
        where = ' Deploy within 4" of any edge, out of charge range.' if come else ""
        yield Line(f"{board.bands[side].name}: {len(come)} of {len(units)} arrive on 4+.{where}")
        for unit, figures in units.items():
            yield Line(f"{names[unit]} {'arrives' if unit in come else 'waits'}.", (faces[unit],))
            if unit in come:
                shift.states |= {f.id: board.state(f).but(place="table") for f in figures}
        return shift

    def _ask_pushers(self) -> Procedure[list[str]]:
        board = self.board
        questions = [
            PickMany(
                key=f"pushers/{side}",
                prompt=f"Who pushes for {board.bands[side].name}?",
                options=[Option(f.id, f.name) for f in board.on_table if f.side == side],
                default=[figure.id for figure in self.pushers if figure.side == side],
            )
            for side in dict.fromkeys(figure.side for figure in board.on_table)
        ]

        def crowded(answers: Answers) -> str | None:
            total = sum(len(answers[question.key]) for question in questions)
            return f"Only 8 fit round the Meteor, not {total}." if total > MOST_PUSHERS else None

        answers = (yield Step(questions, crowded)) if questions else {}
        return [pusher for question in questions for pusher in answers[question.key]]

    def _push(self) -> Move:
        board, last = self.board, self.meteor
        pushers = yield from self._ask_pushers()
        still = Meteor(turn=board.turn.count, pushers=tuple(pushers))
        ranked = Counter(map(side_of, pushers)).most_common(2)
        if not ranked or (len(ranked) > 1 and ranked[0][1] == ranked[1][1]):
            why = "Equal numbers push, so nobody has control" if ranked else "Nobody pushes"
            yield Line(f"{why}, and the Meteor does not move.")
            return Shift(meteor=still)
        side, own = ranked[0]
        against, name = len(pushers) - own, board.bands[side].name
        rolling = not (last.stopped or against) and last.turn == board.turn.count - 1
        momentum = len({*pushers} & {*last.pushers}) if rolling else 0
        inches = own - against + momentum
        why = f"{own} pushing" + (f", less {against} pushing back" if against else "")
        why += f", plus {momentum} for momentum" if momentum else ""
        if inches <= 0:
            yield Line(f"{name} has control, but the Meteor does not move: {why}.")
            return Shift(meteor=still.model_copy(update={"control": side}))
        table = self.table("deviation")
        prompt = f"{name} names a direction, then rolls for deviation"
        rolled = yield from roll("deviation", prompt, Dice.parse(table.dice))
        heading = table.row(rolled.total).name.lower()
        said = f'{name} rolls the Meteor {inches}", {heading}: {why}. {_hits(inches)}'
        yield Line(said, rolled.faces)
        moved = {"control": side, "inches": inches, "heading": heading, "stopped": False}
        return Shift(meteor=still.model_copy(update=moved))

    def _strike(self) -> Move:
        meteor = self.meteor
        met = yield from ask(Pick(key="met", prompt="What is in its way?", options=OBSTACLES))
        if met == "water":
            inches = meteor.inches - 1
            left = f'to {inches}". {_hits(inches)}' if inches else "to a stop."
            yield Line(f"Water slows the Meteor {left}")
            return Shift(meteor=meteor.model_copy(update={"inches": inches, "stopped": not inches}))
        shift = Shift(meteor=meteor.model_copy(update={"stopped": True}))
        if met == "building":
            yield from self._building(shift)
        else:
            rolled = yield from roll("terrain", "It is flattened on 5+", D6)
            flat = rolled.total >= FLATTENS_ON
            shift.meteor = meteor if flat else shift.meteor
            what = "flattens the terrain and rolls on" if flat else "is stopped by the terrain"
            yield Line(f"The Meteor {what}.", rolled.faces)
        if len(self.pushers) == MOST_PUSHERS:
            prompt = "Eight are pushing. Draw one at random to be hit"
            (caught,) = yield from draw(self.board, "caught", prompt, self.pushers, 1)
            hit = f"takes a Strength {meteor.inches} hit"
            yield Line(f"With eight round the Meteor, {self.board.name(caught)} {hit}.")
        return shift

    def _building(self, shift: Shift) -> Procedure[None]:
        board = self.board
        rolled = yield from roll("shard", "A shard breaks loose on a 6", D6)
        broke = "a shard breaks loose" if rolled.total == 6 else "no shard breaks loose"
        yield Line(f"A building stops the Meteor, and {broke}.", rolled.faces)
        if rolled.total < 6:
            return
        rivals = [figure for figure in self.pushers if figure.kind == "hero"] or self.pushers
        if not rivals:
            board.add_token(shift, SHARD)
            yield Line("Nobody is touching the Meteor, so the shard lies beside it.")
            return
        names = {figure.id: board.name(figure) for figure in rivals}
        winner = yield from roll_off("grab", names, {f.id: f.initiative for f in rivals})
        board.add_token(shift, SHARD, winner)
        why = "with the highest D6 + Initiative" if len(rivals) > 1 else "unopposed"
        yield Line(f"{names[winner]} grabs the shard, {why}.")

    def _roll_off_table(self) -> Move:
        own = [figure.name for figure in self.pushers if figure.side == self.meteor.control]
        yield Line(f"The Meteor rolls off the table, pushed by {listed(own or ['nobody'])}.")
        return Shift(meteor=self.meteor.model_copy(update={"off": True}))


def _hits(inches: int) -> str:
    return f"Its hits are Strength {inches}."
