"""Roles and territory, once the scenario and its warbands are known."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.rounds.rules.priority import RollOff, level_first, standing
from campaign.rounds.rules.tables import tables
from campaign.rounds.rules.values import Entrant, Pairing, named
from scenarios.rules.dice import TWO_D6
from scenarios.rules.procedure import Line, Procedure, ask, roll
from scenarios.rules.questions import Option, Pick, Step
from scenarios.rules.scenario import TERRITORIES, Scenario

ROLL_FOR_IT = "roll"


def arrange(
    scenario: Scenario, sides: Sequence[Entrant], host: Entrant, *, territories: bool = True
) -> Procedure[Pairing]:
    """The host is whoever determined the scenario."""
    if not scenario.roles:
        roles = {side.number: "" for side in sides}
    elif scenario.first_role == "objective":
        roles = yield from _take_sides(scenario, sides)
    else:
        roles = _around(scenario, sides, (yield from _lone(scenario, sides, host)))
    territory = (yield from _territory(scenario, sides, host)) if territories else ""
    return Pairing(scenario=scenario.slug, roles=roles, territory=territory)


def arrange_by_hand(
    scenario: Scenario, sides: Sequence[Entrant], *, territories: bool = True
) -> Procedure[Pairing]:
    """Players who agreed a game themselves say how it was set; the rules only preselect."""
    by_objective = bool(scenario.roles) and scenario.first_role == "objective"
    questions = _side_questions(scenario, sides, sides) if by_objective else []
    if scenario.roles and not by_objective:
        questions.append(_lone_question(scenario, sides, sides[0], _likely_lone(scenario, sides)))
    if territories and scenario.territory_by != "fixed":
        rolled = [Option(ROLL_FOR_IT, "Roll for it")] * scenario.territory_by.endswith("rolls")
        questions.append(_territory_question(sides[0], list(TERRITORIES), rolled))
    if not by_objective:
        questions = [replace(question, heading="") for question in questions]
    answers = (yield Step(questions)) if questions else {}
    roles = {side.number: answers.get(side.key("side"), "") for side in sides}
    if lone := answers.get(sides[0].key("role")):
        roles = _around(scenario, sides, next(s for s in sides if str(s.number) == lone))
    territory = answers.get(sides[0].key("territory"), scenario.territory if territories else "")
    if territory == ROLL_FOR_IT:
        territory = yield from _rolled_territory(sides[0])
    return Pairing(scenario=scenario.slug, roles=roles, territory=territory)


def _around(scenario: Scenario, sides: Sequence[Entrant], lone: Entrant) -> dict[int, str]:
    return {side.number: scenario.roles[side is not lone] for side in sides}


def _lone(scenario: Scenario, sides: Sequence[Entrant], host: Entrant) -> Procedure[Entrant]:
    """The one warband that takes the scenario's first role."""
    role, rule = _words(scenario.roles[0]), scenario.first_role
    # Burglary: whoever has a scenario unlocked for good may take either of its roles.
    unlocked = any(right.scenario == scenario.slug for right in host.holds("unlock"))
    unknown = rule == "fewer-models" and any(side.models is None for side in sides)
    if rule == "assigned" or (rule == "chooser" and unlocked) or unknown:
        number = yield from ask(_lone_question(scenario, sides, host, host))
        lone = next(side for side in sides if str(side.number) == number)
        yield Line(f"{host.name} names {'itself' if lone is host else lone.name} the {role}.")
        return lone
    if rule in ("chooser", "opponent"):
        lone = host if rule == "chooser" else next(side for side in sides if side is not host)
        yield Line(f"The scenario makes {lone.name} the {role}.")
        return lone
    if rule == "fewer-models":
        tied, why = level_first(sides, lambda side: side.models), "has fewer models"
    else:
        lowest = level_first(sides, lambda side: side.rating)
        tied, why = lowest if len(sides) == 2 else list(sides), "has the lower rating"
    lone = yield from RollOff("role", f"to be the {role}").winner(tied)
    yield Line(f"{lone.name} {why if len(tied) == 1 else 'rolls highest'} and is the {role}.")
    return lone


