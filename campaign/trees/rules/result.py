"""A tree battle's result form, and the winner that follows from its answers."""

from dataclasses import dataclass, field, replace

from campaign.trees.rules.course import Fought
from campaign.trees.rules.deciders import Field, decide, deciding_questions, impossibility
from campaign.trees.rules.tree import ByPoints, ByWagon
from scenarios.rules.questions import Answers, Option, Pick, Question, Step, YesNo

END = "end"
PRIZE_TAKEN = "prize-taken"
TIME, BOTH, ESCAPED = "time", "both-withdrew", "wagon-left"


@dataclass(frozen=True, slots=True)
class Judgement:
    winner: str | None
    reason: str
    # As in a `Verdict`.
    how: str = field(default="", compare=False)


def withdrew(side: str) -> str:
    return f"{side}-withdrew"


def conceded(side: str) -> str:
    return f"{side}-conceded"


def result_step(at: Field) -> Step:
    counted = _counted_ends(at)
    questions: list[Question] = [
        Pick(key=END, prompt="How did the battle end?", options=_ends(at)),
        *(q if q.when else replace(q, when=(END, counted)) for q in deciding_questions(at)),
    ]
    if at.node.holder_may_keep and (holder := at.course.holder):
        rival = at.tree.other(holder)
        questions.append(
            YesNo(
                key=PRIZE_TAKEN,
                prompt=f"If the {at.tree.side_name(rival)} won, did they take {at.prize}?",
                help="It passes to each battle's winner, unless you both say otherwise here.",
                default=True,
                when=(END, (*counted, withdrew(holder), conceded(holder))),
            )
        )
    return Step(
        questions, lambda given: impossibility(at, given) if given[END] in counted else None
    )


def judge(at: Field, answers: Answers) -> Judgement:
    tree, end = at.tree, answers[END]
    for side in tree.sides:
        name, rival = tree.side_name(side), tree.other(side)
        if end == conceded(side):
            return _won(at, rival, f"the {name} conceded")
        if end == withdrew(side) and end not in _counted_ends(at):
            return _won(at, rival, f"the {name} withdrew")
    decision = decide(at, answers)
    if not decision.winner:
        return _drawn(decision.because)
    if end == withdrew(decision.winner):
        name = tree.side_name(decision.winner)
        return _drawn(f"the {name} lead by {decision.because}, but a side that withdraws can't win")
    if end == ESCAPED:
        return _won(at, decision.winner, f"they took the wagon with {at.prize} off the table")
    return _won(at, decision.winner, decision.because)


def fought(winner: str | None, answers: Answers) -> Fought:
    return Fought(winner, holder_kept=answers.get(PRIZE_TAKEN) is False)


def _won(at: Field, side: str, because: str) -> Judgement:
    return Judgement(side, f"The {at.tree.side_name(side)} win: {because}.", f": {because}")


def _drawn(because: str) -> Judgement:
    return Judgement(None, f"A draw: {because}.", f": {because}")


def _ends(at: Field) -> list[Option]:
    sides = at.tree.sides.items()
    escape = Option(ESCAPED, f"The wagon with {at.prize} left the table")
    return [
        *(Option(withdrew(slug), f"The {side.name} withdrew") for slug, side in sides),
        Option(TIME, "The last turn was played"),
        *([escape] if isinstance(at.node.victory, ByWagon) else []),
        Option(BOTH, "Both withdrew in the same turn"),
        *(Option(conceded(slug), f"The {side.name} conceded") for slug, side in sides),
    ]


def _counted_ends(at: Field) -> tuple[str, ...]:
    """The ways of ending after which the table still has to be looked at."""
    if isinstance(at.node.victory, ByPoints):
        return (TIME, BOTH, *map(withdrew, at.tree.sides))
    return (TIME, BOTH, ESCAPED) if isinstance(at.node.victory, ByWagon) else (TIME, BOTH)
