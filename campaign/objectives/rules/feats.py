"""The deeds on the table that end a warband or the campaign. Nothing here is presumed."""

from campaign.objectives.rules import holdings
from campaign.objectives.rules.book import may_win, objective_of, power, pursued_by
from campaign.objectives.rules.holdings import mark, marked
from campaign.objectives.rules.specials import special
from campaign.objectives.rules.victory import heretics, win
from scenarios.rules.battle import Aftermath
from scenarios.rules.changes import Change
from scenarios.rules.procedure import Procedure, ask
from scenarios.rules.questions import Option, PickMany, YesNo
from scenarios.rules.roster import Roster
from warbands.rules.rating import rating
from warbands.rules.ruleset import Ruleset

ENDS_IT = "Yes wins the campaign, and ends it."
CLEANSING = "cleansing"


def duel(after: Aftermath, rules: Ruleset) -> Procedure[list[Change]]:
    roster = after.roster
    if not may_win(roster, "duel") or marked(roster, holdings.VICTORY):
        return []
    if quarry := foremost_quarry(roster, after.others, rules):
        met = {side.roster.number for side in after.enemies}
        foe = next((f"the chieftain of {each.name}" for each in quarry if each.number in met), "")
    else:
        leader = roster.leader
        fit = leader in after.fought and leader and not after.facts.out_of_action.get(leader.number)
        foe = "a Chaos Champion" if fit or roster.paper else ""
    if not foe:
        return []
    prompt = f"Did your leader kill {foe} in a duel?"
    killed = yield from ask(YesNo(key="duel", prompt=prompt, help=ENDS_IT))
    return win(roster, f"Duel to the Death: {roster.name} has slain {foe}.") if killed else []


def foremost_quarry(roster: Roster, others: tuple[Roster, ...], rules: Ruleset) -> list[Roster]:
    """The Scion with most CP, then the highest rating; several when even that is equal."""
    objective = pursued_by(roster)
    hunted = objective.earn("leader-out") if objective else None
    scions = [other for other in others if hunted and hunted.against(other)]
    standing = {scion.number: (scion.cp, rating(scion, rules)) for scion in scions}
    return [scion for scion in scions if standing[scion.number] == max(standing.values())]


def burial(after: Aftermath) -> Procedure[list[Change]]:
    roster = after.roster
    if not special(after.scenario.slug).burial or not may_win(roster, "burial"):
        return []
    fellows = [s.roster for s in after.enemies if objective_of(s.roster) == objective_of(roster)]
    if not all(holdings.holder_of(name, (roster, *fellows)) for name in holdings.ARTEFACTS):
        return []
    prompt = "Were all four artefacts carried into the tomb, with no enemy entering it meanwhile?"
    buried = yield from ask(YesNo(key="burial", prompt=prompt, help=ENDS_IT))
    text = f"Buried and Forgotten: {roster.name} has sealed the four artefacts in Ghartok’s Tomb."
    return win(roster, text) if buried else []


def cleansing(after: Aftermath) -> Procedure[list[Change]]:
    beaten = [s.roster for s in after.enemies if s.roster.number not in after.verdict.winners]
    damned = heretics(after.roster, beaten)
    if not after.won or not power(after.roster, "cleansing") or not damned:
        return []
    routed = yield from ask(
        PickMany(
            key=CLEANSING,
            prompt="Which heretics did you rout?",
            help="Cleansing: a routed warband leaves the campaign. Its player may start a new one.",
            options=[Option(str(roster.number), roster.name) for roster in damned],
        )
    )
    text = f"Routed and cleansed by {after.roster.name}: the warband leaves the campaign"
    return [
        mark(roster, holdings.CLEANSED, "btb/cleansing", text)
        for roster in damned
        if str(roster.number) in routed
    ]
