"""Step 5: the Progress table, the Scenario table and a chooser's list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count

from campaign.rounds.rules.pool import Pool
from campaign.rounds.rules.priority import RollOff, level_first, standing, why_first
from campaign.rounds.rules.suggestions import suggest_scenario
from campaign.rounds.rules.tables import tables
from campaign.rounds.rules.values import Entrant, named
from scenarios.rules.dice import D6, TWO_D6
from scenarios.rules.procedure import Line, Procedure, ask, roll
from scenarios.rules.questions import Option, Pick, Roll, YesNo
from scenarios.rules.rights import Right
from scenarios.rules.scenario import Scenario


@dataclass(frozen=True, slots=True)
class Measure:
    """A table row that lets someone choose."""

    figure: Callable[[Entrant], int]
    highest: bool
    # What the chooser has, of two and of more.
    words: tuple[str, str]

    def leaders(self, sides: Sequence[Entrant]) -> list[Entrant]:
        return level_first(sides, lambda side: self.figure(side) * (-1 if self.highest else 1))


MEASURES = {
    "least-cp": Measure(lambda side: side.cp, False, ("fewer CP", "the fewest CP")),
    "most-cp": Measure(lambda side: side.cp, True, ("more CP", "the most CP")),
    "lowest-rating": Measure(
        lambda side: side.rating, False, ("the lower rating", "the lowest rating")
    ),
    "highest-rating": Measure(
        lambda side: side.rating, True, ("the higher rating", "the highest rating")
    ),
}


@dataclass
class Choosing:
    """Finds one battle's scenario, and keeps the record of how. The picker is the first side."""

    pool: Pool
    sides: Sequence[Entrant]
    progress_roll: int | None = None
    table_rolls: list[int] = field(default_factory=list)
    chooser: Entrant | None = None
    override: str | None = None
    spent: list[tuple[int, Right]] = field(default_factory=list)

    @property
    def picker(self) -> Entrant:
        return self.sides[0]

    def by_progress(self) -> Procedure[Scenario]:
        picker = self.picker
        faces = yield from ask(
            Roll(
                key=picker.key("progress"),
                prompt="Roll on the Progress table",
                help="1-2: the fewest CP chooses the scenario. 3: the dice do. 4+: the most CP.",
                dice=D6,
                heading=picker.name,
                who=picker.number,
            )
        )
        self.progress_roll = faces[0]
        said, row = f"Progress roll {faces[0]}", tables().progress[faces[0]]
        chooser = yield from self._misled(said)
        if not chooser and row == "most-cp":
            chooser = yield from self._guided(said)
        if not chooser and row == "table":
            yield Line(f"{said}: the dice name the scenario.", tuple(faces))
            return (yield from self._from_table())
        chooser = chooser or (yield from self._qualify(MEASURES[row], said, tuple(faces)))
        return (yield from self.chosen_by(chooser))

    def by_table(self) -> Procedure[Scenario]:
        """The rulebook's way, with no Progress roll."""
        chooser = yield from self._misled("No roll")
        return (yield from self.chosen_by(chooser) if chooser else self._from_table())

    def chosen_by(self, chooser: Entrant, also: str = "") -> Procedure[Scenario]:
        self.chooser = chooser
        rights = [right for right in chooser.holds("unlock", "replace") if self._applies(right)]
        earned = [also, *(right.scenario for right in rights)]
        slugs = dict.fromkeys([*earned, *self.pool.draw.offered])
        offered = {slug: s for slug in slugs if (s := self.pool.seatable(slug, len(self.sides)))}
        seed = self.pool.draw.seed
        rivals = named(side for side in self.sides if side is not chooser)
        slug = yield from ask(
            Pick(
                key=chooser.key("scenario"),
                prompt=f"Choose the scenario against {rivals}",
                heading=chooser.name,
                who=chooser.number,
                options=[_option(each, slug in earned) for slug, each in offered.items()],
                default=suggest_scenario(list(offered.values()), self.sides, earned, seed).slug,
            )
        )
        yield Line(f"{chooser.name} chooses {offered[slug].name}.")
        return offered[slug]

    def _from_table(self) -> Procedure[Scenario]:
        picker, table, least = self.picker, self.pool.draw.table, len(self.sides)
        if not any(row in MEASURES or self.pool.seatable(row, least) for row in table.values()):
            yield Line(f"Nothing on the Scenario table can be seated, so {picker.name} chooses.")
            return (yield from self.chosen_by(picker))
        for attempt in count(1):
            rolled = yield from roll(
                picker.key(f"table-{attempt}"),
                f"Roll {'again ' if attempt > 1 else ''}on the Scenario table",
                TWO_D6,
                heading=picker.name,
                who=picker.number,
            )
            self.table_rolls.append(rolled.total)
            said, row = f"Scenario table {rolled.total}", table[rolled.total]
            if row in MEASURES:
                chooser = yield from self._qualify(MEASURES[row], said, rolled.faces)
                return (yield from self.chosen_by(chooser))
            if scenario := self.pool.seatable(row, least):
                break
            yield Line(f"{said}: {self._why_not(row)}, so it is rolled again.", rolled.faces)
        assert scenario
        yield Line(f"{said}: {scenario.name}.", rolled.faces)
        return (yield from self._replaced(scenario))

    def _why_not(self, slug: str) -> str:
        if not (scenario := self.pool.draw.scenarios.get(slug)):
            return "that scenario is closed"
        return f"{scenario.name} can’t be seated with {len(self.pool.free)} warbands left"

    def _qualify(self, measure: Measure, said: str, dice: tuple[int, ...]) -> Procedure[Entrant]:
        qualified = measure.leaders(self.sides)
        chooser = yield from self._first_of(qualified)
        if len(qualified) == 1:
            others = " and ".join(str(measure.figure(s)) for s in self.sides if s is not chooser)
            words = measure.words[len(self.sides) > 2]
            why = f"has {words} ({measure.figure(chooser)} against {others})"
        else:
            rival = min((side for side in qualified if side is not chooser), key=standing)
            said += f" suits {named(qualified)} alike"
            why = why_first(chooser, rival)
        yield Line(f"{said}: {chooser.name} {why} and chooses.", dice)
        return chooser

    def _first_of(self, sides: Sequence[Entrant]) -> Procedure[Entrant]:
        return RollOff("choice", "to choose the scenario").winner(level_first(sides, standing))

    def _misled(self, said: str) -> Procedure[Entrant | None]:
        """A false map hands the choice to the other side. If every side has one, they cancel."""
        misled = self._spend("yield")
        others = [side for side in self.sides if side not in misled]
        if misled and not others:
            yield Line("Every side follows a false map, so the maps cancel out.")
        if not misled or not others:
            return None
        chooser = yield from self._first_of(others)
        self.override = tables().overrides["yield"]
        yield Line(f"{said}: a false map misleads {named(misled)}, so {chooser.name} chooses.")
        return chooser

    def _guided(self, said: str) -> Procedure[Entrant | None]:
        """A Map of Cathay counts as the most CP; between two maps, CP are compared as usual."""
        if not (guided := self._spend("most-cp")):
            return None
        if level_first(guided, standing) == level_first(self.sides, standing):
            yield Line(f"The Map of Cathay of {named(guided)} is used up, and changes nothing.")
            return None
        chooser = yield from self._first_of(guided)
        self.override = tables().overrides["most-cp"]
        yield Line(f"{said}: a Map of Cathay counts as the most CP, so {chooser.name} chooses.")
        return chooser

    def _replaced(self, rolled: Scenario) -> Procedure[Scenario]:
        offers = [
            (side, scenario)
            for side in sorted(self.sides, key=standing)
            for right in side.holds("replace")
            if self._applies(right) and right.scenario != rolled.slug
            if (scenario := self.pool.seatable(right.scenario, len(self.sides)))
        ]
        for holder, scenario in offers:
            question = YesNo(
                key=holder.key(f"replace-with-{scenario.slug}"),
                prompt=f"Play {scenario.name} in place of {rolled.name}?",
                heading=holder.name,
                who=holder.number,
                default=scenario.slug not in holder.played,
            )
            if (yield from ask(question)):
                self.chooser, self.override = holder, tables().overrides["replace"]
                yield Line(f"{holder.name} uses its right to play {scenario.name} instead.")
                return scenario
        return rolled

    def _applies(self, right: Right) -> bool:
        return right.against is None or any(side.number == right.against for side in self.sides)

    def _spend(self, kind: str) -> list[Entrant]:
        holders = [side for side in self.sides if side.holds(kind)]
        self.spent += [(holder.number, holder.holds(kind)[0]) for holder in holders]
        return holders


def seats_in_words(scenario: Scenario) -> str:
    if scenario.everyone:
        return "everyone"
    if scenario.most == scenario.fewest:
        return f"{scenario.fewest} warbands"
    return f"{scenario.fewest} {f'to {scenario.most}' if scenario.most else 'or more'} warbands"


def _option(scenario: Scenario, earned: bool) -> Option:
    hints = ["unlocked"] * earned + [seats_in_words(scenario)] * (scenario.most != 2)
    return Option(scenario.slug, scenario.name, " · ".join(hints))
