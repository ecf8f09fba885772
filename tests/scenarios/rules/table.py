"""Two warbands, and a way to play a procedure with given dice."""

from collections import Counter
from dataclasses import replace
from random import Random

from scenarios.rules.battle import Aftermath, Contender, Facts
from scenarios.rules.changes import Kind
from scenarios.rules.library import shipped
from scenarios.rules.procedure import replay
from scenarios.rules.questions import Roll
from scenarios.rules.results import awards, judge, result_step
from scenarios.rules.rewards import rewards
from scenarios.rules.roster import Member, Roster
from scenarios.rules.tally import tally

CAPTAIN, WIZARD, MUTANT, PRIEST, GROUP, HOUNDS, HIRED = range(1, 8)


def warrior(number, name, *tags, bs=3, items=(), **particulars):
    holdings = {"tag": dict.fromkeys(tags, 1), "item": dict.fromkeys(items, 1)}
    profile = {"M": 4, "BS": bs, "T": 3, "Ld": 8}
    return Member(number=number, name=name, profile=profile, holdings=holdings, **particulars)


ASH = Roster(
    number=1,
    name="Ash",
    cp=5,
    gold=20,
    members=(
        warrior(CAPTAIN, "Captain", "leader", bs=4, items=["Sword", "Helmet"]),
        warrior(WIZARD, "Wizard", "wizard"),
        warrior(MUTANT, "Mutant", bs=0),
        warrior(PRIEST, "Priest", "priest"),
        warrior(GROUP, "Swordsmen", kind="henchman", models=4, items=["Sword"]),
        warrior(HOUNDS, "Hounds", "no-xp", kind="henchman", models=2),
        warrior(HIRED, "Ogre", kind="hired", items=["Axe"]),
    ),
)
BONE = Roster(number=2, name="Bone", cp=3, members=(warrior(11, "Chief", "leader", items=["Bow"]),))
CROW = Roster(number=3, name="Crow", paper=True)
PAPER = Roster(number=1, name="Ash", paper=True)


def holding(roster, kind, *names):
    return replace(roster, holdings={**roster.holdings, kind: dict.fromkeys(names, 1)})


def play(procedure, dice=(), answers=None):
    """Uses up exactly these dice, in the order asked; unanswered choices take their default."""
    left = list(dice)

    def auto_answerer(step, given):
        return {
            q.key: [left.pop(0) for _ in range(q.dice.count)]
            if isinstance(q, Roll)
            else q.likely(Random(0))
            for q in step.questions
            if q.key not in given
        }

    progress = replay(procedure, answers or {}, auto_answerer)
    assert progress.finished, progress.objection or progress.questions
    assert not left, f"{left} were never rolled"
    assert progress.answers.items() >= (answers or {}).items(), list(progress.asked)
    return progress.outcome


def seated(scenario, rosters, role=""):
    """The first warband has `role`, or else the scenario's first."""
    first, second, *_ = (*scenario.roles, "", "")
    roles = [first, second, second] if role in ("", first) else [second, first, second]
    return [Contender(roster=r, role=role) for r, role in zip(rosters, roles, strict=False)]


def battle(slug, report=None, *, winner=1, role="", rosters=(ASH, BONE), **particulars):
    """The first warband's view of a battle that was reported as `report` says."""
    scenario = shipped()[slug] if isinstance(slug, str) else slug
    side, *enemies = contenders = seated(scenario, rosters, role)
    step = result_step(scenario, contenders, winner)
    answers = {q.key: q.likely(Random(0)) for q in step.questions}
    assert answers.keys() >= (report or {}).keys()
    answers |= report or {}
    assert not step.objection(answers)
    assert not any(q.fault(answers[q.key]) for q in step.questions)
    return Aftermath(
        scenario=scenario,
        side=side,
        enemies=tuple(enemies),
        verdict=judge(scenario, contenders, answers),
        report=answers,
        **{"others": tuple(rosters[1:]), **particulars},
    )


def tallied(after, answers=None):
    return replace(after, facts=Facts(**play(tally(after), answers=answers).facts))


def paid(after, dice=(), own=None, choices=None):
    """Everything that the scenario pays, after a tally of `own`."""
    return [*awards(after), *play(rewards(tallied(after, own)), dice, choices).changes]


def extras(changes):
    """What was gained beyond the three standard awards, by name: {"gold": 4, "xp 1": 2}."""
    gains = Counter()
    for c in changes:
        if c.kind != Kind.NOTE and c.rule.split("/")[1] not in STANDARD:
            gains[c.name or (f"xp {c.warrior}" if c.kind == Kind.XP else c.kind.value)] += c.amount
    return dict(gains)


STANDARD = ("survived", "winning-leader", "kills")


def experience(changes, number):
    return sum(c.amount for c in changes if (c.kind, c.warrior) == (Kind.XP, number))
