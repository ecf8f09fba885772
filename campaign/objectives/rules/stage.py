"""The objective's step after a battle. It asks only what could apply, and mostly nothing."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.objectives.rules import feats, holdings, spoils
from campaign.objectives.rules.book import Earn, Objective, power, pursued_by
from campaign.objectives.rules.deeds import claims, fallen, is_credited_unasked
from campaign.objectives.rules.earning import earn_now, flat, roll_dues, rule_of
from campaign.objectives.rules.holdings import item, mark, marked, note, points
from campaign.objectives.rules.result import WON
from scenarios.rules.battle import GAMES_TO_MISS, Aftermath
from scenarios.rules.changes import Change, Kind, Outcome
from scenarios.rules.dice import D6, Dice
from scenarios.rules.procedure import Procedure, ask, roll, together
from scenarios.rules.questions import Number, Option, Pick, Step
from scenarios.rules.roster import Member, Roster
from warbands.rules import catalogue, marks
from warbands.rules.ledger_math import applied
from warbands.rules.ruleset import Ruleset

BORDERLANDS = "cathayan-borderlands"
STAYS = "nobody"


def objective_stage(after: Aftermath, rules: Ruleset) -> Procedure[Outcome]:
    stakes = spoils.at_stake(after).items()
    changes = flat((yield from together(spoils.dropped(after, *stake) for stake in stakes)))
    living = [c for c in changes if c.warrior is None or after.roster.member(c.warrior)]
    after = replace(after, side=replace(after.side, roster=applied(after.roster, living)))
    parts = [spoils.prize(after)]
    if objective := pursued_by(after.roster):
        parts += _earnings(after, objective) if after.earns_cp else []
        parts += [_declared(after.roster, objective), _reinforcements(after)]
        parts += [feats.duel(after, rules), feats.burial(after), feats.cleansing(after)]
    changes += flat((yield from together(parts)))
    return Outcome([*changes, *_conclave(after)], follow_ups=list(claims(after)))


def _earnings(after: Aftermath, objective: Objective) -> Iterator[Procedure[list[Change]]]:
    yield roll_dues(after.roster)
    if after.won and (dice := objective.for_winning_in.get(after.scenario.slug)):
        yield _rolled_win(after, Dice.parse(dice))
    earn = objective.earn("traces")
    if earn and any(earn.against(side.roster) for side in after.enemies):
        yield traces(after.roster, earn)
    if after.won and (earn := objective.earn("report")):
        yield _report(after, earn)


def _rolled_win(after: Aftermath, dice: Dice) -> Procedure[list[Change]]:
    rolled = yield from roll("won", f"CP for winning {after.scenario.name}", dice)
    return [points(after.roster, rolled.total, WON, f"Won {after.scenario.name}", rolled.faces)]


def traces(roster: Roster, earn: Earn) -> Procedure[list[Change]]:
    rolled = yield from roll("traces", f"{earn.name}: the die from when the warbands met", D6)
    if rolled.total < D6.sides:
        return [note(roster, rule_of(earn), f"{earn.name}: the trail is cold", rolled.faces)]
    return [points(roster, int(earn.cp), rule_of(earn), earn.name, rolled.faces)]


def _report(after: Aftermath, earn: Earn) -> Procedure[list[Change]]:
    roster = after.roster
    heroes = [
        h for h in roster.heroes if catalogue.type_tagged(roster, h, "envoy")
    ] or roster.heroes
    fit = [h for h in heroes if h in after.fought and not after.facts.out_of_action.get(h.number)]
    options = [Option(str(hero.number), hero.name, hero.type) for hero in fit]
    if roster.paper:
        options = [Option("0", "The Emissary", "if not out of action")]
    if not options:
        return []
    picked = yield from ask(
        Pick(
            key="emissary",
            prompt=f"Send someone to report the victory, for {earn.cp} CP?",
            help="Misses the next battle and makes no search for rare items.",
            options=[Option(STAYS, "Nobody"), *options],
            default=STAYS,
        )
    )
    if picked == STAYS:
        return []
    envoy = roster.member(int(picked))
    paid = yield from earn_now(roster, earn, "emissary/cp", envoy.name if envoy else "the Emissary")
    return [*paid, *_sets_out(roster, envoy, rule_of(earn))]


def _sets_out(roster: Roster, envoy: Member | None, rule: str) -> Iterator[Change]:
    if not envoy:
        yield note(roster, rule, "The Emissary misses the next battle, and searches for nothing")
        return
    text = f"{envoy.name} misses the next battle"
    yield replace(mark(roster, GAMES_TO_MISS, rule, text), warrior=envoy.number)
    keeper = next((hero for hero in roster.heroes if hero is not envoy), None)
    for name in holdings.ARTEFACTS:
        if keeper and envoy.count(Kind.ITEM, name):
            text = f"{keeper.name} keeps {name} meanwhile"
            yield item(roster, name, -1, envoy.number, rule, text)
            yield item(roster, name, 1, keeper.number, rule, text)


def _declared(roster: Roster, objective: Objective) -> Procedure[list[Change]]:
    """The figures that a roster would give, asked of a paper warband."""
    prompts = {}
    if (earn := objective.earn("leader-xp")) and holdings.leader_xp(roster) < earn.steps[-1]:
        prompts[holdings.PAPER_LEADER_XP] = "Your leader’s experience now"
    if objective.earn("cargo"):
        prompts[holdings.PAPER_CARGO] = f"Stored {objective.cargo.name}"
        prompts[holdings.PAPER_WAGONS] = f"How many {objective.wagons.name} you own"
    if not roster.paper or not prompts:
        return []
    answers = yield Step(
        [
            Number(
                key=name,
                prompt=prompt,
                most=12 if name == holdings.PAPER_WAGONS else 200,
                default=marked(roster, name),
            )
            for name, prompt in prompts.items()
        ]
    )
    moved = {name: answers[name] - marked(roster, name) for name in prompts}
    return [mark(roster, name, "btb/declared", amount=by) for name, by in moved.items() if by]


def _conclave(after: Aftermath) -> Iterator[Change]:
    """It is for this battle's sale, so one that went unused is taken back."""
    roster, rule = after.roster, "btb/conclave"
    applies = after.territory == BORDERLANDS and power(roster, "conclave") is not None
    if more := applies - marked(roster, holdings.CONCLAVE):
        text = "Conclave: the warband sells as one size smaller" if applies else ""
        yield mark(roster, marks.SMALLER_SALE, rule, text, more)
        yield mark(roster, holdings.CONCLAVE, rule, amount=more)


