"""A plain Mordheim league: pairs by standing, and the rulebook's scenario table."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.rounds.rules.arranging import arrange
from campaign.rounds.rules.choosing import Choosing
from campaign.rounds.rules.pool import Pool
from campaign.rounds.rules.priority import standing
from campaign.rounds.rules.suggestions import next_bye
from campaign.rounds.rules.values import Bye, Draw, Entrant, Pairing, named
from scenarios.rules.procedure import Line, Procedure, ask
from scenarios.rules.questions import YesNo
from scenarios.rules.scenario import Scenario


def pair_league(draw: Draw) -> Procedure[list[Pairing | Bye]]:
    """The rulebook's scenarios seat two, so an odd warband out always has the bye."""
    pool, settled = Pool(draw), list[Pairing | Bye]()
    if len(pool.free) > 1 and len(pool.free) % 2:
        resting = next_bye(draw.entrants)
        pool.seat([resting.number])
        settled.append(Bye(resting.number))
        said = f"An odd number are here, and the bye comes round to {resting.name}."
        yield Line(said, settled=settled[-1])
    while len(pool.free) > 1:
        first = next(iter(pool.free.values()))
        second = pool.suggest(first)
        if len(pool.free) == 2:
            why = "the last one left"
        else:
            why = "the nearest in the standings that keeps rematches fewest"
        yield Line(f"{first.name} meets {second.name}, {why}.")
        settled.append(pairing := (yield from _meet(draw, [first, second])))
        pool.seat(pairing.roles)
        name = draw.scenarios[pairing.scenario].name
        yield Line(f"{named([first, second])} play {name}.", settled=pairing)
    return settled


def challenge(draw: Draw) -> Procedure[Pairing | None]:
    """The first entrant challenges the second, who may decline."""
    challenger, challenged = draw.entrants
    question = YesNo(
        key=challenged.key("accept"),
        prompt=f"{challenger.name} challenges you. Do you accept?",
        heading=challenged.name,
        who=challenged.number,
        default=True,
    )
    if not (yield from ask(question)):
        return None
    yield Line(f"{challenged.name} accepts the challenge of {challenger.name}.")
    return (yield from _meet(draw, draw.entrants))


def _meet(draw: Draw, pair: Sequence[Entrant]) -> Procedure[Pairing]:
    """The lower rating rolls for the scenario, and picks its role."""
    sides = sorted(pair, key=lambda side: (side.rating, standing(side)))
    choosing = Choosing(Pool(replace(draw, entrants=sides, full_attendance=False)), sides)
    scenario = (yield from _by_right(choosing)) or (yield from choosing.by_table())
    pairing = yield from arrange(scenario, sides, sides[0], territories=False)
    return replace(pairing, spent=tuple(choosing.spent))


def _by_right(choosing: Choosing) -> Procedure[Scenario | None]:
    for holder in sorted(choosing.sides, key=standing):
        if not (rights := holder.holds("next") or holder.holds("choose")):
            continue
        question = YesNo(
            key=holder.key("use-right"),
            prompt="Use your right to choose the scenario?",
            heading=holder.name,
            who=holder.number,
            default=True,
        )
        if rights[0].kind == "next" or (yield from ask(question)):
            choosing.spent.append((holder.number, rights[0]))
            yield Line(f"{holder.name} uses its right to choose the scenario.")
            return (yield from choosing.chosen_by(holder, also=rights[0].scenario))
    return None
