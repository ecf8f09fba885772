"""A side's own account of the battle, on one screen: who fell, who killed, who holds what."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any

from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Outcome
from scenarios.rules.describe import counted, listed
from scenarios.rules.parts import KILLS, Ask
from scenarios.rules.procedure import Line, Procedure
from scenarios.rules.questions import Answers, Number, Option, Pick, PickMany, Question, Step
from scenarios.rules.report import NOBODY, Report, count_of
from scenarios.rules.roster import Member

# The key in `Facts.counts` of the models that met the scenario's own fate.
FATE = "fate"
STANDING, OUT, ABSENT = "standing", "out", "absent"
GROUPS_ABSENT = "groups/absent"
MOST_KILLS = 20
# Up to this many books or the like are given out one by one; more are counted warrior by warrior.
MOST_PICKS = 6


def tally(after: Aftermath) -> Procedure[Outcome]:
    sheet = TallyForm(after)
    questions = list(sheet.questions())
    answers = (yield Step(questions, sheet.objection)) if questions else {}
    fallen = [(m, n) for m in sheet.members if (n := sheet.out(m, answers))]
    if fallen:
        names = (m.name if m.models == 1 else f"{n} of {m.name}" for m, n in fallen)
        yield Line(f"Out of action: {listed(names)}.")
    return Outcome(facts=sheet.facts(answers))


def key(member: Member, what: str) -> str:
    return f"warrior-{member.number}/{what}"


@dataclass(frozen=True)
class TallyForm:
    after: Aftermath

    @property
    def members(self) -> Sequence[Member]:
        return self.after.roster.members

    @cached_property
    def asks(self) -> list[Ask]:
        """The scenario's counts that this side has something to say about."""
        after, report = self.after, Report.of(self.after)
        sides = ("", after.side.role, "winner" if after.won else "")
        return [
            ask
            for ask in after.scenario.asks
            if report.applies(ask)
            and ask.side in sides
            and (ask.kind == "own" or (self.holders(ask) and self.agreed(ask)))
            and not self._only_copied(ask)
        ]

    def _only_copied(self, ask: Ask) -> bool:
        """A paper warband is told the rate of an experience award, and counts for itself."""
        awards = self.after.scenario.awards
        mere_xp = all(award.is_experience for award in awards if award.per == ask.slug)
        return self.after.roster.paper and bool(ask.holders) and mere_xp

    def holders(self, ask: Ask) -> list[Member]:
        """Those who fought come first."""
        fit = [m for m in self.members if ask.holders == "all" or m.kind == "hero"]
        return sorted(fit, key=lambda m: m.number in self.after.facts.absent) if ask.holders else []

    def agreed(self, ask: Ask) -> int | None:
        return None if ask.kind == "own" else count_of(self.after, ask.slug)

    def picks(self, ask: Ask) -> list[str]:
        """The keys of its "who?" questions, if it is asked that way."""
        count = self.agreed(ask) or int(ask.most == 1)
        fits = self.holders(ask) and count <= MOST_PICKS
        return [f"{ask.slug}/{n}" for n in range(1, count + 1)] if fits else []

    def questions(self) -> Iterator[Question]:
        for member in self.members:
            yield from self._about(member)
        for ask in self.asks:
            yield from self._who(ask)
            if not self.holders(ask):
                yield Number(key=ask.slug, prompt=ask.name, help=ask.help, most=ask.most)
        if groups := [member for member in self.members if member.models > 1]:
            yield PickMany(
                key=GROUPS_ABSENT,
                prompt="Groups that took no part",
                options=[Option(str(group.number), group.name) for group in groups],
                default=[str(g.number) for g in groups if g.number in self.after.facts.absent],
            )

    def _about(self, member: Member) -> Iterator[Question]:
        scenario, fate = self.after.scenario, self.after.scenario.post_battle.fate
        heading = member.name if member.models == 1 else f"{member.name} ({member.models})"
        shared: dict[str, Any] = {"heading": heading}
        if member.models == 1:
            states = {STANDING: "Fine", OUT: "Out of action", FATE: fate, ABSENT: "Sat out"}
            yield Pick(
                key=key(member, "state"),
                prompt="At the end",
                options=[Option(value, label) for value, label in states.items() if label],
                default=ABSENT if member.number in self.after.facts.absent else STANDING,
                **shared,
            )
            shared["when"] = (key(member, "state"), (STANDING, OUT, FATE))
        else:
            for what, prompt in ((FATE, fate), (OUT, "Otherwise out" if fate else "Out of action")):
                if prompt:
                    yield Number(key=key(member, what), prompt=prompt, most=member.models, **shared)
        if scenario.counts_kills and member.kind == "hero":
            yield Number(key=key(member, KILLS), prompt="Kills", most=MOST_KILLS, **shared)
        for ask in self.asks:
            if member in self.holders(ask) and not self.picks(ask):
                yield Number(
                    key=key(member, ask.slug),
                    prompt=ask.name,
                    heading=heading,
                    most=member.models if ask.once else self.agreed(ask) or ask.most,
                    default=self._likely(ask).count(member.number),
                )

    def _likely(self, ask: Ask) -> list[int]:
        """Deals the agreed count round those who fought, so that the likely answers add up."""
        fought = [m for m in self.holders(ask) if m.number not in self.after.facts.absent]
        models = [m.number for m in fought for _ in range(m.models if ask.once else 1)]
        total = self.agreed(ask) or 0
        return (models if ask.once else models * total)[:total]

    def _who(self, ask: Ask) -> Iterator[Pick]:
        keys, likely = self.picks(ask), [*map(str, self._likely(ask))]
        options = [Option(str(member.number), member.name) for member in self.holders(ask)]
        if len(likely) < len(keys):
            options.insert(0, Option(NOBODY, "Nobody"))
        for n, (each, default) in enumerate(zip(keys, chain(likely, repeat(NOBODY)), strict=False)):
            prompt = f"Who? ({n + 1} of {len(keys)})" if len(keys) > 1 else "Who?"
            yield Pick(key=each, heading=ask.name, prompt=prompt, options=options, default=default)

    def absent(self, member: Member, answers: Answers) -> bool:
        if member.models > 1:
            return str(member.number) in answers[GROUPS_ABSENT]
        return bool(answers[key(member, "state")] == ABSENT)

    def _models(self, member: Member, state: str, answers: Answers) -> int:
        if member.models > 1:
            return int(answers.get(key(member, state), 0))
        return int(answers[key(member, "state")] == state)

    def out(self, member: Member, answers: Answers) -> int:
        return self._models(member, OUT, answers) + self._models(member, FATE, answers)

    def held(self, ask: Ask, answers: Answers) -> dict[int, int]:
        if not self.holders(ask):
            counts = {0: answers[ask.slug]}
        elif keys := self.picks(ask):
            counts = Counter(int(answers[each]) for each in keys if answers[each] != NOBODY)
        else:
            counts = {m.number: answers[key(m, ask.slug)] for m in self.holders(ask)}
        return {number: count for number, count in counts.items() if count}

    def objection(self, answers: Answers) -> str | None:
        for member in self.members:
            out = self.out(member, answers)
            if out > member.models:
                return f"{member.name} has {member.models} models, so {out} can't have fallen."
            if out and self.absent(member, answers):
                return f"{member.name} took no part, so none of them went out of action."
        return next(filter(None, (self._miscounted(ask, answers) for ask in self.asks)), None)

    def _miscounted(self, ask: Ask, answers: Answers) -> str | None:
        held = self.held(ask, answers)
        for member in (m for m in self.holders(ask) if m.number in held):
            models = member.models - (self.out(member, answers) if ask.standing else 0)
            if self.absent(member, answers):
                return f"{member.name} took no part, so can't count for “{ask.name}”."
            if not models:
                return f"{member.name} went out of action, so can't count for “{ask.name}”."
            if ask.once and held[member.number] > models:
                return f"{member.name} has only {counted(models, 'model')} for “{ask.name}”."
        total, agreed = sum(held.values()), self.agreed(ask)
        if agreed is None:
            return f"“{ask.name}” can't be more than {ask.most}." if total > ask.most else None
        # The report may claim more than this roster has models for.
        if total > agreed or total < len(self._likely(ask)):
            return f"“{ask.name}” adds up to {total} here, but the agreed report says {agreed}."
        return None

    def facts(self, answers: Answers) -> dict[str, Any]:
        def each(count: Callable[[Member], int]) -> dict[int, int]:
            fought = (m for m in self.members if not self.absent(m, answers))
            return {member.number: n for member in fought if (n := count(member))}

        fated = each(lambda member: self._models(member, FATE, answers))
        counts = {ask.slug: self.held(ask, answers) for ask in self.asks}
        return {
            "absent": [member.number for member in self.members if self.absent(member, answers)],
            "out_of_action": each(lambda member: self.out(member, answers)),
            "spared": {} if self.after.scenario.post_battle.dies_on else fated,
            "kills": each(lambda member: answers.get(key(member, KILLS), 0)),
            "counts": {**self.after.facts.counts, **counts, FATE: fated},
        }