def _likely_lone(scenario: Scenario, sides: Sequence[Entrant]) -> Entrant:
    if scenario.first_role == "lower-rating":
        return min(sides, key=lambda side: side.rating)
    if scenario.first_role == "fewer-models":
        return min(sides, key=lambda side: side.models or 0)
    return sides[scenario.first_role == "opponent"]


def _lone_question(
    scenario: Scenario, sides: Sequence[Entrant], host: Entrant, likely: Entrant
) -> Pick:
    by_size = scenario.first_role == "fewer-models"
    return Pick(
        key=host.key("role"),
        prompt=f"Who is the {_words(scenario.roles[0])} in {scenario.name}?",
        help="The warband with fewer models is; roll off on a tie." if by_size else "",
        heading=host.name,
        who=host.number,
        options=[Option(str(side.number), side.name) for side in sides],
        default=str(likely.number),
    )


def _take_sides(scenario: Scenario, sides: Sequence[Entrant]) -> Procedure[dict[int, str]]:
    unaligned = [side for side in sides if side.allegiance not in scenario.roles]
    questions = _side_questions(scenario, sides, unaligned)
    answers = (yield Step(questions)) if questions else {}
    roles = {side.number: str(answers.get(side.key("side"), side.allegiance)) for side in sides}
    for role in scenario.roles:
        if takers := [side for side in sides if roles[side.number] == role]:
            yield Line(f"{_words(role).capitalize()}: {named(takers)}.")
    return roles


def _side_questions(
    scenario: Scenario, sides: Sequence[Entrant], asked: Sequence[Entrant]
) -> list[Pick]:
    options = [Option(role, _words(role).capitalize()) for role in scenario.roles]
    likely = _even_sides(scenario.roles, sides)
    return [
        Pick(
            key=side.key("side"),
            prompt=f"Pick your side in {scenario.name}",
            heading=side.name,
            who=side.number,
            options=options,
            default=likely[side.number],
        )
        for side in asked
    ]


def _even_sides(roles: Sequence[str], sides: Sequence[Entrant]) -> dict[int, str]:
    """Those whom no objective binds join whichever of the first two sides is the smaller."""
    taken = {side.number: role for side in sides for role in roles if side.allegiance == role}
    sizes = {role: list(taken.values()).count(role) for role in roles[:2]}
    for side in sides:
        if side.number not in taken:
            taken[side.number] = smaller = min(sizes, key=sizes.__getitem__)
            sizes[smaller] += 1
    return taken


def _territory(scenario: Scenario, sides: Sequence[Entrant], host: Entrant) -> Procedure[str]:
    if scenario.territory_by == "fixed":
        return scenario.territory
    if scenario.territory_by == "chooser-picks":
        territory: str = yield from ask(_territory_question(host, list(TERRITORIES)))
        yield Line(f"{host.name} sets the battle in the {TERRITORIES[territory]}.")
        return territory
    if scenario.territory_by == "highest-rating-rolls":
        host = min(sides, key=lambda side: (-side.rating, standing(side)))
    return (yield from _rolled_territory(host))


def _rolled_territory(roller: Entrant) -> Procedure[str]:
    rolled = yield from roll(
        roller.key("territory-roll"),
        "Roll for the territory",
        TWO_D6,
        heading=roller.name,
        who=roller.number,
    )
    said, row = f"Territory roll {rolled.total}:", tables().territory[rolled.total]
    territory = row[0]
    if len(row) > 1:
        territory = yield from ask(_territory_question(roller, row, subject="territory-pick"))
        said += f" {roller.name} picks"
    yield Line(f"{said} the {TERRITORIES[territory]}.", rolled.faces)
    return territory


def _territory_question(
    host: Entrant, slugs: Sequence[str], first: Sequence[Option] = (), subject: str = "territory"
) -> Pick:
    options = [*first, *(Option(slug, TERRITORIES[slug]) for slug in slugs)]
    return Pick(
        key=host.key(subject),
        prompt="Where is the battle fought?",
        heading=host.name,
        who=host.number,
        options=options,
        default=options[0].value,
    )


def _words(role: str) -> str:
    return role.replace("-", " ")