def _reinforcements(after: Aftermath) -> Procedure[list[Change]]:
    roster, rule = after.roster, "btb/reinforcements"
    relief = power(roster, "reinforcements")
    if not relief or not any(relief.against(side.roster) for side in after.enemies):
        return []
    if roster.paper:
        return [note(roster, rule, f"{relief.name}: {relief.text}")]
    groups = [
        dead for dead in fallen(after) if dead["kind"] == "henchman" and "no-xp" not in dead["tags"]
    ]
    counts = {f"relief/{dead['warrior']}": dead["models"] for dead in groups}
    if groups and not is_credited_unasked(after):
        counts = yield Step(
            [
                Number(
                    key=key,
                    prompt=f"{dead['name']}: how many did the Scion’s warband kill?",
                    most=most,
                    default=most,
                )
                for dead, (key, most) in zip(groups, counts.items(), strict=True)
            ]
        )
    changes = []
    for nth, dead in enumerate(groups, 1):
        if models := counts[f"relief/{dead['warrior']}"]:
            relieved = Member(
                number=-nth,
                name=f"{dead['type']} reinforcements",
                type=dead["type"],
                kind="henchman",
                models=models,
                profile=dead["profile"],
                holdings={Kind.ITEM.value: dead["items"], Kind.TAG.value: dead["tags"]},
            )
            changes += relieved.enlist(roster.number, rule, f"{relief.name} for {dead['name']}")
    return changes
