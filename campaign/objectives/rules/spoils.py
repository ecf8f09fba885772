"""Artefacts after a battle: those that were dropped, and the prize of the siege."""

from dataclasses import replace

from campaign.objectives.rules import holdings
from campaign.objectives.rules.artefacts import RULE
from campaign.objectives.rules.deeds import fallen
from campaign.objectives.rules.holdings import item
from campaign.objectives.rules.specials import special
from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change
from scenarios.rules.dice import Dice
from scenarios.rules.procedure import Procedure, ask, roll
from scenarios.rules.questions import Option, Pick


def at_stake(after: Aftermath) -> dict[str, int | None]:
    """The artefacts that may have been dropped, each with the warrior who bore it."""
    roster = after.roster
    stakes = {name: holdings.bearer(roster, name) for name in holdings.artefacts_of(roster)}
    if not roster.paper:
        stakes = {n: who for n, who in stakes.items() if after.facts.out_of_action.get(who or 0)}
    for dead in fallen(after):
        for name in holdings.ARTEFACTS:
            if dead["items"].get(name) and not holdings.holder_of(name, (roster, *after.others)):
                stakes[name] = dead["warrior"]
    return stakes


def dropped(after: Aftermath, name: str, bearer: int | None) -> Procedure[list[Change]]:
    roster = after.roster
    sides = {str(side.roster.number): side.roster for side in (after.side, *after.enemies)}
    picked = yield from ask(
        Pick(
            key=f"artefact/{name}",
            prompt=f"Who ended the battle with {name}?",
            help="A bearer who goes out of action drops it. If nobody took it, it stays yours.",
            options=[Option(number, side.name) for number, side in sides.items()],
            default=str(roster.number),
        )
    )
    taker = sides[picked]
    if taker is not roster:
        return [
            item(roster, name, -1, bearer, RULE, f"{name} was dropped, and {taker.name} took it"),
            item(taker, name, 1, None, RULE, f"{name}, taken from {roster.name}"),
        ]
    if bearer is None or roster.member(bearer):
        return []
    heir = roster.leader or next(iter(roster.heroes), None)
    text = f"Its bearer is dead, so {name} goes to {heir.name if heir else 'the stash'}"
    return [
        item(roster, name, -1, bearer, RULE, text),
        item(roster, name, 1, heir.number if heir else None, RULE, text),
    ]


def prize(after: Aftermath) -> Procedure[list[Change]]:
    """The first of those with a claim settles it for them all."""
    rules = special(after.scenario.slug)
    if not rules.prize or holdings.holder_of(rules.prize, (after.roster, *after.others)):
        return []
    sides = sorted((side.roster for side in (after.side, *after.enemies)), key=lambda r: r.number)
    winners = [roster for roster in sides if roster.number in after.verdict.winners]
    entitled = [roster for roster in winners if rules.prize_goes_to.include(roster)]
    claimants = entitled or winners
    if not claimants or claimants[0].number != after.roster.number:
        return []
    taker, dice = claimants[0], tuple[int, ...]()
    if len(entitled) > 1:
        order = ", ".join(f"{face}: {roster.name}" for face, roster in enumerate(entitled, 1))
        rolled = yield from roll(
            "prize", f"Who guards the {rules.prize}? {order}", Dice(1, len(entitled))
        )
        taker, dice = entitled[rolled.total - 1], rolled.faces
    elif len(claimants) > 1:
        options = [Option(str(roster.number), roster.name) for roster in claimants]
        prompt = f"Who did the winners agree should take the {rules.prize}?"
        picked = yield from ask(Pick(key="prize", prompt=prompt, options=options))
        taker = next(roster for roster in claimants if str(roster.number) == picked)
    rule, text = (
        f"{after.scenario.slug}/prize",
        f"{rules.prize}, the prize of {after.scenario.name}",
    )
    return [replace(item(taker, rules.prize, 1, None, rule, text), dice=dice)]
