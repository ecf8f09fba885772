"""Sets up a battle's aftermath and plays a stage with scripted dice, without a database."""

from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from random import Random
from unittest.mock import patch

from scenarios.rules import resolve
from scenarios.rules.battle import Aftermath, Contender, Facts, Verdict
from scenarios.rules.changes import Outcome
from scenarios.rules.library import shipped
from scenarios.rules.procedure import Progress, replay
from scenarios.rules.questions import Roll
from scenarios.rules.roster import STATS, Member, Roster
from warbands.rules.founding import new_member, type_tags
from warbands.rules.ledger_math import applied
from warbands.rules.post_battle import advances, exploration, wounds
from warbands.rules.ruleset import Ruleset

REIKLAND = "Reikland Mercenaries"
MORDHEIM = Ruleset()
BTB = Ruleset(setting="btb")


def having(holder, **held):
    """having(hero, item={"Sword": 1}, xp=3): kinds are added to, and the rest replaced."""
    figures = {name: held.pop(name) for name in list(held) if not isinstance(held[name], dict)}
    added = {kind: {**holder.held(kind), **counts} for kind, counts in held.items()}
    return replace(holder, holdings={**holder.holdings, **added}, **figures)


def band(type_name=REIKLAND, *warriors, number=1, **held):
    """Warriors are numbered from 1, or from 101 in warband 2. Each is a type, or (type, more)."""
    members = []
    for place, warrior in enumerate(warriors, 100 * number - 99):
        kind, more = (warrior, {}) if isinstance(warrior, str) else warrior
        members.append(having(new_member(type_name, kind, place), **more))
    roster = Roster(number=number, name=f"Band {number}", type=type_name, members=tuple(members))
    return having(applied(roster, type_tags(number, type_name)), **held)


def custom(number, kind="hero", **held):
    profile = dict(zip(STATS, (4, 3, 3, 3, 3, 1, 3, 1, 7), strict=True))
    member = Member(
        number=number, name=f"Pirate {number}", type="Pirate", kind=kind, profile=profile
    )
    return having(member, **held)


def pirates(*members, **held):
    return having(Roster(number=1, name="Band 1", type="River Pirates", members=members), **held)


ENEMY = band("Skaven", "Assassin Adept", "Black Skaven", "Verminkin", number=2)


def after(
    roster, scenario="skirmish", winners=(2,), enemies=(ENEMY,), inputs=None, departed=(), **facts
):
    return Aftermath(
        scenario=shipped()[scenario],
        side=Contender(roster=roster, rating=100),
        enemies=tuple(Contender(roster=enemy, rating=100) for enemy in enemies),
        verdict=Verdict(winners, ""),
        facts=Facts(**facts),
        others=tuple(enemies),
        departed=departed,
        inputs=inputs or {},
    )


@dataclass
class Played:
    before: Roster
    progress: Progress[Outcome]

    @property
    def outcome(self):
        return self.progress.outcome

    @property
    def roster(self):
        return applied(self.before, self.outcome.changes)

    @property
    def told(self):
        return " ".join(line.text for line in self.progress.lines)

    def question(self, ending):
        return next(q for key, q in self.progress.asked.items() if key.endswith(ending))

    @property
    def gains(self):
        """What changed: {"gold": 7, "Sword": 1, "2 xp": 1, "3 WS": -1, "new Zombie": 2}."""
        total = Counter()
        for change in self.outcome.changes:
            if change.kind == "warrior":
                total[f"new {change.data['type']}"] += change.amount
            elif change.kind != "note" and (change.warrior or 0) >= 0:
                total[f"{change.warrior or ''} {change.name or change.kind}".strip()] += (
                    change.amount
                )
        return {name: amount for name, amount in total.items() if amount}


def play(stage, aftermath, dice="", *choices, rules=MORDHEIM):
    """Faces and choices are used in the order asked. Choices left out take what is preselected."""
    faces, choices = [int(face) for face in dice.replace(" ", "")], list(choices)

    def answer(question):
        if isinstance(question, Roll):
            assert len(faces) >= question.dice.count, f"No dice are left for {question.key}."
            given = [faces.pop(0) for _ in range(question.dice.count)]
        else:
            given = choices.pop(0) if choices else ...
            given = question.likely(Random(0)) if given is ... else given
        assert question.fault(given) is None, (question, given)
        return given

    def auto_answerer(step, given):
        return {question.key: answer(question) for question in step.questions}

    progress = replay(stage(aftermath, rules), {}, auto_answerer)
    assert not faces, "Some dice were never asked for."
    assert not choices, "Some choices were never asked for."
    return Played(aftermath.roster, progress)


@contextmanager
def rows_applied():
    """Collects the identity of every table row that takes effect."""
    seen, real = set(), resolve.apply_row

    def spy(situation, row, *rest):
        seen.add(id(row))
        return real(situation, row, *rest)

    with ExitStack() as stack:
        for module in (resolve, wounds, advances, exploration):
            stack.enter_context(patch.object(module, "apply_row", spy))
        yield seen


def unreached(tables, seen):
    rows = ((slug, row) for slug, table in tables.items() for row in table.rows)
    return [f"{slug}: {row.name}" for slug, row in rows if id(row) not in seen]
